//! Reads a recording's states, in order or from any tick.

use super::frame::Frame;
use super::{Catalogue, Index};
use crate::file::{Block, BlockReader, Content};
use crate::{Ending, ReplayError};
use std::io::{Read, Seek};
use tickwire_core::Tick;
use tickwire_core::recording::{StateTypes, WorldState};

/// Far past any that a server reaches, and exact as an `f64`.
const LAST_TICK: Tick = Tick(1 << 52);

/// A recording's states, in the types that it was made with.
pub struct StateReader<R> {
    blocks: BlockReader<R>,
    catalogue: Catalogue,
    stops_at_damage: bool,
    block: Vec<u8>,
    /// How much of the block has been read, and whether the rest begins with a keyframe.
    used: usize,
    is_at_keyframe: bool,
    /// A frame that has been read and not applied, and whether it is a keyframe.
    ahead: Option<(Frame, bool)>,
    /// That of the last frame read, since any jump.
    last_read: Option<Tick>,
    /// Its floats are rounded.
    state: WorldState,
    /// Why there are no more, once that is so.
    pub ending: Option<Ending>,
}

impl<R: Read> StateReader<R> {
    pub(crate) fn new(blocks: BlockReader<R>, catalogue: Catalogue, stops_at_damage: bool) -> Self {
        Self {
            blocks,
            catalogue,
            stops_at_damage,
            block: Vec::new(),
            used: 0,
            is_at_keyframe: false,
            ahead: None,
            last_read: None,
            state: WorldState::default(),
            ending: None,
        }
    }

    /// What its states are made of.
    pub fn types(&self) -> &StateTypes {
        &self.catalogue.types
    }

    fn read_block(&mut self) -> Result<(), ReplayError> {
        match self.blocks.next()? {
            Block::Holding(content @ (Content::Keyframe | Content::States), block) => {
                self.block = block;
                self.used = 0;
                self.is_at_keyframe = content == Content::Keyframe;
            }
            Block::Holding(Content::NoMoreStates, _) | Block::Cut => self.ending = Some(Ending::CutShort),
            Block::Holding(..) => {}
            Block::End => self.ending = Some(Ending::Complete),
        }
        Ok(())
    }

    fn stop_if_damaged(&mut self, outcome: Result<(), ReplayError>) -> Result<(), ReplayError> {
        if self.stops_at_damage && matches!(outcome, Err(ReplayError::Corrupt(_))) {
            self.ending = Some(Ending::Damaged);
            return Ok(());
        }
        outcome
    }

    /// That of the next state, if there is one.
    pub(crate) fn next_tick(&mut self) -> Result<Option<Tick>, ReplayError> {
        let outcome = self.read_ahead();
        self.stop_if_damaged(outcome)?;
        Ok(self.ahead.as_ref().map(|ahead| ahead.0.tick))
    }

    fn read_ahead(&mut self) -> Result<(), ReplayError> {
        while self.ahead.is_none() && self.ending.is_none() {
            if self.used == self.block.len() {
                self.read_block()?;
                continue;
            }
            let (frame, rest) = postcard::take_from_bytes::<Frame>(&self.block[self.used..])
                .map_err(|_| self.blocks.corrupt())?;
            let is_keyframe = std::mem::take(&mut self.is_at_keyframe);
            if !self.last_read.map_or(is_keyframe, |last| last < frame.tick) || frame.tick > LAST_TICK {
                return Err(self.blocks.corrupt());
            }
            self.used = self.block.len() - rest.len();
            self.last_read = Some(frame.tick);
            self.ahead = Some((frame, is_keyframe));
        }
        Ok(())
    }

    /// Goes on to the next state. Returns false if there is none.
    pub fn advance(&mut self) -> Result<bool, ReplayError> {
        self.next_tick()?;
        let Some((frame, is_keyframe)) = self.ahead.take() else { return Ok(false) };
        self.apply(&frame, is_keyframe)
    }

    /// Returns false if it has stopped at damage.
    fn apply(&mut self, frame: &Frame, is_keyframe: bool) -> Result<bool, ReplayError> {
        if is_keyframe {
            self.state = WorldState::default();
        }
        let outcome = frame.apply(&mut self.state, &self.catalogue).map_err(|_| self.blocks.corrupt());
        self.stop_if_damaged(outcome)?;
        Ok(self.ending.is_none())
    }

    /// The one that it has come to.
    pub fn state(&self) -> WorldState {
        let mut state = self.state.clone();
        for (place, column) in state.columns.iter_mut().enumerate() {
            self.catalogue.restore(place, column);
        }
        state
    }
}

impl<R: Read + Seek> StateReader<R> {
    /// The next state is then the keyframe at this offset.
    pub(crate) fn jump(&mut self, offset: u64) -> Result<(), ReplayError> {
        self.used = self.block.len();
        self.ahead = None;
        self.last_read = None;
        self.ending = None;
        self.blocks.jump(offset)
    }

    /// Call it first. A file that was cut short has none stored, and is read through.
    pub(crate) fn read_index(&mut self) -> Result<Index, ReplayError> {
        let start = self.blocks.read;
        if !self.stops_at_damage
            && let Some(stored) = self.blocks.index()?
        {
            return Index::from_bytes(&stored).ok_or(self.blocks.corrupt());
        }
        self.jump(start)?;
        let mut index = Index::default();
        while self.next_tick()?.is_some()
            && let Some((frame, is_keyframe)) = self.ahead.take()
            && (!self.stops_at_damage || self.apply(&frame, is_keyframe)?)
        {
            if is_keyframe {
                index.keyframes.offer((frame.tick, self.blocks.block));
            }
            index.note(&frame, is_keyframe, &self.catalogue);
        }
        Ok(index)
    }
}
