//! Last in a frame: the `world` that [`Client::view`](crate::Client::view) returns.
//!
//! The `clock` says which moment to show. The `writer` brings each entity there: predicted, interpolated or as last
//! received, with corrections bent away; `batch` is its fast path. Then the `messages` and `effects` that were waiting
//! for that much `progress` are delivered. `poses` gives the same view to a client's own casts.

mod batch;
mod clock;
mod effects;
mod messages;
mod poses;
mod progress;
mod world;
mod writer;

pub use poses::{ReceivedPoses, ScreenPoses, shown_predicted};
pub use progress::ViewProgress;
pub use world::{Aids, View};

use crate::base::{Cadence, Moment, SendNumber, Tick};
use crate::client::connection::{CommandWriter, Event, FrameContext, RequestId};
use crate::client::predict::Predictor;
use crate::client::receive::{Receiver, RemoteEntity};
use crate::instrumentation::DeliveryEvent;
use crate::model::ChannelKind;
use crate::protocol::{DrawnValue, Interpolator, Recovery};
use batch::BatchWriter;
use clock::ViewClock;
use effects::EffectQueue;
use messages::MessageQueue;
use std::sync::Arc;
use std::time::Duration;
use writer::ViewWriter;

/// The view's state on one connection.
pub struct Presenter {
    pub clock: ViewClock,
    pub messages: MessageQueue,
    pub unreliable_messages: MessageQueue,
    pub effects: EffectQueue,
    /// The tick by which the world was complete, until the view has reached it.
    pub ready_at: Option<Tick>,
    /// The share of the world that had come by the server's last word on that, and 1 once the view has it all.
    pub loaded: f32,
    /// The predicted time on show, in ticks, which never goes back.
    pub predicted_time: f64,
    /// How the last frame was drawn, and the newest send that had come by then.
    last: Option<(Interpolator, SendNumber)>,
    last_reported: Moment,
    /// The entities that it did not draw where they are interpolated.
    displaced: Vec<usize>,
    batch: BatchWriter,
    /// The writer's working memory.
    lanes: (Vec<i32>, Vec<i32>),
}

/// Whether some entity has just had its first state after more losses than the server believes.
fn ends_doubtful_gap(receiver: &Receiver, last: Interpolator) -> bool {
    let depth = receiver.decoder.depth;
    let believed = Recovery::most_missed(last.cadence);
    let since = receiver.sends.few_lost_since(believed);
    let is_doubtful = |remote: &RemoteEntity| {
        let starved = remote.shared.drawn;
        starved < since
            && remote.shared.newest().since(starved) > believed
            && Recovery::is_followed(starved, last, depth)
    };
    Recovery::is_followed(since, last, depth) && receiver.store.entries.iter().flatten().any(is_doubtful)
}

impl Presenter {
    pub fn new(cadence: Cadence, allowance_ms: Option<u16>) -> Self {
        Self {
            clock: ViewClock::new(cadence, allowance_ms),
            messages: MessageQueue::default(),
            unreliable_messages: MessageQueue::default(),
            effects: EffectQueue::default(),
            ready_at: None,
            loaded: 0.0,
            predicted_time: 0.0,
            last: None,
            last_reported: Moment::default(),
            displaced: Vec::new(),
            batch: BatchWriter::default(),
            lanes: (Vec::new(), Vec::new()),
        }
    }

    /// Brings the view to the interpolator's moment, and plays the effects that it then shows. Returns the last frame's
    /// moment, if the server must be told that this frame's datagrams came after that.
    pub fn draw(
        &mut self,
        view: &mut View,
        receiver: &mut Receiver,
        predictor: &Predictor,
        interpolator: Interpolator,
        context: &mut FrameContext<'_>,
    ) -> Option<Moment> {
        let newest = receiver.decoder.newest_send;
        let last = self
            .last
            .replace((interpolator, newest))
            .filter(|_| view.aids.interpolation && view.aids.bending);
        let can_report = last.is_some_and(|(last, heard)| {
            last.moment > self.last_reported
                && last.extrapolation_ms == context.rules.settings.interpolation.extrapolation_ms
                && context.rules.perceives
                && newest.since(heard) <= Recovery::most_missed(last.cadence)
                && !ends_doubtful_gap(receiver, last)
        });
        self.displaced.clear();
        let mut writer = ViewWriter {
            last: last.map(|last| last.0),
            reported_depth: can_report.then_some(receiver.decoder.depth),
            must_report: false,
            displaced: &mut self.displaced,
            rules: context.rules,
            predictor,
            interpolator,
            fraction: (self.predicted_time - predictor.tick().unwrap_or_default().0 as f64).clamp(0.0, 1.0),
            seconds: context.elapsed.as_secs_f64(),
            view,
            events: &mut context.output.events,
            stats: context.stats,
            lanes: std::mem::take(&mut self.lanes.0),
            before: std::mem::take(&mut self.lanes.1),
        };
        writer.draw(&mut receiver.store, &mut self.batch);
        let late = writer.last.filter(|_| writer.must_report).map(|last| last.moment);
        self.lanes = (writer.lanes, writer.before);
        self.last_reported = late.unwrap_or(self.last_reported);
        if self.ready_at.take_if(|ready| *ready <= interpolator.moment.tick()).is_some() {
            self.loaded = 1.0;
            context.output.events.push(Event::WorldReady);
        }
        view.follow_character(&mut receiver.characters, interpolator.send());
        self.effects.play(&ViewProgress::new(receiver, interpolator.send()), context);
        late
    }

    /// What the last frame drew away from where it is interpolated, of what the player does not own.
    pub fn drawn_values(&self, view: &View, received: ReceivedPoses<'_>) -> Arc<[DrawnValue]> {
        let displaced = self.displaced.iter().filter_map(|index| view.shown[*index].as_ref());
        displaced.flat_map(|shown| received.displacements(view, shown)).collect()
    }

    /// Delivers those that the view is ready for, and those whose deadline is by `now`.
    pub fn deliver_messages(
        &mut self,
        view: &ViewProgress<'_>,
        now: Duration,
        commands: &mut CommandWriter,
        context: &mut FrameContext<'_>,
    ) {
        for payload in self.messages.release(view, now) {
            context.stats.messages_received += 1;
            context.output.log.note(|| DeliveryEvent::Message(payload.clone()));
            let awaited = commands.requests.get(&RequestId(payload.request_number)).map(|request| request.0);
            if context.rules.channels[payload.channel].kind != ChannelKind::Reply {
                context.output.messages.push(payload);
            } else if awaited == Some(payload.channel) {
                commands.resolve(payload.request_number, Ok(payload.lanes), context.output);
            }
        }
        context.output.messages.extend(self.unreliable_messages.release(view, now));
    }
}
