//! Where an effect came from, for a source that comes and goes between two sends and so is in no interest.

use super::interest::Watcher;
use crate::game::Rules;
use crate::{AlwaysRelevant, Room};
use glam::Vec3;
use hecs::{Entity, World};

#[derive(Clone, Copy)]
pub struct Origin {
    /// `None` if it is relevant anywhere.
    position: Option<Vec3>,
    room: Option<Room>,
}

impl Origin {
    /// `None` for an entity that is gone, or shows nothing.
    pub fn of(rules: &Rules, world: &World, source: Entity) -> Option<Self> {
        rules.is_public(world, source).then(|| Self {
            position: rules.locate(world, source).filter(|_| !world.satisfies::<&AlwaysRelevant>(source)),
            room: world.get::<&Room>(source).ok().map(|room| *room),
        })
    }

    /// A game's own filter needs the entity, so with one the answer is no.
    pub fn would_interest(self, Watcher { rules, sight, centre, .. }: &Watcher<'_>) -> bool {
        let is_near = |(position, reach): (Vec3, &crate::Reach)| {
            centre.is_some_and(|centre| centre.distance(position) <= reach.radius())
        };
        rules.filter.is_none()
            && self.room.is_none_or(|room| sight.player.rooms.contains(&room))
            && self.position.zip(rules.reach.as_ref()).is_none_or(is_near)
    }
}

/// An effect since the last send.
pub struct Sounding {
    pub effect: crate::game::Emitted,
    pub source: Entity,
    /// The entities that its value names, where they are alive.
    pub named: Vec<Option<Entity>>,
    pub owner: Option<crate::ClientId>,
    pub origin: Option<Origin>,
}
