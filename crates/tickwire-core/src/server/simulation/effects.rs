//! The effects that wait for the next send.

use crate::base::ClientId;
use crate::game::Rules;
use crate::model::{AlwaysRelevant, EmittedEffect, Room};
use glam::Vec3;
use hecs::{Entity, World};

/// Where an effect came from, for a source that comes and goes between two sends and so is in no interest.
#[derive(Clone, Copy)]
pub struct EffectOrigin {
    /// `None` if it is relevant anywhere.
    pub position: Option<Vec3>,
    pub room: Option<Room>,
}

impl EffectOrigin {
    /// `None` for an entity that is gone, or shows nothing.
    pub fn of(rules: &Rules, world: &World, source: Entity) -> Option<Self> {
        rules.is_public(world, source).then(|| Self {
            position: rules.locate(world, source).filter(|_| !world.satisfies::<&AlwaysRelevant>(source)),
            room: world.get::<&Room>(source).ok().map(|room| *room),
        })
    }
}

/// An effect since the last send.
pub struct PendingEffect {
    pub effect: EmittedEffect,
    pub source: Entity,
    /// The entities that its value names, where they are alive.
    pub named: Vec<Option<Entity>>,
    pub owner: Option<ClientId>,
    pub origin: Option<EffectOrigin>,
}
