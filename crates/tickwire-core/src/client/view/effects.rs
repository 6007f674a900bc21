//! The server's effects, which wait for the view to show their ticks.

use super::progress::ViewProgress;
use crate::base::Tick;
use crate::client::connection::FrameContext;
use crate::client::receive::ReceivedEffect;
use crate::instrumentation::DeliveryEvent;
use crate::model::EmittedEffect;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// Past this many, the oldest play early.
const MOST_WAITING: usize = 65_536;

/// In order of tick.
#[derive(Default)]
pub struct EffectQueue(VecDeque<ReceivedEffect>);

impl EffectQueue {
    pub fn push(&mut self, received: ReceivedEffect) {
        let place = self.0.partition_point(|other| other.effect.tick <= received.effect.tick);
        self.0.insert(place, received);
    }

    pub fn lanes_held(&self) -> usize {
        self.0.iter().map(ReceivedEffect::lanes).sum()
    }

    pub fn oldest_tick(&self) -> Option<Tick> {
        self.0.front().map(|oldest| oldest.effect.tick)
    }

    /// The connection has ended, and the view will show no more.
    pub fn play_all(&mut self, context: &mut FrameContext<'_>) {
        for received in self.0.drain(..) {
            relay(received.effect, context);
        }
    }

    /// Plays those that are due. One that waits holds back only its own source's.
    pub fn play(&mut self, view: &ViewProgress<'_>, context: &mut FrameContext<'_>) {
        let mut waiting = Vec::new();
        let mut waiting_sources = FxHashSet::default();
        let mut excess = self.0.len().saturating_sub(MOST_WAITING);
        while let Some(next) = self.0.pop_front_if(|it| excess > 0 || it.prerequisite.send <= view.view_send)
        {
            let is_shown = !waiting_sources.contains(&next.effect.source) && view.shows(&next.prerequisite);
            if is_shown || next.deadline <= context.now || excess > 0 {
                excess = excess.saturating_sub(1);
                relay(next.effect, context);
            } else {
                waiting_sources.insert(next.effect.source);
                waiting.push(next);
            }
        }
        for received in waiting.into_iter().rev() {
            self.0.push_front(received);
        }
    }
}

fn relay(effect: EmittedEffect, context: &mut FrameContext<'_>) {
    context.stats.effects_relayed += 1;
    context.output.log.note(|| DeliveryEvent::Effect(effect.clone()));
    context.output.effects.push(effect);
}
