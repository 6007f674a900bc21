//! The picture that a game describes for the stock page and the window. The engine only carries it.

mod mesh;
mod sketch;

pub use mesh::Mesh;
pub use sketch::{Camera, Figure, Model, Sketch};
