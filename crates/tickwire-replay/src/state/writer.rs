//! Gathers a server's states into blocks.

use super::frame::Frame;
use super::{Catalogue, Index};
use crate::file::{BlockWriter, Content, LARGEST_BLOCK, encode};
use std::io;
use tickwire_core::Tick;
use tickwire_core::recording::WorldState;

/// Seconds between keyframes. A large world that changes little takes the longer.
const KEYFRAME_SECONDS: [u64; 2] = [5, 60];
/// It leaves room for the frames gathered before it, and for what deflate adds to noise.
const LARGEST_FRAME: usize = LARGEST_BLOCK - (1 << 20);

pub struct StateWriter {
    catalogue: Catalogue,
    tick_rate: u64,
    before: WorldState,
    index: Index,
    pub gathered: Vec<u8>,
    /// The tick of the keyframe that `gathered` begins with, if it does.
    gathered_keyframe: Option<Tick>,
    /// The last keyframe's tick, and its bytes less those of the frames since.
    keyframe: Option<(Tick, usize)>,
    is_stopped: bool,
}

impl StateWriter {
    pub fn new(catalogue: Catalogue, tick_rate: u64) -> Self {
        Self {
            catalogue,
            tick_rate,
            before: WorldState::default(),
            index: Index::default(),
            gathered: Vec::new(),
            gathered_keyframe: None,
            keyframe: None,
            is_stopped: false,
        }
    }

    fn is_keyframe_due(&self, tick: Tick) -> bool {
        let [soonest, latest] = KEYFRAME_SECONDS.map(|seconds| seconds * self.tick_rate);
        self.keyframe.is_none_or(|(last, owed)| tick.0 - last.0 >= if owed == 0 { soonest } else { latest })
    }

    pub fn add(&mut self, state: &mut WorldState, out: &mut BlockWriter) -> io::Result<()> {
        if self.is_stopped {
            return Ok(());
        }
        for (place, column) in state.columns.iter_mut().enumerate() {
            self.catalogue.round(place, column);
        }
        let is_keyframe = self.is_keyframe_due(state.tick);
        if is_keyframe {
            self.before = WorldState::default();
        }
        let frame = Frame::between(&self.before, state);
        let bytes = encode(&frame, Vec::new());
        if bytes.len() > LARGEST_FRAME {
            tracing::error!("the world takes over 15 MiB, so the rest of the recording cannot be watched");
            self.is_stopped = true;
            self.flush(out)?;
            return out.write(Content::NoMoreStates, &[]);
        }
        if is_keyframe {
            self.flush(out)?;
            self.gathered_keyframe = Some(state.tick);
            self.keyframe = Some((state.tick, bytes.len()));
        } else if let Some((_, owed)) = &mut self.keyframe {
            *owed = owed.saturating_sub(bytes.len());
        }
        self.gathered.extend(bytes);
        self.index.note(&frame, is_keyframe, &self.catalogue);
        std::mem::swap(&mut self.before, state);
        Ok(())
    }

    pub fn flush(&mut self, out: &mut BlockWriter) -> io::Result<()> {
        let gathered = std::mem::take(&mut self.gathered);
        if let Some(tick) = self.gathered_keyframe.take() {
            self.index.keyframes.offer((tick, out.offset));
            out.write(Content::Keyframe, &gathered)
        } else if gathered.is_empty() {
            Ok(())
        } else {
            out.write(Content::States, &gathered)
        }
    }

    pub fn index_bytes(&self) -> Vec<u8> {
        encode(&self.index, Vec::new())
    }
}
