//! Sets up a match in virtual time.

use crate::playing::Plan;
use crate::{Hazards, Match, Report, RoutedMatches};
use tickwire_core::setting_keys::Entries;
use tickwire_core::{Game, GameError, Link, MatchRequest};

/// A server, its bots and a simulated network between them, in one process and in virtual time.
/// The bots are real clients, and the same arguments always give the same bytes.
///
/// ```
/// use tickwire::{arena::Link, prelude::*};
///
/// let mobile = Link::preset("mobile").unwrap();
/// let report = Arena::new(Game::new("empty")).bots(4).link(mobile).hazards(|it| it.outage_ms = 500).run(20.0)?;
/// assert!(report.converged, "{report}");
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[derive(Clone)]
pub struct Arena {
    game: Game,
    bots: usize,
    plan: Plan,
}

impl Arena {
    /// One bot on a perfect link.
    pub fn new(game: Game) -> Self {
        Self { game, bots: 1, plan: Plan::default() }
    }

    /// How many bots join at the start.
    pub fn bots(self, bots: usize) -> Self {
        Self { bots, ..self }
    }

    /// Replaces every setting of the link.
    pub fn link(mut self, link: Link) -> Self {
        self.plan.link = link;
        self
    }

    /// Gives bots these links in turn, in place of the one for all. They keep its seed.
    pub fn links(mut self, links: impl IntoIterator<Item = Link>) -> Self {
        self.plan.links = links.into_iter().collect();
        self
    }

    /// Has bots meet outages, stalls and drift, and come and go. One that drops resumes if it can.
    pub fn hazards(mut self, change: impl FnOnce(&mut Hazards)) -> Self {
        change(&mut self.plan.hazards);
        self
    }

    /// Runs the bots on this many threads, with the same bytes as on one. A match that has hazards, is
    /// explained or is checked has one, and so does `Match::watch`.
    pub fn threads(mut self, threads: usize) -> Self {
        self.plan.threads = threads;
        self
    }

    /// Fills in the report's `explanation`: the cause of each rollback, a profile, a timeline and the
    /// shots that disagreed. The match takes a few times as long.
    pub fn explain(mut self) -> Self {
        self.plan.explains = true;
        self
    }

    /// Has each bot run its predicted systems twice a tick. The report's `determinism` names the first
    /// system and field to differ.
    pub fn check_determinism(mut self) -> Self {
        self.plan.checks_determinism = true;
        self
    }

    /// The delay one way.
    pub fn latency_ms(mut self, latency_ms: u64) -> Self {
        self.plan.link.latency_ms = latency_ms;
        self
    }

    /// Adds from nothing to this much to each packet's delay, which reorders them.
    pub fn jitter_ms(mut self, jitter_ms: u64) -> Self {
        self.plan.link.jitter_ms = jitter_ms;
        self
    }

    /// Packets lost in a million, each way.
    pub fn loss_ppm(mut self, loss_ppm: u64) -> Self {
        self.plan.link.loss_ppm = loss_ppm;
        self
    }

    /// Packets doubled in a million, each way.
    pub fn duplicate_ppm(mut self, duplicate_ppm: u64) -> Self {
        self.plan.link.duplicate_ppm = duplicate_ppm;
        self
    }

    /// Seeds the network, the bots and the `NetId`s. The game's own stream has `world.seed`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.link.seed = seed;
        self
    }

    /// Starts the match, for a test that steps it and looks inside.
    pub fn start(mut self) -> Result<Match, GameError> {
        self.check()?;
        let mut playing = Match::new(self.game, self.plan)?;
        (0..self.bots).for_each(|_| _ = playing.add_bot());
        Ok(playing)
    }

    /// Starts a router in place of one match, for a test of how players find theirs. Its games are this one and
    /// `others`, and its bots ask for a quick match. It has the links and the seed, but no hazards, threads or checks.
    pub fn start_matches(
        mut self,
        others: impl IntoIterator<Item = Game>,
    ) -> Result<RoutedMatches, GameError> {
        self.check()?;
        let mut matches = RoutedMatches::new(self.game, others, self.plan)?;
        for _ in 0..self.bots {
            matches.add_bot(&MatchRequest::quick());
        }
        Ok(matches)
    }

    fn check(&mut self) -> Result<(), GameError> {
        let Plan { link, links, hazards, .. } = &mut self.plan;
        let entries = links.iter_mut().chain([link]).flat_map(|link| link.entries("network.loopback"));
        Ok(entries.chain(hazards.entries("arena")).try_for_each(|entry| entry.check())?)
    }

    /// Plays for so many virtual seconds, then holds the world still and reports.
    pub fn run(self, seconds: f64) -> Result<Report, GameError> {
        let mut playing = self.start()?;
        playing.advance(seconds);
        Ok(playing.finish())
    }
}
