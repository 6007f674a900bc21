//! Between the connections and the simulation: the `journal` writes down all that reaches a tick from outside, as a
//! `recorded_tick`, with a `digest` of the world to check a replay by. `server::playback` plays those again.
//! A `world_state` is what came of them, for watching.

mod digest;
mod journal;
mod recorded_tick;
pub mod world_state;

pub use digest::digests;
pub use journal::{Journal, JournalSink};
pub use recorded_tick::{REVISION, RecordedTick};

pub(crate) use recorded_tick::{InputChange, RecordedEvent, RecordedView};
