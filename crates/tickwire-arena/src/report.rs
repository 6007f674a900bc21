//! What a match came to. `docs/arena.md` defines each figure.

use crate::{Determinism, Explanation};
use serde::Serialize;

macro_rules! figures {
    ($($(#[$doc:meta])* $name:ident { $($(#[$meaning:meta])* $field:ident: $ty:ty,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Serialize)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$meaning])* pub $field: $ty,)+
        }
    )+};
}

figures! {
    /// A whole match. It reads as text through `Display`, and has every field of [`Figures`] too.
    Report {
        /// The game's name.
        game: String,
        /// Virtual seconds played.
        seconds: f64,
        /// A hash of every byte delivered and of the final world.
        digest: String,
        /// A hash of the exact values of the server's final world.
        world_digest: String,
        /// Whether every bot came to hold just its entities, at the server's values, once the world was held still.
        converged: bool,
        /// The server's real time for one tick.
        tick_ms: Percentiles,
        /// From one player's input to another's screen.
        delay: Delays,
        /// Entities in the server's final world.
        entities: u32,
        /// Sums and means over every bot.
        #[serde(flatten)]
        figures: Figures,
        /// What the game's systems used without declaring it, on the server or on a bot, each with its cure.
        mistakes: Vec<String>,
        /// The game's Luau code.
        script: Script,
        /// What each bot saw.
        per_bot: Vec<BotReport>,
        /// If the arena was asked to `explain`.
        explanation: Option<Explanation>,
        /// If it was asked to `check_determinism`.
        determinism: Option<Determinism>,
    }
    /// A game's Luau code, on the server and on every bot.
    Script {
        /// Errors, and calls that were stopped. The report's `mistakes` has the first few in words.
        errors: u64,
    }
    /// What one bot saw.
    BotReport {
        /// Its place among the bots.
        bot: usize,
        /// `connected`, or why it is not.
        status: String,
        /// Entities in its view at the end.
        entities: usize,
        /// The first way in which its view did not come to the server's world.
        disagreement: Option<String>,
        /// Its own figures.
        #[serde(flatten)]
        figures: Figures,
    }
    /// The figures of one bot, or of all.
    Figures {
        /// State and messages down, leaving out each bot's first two seconds.
        bytes_per_client_per_second: f64,
        /// The same, up.
        up_bytes_per_client_per_second: f64,
        /// Input.
        inputs: Inputs,
        /// Prediction.
        prediction: Prediction,
        /// Interpolation.
        interpolation: Interpolation,
        /// Predicted effects.
        effects: Effects,
        /// Predicted spawns.
        shadows: Shadows,
        /// Guaranteed messages and commands.
        messages: Messages,
        /// Rewound casts.
        shots: Shots,
        /// Movement and hit claims.
        claims: Claims,
    }
    /// Real milliseconds.
    Percentiles {
        /// The median.
        p50: f64,
        /// The 99th percentile.
        p99: f64,
    }
    /// The time from a player setting an input until another's view shows its tick, beyond the link's mean delay.
    Delays {
        /// All of it.
        added_ms: Percentiles,
        /// Those measured: one for each frame of each player, after its first two seconds.
        inputs: u64,
        /// The mean until a tick samples it. This and the next four add up to the mean of the whole.
        tick_wait_ms: f64,
        /// Until a changed input leaves.
        sending_ms: f64,
        /// From its arrival to its tick.
        margin_ms: f64,
        /// From that tick to the next send.
        send_wait_ms: f64,
        /// From the state's arrival until the view shows the tick.
        buffer_ms: f64,
    }
    /// Input ticks.
    Inputs {
        /// Sampled and sent.
        sent: u64,
        /// Guessed by the server.
        late: u64,
    }
    /// Comparisons of a prediction with the server's state.
    Prediction {
        /// Made.
        checks: u64,
        /// Those that differed.
        rollbacks: u64,
        /// Replays that were no mistake, and are not rollbacks: the server had given the client a rigid body to predict.
        handovers: u64,
    }
    /// Interpolated entity-frames.
    Interpolation {
        /// Shown.
        samples: u64,
        /// Those at the full rate with no later state to blend to.
        starved: u64,
        /// How far the view was behind the server, less the link's latency: the mean after two seconds.
        delay_ms: f64,
    }
    /// Effects.
    Effects {
        /// Delivered on prediction.
        delivered: u64,
        /// Those cancelled.
        cancelled: u64,
        /// Deliveries that stood, and that had no effect of the server's to themselves.
        duplicated: u64,
        /// Effects that the server sent, and that were never delivered on a connection that lasted.
        lost: u64,
    }
    /// Shadows.
    Shadows {
        /// Spawned.
        spawned: u64,
        /// Those whose place the server's entity took.
        matched: u64,
        /// Those that no state from the server had.
        expired: u64,
    }
    /// Guaranteed values, both ways.
    Messages {
        /// Sent.
        sent: u64,
        /// Received.
        delivered: u64,
        /// Those received that had no sent one to themselves.
        duplicated: u64,
    }
    /// Casts that a shooter made in its own view.
    Shots {
        /// All of them.
        total: u64,
        /// Those for which the server found the same target and part, or a miss too.
        confirmed: u64,
        /// Those that the server made with the same origin and direction.
        fired: u64,
        /// Those of them that hit on the shooter's screen.
        seen_hits: u64,
        /// Those of them for which the server found the same target, in whichever part, or a miss too.
        agreed: u64,
        /// The rest: the shooter's own position or input had been mispredicted.
        mispredicted: u64,
    }
    /// Claims that the server judged.
    Claims {
        /// All.
        made: u64,
        /// Those rejected.
        rejected: u64,
    }
}

impl std::ops::Deref for Report {
    type Target = Figures;

    fn deref(&self) -> &Figures {
        &self.figures
    }
}
