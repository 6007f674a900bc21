//! Where a recording's keyframes are, and what is worth marking on its timeline.
//!
//! This is stored data, in postcard's form. Change nothing without a new version of the file's format.

use super::Catalogue;
use super::frame::Frame;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use tickwire_core::{ClientId, Tick};

/// However long the recording.
const MOST_ENTRIES: usize = 4096;
const LONGEST_NAME: usize = 64;

/// A list that stays short by keeping every second item, then every fourth, and so on.
#[derive(Serialize, Deserialize)]
pub struct Thinned<T> {
    pub items: Vec<T>,
    #[serde(skip)]
    offered: u64,
    #[serde(skip)]
    halvings: u32,
}

impl<T> Default for Thinned<T> {
    fn default() -> Self {
        Self { items: Vec::new(), offered: 0, halvings: 0 }
    }
}

impl<T> Thinned<T> {
    pub fn offer(&mut self, item: T) {
        if self.offered.trailing_zeros() >= self.halvings {
            self.items.push(item);
        }
        self.offered += 1;
        if self.items.len() == MOST_ENTRIES {
            self.items = self.items.drain(..).step_by(2).collect();
            self.halvings += 1;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum MarkKind {
    Joined(ClientId),
    Left(ClientId),
    /// A guaranteed one.
    Message,
}

/// Something that happened. It reads as text through `Display`.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// That of the first state after it.
    pub tick: Tick,
    kind: MarkKind,
    /// A player's identity, or a message's type.
    name: String,
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (player, verb) = match self.kind {
            MarkKind::Joined(player) => (player, "joined"),
            MarkKind::Left(player) => (player, "left"),
            MarkKind::Message => return f.write_str(&self.name),
        };
        if self.name.is_empty() {
            write!(f, "Player {} {verb}", player.0)
        } else {
            write!(f, "{} {verb}", self.name)
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    /// Each with its block's offset.
    pub keyframes: Thinned<(Tick, u64)>,
    /// Apart, so that many messages do not crowd the others out.
    pub comings_and_goings: Thinned<Mark>,
    pub messages: Thinned<Mark>,
    pub last_tick: Tick,
    /// While it is being made.
    #[serde(skip)]
    players: BTreeMap<ClientId, String>,
}

impl Index {
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let index: Self = postcard::from_bytes(bytes).ok()?;
        let keyframes = &index.keyframes.items;
        let is_sound =
            keyframes.len().max(index.comings_and_goings.items.len()).max(index.messages.items.len())
                <= MOST_ENTRIES
                && keyframes.is_sorted()
                && keyframes.last().is_none_or(|last| last.0 <= index.last_tick);
        is_sound.then_some(index)
    }

    pub(super) fn note(&mut self, frame: &Frame, is_keyframe: bool, catalogue: &Catalogue) {
        self.last_tick = frame.tick;
        let shortened = |name: &str| name.chars().take(LONGEST_NAME).collect::<String>();
        if frame.players.is_some() || is_keyframe {
            let present =
                frame.players.iter().flatten().map(|player| (player.id, shortened(&player.identity)));
            let present: BTreeMap<_, _> = present.collect();
            let left = self.players.iter().filter(|(id, _)| !present.contains_key(id));
            let joined = present.iter().filter(|(id, _)| !self.players.contains_key(id));
            let changes = left.map(|(id, name)| (MarkKind::Left(*id), name));
            for (kind, name) in changes.chain(joined.map(|(id, name)| (MarkKind::Joined(*id), name))) {
                self.comings_and_goings.offer(Mark { tick: frame.tick, kind, name: name.clone() });
            }
            self.players = present;
        }
        let channels = frame
            .happenings
            .iter()
            .filter_map(|it| catalogue.types.channels.get(it.channel as usize)?.as_ref());
        for channel in channels.filter(|channel| channel.is_notable) {
            let mark =
                Mark { tick: frame.tick, kind: MarkKind::Message, name: shortened(&channel.schema.name) };
            if self.messages.items.last() != Some(&mark) {
                self.messages.offer(mark);
            }
        }
    }
}
