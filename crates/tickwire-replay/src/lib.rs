//! Internal to Tickwire: recordings, and playing them again. Use it through the `tickwire` crate.
//!
//! A `recorder` writes two things to one `file`. Its ticks are for a `replay`, which runs the game again. Its `state`s
//! are for a `viewer`, which runs nothing.

mod error;
mod file;
mod recorder;
mod recording;
mod replay;
mod state;
mod viewer;

pub use error::ReplayError;
pub use recorder::Recorder;
pub use recording::Recording;
pub use replay::{Ending, Outcome, Replay};
pub use state::{Mark, StateReader};
pub use viewer::Viewer;
