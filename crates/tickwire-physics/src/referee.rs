//! What the claim checks remember of each player, and their reasons for refusing.

use rustc_hash::FxHashMap;
use std::any::TypeId;
use tickwire_core::{ClientId, Game, Tick};

/// Why a claimed movement was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveRefusal {
    /// The claim holds NaN or infinity.
    #[error("the claim is not finite")]
    NotFinite,
    /// It went further at once than even a burst allows.
    #[error("moved too far at once")]
    Teleport,
    /// It has kept above its speed for longer than a burst lasts.
    #[error("moved too fast for too long")]
    TooFast,
    /// A wall lies between where it was and where it claims to be.
    #[error("moved through a wall")]
    ThroughWall,
}

/// Why a claimed hit was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HitRefusal {
    /// The player has no character, or the character has no position.
    #[error("there is no attacker")]
    NoAttacker,
    /// The target does not exist, was not in the attacker's view, or is the attacker.
    #[error("there is no such target")]
    NoTarget,
    /// The attack's cooldown had not ended.
    #[error("attacked too often")]
    TooSoon,
    /// The target was out of range.
    #[error("the target was too far away")]
    TooFar,
    /// A wall was in the way.
    #[error("there was no line of sight")]
    NoLineOfSight,
    /// The claimed moment was older than the player's lag allows, and the hit fails at the oldest allowed.
    #[error("the view was backdated")]
    Backdated,
}

/// How far one player may still move, in metres.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// The tick of its last claim.
    pub tick: Tick,
    /// Beyond its speed, over time.
    pub slack: f32,
    /// In one claim, left over from those just before.
    pub stride: f32,
}

#[derive(Default)]
pub struct Record {
    /// By claimed component.
    pub allowances: FxHashMap<TypeId, Allowance>,
    /// By attack: the moment, in ticks, at which its cooldown ends.
    pub cooldowns: FxHashMap<&'static str, f64>,
}

/// The resource behind claim checks.
#[derive(Default)]
pub struct ClaimChecks(pub FxHashMap<ClientId, Record>);

pub fn declare(game: Game) -> Game {
    game.resource(ClaimChecks::default)
        .on_leave(|step, player, _| _ = step.resource::<ClaimChecks>().0.remove(&player.id))
}
