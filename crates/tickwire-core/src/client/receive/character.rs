//! Which entity is the player's character. It changes on the frame that the view shows the change.

use crate::base::SendNumber;
use std::collections::VecDeque;
use tickwire_wire::NetId;

const MOST_CHANGES: usize = 64;

/// The changes that the server has told of, and that the view has yet to show.
#[derive(Default)]
pub struct CharacterChanges {
    changes: VecDeque<(SendNumber, Option<NetId>)>,
    /// The last send to speak of the character, and what it said.
    newest: (SendNumber, Option<NetId>),
}

impl CharacterChanges {
    pub fn note(&mut self, send: SendNumber, character: Option<NetId>) {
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
    pub fn at(&self, send: SendNumber, shown: Option<NetId>) -> Option<NetId> {
        self.changes.iter().rfind(|change| change.0 <= send).map_or(shown, |change| change.1)
    }

    /// Takes the changes up to the last that the view shows, and returns that one.
    pub fn take_shown(
        &mut self,
        is_shown: impl Fn(SendNumber, Option<NetId>) -> bool,
    ) -> Option<Option<NetId>> {
        let last = self.changes.iter().rposition(|(send, character)| is_shown(*send, *character))?;
        self.changes.drain(..=last).next_back().map(|change| change.1)
    }
}
