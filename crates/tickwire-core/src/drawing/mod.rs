//! The picture that a game describes for the stock page and the window. The engine only carries it.

mod sketch;

pub use sketch::{Figure, Sketch};
