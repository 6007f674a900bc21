//! Tickwire's sample games. Each is one `game` function.

#![allow(missing_docs, reason = "the samples are read as source")]

pub mod brawl;
pub mod crowd;
pub mod cubes;
pub mod homestead;
mod look;
pub mod pong;
pub mod shooter;
pub mod squad;
pub mod starter;

/// Every sample, the default first.
pub fn all() -> Vec<tickwire::Game> {
    vec![
        starter::game(),
        crowd::game(),
        shooter::game(),
        pong::game(),
        brawl::game(),
        cubes::game(),
        squad::game(),
        homestead::game(),
    ]
}
