//! Components that tell Tickwire how to treat an entity. Insert and remove them at any time.

use crate::base::ClientId;
use tickwire_wire::{NetId, Wire};

/// The entity that holds world-wide state.
pub const GLOBALS: NetId = NetId::from_bits(1 << 61);

/// The player who holds an entity: who always has it in interest, predicts it, receives its `own`
/// components, and drives it if it has the input component. Only that player's view shows `Owner`.
#[doc(alias = "input authority")]
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner(pub ClientId);

/// How clients show an entity. Without it, its owner predicts it and everyone else interpolates it.
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire, Clone)]
/// struct Puck(Vec2);
///
/// // Everyone predicts the puck, so that it is where their own paddle meets it.
/// let game = Game::new("hockey").predict::<Puck>();
/// game.on_start(|step| _ = step.spawn((Puck(Vec2::ZERO), Show::Predicted))).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[doc(alias = "ghost mode", alias = "proxy")]
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Show {
    /// Every client that holds it steps it ahead with the predicted systems.
    Predicted,
    /// Between received states, even for its owner.
    Interpolated,
    /// As last received.
    Latest,
}

/// Keeps an entity in every client's interest at any distance. Rooms and the game's filter still apply.
#[derive(Clone, Copy, Debug, Default)]
pub struct AlwaysRelevant;

/// Sends an entity only within this distance, if that is less than the game's [`Reach`](crate::Reach).
#[doc(alias = "cull distance")]
#[derive(Clone, Copy, Debug)]
pub struct InterestRadius(pub f32);

impl InterestRadius {
    /// How far it reaches in a game whose own reach is this.
    pub(crate) fn within(self, reach: f32) -> f32 {
        reach.min(self.0).max(0.0)
    }
}

/// Says that an entity seldom changes, as a tree or a wall does, so that a send takes no time over it.
///
/// Its spawning and despawning are sent at once, and so are its rich values. Any other change to it is sent within
/// five seconds, or at once if this marker is removed.
#[doc(alias = "dormant", alias = "net dormancy", alias = "anchored")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Static;

/// Shows an entity only to its owner and to the players whose rooms include this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Room(pub u32);

/// An entity's share of a tight budget, and its claim to be kept when a client holds too many.
/// Without it the share is 1. It counts as at least 0.01 and at most 1,000.
#[derive(Clone, Copy, Debug)]
pub struct Priority(pub f32);

/// Sent to a client with each entity that it is to predict.
#[derive(Wire)]
pub(crate) struct Simulated;

/// The input of a game that declares none.
#[derive(Wire, Default)]
pub(crate) struct NoInput;
