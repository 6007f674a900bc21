//! The states in a recording: what a client with no limit on its interest could have been sent.
//!
//! The wire may change between releases, so these have an encoding of their own. A `catalogue` names the types, each
//! `frame` is one state as a change from the last, and an `index` leads to the keyframes.

mod catalogue;
mod frame;
mod index;
mod reader;
mod writer;

pub use catalogue::Catalogue;
pub use index::{Index, Mark};
pub use reader::StateReader;
pub use writer::StateWriter;
