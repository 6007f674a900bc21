//! What a physics engine declares, beyond what a game can.

use super::builder::Game;
use crate::model::GameError;
use crate::systems::Frame;
use std::sync::Arc;
use tickwire_wire::{TypeKey, Wire};

/// Says that the server assigns entities with a `C` to players to predict, so that their coming and going is no error.
pub fn assignable<C: Wire>(game: Game) -> Game {
    game.edit(|game| game.assignable_keys.push(TypeKey::of::<C>()))
}

/// Adds data that a client must have alike to join. `name` says what it is, on one line.
pub fn asset(game: Game, name: String, hash: u64) -> Game {
    game.edit(|game| game.assets.push((name, hash)))
}

/// Adds a `present` system that runs before all of the game's own.
pub fn present_first(game: Game, system: fn(&mut Frame<'_>)) -> Game {
    game.edit(|game| game.present.insert(0, Arc::new(system)))
}

/// Makes the game's check fail, unless an earlier declaration has.
pub fn refuse(game: Game, cure: String) -> Game {
    game.try_edit(|_| Err(GameError::Declaration(cure)))
}
