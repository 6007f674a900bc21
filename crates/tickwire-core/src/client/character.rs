//! Which entity is the player's character. It changes on the frame that the view shows the change.

use super::view::View;
use crate::Owner;
use std::collections::VecDeque;
use tickwire_wire::NetId;

const MOST_CHANGES: usize = 64;

/// The changes that the server has told of, and that the view has yet to show.
#[derive(Default)]
pub struct CharacterChanges {
    changes: VecDeque<(u64, Option<NetId>)>,
    /// The last send to speak of the character, and what it said.
    newest: (u64, Option<NetId>),
}

impl CharacterChanges {
    pub fn note(&mut self, send: u64, character: Option<NetId>) {
        if send <= self.newest.0 {
            return;
        }
        if character != self.newest.1 {
            if self.changes.len() == MOST_CHANGES {
                self.changes.pop_front();
            }
            self.changes.push_back((send, character));
        }
        self.newest = (send, character);
    }

    /// The character at a send that is later than the view's, which has `shown`.
    pub fn at(&self, send: u64, shown: Option<NetId>) -> Option<NetId> {
        self.changes.iter().rfind(|change| change.0 <= send).map_or(shown, |change| change.1)
    }

    /// Call it once the view has been drawn at `view_send`. What is predicted shows a change sooner than that.
    pub fn apply(&mut self, view: &mut View, view_send: u64) {
        let is_owned = |id: NetId| view.by_id.get(&id).is_some_and(|it| view.world.satisfies::<&Owner>(*it));
        let is_shown = |(send, character): &(u64, Option<NetId>)| {
            *send <= view_send || character.map_or(!view.character.is_some_and(is_owned), is_owned)
        };
        if let Some(last) = self.changes.iter().rposition(is_shown) {
            view.character = self.changes[last].1;
            self.changes.drain(..=last);
        }
    }
}
