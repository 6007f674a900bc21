//! Tickwire's sample games. Each is one `game` function.

#![allow(missing_docs, reason = "the samples are read as source")]

pub mod crowd;
pub mod starter;

/// Every sample, the default first.
pub fn all() -> Vec<tickwire::Game> {
    vec![starter::game(), crowd::game()]
}
