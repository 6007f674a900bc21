//! What a client keeps of a rollback, for its cause to be found.

use super::trace::TraceStage;
use super::world_sample::WorldSample;
use crate::base::Tick;
use tickwire_wire::NetId;

/// What a client knows of one rollback.
pub struct Evidence {
    /// Its prediction, from the last tick that the server had confirmed.
    pub stages: Vec<TraceStage>,
    /// The tick at which it noticed, its prediction for that, and the server's state.
    pub tick: Tick,
    pub predicted: WorldSample,
    pub actual: WorldSample,
    /// Whether the server has guessed an input since the confirmed tick.
    pub was_late: bool,
    /// The entity whose claimed components the client is the judge of.
    pub claimant: Option<NetId>,
    /// Whether every component in its predicted world is replicated.
    pub is_whole: bool,
    pub tick_rate: u64,
}
