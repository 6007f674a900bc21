//! Sets up a match in virtual time.

use crate::{Match, Report};
use tickwire_core::{Game, GameError, Link};

/// A server, its bots and a simulated network between them, in one process and in virtual time.
/// The bots are real clients, and the same arguments always give the same bytes.
#[derive(Clone)]
pub struct Arena {
    game: Game,
    bots: usize,
    link: Link,
}

impl Arena {
    /// One bot on a perfect link.
    pub fn new(game: Game) -> Self {
        Self { game, bots: 1, link: Link::default() }
    }

    /// How many bots join at the start.
    pub fn bots(self, bots: usize) -> Self {
        Self { bots, ..self }
    }

    /// Replaces every setting of the link.
    pub fn link(self, link: Link) -> Self {
        Self { link, ..self }
    }

    /// The delay one way.
    pub fn latency_ms(mut self, latency_ms: u64) -> Self {
        self.link.latency_ms = latency_ms;
        self
    }

    /// Adds from nothing to this much to each packet's delay, which reorders them.
    pub fn jitter_ms(mut self, jitter_ms: u64) -> Self {
        self.link.jitter_ms = jitter_ms;
        self
    }

    /// Packets lost in a million, each way.
    pub fn loss_ppm(mut self, loss_ppm: u64) -> Self {
        self.link.loss_ppm = loss_ppm;
        self
    }

    /// Packets doubled in a million, each way.
    pub fn duplicate_ppm(mut self, duplicate_ppm: u64) -> Self {
        self.link.duplicate_ppm = duplicate_ppm;
        self
    }

    /// Seeds the network, the bots and the `NetId`s. The game's own stream has `world.seed`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.link.seed = seed;
        self
    }

    /// Starts the match, for a test that steps it and looks inside.
    pub fn start(self) -> Result<Match, GameError> {
        self.link.clone().entries("network.loopback").iter().try_for_each(|entry| entry.check())?;
        let mut playing = Match::new(self.game, self.link)?;
        (0..self.bots).for_each(|_| _ = playing.add_bot());
        Ok(playing)
    }

    /// Plays for so many virtual seconds, then holds the world still and reports.
    pub fn run(self, seconds: f64) -> Result<Report, GameError> {
        let mut playing = self.start()?;
        playing.advance(seconds);
        Ok(playing.finish())
    }
}
