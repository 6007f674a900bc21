//! Goes through a world's entities an archetype at a time, with or without those that are [`Static`].

use super::markers::Static;
use hecs::{Archetype, Batch, Component, Entity, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mobility {
    Moving,
    Static,
}

impl Mobility {
    pub const ALL: [Self; 2] = [Self::Moving, Self::Static];

    pub fn of(archetype: &Archetype) -> Self {
        if archetype.has::<Static>() { Self::Static } else { Self::Moving }
    }
}

/// Visits each archetype that has entities, with those. A query of each type would add kilobytes to a page.
#[inline(never)]
pub(crate) fn each_archetype(
    world: &World,
    only: Option<Mobility>,
    visit: &mut dyn FnMut(&Archetype, Batch<'_, Entity>),
) {
    let archetypes = world.archetypes().filter(|archetype| !archetype.is_empty());
    for (archetype, entities) in archetypes.zip(world.query::<Entity>().iter_batched(u32::MAX)) {
        if only.is_none_or(|only| only == Mobility::of(archetype)) {
            visit(archetype, entities);
        }
    }
}

pub(crate) fn each_holder<C: Component>(
    world: &World,
    mobility: Mobility,
    mut visit: impl FnMut(Entity, &C),
) {
    each_archetype(world, Some(mobility), &mut |archetype, entities| {
        let Some(values) = archetype.get::<&C>() else { return };
        for (entity, value) in entities.zip(values.iter()) {
            visit(entity, value);
        }
    });
}
