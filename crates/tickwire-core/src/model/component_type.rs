//! A replicated component with its Rust type erased.

use hecs::{Entity, World};
use std::any::TypeId;
use std::collections::BTreeMap;
use tickwire_wire::{Schema, SchemaError, Tween, Wire, from_lanes};

/// A component with more lanes than this goes on the stream, unless it is predicted or interpolated.
const MOST_DATAGRAM_LANES: usize = 128;

#[derive(Clone)]
pub(crate) struct ComponentType {
    pub type_id: TypeId,
    pub name: &'static str,
    pub schema: Schema,
    pub tween: Tween,
    pub predicted: bool,
    pub interpolated: bool,
    pub nearby: bool,
    pub own: bool,
    pub claimed: bool,
    /// Appends every entity that has the component.
    pub holders: fn(&mut World, &mut Vec<Entity>),
    /// Appends every such entity and its lanes.
    pub dump: fn(&mut World, &mut Vec<Entity>, &mut Vec<i32>),
    pub access: Access,
}

#[derive(Clone, Copy)]
pub(crate) enum Access {
    Typed {
        read: fn(&World, Entity, &mut Vec<i32>) -> bool,
        overwrite: fn(&mut World, Entity, &[i32]) -> bool,
        overwrite_all: fn(&mut World, &[Entity], &[i32]),
        insert: fn(&mut World, Entity, &[i32]),
        remove: fn(&mut World, Entity),
    },
    /// Known by its schema alone, and kept under this key in the entity's [`Untyped`].
    Untyped(usize),
}

#[derive(Default)]
struct Untyped(BTreeMap<usize, Vec<i32>>);

fn overwrite<C: Wire>(world: &mut World, entity: Entity, lanes: &[i32]) -> bool {
    world.query_one_mut::<&mut C>(entity).map(|value| *value = from_lanes(lanes)).is_ok()
}

impl ComponentType {
    pub fn of<C: Wire>() -> Result<Self, SchemaError> {
        let schema = Schema::of::<C>()?;
        Ok(Self {
            type_id: TypeId::of::<C>(),
            name: C::NAME,
            tween: Tween::new(&schema),
            schema,
            predicted: false,
            interpolated: false,
            nearby: false,
            own: false,
            claimed: false,
            holders: |world, entities| entities.extend(world.query_mut::<Entity>().with::<&C>()),
            dump: |world, entities, lanes| {
                for (entity, value) in world.query_mut::<(Entity, &C)>() {
                    entities.push(entity);
                    value.write(lanes);
                }
            },
            access: Access::Typed {
                read: |world, entity, lanes| world.get::<&C>(entity).map(|value| value.write(lanes)).is_ok(),
                overwrite: overwrite::<C>,
                overwrite_all: |world, entities, lanes| {
                    let mut values = world.view_mut::<&mut C>();
                    for (entity, lanes) in entities.iter().zip(lanes.chunks_exact(C::LANES)) {
                        if let Some(value) = values.get_mut(*entity) {
                            *value = from_lanes(lanes);
                        }
                    }
                },
                insert: |world, entity, lanes| _ = world.insert_one(entity, from_lanes::<C>(lanes)),
                remove: |world, entity| _ = world.remove_one::<C>(entity),
            },
        })
    }

    /// For a client that has only the schema. Its name is kept for good, as a type's is.
    pub fn untyped(schema: Schema, key: usize, type_id: TypeId) -> Self {
        let name = schema.name.clone().leak();
        let (predicted, interpolated, nearby, own, claimed) = Default::default();
        let holders = |_: &mut _, _: &mut _| ();
        let dump = |_: &mut _, _: &mut _, _: &mut _| ();
        let access = Access::Untyped(key);
        Self {
            type_id,
            name,
            tween: Tween::new(&schema),
            schema,
            predicted,
            interpolated,
            nearby,
            own,
            claimed,
            holders,
            dump,
            access,
        }
    }

    /// Appends one entity's lanes, if it has the component.
    #[inline]
    pub fn read(&self, world: &World, entity: Entity, lanes: &mut Vec<i32>) -> bool {
        match self.access {
            Access::Typed { read, .. } => read(world, entity, lanes),
            Access::Untyped(key) => world
                .get::<&Untyped>(entity)
                .is_ok_and(|all| all.0.get(&key).map(|own| lanes.extend(own)).is_some()),
        }
    }

    pub fn is_on(&self, world: &World, entity: Entity) -> bool {
        match self.access {
            Access::Typed { .. } => {
                world.entity(entity).is_ok_and(|it| it.component_types().any(|it| it == self.type_id))
            }
            Access::Untyped(_) => self.read(world, entity, &mut Vec::new()),
        }
    }

    /// Sets the component only where it is already.
    #[inline]
    pub fn overwrite(&self, world: &mut World, entity: Entity, lanes: &[i32]) -> bool {
        match self.access {
            Access::Typed { overwrite, .. } => overwrite(world, entity, lanes),
            Access::Untyped(key) => {
                let own =
                    world.query_one_mut::<&mut Untyped>(entity).ok().and_then(|all| all.0.get_mut(&key));
                own.map(|own| lanes.clone_into(own)).is_some()
            }
        }
    }

    /// The same for many entities, given their lanes one after another. The type must have lanes.
    pub fn overwrite_all(&self, world: &mut World, entities: &[Entity], lanes: &[i32]) {
        match self.access {
            Access::Typed { overwrite_all, .. } => overwrite_all(world, entities, lanes),
            Access::Untyped(_) => entities
                .iter()
                .zip(lanes.chunks_exact(self.schema.lanes))
                .for_each(|it| _ = self.overwrite(world, *it.0, it.1)),
        }
    }

    /// Sets or inserts the component.
    #[inline]
    pub fn write(&self, world: &mut World, entity: Entity, lanes: &[i32]) {
        match self.access {
            _ if self.overwrite(world, entity, lanes) => {}
            Access::Typed { insert, .. } => insert(world, entity, lanes),
            Access::Untyped(key) => {
                let mut all = world.remove_one::<Untyped>(entity).unwrap_or_default();
                all.0.insert(key, lanes.to_vec());
                _ = world.insert_one(entity, all);
            }
        }
    }

    pub fn remove(&self, world: &mut World, entity: Entity) {
        match self.access {
            Access::Typed { remove, .. } => remove(world, entity),
            Access::Untyped(key) => {
                _ = world.query_one_mut::<&mut Untyped>(entity).map(|all| all.0.remove(&key))
            }
        }
    }

    /// Whether a client's own steps may change it.
    pub fn is_stepped(&self) -> bool {
        self.predicted || self.claimed
    }

    /// Whether its values go on the reliable stream, so that datagrams carry only its presence.
    pub fn is_rich(&self) -> bool {
        let large = self.schema.lanes > MOST_DATAGRAM_LANES;
        !self.schema.is_fixed() || large && !self.is_stepped() && !self.interpolated
    }
}
