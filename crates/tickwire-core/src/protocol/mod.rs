//! What the two sides say to each other, and the arithmetic that both must do alike.

pub mod datagram;
pub mod entity;
pub mod frames;
pub mod input;
pub mod parcels;
pub mod pose;
pub mod prerequisite;
pub mod state;
pub mod stream;
