//! Where a recording's keyframes are, and what is worth marking on its timeline.
//!
//! This is stored data, in postcard's form. Change nothing without a new version of the file's format.

use super::Catalogue;
use super::frame::Frame;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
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

/// Something that happened: a player joined or left, or a guaranteed message was sent.
#[derive(Serialize, Deserialize)]
pub struct Mark {
    /// That of the first state after it.
    pub tick: Tick,
    /// It may hold a player's own words.
    pub text: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    /// Each with its block's offset.
    pub keyframes: Thinned<(Tick, u64)>,
    pub marks: Thinned<Mark>,
    pub last_tick: Tick,
    /// While it is being made.
    #[serde(skip)]
    players: BTreeMap<ClientId, String>,
}

impl Index {
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let index: Self = postcard::from_bytes(bytes).ok()?;
        let keyframes = &index.keyframes.items;
        let is_sound = keyframes.len().max(index.marks.items.len()) <= MOST_ENTRIES
            && keyframes.is_sorted()
            && keyframes.last().is_none_or(|last| last.0 <= index.last_tick);
        is_sound.then_some(index)
    }

    pub(super) fn note(&mut self, frame: &Frame, is_keyframe: bool, catalogue: &Catalogue) {
        self.last_tick = frame.tick;
        let mut mark = |text: String| {
            if self.marks.items.last().is_none_or(|last| last.tick != frame.tick || last.text != text) {
                self.marks.offer(Mark { tick: frame.tick, text });
            }
        };
        let shortened = |name: &str| name.chars().take(LONGEST_NAME).collect::<String>();
        if frame.players.is_some() || is_keyframe {
            let present =
                frame.players.iter().flatten().map(|player| (player.id, shortened(&player.identity)));
            let present: BTreeMap<_, _> = present.collect();
            for (these, those, verb) in
                [(&self.players, &present, "left"), (&present, &self.players, "joined")]
            {
                for (id, identity) in these.iter().filter(|(id, _)| !those.contains_key(id)) {
                    let name =
                        if identity.is_empty() { format!("Player {}", id.0) } else { identity.clone() };
                    mark(format!("{name} {verb}"));
                }
            }
            self.players = present;
        }
        let channels = frame
            .happenings
            .iter()
            .filter_map(|it| catalogue.types.channels.get(it.channel as usize)?.as_ref());
        for channel in channels.filter(|channel| channel.is_notable) {
            mark(shortened(&channel.schema.name));
        }
    }
}
