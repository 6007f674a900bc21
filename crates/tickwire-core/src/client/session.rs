//! One frame of an admitted client, stage by stage, once what has arrived is read.

use super::connection::{
    CommandSink, CommandWriter, FrameContext, FrameOutput, RequestError, ServerConnection,
};
use super::dispatch::ServerStatus;
use super::input::{InputSampler, InputSender};
use super::predict::{EffectLedger, PredictionEnv, Predictor, RollbackLog};
use super::receive::{Receiver, Subscription};
use super::view::{Presenter, ReceivedPoses, ScreenPoses, View, ViewProgress};
use crate::base::{Cadence, ClientId, Moment, SendNumber, Tick};
use crate::game::Rules;
use crate::instrumentation::DeliveryEvent;
use crate::model::Perception;
use crate::protocol::{Interpolator, TickInput, Welcome};
use crate::systems::{Seen, ShotNote};
use std::cell::RefCell;
use std::time::Duration;

/// What outlasts a connection, lent to its session for a frame.
pub struct ClientParts<'a> {
    pub sampler: &'a mut InputSampler,
    pub view: &'a mut View,
    pub shots: Option<&'a RefCell<Vec<ShotNote>>>,
    pub rollback_log: Option<&'a mut RollbackLog>,
}

/// Each stage's state for one connection, which is dropped when that ends.
pub struct Session {
    pub id: ClientId,
    pub cadence: Cadence,
    pub server: ServerStatus,
    pub receiver: Receiver,
    pub input: InputSender,
    pub predictor: Predictor,
    pub effects: EffectLedger,
    pub presenter: Presenter,
    /// Kept since memory was last counted.
    pub uncounted_lanes: usize,
}

impl Session {
    pub fn new(rules: &Rules, welcome: &Welcome, subscription: Subscription) -> Self {
        Self {
            id: welcome.id,
            cadence: welcome.cadence,
            server: ServerStatus::default(),
            receiver: Receiver::new(rules, welcome, subscription),
            input: InputSender::new(welcome.cadence),
            predictor: Predictor::default(),
            effects: EffectLedger::default(),
            presenter: Presenter::new(welcome.cadence, rules.perceives.then_some(welcome.allowance_ms)),
            uncounted_lanes: 0,
        }
    }

    pub fn run_frame(
        &mut self,
        connection: &mut ServerConnection,
        parts: &mut ClientParts<'_>,
        context: &mut FrameContext<'_>,
    ) {
        self.predictor.corrections.clear();
        self.predictor.update_nearby(context.rules, &mut self.receiver.store);

        let acks = self.receiver.decoder.acks;
        let clock = self.input.advance_clock(context, acks);
        let has_ticked = clock.is_some_and(|clock| self.run_ticks(clock, connection, parts, context));
        self.input.send_if_due(context, connection, acks, clock.is_some(), has_ticked);
        connection.flush(context.stats);
        self.predictor.settle_shadows(&mut self.receiver.store, context.output, context.stats);

        let now = self.cadence.to_ticks(context.now);
        let elapsed = self.cadence.to_ticks(context.elapsed);
        let mut view_send = SendNumber(0);
        if let Some(ticks) = self.presenter.clock.advance(now, elapsed, &context.rules.settings.interpolation)
        {
            let moment = Moment::nearest(ticks);
            let late = self.draw(moment, parts.view, context);
            let CommandWriter { perception, screen, .. } = &mut connection.commands;
            if context.rules.perceives {
                self.input.note_late(&mut screen.late, late, [perception.acks, acks]);
                let received = ReceivedPoses::at(context.rules, &self.receiver.store, moment);
                screen.drawn = Some(self.presenter.drawn_values(parts.view, received));
            }
            *perception = Perception { moment, acks };
            view_send = self.cadence.send_by(moment.tick());
        }
        let progress = ViewProgress::new(&mut self.receiver, view_send);
        self.presenter.deliver_messages(&progress, context.now, &mut connection.commands, context);
        connection.commands.fail_requests(context.now, RequestError::TimedOut, context.output);
        self.log_progress(&mut connection.commands, context.output);
    }

    /// Runs the ticks that are due by `clock`: reconcile, sample, step. Returns whether there were any.
    fn run_ticks(
        &mut self,
        clock: f64,
        connection: &mut ServerConnection,
        parts: &mut ClientParts<'_>,
        context: &mut FrameContext<'_>,
    ) -> bool {
        let settings = &context.rules.settings;
        let most = settings.prediction.steps_per_frame;
        let delay = settings.input.delay_ticks;
        let horizon = self.cadence.tick_of(self.receiver.decoder.newest_private_complete)
            + self.cadence.ticks(settings.prediction.window_ms);
        let due = Tick(clock as u64).min(horizon + delay);
        if due > self.input.tick + most || self.input.tick == Tick(0) {
            // After a stall, input for the ticks gone by could only be late.
            self.input.tick = due.back(1);
        }
        let is_far_behind = self.predictor.tick().is_some_and(|tick| due > tick + delay + most);
        self.reconcile(is_far_behind, parts, context);

        let first = self.input.tick + 1;
        let mut steps_left = most;
        self.predict(&mut steps_left, &mut connection.commands, parts, context);
        while self.input.tick < due {
            let input = self.sample_input(&connection.commands, parts, context.rules);
            self.input.push(input, context);
            self.predict(&mut steps_left, &mut connection.commands, parts, context);
            connection.commands.end_tick(&mut connection.transport, context.stats);
        }
        self.reconcile(false, parts, context);

        let is_predicting = self.predictor.tick().is_some();
        self.input.window.forget(if is_predicting { self.predictor.confirmed_tick() } else { Tick::MAX });
        let predicted_time = clock.min(due.0 as f64 + 1.0) - delay as f64;
        self.presenter.predicted_time = self.presenter.predicted_time.max(predicted_time);
        first <= due
    }

    /// The next tick's input, with the character's claims.
    fn sample_input(
        &self,
        commands: &CommandWriter,
        parts: &mut ClientParts<'_>,
        rules: &Rules,
    ) -> TickInput {
        let mut claims = Vec::new();
        if let Some(character) = self.predictor.owned(parts.view.character) {
            for component in rules.claimed.iter() {
                let mut lanes = Vec::new();
                if rules.components[component].read(&self.predictor.scene.world, character, &mut lanes) {
                    claims.push((component, lanes));
                }
            }
        }
        let character = parts.view.character.unwrap_or_default();
        TickInput {
            tick: self.input.tick + 1,
            input: parts.sampler.sample(rules),
            perception: commands.perception,
            drawn: commands.screen.drawn.clone(),
            character,
            claims,
        }
    }

    fn reconcile(&mut self, resync: bool, parts: &mut ClientParts<'_>, context: &mut FrameContext<'_>) {
        if !context.rules.settings.prediction.enabled {
            return;
        }
        let Receiver { store, characters, .. } = &mut self.receiver;
        let mut env = PredictionEnv {
            rules: context.rules,
            inputs: &self.input.window.entries,
            effects: &mut self.effects,
            output: context.output,
            stats: context.stats,
            rollback_log: parts.rollback_log.as_deref_mut(),
            tick_rate: self.cadence.tick_rate,
            paused: self.server.is_paused,
        };
        // A paused server takes no claims, so its word stands.
        let claimant_at = |send| characters.at(send, parts.view.character).filter(|_| !self.server.is_paused);
        self.predictor.reconcile(store, &mut env, claimant_at, resync);
    }

    /// Predicts up to the input that is next to apply, within the frame's cap on steps.
    fn predict(
        &mut self,
        steps_left: &mut u64,
        commands: &mut CommandWriter,
        parts: &mut ClientParts<'_>,
        context: &mut FrameContext<'_>,
    ) {
        let rules = context.rules;
        let target = self.input.tick.back(rules.settings.input.delay_ticks);
        let drawn = commands.screen.drawn.clone().unwrap_or_default();
        let received = ReceivedPoses {
            drawn: &drawn,
            ..ReceivedPoses::at(rules, &self.receiver.store, commands.perception.moment)
        };
        let on_screen = ScreenPoses { drawn: received, view: parts.view };
        let sink = CommandSink(rules, RefCell::new(commands));
        let mut env = PredictionEnv {
            rules,
            inputs: &self.input.window.entries,
            effects: &mut self.effects,
            output: context.output,
            stats: context.stats,
            rollback_log: parts.rollback_log.as_deref_mut(),
            tick_rate: self.cadence.tick_rate,
            paused: self.server.is_paused,
        };
        while let Some(tick) = self.predictor.tick().filter(|tick| *tick < target && *steps_left > 0) {
            let is_sampled = env.inputs.binary_search_by_key(&(tick + 1), |entry| entry.tick).is_ok();
            let seen = is_sampled.then(|| Seen {
                on_screen: Some(&on_screen),
                shots: parts.shots,
                ..received.seen(self.id, tick + 1)
            });
            self.predictor.step(&mut env, false, seen.as_ref().map(|seen| (seen, &sink as _)));
            *steps_left -= 1;
            env.stats.steps += 1;
        }
    }

    fn draw(&mut self, moment: Moment, view: &mut View, context: &mut FrameContext<'_>) -> Option<Moment> {
        // Nothing moves in a pause, so what a tier or the budget leaves out is not extrapolated.
        let extrapolation_ms =
            if self.server.is_paused { 0 } else { context.rules.settings.interpolation.extrapolation_ms };
        let interpolator = Interpolator { cadence: self.cadence, moment, extrapolation_ms };
        let late = self.presenter.draw(view, &mut self.receiver, &self.predictor, interpolator, context);
        let span = match self.predictor.tick() {
            Some(predicted) => (self.predictor.confirmed_tick(), predicted),
            None => (moment.tick(), moment.tick()),
        };
        self.effects.settle(span, context.output, context.stats);
        late
    }

    fn log_progress(&self, commands: &mut CommandWriter, output: &mut FrameOutput) {
        let Some(unlogged) = &mut commands.unlogged else { return };
        for command in unlogged.drain(..) {
            output.log.note(|| DeliveryEvent::Command(command));
        }
        let settled =
            self.effects.settled_before().min(self.presenter.effects.oldest_tick().unwrap_or(Tick::MAX));
        output.log.note(|| DeliveryEvent::EffectsSettledBefore(settled));
    }

    /// The connection has ended: cancels the effects that will never be confirmed, and delivers what waits.
    pub fn end(&mut self, commands: &mut CommandWriter, context: &mut FrameContext<'_>) {
        self.effects.abandon(context.output, context.stats);
        self.presenter.effects.play_all(context);
        let progress = ViewProgress::new(&mut self.receiver, SendNumber(0));
        self.presenter.deliver_messages(&progress, Duration::MAX, commands, context);
        self.log_progress(commands, context.output);
        context.output.log.note(|| DeliveryEvent::Ended);
    }
}
