//! All that a server could tell anyone at one send, as plain data.
//!
//! [`PlayerState`] and [`Happening`] are stored data, in postcard's form. Change them only with a new format.
#![allow(missing_docs, reason = "none of it is offered to users")]

use crate::base::{ClientId, Tick};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use tickwire_wire::{NetId, Schema, Wire};

/// One component of every entity that has it, in order of id.
#[derive(Clone, Default, PartialEq)]
pub struct StateColumn {
    pub ids: Vec<NetId>,
    ends: Vec<usize>,
    pub lanes: Vec<i32>,
}

impl StateColumn {
    pub fn clear(&mut self) {
        self.ids.clear();
        self.ends.clear();
        self.lanes.clear();
    }

    /// Adds an entity, whose lanes `write` appends.
    pub fn push_with(&mut self, id: NetId, write: impl FnOnce(&mut Vec<i32>)) {
        write(&mut self.lanes);
        self.ids.push(id);
        self.ends.push(self.lanes.len());
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.ids[..]) + size_of_val(&self.ends[..]) + size_of_val(&self.lanes[..])
    }

    fn range(&self, row: usize) -> Range<usize> {
        row.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[row]
    }

    pub fn value(&self, row: usize) -> &[i32] {
        &self.lanes[self.range(row)]
    }

    pub fn value_mut(&mut self, row: usize) -> &mut [i32] {
        let range = self.range(row);
        &mut self.lanes[range]
    }

    pub fn get(&self, id: NetId) -> Option<&[i32]> {
        self.ids.binary_search(&id).ok().map(|row| self.value(row))
    }

    pub fn rows(&self) -> impl Iterator<Item = (NetId, &[i32])> {
        self.ids.iter().enumerate().map(|(row, id)| (*id, self.value(row)))
    }

    /// Each entity of either, with its value in this and in `later`.
    pub fn beside<'a>(
        &'a self,
        later: &'a Self,
    ) -> impl Iterator<Item = (NetId, Option<&'a [i32]>, Option<&'a [i32]>)> {
        let mut rows = [self.rows().peekable(), later.rows().peekable()];
        std::iter::from_fn(move || {
            let id = rows.iter_mut().filter_map(|rows| Some(rows.peek()?.0)).min()?;
            let [before, after] = rows.each_mut().map(|rows| Some(rows.next_if(|row| row.0 == id)?.1));
            Some((id, before, after))
        })
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PlayerState {
    pub id: ClientId,
    pub identity: String,
    pub seat: u32,
    pub character: Option<NetId>,
    /// Where its interest is measured from, if not from its character.
    pub viewed_entity: Option<NetId>,
    pub viewed_point: Option<[f32; 3]>,
    pub rooms: Vec<u32>,
}

/// What a happening is, and who had it.
#[derive(Clone, Serialize, Deserialize)]
pub enum HappeningKind {
    /// With where it came from, for a source that has gone by the send.
    Effect {
        source: NetId,
        position: Option<[f32; 3]>,
        room: Option<u32>,
    },
    MessageToAllBut(Option<ClientId>),
    MessageTo(Vec<ClientId>),
}

/// An effect or a message.
#[derive(Clone, Serialize, Deserialize)]
pub struct Happening {
    pub channel: u32,
    pub kind: HappeningKind,
    pub lanes: Vec<i32>,
}

#[derive(Clone, Default)]
pub struct WorldState {
    pub tick: Tick,
    /// As [`StateTypes::components`].
    pub columns: Vec<StateColumn>,
    pub players: Vec<PlayerState>,
    /// Since the send before.
    pub happenings: Vec<Happening>,
}

/// An entity's markers of interest, which are not replicated but say who it is replicated to.
#[derive(Wire, Clone, Copy, Default, PartialEq)]
pub struct Relevance {
    pub room: Option<u32>,
    pub is_always_relevant: bool,
    pub radius: Option<f32>,
}

#[derive(Clone)]
pub struct StateType {
    /// No other in its list has its name.
    pub schema: Schema,
    pub default: Option<Vec<i32>>,
    pub is_interpolated: bool,
    /// Whether it is a guaranteed message.
    pub is_notable: bool,
}

/// What a game's states are made of.
#[derive(Clone)]
pub struct StateTypes {
    /// The game's own, Tickwire's, and then `Relevance`.
    pub components: Vec<StateType>,
    /// `None` for those that a state never holds: commands and replies.
    pub channels: Vec<Option<StateType>>,
}
