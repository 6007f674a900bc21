//! What an operator or a player may tune, with each default and range.

use super::setting_table::{Entries, Entry, SettingsError, refusal};
use crate::section;

section! {
    /// The server's simulation.
    World {
        /// Ticks a second. Clients learn it from the server.
        tick_rate: u64 = 60, 1..=240;
        /// The seed of the game's random stream.
        seed: u64 = 0, 0..=u64::MAX;
        /// The tick that the world starts at.
        first_tick: u64 = 0, 0..=1 << 40;
        /// The most ticks that one update runs. Time beyond that is skipped.
        catch_up_ticks: u64 = 8, 1..=1_000;
    }
}

section! {
    /// What the server sends.
    Replication {
        /// Sends a second, at most the tick rate.
        state_rate: u64 = 20, 1..=240;
        /// Each client's budget for state and messages: at least 500, or 0 for no limit.
        bytes_per_second: u64 = 250_000, 0..=1_000_000_000;
        /// The most entities that one client holds. Past it, the most important are kept.
        mapped: u64 = 65_536, 1..=1_000_000;
        /// Whether to learn code tables from the game, or keep the fixed one.
        learn: bool = true;
        /// Threads that share each send. The bytes are the same however many there are.
        threads: u64 = 1, 1..=256;
    }
}

section! {
    /// A player's input.
    Input {
        /// How long the server repeats the last input when the next is missing, before it goes neutral.
        hold_ms: u64 = 150, 0..=5_000;
        /// Datagrams of input a second, while it does not change and none is lost. Otherwise each tick has its own.
        send_rate: u64 = 30, 10..=240;
        /// Ticks between sampling an input and predicting with it. Each one shortens every rollback.
        delay_ticks: u64 = 0, 0..=30;
    }
}

section! {
    /// A client's prediction.
    Prediction {
        /// Whether to predict, or to run no simulation and interpolate everything.
        enabled: bool = true;
        /// How far past the server's last word a client predicts before it waits.
        window_ms: u64 = 1_000, 100..=5_000;
        /// The most new ticks that one frame runs.
        steps_per_frame: u64 = 16, 1..=64;
    }
}

section! {
    /// How corrections are hidden on the view.
    #[doc(alias = "smoothing", alias = "error correction")]
    Bending {
        /// Time in which half of a correction to the player's own entity is shown. 0 snaps.
        own_ms: u64 = 50, 0..=5_000;
        /// The same for every other entity.
        others_ms: u64 = 80, 0..=5_000;
    }
}

section! {
    /// How a client shows what it does not predict.
    #[doc(alias = "jitter buffer", alias = "extrapolation", alias = "dead reckoning")]
    Interpolation {
        /// A fixed buffer beyond the link's latency, or 0 to adapt to jitter and loss.
        delay_ms: u64 = 0, 0..=1_000;
        /// How long a value carries on along its `rate` when no later state has come.
        extrapolation_ms: u64 = 150, 0..=1_000;
    }
}

section! {
    /// Lag compensation.
    Rewind {
        /// The furthest that the server rewinds. 0 turns rewinding off.
        history_ms: u64 = 1_000, 0..=5_000;
        /// How much older than its measured round trip a client may claim its view to be.
        allowance_ms: u64 = 250, 0..=5_000;
        /// The oldest that anything in a rewind may be, whatever its player saw. 0 sets no such limit.
        limit_ms: u64 = 0, 0..=5_000;
        /// How far back a kill-cam can begin. At 0 the server keeps nothing for one.
        kill_cam_ms: u64 = 0, 0..=60_000;
    }
}

section! {
    /// Admission and endings.
    Connection {
        /// The most players, counting those who may still resume.
        max_players: u64 = 1_024, 1..=100_000;
        /// Silence, or a wait for admission, that ends a connection.
        timeout_ms: u64 = 10_000, 100..=120_000;
        /// How long a dropped player is kept for a resumed connection.
        resume_ms: u64 = 30_000, 0..=3_600_000;
        /// Malformed packets within ten seconds that end a connection.
        strikes: u64 = 10, 1..=1_000;
    }
}

section! {
    /// Many matches on one server. A [`Router`](crate::Router) takes its limits from its first game.
    Matches {
        /// The most at once. At 1 there is one from the start, which everyone joins, with `connection.max_players` places.
        max: u64 = 1, 1..=10_000;
        /// Places in each, where there are many.
        players: u64 = 8, 1..=100_000;
        /// Places for those who only watch.
        spectators: u64 = 0, 0..=100_000;
        /// How long after it happens they see the match, so that they cannot help a player.
        spectator_delay_ms: u64 = 0, 0..=600_000;
        /// How long one lasts once its last player has gone.
        empty_ms: u64 = 5_000, 0..=86_400_000;
        /// How far apart in skill the queue puts players together at first.
        skill_range: u64 = 100, 0..=1 << 32;
        /// What each second of waiting adds to that.
        skill_widening: u64 = 20, 0..=1 << 32;
        /// How long the queue waits for a full match, before it starts one with those in range.
        queue_ms: u64 = 30_000, 0..=600_000;
        /// Matches that one address may start or queue for. At 0 it is 12, and loopback has no limit.
        creations_per_minute: u64 = 0, 0..=1_000_000;
        /// Wrong codes that one address may try. At 0 it is 12, and loopback has no limit.
        guesses_per_minute: u64 = 0, 0..=1_000_000;
    }
}

/// Every setting of a server and of a client. Each side reads its own, so the two need not agree.
///
/// ```
/// use tickwire::prelude::*;
///
/// let game = Game::new("slow").configure(|settings| settings.world.tick_rate = 30);
/// assert_eq!(game.settings().replication.state_rate, 20);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each table's type says what it is for")]
pub struct Settings {
    pub world: World,
    pub replication: Replication,
    pub input: Input,
    pub prediction: Prediction,
    pub bending: Bending,
    pub interpolation: Interpolation,
    pub rewind: Rewind,
    pub connection: Connection,
    pub matches: Matches,
}

/// Every setting, under its full key.
pub fn setting_entries(settings: &mut Settings) -> Vec<Entry<'_>> {
    let tables = [
        settings.world.entries("world"),
        settings.replication.entries("replication"),
        settings.input.entries("input"),
        settings.prediction.entries("prediction"),
        settings.bending.entries("bending"),
        settings.interpolation.entries("interpolation"),
        settings.rewind.entries("rewind"),
        settings.connection.entries("connection"),
        settings.matches.entries("matches"),
    ];
    tables.into_iter().flatten().collect()
}

impl Settings {
    /// Refuses the first setting that is out of range.
    pub fn check(&self) -> Result<(), SettingsError> {
        setting_entries(&mut self.clone()).iter().try_for_each(Entry::check)?;
        let ticks = self.world.tick_rate;
        let Replication { state_rate, bytes_per_second, .. } = &self.replication;
        if *state_rate > ticks {
            let problem = format!("must be from 1 to `world.tick_rate`, which is {ticks}, not {state_rate}");
            return Err(refusal("replication.state_rate", problem));
        }
        if (1..500).contains(bytes_per_second) {
            let problem = format!("must be at least 500, or 0 for no limit, not {bytes_per_second}");
            return Err(refusal("replication.bytes_per_second", problem));
        }
        Ok(())
    }
}

/// Whether a client's state of an entity may well be seconds old.
pub fn is_budget_tight(settings: &Settings) -> bool {
    (1..20_000).contains(&settings.replication.bytes_per_second)
}
