//! One admitted connection, frame by frame. All of its state goes when it ends.

use super::character::CharacterChanges;
use super::clock::{InputClock, ViewClock};
use super::controls::Controls;
use super::decode::Decoder;
use super::draw::Painter;
use super::effects::Effects;
use super::events::{Event, News, RequestError};
use super::messages::MessageQueue;
use super::notebook::Notebook;
use super::outgoing::{Commands, InputWindow, Lent};
use super::past::{Drawn, OnScreen};
use super::predict::{Predictor, Surroundings};
use super::stats::ClientStats;
use super::steady::Steady;
use super::store::Store;
use super::timeline::ViewProgress;
use super::view::View;
use crate::cadence::Cadence;
use crate::deliveries::Passage;
use crate::game::{Mistakes, Role};
use crate::game::{Perception, Rules};
use crate::protocol::datagram::{Joiner, size_limit};
use crate::protocol::frames::Welcome;
use crate::protocol::input::Entry;
use crate::protocol::parcels::Latest;
use crate::protocol::pose::Poser;
use crate::protocol::state::STAMPS_PER_TICK;
use crate::{ClientId, Moment, Seen, ShotNote, Tick, Transport};
use std::{cell::RefCell, time::Duration};
use tickwire_wire::Symbols;

/// Stamps count from a whole wrap before time zero, so that an early one is not cut short.
pub const STAMP_ORIGIN: f64 = 65_536.0;

/// How long after a loss the link counts as lossy.
const LOSS_MEMORY_MS: u64 = 10_000;

/// What outlives a connection, lent to it for a frame.
pub struct Host<'a> {
    pub rules: &'a Rules,
    pub transport: &'a mut dyn Transport,
    pub controls: &'a mut Controls,
    pub view: &'a mut View,
    pub news: &'a mut News,
    pub stats: &'a mut ClientStats,
    pub notes: Option<&'a RefCell<Vec<ShotNote>>>,
    pub notebook: Option<&'a mut Notebook>,
    pub mistakes: &'a std::sync::Arc<Mistakes>,
    pub now: Duration,
    pub elapsed: Duration,
}

pub struct Session {
    pub id: ClientId,
    pub cadence: Cadence,
    pub store: Store,
    pub decoder: Decoder,
    pub predictor: Predictor,
    pub effects: Effects,
    pub characters: CharacterChanges,
    pub messages: MessageQueue,
    pub unreliable_messages: MessageQueue,
    /// In the messages of this frame.
    pub lanes_read: usize,
    pub window: InputWindow,
    pub commands: Commands,
    pub input_clock: InputClock,
    pub view_clock: ViewClock,
    pub symbols: Symbols,
    pub joiner: Joiner,
    pub latest: Latest,
    pub effect_frames: u8,
    pub late_inputs: u16,
    pub uncounted_lanes: usize,
    /// The newest send whose summary has come, and whether it said that the server is paused.
    pub summarised: (u64, bool),
    pub capped: bool,
    /// The tick by which the world was complete, until the view has reached it.
    pub ready_at: Option<u64>,
    /// The last stamp sent, in full, and when.
    pub stamp: u64,
    last_sent: Option<f64>,
    /// Ticks sampled since then.
    unsent_ticks: u64,
    /// When state datagrams were last seen to be missing.
    last_loss: f64,
    /// The last tick whose input was sampled.
    pub input_tick: u64,
    /// The predicted time on show, which never goes back.
    predicted_time: f64,
    lanes: (Vec<i32>, Vec<i32>),
    steady: Steady,
}

/// The view as last drawn.
pub fn seen<'a>(
    rules: &'a Rules,
    store: &'a Store,
    (player, tick): (ClientId, u64),
    moment: Moment,
    notes: Option<&'a RefCell<Vec<ShotNote>>>,
) -> Seen<'a> {
    let past = Box::new(Drawn { rules, store, poser: poser(rules, store.cadence, moment) });
    Seen {
        past,
        on_screen: None,
        replicas: &rules.replicas,
        player,
        tick: Tick(tick),
        claimed: moment,
        used: moment,
        notes,
    }
}

fn poser(rules: &Rules, cadence: Cadence, moment: Moment) -> Poser {
    Poser { cadence, moment, extrapolation_ms: rules.settings.interpolation.extrapolation_ms }
}

impl Session {
    pub fn new(rules: &Rules, welcome: &Welcome, mut commands: Commands) -> Self {
        let (cadence, store) = (welcome.cadence, Store::new(rules, welcome.cadence));
        let decoder = Decoder::new(welcome, &store);
        commands.perception = Perception { moment: Moment::at(welcome.tick), held: decoder.held };
        Self {
            id: welcome.id,
            cadence,
            store,
            decoder,
            predictor: Predictor::default(),
            effects: Effects::default(),
            characters: Default::default(),
            messages: Default::default(),
            unreliable_messages: Default::default(),
            lanes_read: 0,
            window: InputWindow::default(),
            commands,
            input_clock: InputClock::new(cadence),
            view_clock: ViewClock::new(cadence),
            symbols: Symbols::default(),
            joiner: Joiner::default(),
            latest: Latest::default(),
            effect_frames: 0,
            late_inputs: 0,
            uncounted_lanes: 0,
            summarised: (0, false),
            capped: false,
            ready_at: None,
            stamp: 0,
            last_sent: None,
            input_tick: 0,
            predicted_time: 0.0,
            lanes: Default::default(),
            steady: Steady::default(),
            last_loss: f64::MIN,
            unsent_ticks: 0,
        }
    }

    /// Runs a frame's ticks and draws the view, once what has arrived is read.
    pub fn frame(&mut self, host: &mut Host<'_>) {
        let (now, elapsed) = (self.cadence.to_ticks(host.now), self.cadence.to_ticks(host.elapsed));
        self.predictor.corrections.clear();
        self.predictor.listen(host.rules, &mut self.store);
        let missing = self.decoder.held.missing.count_ones();
        self.last_loss = if missing > 0 { now } else { self.last_loss };
        // The ticks that an input waits for company on a clean link go to repeating it on a lossy one.
        let spacing = (self.cadence.tick_rate / host.rules.settings.input.send_rate).max(1);
        let period =
            if now - self.last_loss < self.cadence.ticks(LOSS_MEMORY_MS) as f64 { 1 } else { spacing };
        let clock =
            self.input_clock.advance(now, elapsed, spacing.max(if missing > 1 { 2 } else { 1 }) as f64);
        let waited = clock.and_then(|clock| self.run_ticks(host, clock));
        // A command's packet may as well carry the input.
        let is_due = self.unsent_ticks >= period || self.commands.outbox.backlog() > 0;
        if let Some(waited) = waited.filter(|_| is_due) {
            self.send(host, now, waited);
        } else if waited.is_none()
            && self
                .last_sent
                .is_none_or(|last| now - last >= if clock.is_some() { period as f64 } else { 1.0 } - 0.01)
        {
            // Before the clock starts, the stamp allows for the wait that an input would have for a frame.
            self.send(host, now, if clock.is_some() { 0.0 } else { elapsed });
            self.commands.end_tick(host.transport, host.stats);
        }
        host.stats.bytes_sent += self.commands.outbox.flush(host.transport, usize::MAX) as u64;
        self.predictor.settle_shadows(&mut self.store, host.news, host.stats);
        let mut view_send = 0;
        if let Some(moment) = self.view_clock.advance(now, elapsed, &host.rules.settings.interpolation) {
            view_send = self.cadence.send_by(Moment::nearest(moment).tick().0);
            self.draw(host, Moment::nearest(moment));
            self.characters.apply(host.view, view_send);
            let view =
                ViewProgress::new(&self.store, &mut self.decoder.sends, view_send, self.decoder.newest_whole);
            self.effects.play(&view, host.now, host.news, host.stats);
        }
        self.deliver_messages(host, view_send, host.now);
        self.commands.fail_requests(host.now, RequestError::TimedOut, host.news);
        self.log_progress(host.news);
    }

    /// Delivers those that a view at `view_send` is ready for, and those whose deadline is by `now`.
    pub fn deliver_messages(&mut self, host: &mut Host<'_>, view_send: u64, now: Duration) {
        let view =
            ViewProgress::new(&self.store, &mut self.decoder.sends, view_send, self.decoder.newest_whole);
        for parcel in self.messages.release(&view, now) {
            host.stats.messages_received += 1;
            host.news.log.note(|| Passage::Message(parcel.clone()));
            let awaited =
                self.commands.requests.get(&super::RequestId(parcel.ticket)).map(|request| request.0);
            if host.rules.channels[parcel.channel].role != Role::Reply {
                host.news.messages.push(parcel);
            } else if awaited == Some(parcel.channel) {
                self.commands.answer(parcel.ticket, Ok(parcel.lanes), host.news);
            }
        }
        host.news.messages.extend(self.unreliable_messages.release(&view, now));
    }

    pub fn log_progress(&mut self, news: &mut News) {
        for command in self.commands.unlogged.iter_mut().flat_map(|commands| commands.drain(..)) {
            news.log.note(|| Passage::Command(command));
        }
        news.log.note(|| Passage::EffectsSettledBefore(self.effects.settled_before()));
    }

    /// Runs the ticks that are due: reconcile, sample, step. If there were any, returns how long ago the
    /// first was due, so that the lead can allow for slow frames.
    fn run_ticks(&mut self, host: &mut Host<'_>, clock: f64) -> Option<f64> {
        let (rules, settings) = (host.rules, &host.rules.settings);
        let (most, delay) = (settings.prediction.steps_per_frame, settings.input.delay_ticks);
        let horizon = self.cadence.tick_of(self.decoder.newest_whole)
            + self.cadence.ticks(settings.prediction.window_ms);
        let due = (clock as u64).min(horizon + delay);
        if due > self.input_tick + most || self.input_tick == 0 {
            // After a stall, input for the ticks gone by could only be late.
            self.input_tick = due.saturating_sub(1);
        }
        let is_far_behind = self.predictor.tick().is_some_and(|tick| due > tick + delay + most);
        self.reconcile(host, is_far_behind);

        let (first, mut steps) = (self.input_tick + 1, 0);
        self.catch_up(host, &mut steps);
        for tick in first..=due {
            let character = self.predictor.owned(host.view.character);
            let claim = |component: usize| {
                let mut lanes = Vec::new();
                rules.replicas[component]
                    .read(&self.predictor.scene.world, character?, &mut lanes)
                    .then_some((component, lanes))
            };
            let (input, claims) =
                (host.controls.sample(rules), rules.claimed.iter().filter_map(claim).collect());
            self.window.entries.push_back(Entry {
                tick,
                input,
                perception: self.commands.perception,
                character: host.view.character.unwrap_or_default(),
                claims,
            });
            self.input_tick = tick;
            host.stats.inputs_sent += 1;
            self.unsent_ticks += 1;
            self.catch_up(host, &mut steps);
            self.commands.end_tick(host.transport, host.stats);
        }
        self.reconcile(host, false);
        self.window.forget(if self.predictor.tick().is_some() {
            self.predictor.confirmed_tick()
        } else {
            u64::MAX
        });
        self.predicted_time = self.predicted_time.max(clock.min(due as f64 + 1.0) - delay as f64);
        (first <= due).then_some(if due == clock as u64 { clock - first as f64 } else { 0.0 })
    }

    fn reconcile(&mut self, host: &mut Host<'_>, leap: bool) {
        if host.rules.settings.prediction.enabled {
            let Self { predictor, store, window, effects, cadence, summarised, characters, .. } = self;
            predictor.reconcile(
                store,
                &mut surroundings(host, window, effects, characters, *cadence, summarised.1).0,
                leap,
            );
        }
    }

    /// Predicts up to the input that is next to apply, within the frame's cap on `steps`.
    fn catch_up(&mut self, host: &mut Host<'_>, steps: &mut u64) {
        let Self { predictor, store, window, effects, commands, cadence, summarised, characters, .. } = self;
        let (rules, notes, moment) = (host.rules, host.notes, commands.perception.moment);
        let target = self.input_tick.saturating_sub(rules.settings.input.delay_ticks);
        let lent = Lent(rules, RefCell::new(commands));
        while let Some(tick) = predictor
            .tick()
            .filter(|tick| *tick < target && *steps < rules.settings.prediction.steps_per_frame)
        {
            let is_sampled = window.entries.binary_search_by_key(&(tick + 1), |entry| entry.tick).is_ok();
            let (mut around, view) = surroundings(host, window, effects, characters, *cadence, summarised.1);
            let on_screen =
                OnScreen { drawn: Drawn { rules, store, poser: poser(rules, *cadence, moment) }, view };
            let seen = is_sampled.then(|| Seen {
                on_screen: Some(&on_screen),
                ..seen(rules, store, (self.id, tick + 1), moment, notes)
            });
            let local = seen.as_ref().map(|seen| (seen, &lent as _));
            predictor.step(&mut around, false, local);
            drop(seen);
            *steps += 1;
            host.stats.steps += 1;
        }
    }

    /// Sends the inputs and the acknowledgement, stamped as if `waited` ticks ago.
    pub fn send(&mut self, host: &mut Host<'_>, now: f64, waited: f64) {
        let waited = waited.min(host.rules.settings.prediction.steps_per_frame as f64);
        self.stamp = ((now - waited) * STAMPS_PER_TICK as f64 + STAMP_ORIGIN) as u64;
        (self.last_sent, self.unsent_ticks) = (Some(now), 0);
        // On a narrow uplink the next datagram will say all this too, and be fresher.
        if host.transport.datagram_room(self.cadence.to_duration(1.0)) == 0 {
            return;
        }
        let datagram =
            self.window.write(host.rules, self.stamp as u16, self.decoder.held, size_limit(host.transport));
        host.stats.bytes_sent += self.commands.splitter.send(datagram, host.transport) as u64;
    }

    fn draw(&mut self, host: &mut Host<'_>, moment: Moment) {
        let (tick, predicted) = (moment.tick().0, self.predictor.tick());
        let mut poser = poser(host.rules, self.cadence, moment);
        // Nothing moves in a pause, so what a tier or the budget leaves out is not carried on along its rate.
        poser.extrapolation_ms *= u64::from(!self.summarised.1);
        let mut painter = Painter {
            rules: host.rules,
            predictor: &self.predictor,
            poser,
            fraction: (self.predicted_time - predicted.unwrap_or(0) as f64).clamp(0.0, 1.0),
            seconds: host.elapsed.as_secs_f64(),
            view: host.view,
            events: &mut host.news.events,
            stats: host.stats,
            lanes: std::mem::take(&mut self.lanes.0),
            before: std::mem::take(&mut self.lanes.1),
        };
        painter.draw(&mut self.store, &mut self.steady);
        self.lanes = (painter.lanes, painter.before);
        self.commands.perception = Perception { moment, held: self.decoder.held };
        let span = predicted.map_or((tick, tick), |predicted| (self.predictor.confirmed_tick(), predicted));
        self.effects.settle(span, host.news, host.stats);
        host.news.events.extend(self.ready_at.take_if(|ready| *ready <= tick).map(|_| Event::WorldReady));
    }
}

fn surroundings<'a>(
    host: &'a mut Host<'_>,
    window: &'a InputWindow,
    effects: &'a mut Effects,
    characters: &'a CharacterChanges,
    cadence: Cadence,
    paused: bool,
) -> (Surroundings<'a>, &'a View) {
    let Host { rules, news, stats, notebook, view, .. } = host;
    let around = Surroundings {
        rules,
        inputs: &window.entries,
        effects,
        news,
        stats,
        notebook: notebook.as_deref_mut(),
        tick_rate: cadence.tick_rate,
        paused,
        characters,
        character: view.character,
    };
    (around, view)
}
