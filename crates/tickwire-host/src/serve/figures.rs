//! What the matches have done, added up by game.

use tickwire_core::scripting::Scripted;
use tickwire_core::{Server, ServerStats};

/// Of one match, or the sum over some. The gauges are of those that are running.
#[derive(Clone, Copy, Default)]
pub struct Figures {
    pub matches: u64,
    pub players: u64,
    pub connected: u64,
    pub entities: u64,
    pub failed: u64,
    pub script_errors: u64,
    /// Its peak is not kept.
    pub stats: ServerStats,
}

impl Figures {
    pub fn of(server: &Server) -> Self {
        Self {
            matches: 1,
            players: server.players().len() as u64,
            connected: server.players().filter(|player| player.connected).count() as u64,
            entities: server.world().len().into(),
            failed: 0,
            script_errors: server.script_errors(),
            stats: server.stats(),
        }
    }

    /// Puts a match's newer figures in the place of its older ones.
    pub fn replace(&mut self, old: &Self, new: &Self) {
        let counts: [fn(&mut Self) -> &mut u64; 10] = [
            |it| &mut it.matches,
            |it| &mut it.players,
            |it| &mut it.connected,
            |it| &mut it.entities,
            |it| &mut it.failed,
            |it| &mut it.script_errors,
            |it| &mut it.stats.ticks,
            |it| &mut it.stats.ticks_skipped,
            |it| &mut it.stats.refused,
            |it| &mut it.stats.oversized,
        ];
        let [mut old, mut new] = [*old, *new];
        for count in counts {
            *count(self) = *count(self) + *count(&mut new) - *count(&mut old);
        }
        self.stats.traffic += new.stats.traffic - old.stats.traffic;
    }

    pub fn sum<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = Self::default();
        for figures in all {
            sum.replace(&Self::default(), figures);
        }
        sum
    }
}
