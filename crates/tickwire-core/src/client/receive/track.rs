//! One entity's states in one feed.

use crate::base::{SendNumber, prefetch, prefetch_after};
use crate::model::ComponentSet;
use crate::protocol::{FeedFormat, NextState};
use smallvec::SmallVec;
use std::collections::VecDeque;
use tickwire_wire::SECOND_BASELINE_GAP;

/// What an entity was from one send until another. An empty archetype says that it was gone.
pub struct StoredState {
    pub from: SendNumber,
    pub until: SendNumber,
    pub archetype: ComponentSet,
    /// Stored inline for most entities, to spare a cache miss.
    pub row: SmallVec<[i32; 10]>,
}

/// An entity's states in one feed, oldest first. States are only ever added at the end.
#[derive(Default)]
pub struct Track {
    pub states: VecDeque<StoredState>,
    /// No baseline to come is older than this send.
    pub baseline: SendNumber,
    /// The last send that said that this entity was left for later.
    pub deferred: Option<SendNumber>,
    /// The newest send that it had when the view was last drawn.
    pub drawn: SendNumber,
    /// The memory of a row too long to be in line, for the next state to use.
    pub spare: Box<[i32]>,
}

/// The states on either side of a send.
pub struct Bracket<'a> {
    /// The last send held at or before it.
    pub send: SendNumber,
    pub state: &'a StoredState,
    /// `Some(None)` if a later send confirms `state`.
    pub after: Option<Option<&'a StoredState>>,
}

impl Track {
    #[inline]
    pub fn prefetch(&self) {
        let (older, newer) = self.states.as_slices();
        prefetch(older);
        prefetch(newer);
        prefetch_after(if newer.is_empty() { older } else { newer });
    }

    /// By a little at a time, since a client that stalls fills every track at once.
    #[cold]
    pub fn grow(&mut self) {
        self.states.reserve_exact(self.states.len().clamp(1, 2));
    }

    pub fn newest(&self) -> SendNumber {
        self.states.back().map_or(SendNumber(0), |state| state.until)
    }

    /// The newest state, unless the entity is gone.
    pub fn live(&self) -> Option<&StoredState> {
        self.states.back().filter(|state| !state.archetype.is_empty())
    }

    /// The state at a send, unless the entity was gone or not yet here.
    #[inline]
    pub fn at(&self, send: SendNumber) -> Option<&StoredState> {
        self.around(send, SendNumber::MAX).map(|around| around.state)
    }

    /// The same, if the server has said that it still held then.
    #[inline]
    pub fn known_at(&self, send: SendNumber) -> Option<&StoredState> {
        self.at(send).filter(|state| send <= state.until)
    }

    /// The state that began at a send, if it is still kept.
    #[inline]
    pub fn begun_at(&self, send: Option<SendNumber>) -> Option<&StoredState> {
        self.at(send?).filter(|state| Some(state.from) == send)
    }

    /// As `at`, with what follows, counting only the sends up to `limit`.
    #[inline]
    pub fn around(&self, send: SendNumber, limit: SendNumber) -> Option<Bracket<'_>> {
        let index = (0..self.states.len()).rfind(|index| self.states[*index].from <= send.min(limit))?;
        let state = &self.states[index];
        let next = self.states.get(index + 1).filter(|next| next.from <= limit);
        let until = state.until.min(limit);
        let after = if send < until { Some(None) } else { next.map(Some) };
        (!state.archetype.is_empty()).then_some(Bracket { send: until.min(send), state, after })
    }

    /// Drops what is needed neither at `send` nor as a baseline.
    #[inline]
    pub fn trim(&mut self, send: SendNumber) {
        let needed =
            if self.live().is_some() { send.min(self.baseline.back(SECOND_BASELINE_GAP)) } else { send };
        while self.states.get(1).is_some_and(|next| next.from <= needed)
            || self.states.front().is_some_and(|first| first.archetype.is_empty() && first.from <= send)
        {
            if let Some(state) = self.states.pop_front().filter(|state| state.row.spilled()) {
                self.spare = state.row.into_boxed_slice();
            }
        }
    }
}

impl<'a> Bracket<'a> {
    /// One component's lanes, and what comes after them.
    #[inline]
    pub fn component(
        &self,
        format: &FeedFormat,
        component: usize,
    ) -> ((SendNumber, &'a [i32]), NextState<'a>) {
        let lanes = |state: &'a StoredState| &state.row[format.place(state.archetype, component)];
        let next = match self.after {
            Some(Some(next)) if next.archetype.has(component) => NextState::State(next.from, lanes(next)),
            Some(_) => NextState::Holds,
            None => NextState::Unknown,
        };
        ((self.send, lanes(self.state)), next)
    }
}
