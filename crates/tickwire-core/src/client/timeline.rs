//! How far the view has got, and so whether a message or an effect may be delivered.

use super::store::Store;
use crate::game::Held;
use crate::protocol::prerequisite::Prerequisite;
use crate::protocol::state::Summary;
use std::collections::VecDeque;
use tickwire_wire::NetId;

const MOST_SENDS: usize = 512;

/// The sends that have arrived.
#[derive(Default)]
pub struct ReceivedSends {
    /// From the last that the view has reached.
    sends: VecDeque<u64>,
    /// The newest send that left out no entering entity, and whose first datagram has this number.
    candidate: Option<(u64, u64)>,
    /// The newest such send of which every datagram arrived.
    complete: u64,
}

impl ReceivedSends {
    pub fn note(&mut self, send: u64, sequence: u64, summary: Option<&Summary>, held: Held) {
        if self.sends.back().is_none_or(|newest| *newest < send) {
            if self.sends.len() == MOST_SENDS {
                self.sends.pop_back();
            }
            self.sends.push_back(send);
        }
        let Some(summary) = summary.filter(|_| self.candidate.is_none_or(|it| it.0 < send)) else { return };
        // A send's datagrams are those before the next send's first.
        if let Some((earlier, first)) = self.candidate
            && (first..sequence).all(|sequence| held.has(sequence) == Some(true))
        {
            self.complete = self.complete.max(earlier);
        }
        self.candidate = (!summary.is_partial).then_some((send, sequence));
    }

    /// The newest of them that a view at `view_send` is drawn from.
    pub fn reach(&mut self, view_send: u64) -> u64 {
        while self.sends.get(1).is_some_and(|next| *next <= view_send) {
            self.sends.pop_front();
        }
        self.sends.front().copied().filter(|send| *send <= view_send).unwrap_or(0)
    }
}

/// The view, as just drawn.
pub struct ViewProgress<'a> {
    store: &'a Store,
    /// The last send at or before its moment.
    pub view_send: u64,
    /// The newest send that it shows, of the shared feed and the private one alike.
    shown: u64,
    complete: u64,
}

impl<'a> ViewProgress<'a> {
    pub fn new(store: &'a Store, sends: &mut ReceivedSends, view_send: u64, newest_private: u64) -> Self {
        Self { store, view_send, shown: sends.reach(view_send).min(newest_private), complete: sends.complete }
    }

    /// Whether it names an entity that the client holds, or is to.
    pub fn concerns(&self, prerequisite: &Prerequisite) -> bool {
        prerequisite.entities.iter().any(|(id, changed)| changed.is_some() || self.store.get(*id).is_some())
    }

    pub fn shows(&self, Prerequisite { send, entities }: &Prerequisite) -> bool {
        self.shown >= *send && entities.iter().all(|(id, changed)| self.shows_entity(*id, *changed, *send))
    }

    fn shows_entity(&self, id: NetId, changed: Option<u64>, send: u64) -> bool {
        let known = self.store.get(id);
        let drawn = known.and_then(|known| known.shared.around(self.view_send, u64::MAX));
        match (drawn, changed) {
            (Some(drawn), Some(changed)) => drawn.send >= changed,
            // Unless it has come back since.
            (Some(drawn), None) => drawn.state.from > send,
            (None, None) => true,
            (None, Some(_)) => match known {
                Some(known) if known.shared.live().is_some() => false,
                Some(known) if known.owned_live().is_some() => true,
                // A whole send without it says that it has been and gone.
                _ => self.complete >= send,
            },
        }
    }
}
