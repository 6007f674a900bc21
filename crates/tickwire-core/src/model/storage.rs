//! Where a component's values live in a world, and how the engine reads and writes them as lanes.

use super::mobility::{Mobility, each_archetype};
use hecs::{Archetype, Entity, EntityBuilder, World};
use litemap::LiteMap;
use std::any::TypeId;
use std::marker::PhantomData;
use tickwire_wire::{Wire, from_lanes};

/// The functions that a component is registered with. Whether it was derived or declared at run time, nothing past
/// here can tell.
pub(crate) trait Storage: Send + Sync {
    /// Appends one entity's lanes, if it has the component.
    fn read(&self, world: &World, entity: Entity, lanes: &mut Vec<i32>) -> bool;

    /// Appends lanes that differ whenever one entity's value does, and may be fewer.
    fn read_stamp(&self, world: &World, entity: Entity, lanes: &mut Vec<i32>) {
        self.read(world, entity, lanes);
    }

    /// Appends every entity that has the component, and its lanes if they are wanted.
    fn read_all(
        &self,
        world: &World,
        only: Option<Mobility>,
        entities: &mut Vec<Entity>,
        lanes: Option<&mut Vec<i32>>,
    );

    fn is_on(&self, world: &World, entity: Entity) -> bool;

    /// Those of its default, if it has one. Only a recording needs them, and a page goes without.
    #[cfg(not(target_family = "wasm"))]
    fn default_lanes(&self) -> Option<Vec<i32>> {
        None
    }

    /// Sets the component only where it is already.
    fn overwrite(&self, world: &mut World, entity: Entity, lanes: &[i32]) -> bool;

    /// The same for many entities, given their lanes one after another. The type must have lanes.
    fn overwrite_all(&self, world: &mut World, entities: &[Entity], lanes: &[i32]) {
        for (entity, lanes) in entities.iter().zip(lanes.chunks_exact(lanes.len() / entities.len())) {
            self.overwrite(world, *entity, lanes);
        }
    }

    fn insert(&self, world: &mut World, entity: Entity, lanes: &[i32]);

    fn remove(&self, world: &mut World, entity: Entity);
}

/// hecs's own insertion of each type would add kilobytes to a page.
#[inline(never)]
fn insert_built(world: &mut World, entity: Entity, builder: &mut EntityBuilder) {
    _ = world.insert(entity, builder.build());
}

/// Lists the holders of a component, and hands each of their archetypes to `read`. One copy serves every type.
#[inline(never)]
fn list_holders(
    world: &World,
    only: Option<Mobility>,
    component: TypeId,
    entities: &mut Vec<Entity>,
    mut lanes: Option<&mut Vec<i32>>,
    read: fn(&Archetype, &mut Vec<i32>),
) {
    each_archetype(world, only, &mut |archetype, holders| {
        if archetype.has_dynamic(component) {
            entities.extend(holders);
            if let Some(lanes) = &mut lanes {
                read(archetype, lanes);
            }
        }
    });
}

/// That of a Rust type.
pub(crate) struct DerivedStorage<C>(pub PhantomData<C>);

impl<C: Wire> Storage for DerivedStorage<C> {
    #[cfg(not(target_family = "wasm"))]
    fn default_lanes(&self) -> Option<Vec<i32>> {
        C::default_value().as_ref().map(tickwire_wire::to_lanes)
    }

    fn read(&self, world: &World, entity: Entity, lanes: &mut Vec<i32>) -> bool {
        world.get::<&C>(entity).map(|value| value.write(lanes)).is_ok()
    }

    fn read_stamp(&self, world: &World, entity: Entity, lanes: &mut Vec<i32>) {
        if let Ok(value) = world.get::<&C>(entity) {
            value.write_stamp(lanes);
        }
    }

    fn read_all(
        &self,
        world: &World,
        only: Option<Mobility>,
        entities: &mut Vec<Entity>,
        lanes: Option<&mut Vec<i32>>,
    ) {
        list_holders(world, only, TypeId::of::<C>(), entities, lanes, |archetype, lanes| {
            let Some(values) = archetype.get::<&C>() else { return };
            for value in values.iter() {
                value.write(lanes);
            }
        });
    }

    fn is_on(&self, world: &World, entity: Entity) -> bool {
        world.entity(entity).is_ok_and(|entity| entity.has::<C>())
    }

    fn overwrite(&self, world: &mut World, entity: Entity, lanes: &[i32]) -> bool {
        world.query_one_mut::<&mut C>(entity).map(|value| *value = from_lanes(lanes)).is_ok()
    }

    /// A page goes without, since this is a kilobyte for each type.
    #[cfg(not(target_family = "wasm"))]
    fn overwrite_all(&self, world: &mut World, entities: &[Entity], lanes: &[i32]) {
        let mut values = world.view_mut::<&mut C>();
        for (entity, lanes) in entities.iter().zip(lanes.chunks_exact(C::LANES)) {
            if let Some(value) = values.get_mut(*entity) {
                *value = from_lanes(lanes);
            }
        }
    }

    fn insert(&self, world: &mut World, entity: Entity, lanes: &[i32]) {
        insert_built(world, entity, EntityBuilder::new().add(from_lanes::<C>(lanes)));
    }

    fn remove(&self, world: &mut World, entity: Entity) {
        _ = world.remove_one::<C>(entity);
    }
}

/// That of the component in this place, for a client that has only a game's description. Nothing queries those, so
/// they share one column, which keeps `dynamic`'s many column types out of every page.
pub(crate) struct DescribedStorage(pub usize);

#[derive(Default)]
pub(crate) struct DescribedComponents(LiteMap<usize, Vec<i32>>);

impl Storage for DescribedStorage {
    fn read(&self, world: &World, entity: Entity, lanes: &mut Vec<i32>) -> bool {
        let Ok(all) = world.get::<&DescribedComponents>(entity) else { return false };
        all.0.get(&self.0).map(|own| lanes.extend(own)).is_some()
    }

    fn read_all(
        &self,
        world: &World,
        only: Option<Mobility>,
        entities: &mut Vec<Entity>,
        lanes: Option<&mut Vec<i32>>,
    ) {
        let mut unwanted = Vec::new();
        let lanes = lanes.unwrap_or(&mut unwanted);
        each_archetype(world, only, &mut |_, all| {
            entities.extend(all.filter(|it| self.read(world, *it, lanes)))
        });
    }

    fn is_on(&self, world: &World, entity: Entity) -> bool {
        world.get::<&DescribedComponents>(entity).is_ok_and(|all| all.0.contains_key(&self.0))
    }

    fn overwrite(&self, world: &mut World, entity: Entity, lanes: &[i32]) -> bool {
        let Ok(all) = world.query_one_mut::<&mut DescribedComponents>(entity) else { return false };
        all.0.get_mut(&self.0).map(|own| lanes.clone_into(own)).is_some()
    }

    fn insert(&self, world: &mut World, entity: Entity, lanes: &[i32]) {
        if !world.satisfies::<&DescribedComponents>(entity) {
            insert_built(world, entity, EntityBuilder::new().add(DescribedComponents::default()));
        }
        if let Ok(all) = world.query_one_mut::<&mut DescribedComponents>(entity) {
            all.0.insert(self.0, lanes.to_vec());
        }
    }

    fn remove(&self, world: &mut World, entity: Entity) {
        if let Ok(all) = world.query_one_mut::<&mut DescribedComponents>(entity) {
            all.0.remove(&self.0);
        }
    }
}
