//! Delivers each effect once, whether prediction, a replay or the server emits it first.

use crate::base::Tick;
use crate::client::connection::{ClientStats, FrameOutput};
use crate::client::receive::ReceivedEffect;
use crate::game::Rules;
use crate::instrumentation::DeliveryEvent;
use crate::model::EmittedEffect;

/// A correction may move an effect by this many ticks and leave it the same effect.
const DRIFT: u64 = 3;
/// The server's effects that are remembered in case a replay emits them too.
const MOST_ENTRIES: usize = 4_096;

/// One effect that has been played or will be, and that something may yet emit again.
struct LedgerEntry {
    /// As it was first emitted.
    first: EmittedEffect,
    /// The tick on which it was last emitted.
    tick: Tick,
    /// What the present prediction emits for it.
    prediction: Option<EmittedEffect>,
    /// What the server emitted for it, unless that came first.
    confirmation: Option<ReceivedEffect>,
    is_from_server: bool,
}

/// How unlike two emissions are: the fields that differ, and then the ticks between them.
type Distance = (usize, u64);

impl LedgerEntry {
    /// `None` if `effect` is some other effect.
    fn distance(&self, rules: &Rules, effect: &EmittedEffect) -> Option<Distance> {
        let ticks = self.tick.0.abs_diff(effect.tick.0);
        if ticks > DRIFT || (self.first.channel, self.first.source) != (effect.channel, effect.source) {
            return None;
        }
        let fields =
            rules.channels[effect.channel].schema.differing_fields(&self.first.lanes, &effect.lanes)?;
        Some((fields, self.first.tick.0.abs_diff(effect.tick.0)))
    }

    fn is_confirmed(&self) -> bool {
        self.is_from_server || self.confirmation.is_some()
    }
}

#[derive(Default)]
pub struct EffectLedger {
    ledger: Vec<LedgerEntry>,
    /// Every effect that the server emitted up to this tick has arrived.
    pub received_until: Tick,
}

impl EffectLedger {
    /// The entry most like `effect`, among those that have no `match_of` their own or a worse one.
    fn best_match(
        &mut self,
        rules: &Rules,
        effect: &EmittedEffect,
        match_of: impl Fn(&LedgerEntry) -> Option<&EmittedEffect>,
    ) -> Option<&mut LedgerEntry> {
        let rank = |entry: &LedgerEntry| {
            let distance = entry.distance(rules, effect)?;
            let rival = match_of(entry).map(|rival| entry.distance(rules, rival).unwrap_or_default());
            rival.is_none_or(|rival| distance < rival).then_some((distance, rival.is_some()))
        };
        let ranked = self.ledger.iter_mut().filter_map(|entry| Some((rank(entry)?, entry)));
        ranked.min_by_key(|ranked| ranked.0).map(|ranked| ranked.1)
    }

    pub fn predict(
        &mut self,
        rules: &Rules,
        mut effect: EmittedEffect,
        output: &mut FrameOutput,
        stats: &mut ClientStats,
    ) {
        // A better match displaces a worse, which then looks for another. Each step improves a match, so it ends.
        while let Some(entry) = self.best_match(rules, &effect, |entry| entry.prediction.as_ref()) {
            entry.tick = effect.tick;
            let Some(displaced) = entry.prediction.replace(effect) else { return };
            effect = displaced;
        }
        stats.effects_predicted += 1;
        output.log.note(|| DeliveryEvent::PredictedEffect(effect.clone()));
        output.effects.push(effect.clone());
        let prediction = Some(effect.clone());
        self.ledger.push(LedgerEntry {
            tick: effect.tick,
            first: effect,
            prediction,
            confirmation: None,
            is_from_server: false,
        });
    }

    /// Takes the server's word. Returns what is left with no prediction to match, and has yet to be played.
    pub fn confirm(
        &mut self,
        rules: &Rules,
        mut confirmation: ReceivedEffect,
        is_source_predicted: bool,
    ) -> Option<ReceivedEffect> {
        fn match_of(entry: &LedgerEntry) -> Option<&EmittedEffect> {
            if entry.is_from_server {
                Some(&entry.first)
            } else {
                entry.confirmation.as_ref().map(|it| &it.effect)
            }
        }
        if confirmation.effect.is_predictable {
            while let Some(entry) = self.best_match(rules, &confirmation.effect, match_of) {
                confirmation = entry.confirmation.replace(confirmation)?;
            }
            if is_source_predicted && self.ledger.len() < MOST_ENTRIES {
                let first = confirmation.effect.clone();
                self.ledger.push(LedgerEntry {
                    tick: first.tick,
                    first,
                    prediction: None,
                    confirmation: None,
                    is_from_server: true,
                });
            }
        }
        Some(confirmation)
    }

    pub fn lanes_held(&self) -> usize {
        let lanes = |entry: &LedgerEntry| {
            entry.first.lanes.len() + entry.confirmation.as_ref().map_or(0, ReceivedEffect::lanes)
        };
        self.ledger.iter().map(lanes).sum()
    }

    /// Every prediction before this tick has been confirmed, or cancelled, for good.
    pub fn settled_before(&self) -> Tick {
        self.ledger
            .iter()
            .map(|entry| entry.first.tick.min(entry.tick).back(DRIFT))
            .fold(self.received_until, Tick::min)
    }

    /// The connection has ended, so what the server has not confirmed never will be.
    pub fn abandon(&mut self, output: &mut FrameOutput, stats: &mut ClientStats) {
        for entry in self.ledger.drain(..).filter(|entry| !entry.is_confirmed()) {
            cancel(entry.first, output, stats);
        }
    }

    /// The ticks after `tick` are about to be run again.
    pub fn begin_replay(&mut self, tick: Tick) {
        for entry in self.ledger.iter_mut().filter(|entry| entry.tick > tick) {
            entry.prediction = None;
        }
    }

    /// Cancels what is ruled out. Prediction has run from the server's `confirmed` tick to `predicted`.
    pub fn settle(
        &mut self,
        (confirmed, predicted): (Tick, Tick),
        output: &mut FrameOutput,
        stats: &mut ClientStats,
    ) {
        let received_until = self.received_until;
        let is_over = |entry: &mut LedgerEntry| {
            let is_answered = entry.tick + DRIFT <= received_until.min(confirmed);
            // One at either edge of the replay may only have moved out of it.
            let is_undone = entry.prediction.is_none()
                && (confirmed + DRIFT + 1..=predicted.back(DRIFT)).contains(&entry.tick);
            is_answered || is_undone && !entry.is_confirmed()
        };
        for entry in self.ledger.extract_if(.., is_over).filter(|entry| !entry.is_confirmed()) {
            cancel(entry.first, output, stats);
        }
    }
}

fn cancel(effect: EmittedEffect, output: &mut FrameOutput, stats: &mut ClientStats) {
    stats.effects_cancelled += 1;
    output.log.note(|| DeliveryEvent::CancelledEffect(effect.clone()));
    output.cancelled.push(effect);
}
