//! Delivers each effect once, whether prediction, a replay or the server emits it first.

use super::events::News;
use super::stats::ClientStats;
use super::timeline::ViewProgress;
use crate::deliveries::Passage;
use crate::game::{Emitted, Rules};
use crate::protocol::prerequisite::Prerequisite;
use std::{collections::VecDeque, time::Duration};

/// A correction may move an effect by this many ticks and leave it the same effect.
const DRIFT: u64 = 3;
/// Effects that may wait for the view. Past it, the oldest play early.
const MOST_WAITING: usize = 65_536;
/// The server's effects that are remembered in case a replay emits them too.
const MOST_ENTRIES: usize = 4_096;

/// An effect from the server.
pub struct Confirmation {
    pub effect: Emitted,
    pub prerequisite: Prerequisite,
    /// When it stops waiting for entities, though not for the view's clock.
    pub deadline: Duration,
}

/// One effect that has been played or will be, and that something may yet emit again.
struct Entry {
    /// As it was first emitted.
    first: Emitted,
    /// The tick on which it was last emitted.
    tick: u64,
    /// What the present prediction emits for it.
    prediction: Option<Emitted>,
    /// What the server emitted for it, unless that came first.
    confirmation: Option<Confirmation>,
    is_from_server: bool,
}

/// How unlike two emissions are: the fields that differ, and then the ticks between them.
type Distance = (usize, u64);

impl Entry {
    /// `None` if `effect` is some other effect.
    fn distance(&self, rules: &Rules, effect: &Emitted) -> Option<Distance> {
        let ticks = self.tick.abs_diff(effect.tick);
        if ticks > DRIFT || (self.first.channel, self.first.source) != (effect.channel, effect.source) {
            return None;
        }
        let fields =
            rules.channels[effect.channel].schema.differing_fields(&self.first.lanes, &effect.lanes)?;
        Some((fields, self.first.tick.abs_diff(effect.tick)))
    }

    fn is_confirmed(&self) -> bool {
        self.is_from_server || self.confirmation.is_some()
    }
}

#[derive(Default)]
pub struct Effects {
    ledger: Vec<Entry>,
    waiting: VecDeque<Confirmation>,
    /// Every effect that the server emitted up to this tick has arrived.
    pub heard: u64,
}

impl Effects {
    /// The entry most like `effect`, among those that have no `match_of` their own or a worse one.
    fn best_match(
        &mut self,
        rules: &Rules,
        effect: &Emitted,
        match_of: impl Fn(&Entry) -> Option<&Emitted>,
    ) -> Option<&mut Entry> {
        let rank = |entry: &Entry| {
            let distance = entry.distance(rules, effect)?;
            let rival = match_of(entry).map(|rival| entry.distance(rules, rival).unwrap_or_default());
            rival.is_none_or(|rival| distance < rival).then_some((distance, rival.is_some()))
        };
        let ranked = self.ledger.iter_mut().filter_map(|entry| Some((rank(entry)?, entry)));
        ranked.min_by_key(|ranked| ranked.0).map(|ranked| ranked.1)
    }

    pub fn predict(&mut self, rules: &Rules, mut effect: Emitted, news: &mut News, stats: &mut ClientStats) {
        // A better match displaces a worse, which then looks for another. Each step improves a match, so it ends.
        while let Some(entry) = self.best_match(rules, &effect, |entry| entry.prediction.as_ref()) {
            entry.tick = effect.tick;
            let Some(displaced) = entry.prediction.replace(effect) else { return };
            effect = displaced;
        }
        stats.effects_predicted += 1;
        news.log.note(|| Passage::PredictedEffect(effect.clone()));
        news.effects.push(effect.clone());
        let prediction = Some(effect.clone());
        self.ledger.push(Entry {
            tick: effect.tick,
            first: effect,
            prediction,
            confirmation: None,
            is_from_server: false,
        });
    }

    /// Takes the server's word. What matches no prediction waits for the view.
    pub fn confirm(&mut self, rules: &Rules, mut confirmation: Confirmation, is_source_predicted: bool) {
        fn match_of(entry: &Entry) -> Option<&Emitted> {
            if entry.is_from_server {
                Some(&entry.first)
            } else {
                entry.confirmation.as_ref().map(|it| &it.effect)
            }
        }
        if confirmation.effect.is_predictable {
            while let Some(entry) = self.best_match(rules, &confirmation.effect, match_of) {
                let Some(displaced) = entry.confirmation.replace(confirmation) else { return };
                confirmation = displaced;
            }
            if is_source_predicted && self.ledger.len() < MOST_ENTRIES {
                let first = confirmation.effect.clone();
                self.ledger.push(Entry {
                    tick: first.tick,
                    first,
                    prediction: None,
                    confirmation: None,
                    is_from_server: true,
                });
            }
        }
        let place = self.waiting.partition_point(|other| other.effect.tick <= confirmation.effect.tick);
        self.waiting.insert(place, confirmation);
    }

    pub fn lanes_held(&self) -> usize {
        let confirmations = self.ledger.iter().flat_map(|entry| &entry.confirmation).chain(&self.waiting);
        let firsts = self.ledger.iter().map(|entry| entry.first.lanes.len());
        firsts.chain(confirmations.map(|it| it.effect.lanes.len() + it.prerequisite.entities.len() * 6)).sum()
    }

    /// Every effect before this tick has been played, or cancelled, for good.
    pub fn settled_before(&self) -> u64 {
        let open = self.ledger.iter().map(|entry| entry.first.tick.min(entry.tick).saturating_sub(DRIFT));
        open.chain(self.waiting.front().map(|first| first.effect.tick)).fold(self.heard, u64::min)
    }

    /// The connection has ended, so what the server has not confirmed never will be.
    pub fn abandon(&mut self, news: &mut News, stats: &mut ClientStats) {
        for entry in self.ledger.drain(..).filter(|entry| !entry.is_confirmed()) {
            cancel(entry.first, news, stats);
        }
    }

    /// The ticks after `tick` are about to be run again.
    pub fn begin_replay(&mut self, tick: u64) {
        self.ledger.iter_mut().filter(|entry| entry.tick > tick).for_each(|entry| entry.prediction = None);
    }

    /// Cancels what is ruled out. Prediction has run from the server's `confirmed` tick to `predicted`.
    pub fn settle(&mut self, (confirmed, predicted): (u64, u64), news: &mut News, stats: &mut ClientStats) {
        let heard = self.heard;
        let is_over = |entry: &mut Entry| {
            let is_answered = entry.tick + DRIFT <= heard.min(confirmed);
            // One at either edge of the replay may only have moved out of it.
            let is_undone = entry.prediction.is_none()
                && (confirmed + DRIFT + 1..=predicted.saturating_sub(DRIFT)).contains(&entry.tick);
            is_answered || is_undone && !entry.is_confirmed()
        };
        for entry in self.ledger.extract_if(.., is_over).filter(|entry| !entry.is_confirmed()) {
            cancel(entry.first, news, stats);
        }
    }

    /// Plays the server's effects whose ticks the view shows. One that waits holds back only its own source's.
    pub fn play(&mut self, view: &ViewProgress<'_>, now: Duration, news: &mut News, stats: &mut ClientStats) {
        let mut held: Vec<Confirmation> = Vec::new();
        let mut held_sources = rustc_hash::FxHashSet::default();
        let mut excess = self.waiting.len().saturating_sub(MOST_WAITING);
        while let Some(next) =
            self.waiting.pop_front_if(|it| excess > 0 || it.prerequisite.send <= view.view_send)
        {
            let is_shown = !held_sources.contains(&next.effect.source) && view.shows(&next.prerequisite);
            if is_shown || next.deadline <= now || excess > 0 {
                excess = excess.saturating_sub(1);
                stats.effects_relayed += 1;
                news.log.note(|| Passage::Effect(next.effect.clone()));
                news.effects.push(next.effect);
            } else {
                held_sources.insert(next.effect.source);
                held.push(next);
            }
        }
        held.into_iter().rev().for_each(|confirmation| self.waiting.push_front(confirmation));
    }
}

fn cancel(effect: Emitted, news: &mut News, stats: &mut ClientStats) {
    stats.effects_cancelled += 1;
    news.log.note(|| Passage::CancelledEffect(effect.clone()));
    news.cancelled.push(effect);
}
