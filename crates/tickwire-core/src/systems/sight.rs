//! What a `visible_if` filter is handed.

use crate::base::Tick;
use crate::model::{Mistakes, Player};
use hecs::{Component, Entity, Ref, World};

/// One player's look at the world, on one send. Work that every pair would repeat, such as finding where each
/// team can see, belongs in a server system that leaves its result in a resource.
///
/// ```
/// use tickwire::prelude::*;
///
/// /// Seen only by the player in this seat.
/// struct Cloak(usize);
///
/// let game = Game::new("cloaks");
/// game.visible_if(|sight, entity| entity.get::<&Cloak>().is_none_or(|it| it.0 == sight.player.seat)).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Sight<'a> {
    /// The world. Borrow from it only to read.
    pub world: &'a World,
    /// Who is looking.
    pub player: &'a Player,
    /// The tick that has just run.
    pub tick: Tick,
    pub(crate) resources: &'a (World, Entity),
    pub(crate) mistakes: &'a Mistakes,
}

impl<'a> Sight<'a> {
    /// Reads a resource. Unless the game declares it with `resource`, the entity stays hidden, and that is
    /// one of the server's [`mistakes`](crate::Server::mistakes).
    #[track_caller]
    pub fn resource<R: Component>(&self) -> Ref<'a, R> {
        let found = self.resources.0.get::<&R>(self.resources.1);
        let name = std::any::type_name::<R>();
        found.unwrap_or_else(|_| {
            self.mistakes.abandon(format!("`visible_if` uses `{name}`; declare it with `.resource(...)`"))
        })
    }
}
