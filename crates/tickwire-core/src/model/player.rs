//! A player as the server's systems know it.

use super::markers::Room;
use crate::base::ClientId;
use glam::Vec3;
use hecs::Entity;
use std::time::Duration;

/// Where a player's interest is measured from. While that has no position, the last one stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Viewpoint {
    /// The player's character.
    #[default]
    Character,
    /// Any entity that has a position.
    Entity(Entity),
    /// A fixed point. A 2D game's is `point.extend(0.0)`.
    Point(Vec3),
}

/// One player. It lasts from admission until it leaves, or fails to resume in time.
///
/// ```
/// use tickwire::prelude::*;
///
/// let game = Game::new("teams").on_join(|step, player| step.set_rooms(player.id, [Room(player.seat as u32 % 2)]));
/// game.check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Player {
    /// Its id.
    pub id: ClientId,
    /// What the game's admission function gave; empty without one.
    pub identity: String,
    /// The lowest number from zero that no other player had when it joined: a side, or a spawn point.
    pub seat: usize,
    /// The entity that stands for it, if it has one now.
    pub character: Option<Entity>,
    /// False while it has dropped and may still resume.
    pub connected: bool,
    /// The round trip, as the server measures it, to within about a tick.
    pub round_trip: Duration,
    /// Whether its input for this tick had not arrived, so that the server guessed.
    pub input_guessed: bool,
    /// Where it looks from.
    pub viewpoint: Viewpoint,
    /// The rooms whose entities it may see.
    pub rooms: Vec<Room>,
    /// Whether it only watches. It is then given no character, and its seat is 0.
    pub is_spectator: bool,
}

impl Player {
    pub(crate) fn new(id: ClientId, identity: String, seat: usize) -> Self {
        Self {
            id,
            identity,
            seat,
            character: None,
            connected: true,
            round_trip: Duration::ZERO,
            input_guessed: false,
            viewpoint: Viewpoint::Character,
            rooms: Vec::new(),
            is_spectator: false,
        }
    }
}
