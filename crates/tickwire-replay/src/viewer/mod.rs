//! Looks at any moment of a recording.

mod adapter;

use crate::ReplayError;
use crate::state::{Index, Mark, StateReader};
use adapter::Adapter;
use std::io::{Read, Seek};
use std::ops::RangeInclusive;
use tickwire_core::recording::{PlayerState, StateShower, StateSource, StateTypes, WorldState};
use tickwire_core::{ClientId, Game, Server, Tick};

/// A recording, open at one of its states. There is one for each send.
///
/// ```
/// # fn count(game: &tickwire::Game) -> Result<(), Box<dyn std::error::Error>> {
/// use tickwire::{Tick, replay::Recording};
///
/// let mut viewer = Recording::open(std::fs::File::open("match.tickwire")?)?.watch(game)?;
/// viewer.seek(Tick(3_600))?;
/// println!("{} entities at tick {}", viewer.world().len(), viewer.tick());
/// # Ok(())
/// # }
/// ```
#[doc(alias = "demo", alias = "scrub")]
pub struct Viewer<R> {
    reader: StateReader<R>,
    index: Index,
    types: StateTypes,
    adapter: Adapter,
    shower: StateShower,
    /// The state that it is at, and the one after.
    current: WorldState,
    next: Option<WorldState>,
}

impl<R: Read + Seek> Viewer<R> {
    pub(crate) fn new(mut reader: StateReader<R>, game: Game) -> Result<Self, ReplayError> {
        let index = reader.read_index()?;
        // Its only secrets are tokens for resuming, and anyone may join it anyway.
        let shower = StateShower::new(game, [0; 32])?;
        let types = shower.server.state_types();
        let adapter = Adapter::new(reader.types(), &types)?;
        let mut viewer =
            Self { reader, index, types, adapter, shower, current: WorldState::default(), next: None };
        viewer.seek(Tick(0))?;
        Ok(viewer)
    }

    /// The ticks of its first state and of its last.
    pub fn ticks(&self) -> RangeInclusive<Tick> {
        self.index.keyframes.items[0].0..=self.index.last_tick
    }

    /// The tick of the state that it is at.
    pub fn tick(&self) -> Tick {
        self.current.tick
    }

    /// That state: each replicated entity with its `NetId` and its components, private ones too. Floats may be rounded to their steps.
    pub fn world(&self) -> &hecs::World {
        self.shower.server.world()
    }

    /// How the game's types differ from the recorded ones, and what is shown for each.
    pub fn differences(&self) -> &[String] {
        &self.adapter.differences
    }

    /// Goes to the last state at or before a tick, or else to the first.
    pub fn seek(&mut self, tick: Tick) -> Result<(), ReplayError> {
        let tick = tick.min(self.index.last_tick);
        let keyframes = &self.index.keyframes.items;
        let place = keyframes.partition_point(|keyframe| keyframe.0 <= tick).saturating_sub(1);
        self.next = None;
        self.reader.jump(keyframes.get(place).ok_or(ReplayError::NoState)?.1)?;
        if !self.reader.advance()? {
            return Err(ReplayError::NoState);
        }
        while self.reader.next_tick()?.is_some_and(|next| next <= tick) {
            self.reader.advance()?;
        }
        self.current = self.adapter.adapt(self.reader.state());
        self.current.happenings.clear();
        self.next = self.read_next()?;
        self.show_current();
        Ok(())
    }

    /// Goes to the next state. Returns false if there is none.
    pub fn step(&mut self) -> Result<bool, ReplayError> {
        let has_stepped = self.advance()?;
        self.show_current();
        Ok(has_stepped)
    }

    fn read_next(&mut self) -> Result<Option<WorldState>, ReplayError> {
        Ok(self.reader.advance()?.then(|| self.adapter.adapt(self.reader.state())))
    }

    fn advance(&mut self) -> Result<bool, ReplayError> {
        let Some(next) = self.next.take() else { return Ok(false) };
        self.current = next;
        self.next = self.read_next()?;
        Ok(true)
    }

    fn show_current(&mut self) {
        self.shower.show(self.current.clone(), None);
        self.current.happenings.clear();
    }
}

/// What the `watch` command adds.
#[doc(hidden)]
impl<R: Read + Seek> Viewer<R> {
    /// It serves the world to any client of the game.
    pub fn server(&mut self) -> &mut Server {
        &mut self.shower.server
    }

    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.index.comings_and_goings.items.iter().chain(&self.index.messages.items)
    }

    pub fn players(&self) -> &[PlayerState] {
        &self.current.players
    }

    pub fn next_tick(&self) -> Option<Tick> {
        self.next.as_ref().map(|next| next.tick)
    }

    /// Plays on to a moment that may lie between two states, with the effects and messages on the way. Clients get
    /// everything, or what the player `through` had.
    pub fn play_to(&mut self, ticks: f64, through: Option<ClientId>) -> Result<(), ReplayError> {
        let mut happenings = Vec::new();
        while self.next_tick().is_some_and(|next| next.0 as f64 <= ticks) {
            self.advance()?;
            happenings.append(&mut self.current.happenings);
        }
        let mut state = WorldState { happenings, ..self.current.clone() };
        if let Some(next) = &self.next {
            let fraction = (ticks - state.tick.0 as f64) / (next.tick.0 - state.tick.0) as f64;
            let columns = state.columns.iter_mut().zip(&next.columns).zip(&self.types.components);
            for ((column, later), component) in
                columns.filter(|(_, it)| it.is_interpolated && it.schema.is_fixed())
            {
                for row in 0..column.ids.len() {
                    if let Some(later) = later.get(column.ids[row]) {
                        component.schema.blend(column.value_mut(row), later, fraction);
                    }
                }
            }
        }
        self.shower.show(state, through);
        Ok(())
    }
}
