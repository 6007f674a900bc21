//! hecs keys a column by Rust type, so each component declared at run time takes one of a family of types to live in.

use super::types::Type;
use super::value::Value;
use crate::model::{Mobility, Storage, each_archetype};
use hecs::{Archetype, Entity, EntityBuilder, EntityRef, Ref, RefMut, World};
use std::any::TypeId;
use tickwire_wire::Wire;

/// Components that one [`Types`](super::Types) can have.
pub const MOST_COLUMNS: usize = 128;

struct Declared<const N: usize>(Value);

/// Each is given a value, and its place in its archetype.
type Reader<'a> = &'a mut dyn FnMut(usize, &Value);
type Writer<'a> = &'a mut dyn FnMut(usize, &mut Value);

/// All that is compiled once for each type of the family.
pub struct ColumnType {
    pub type_id: TypeId,
    pub get: for<'a> fn(EntityRef<'a>) -> Option<Ref<'a, Value>>,
    pub get_mut: for<'a> fn(EntityRef<'a>) -> Option<RefMut<'a, Value>>,
    pub each: fn(&Archetype, Reader<'_>),
    pub each_mut: fn(&Archetype, Writer<'_>),
    pub add: fn(&mut EntityBuilder, Value),
    pub remove: fn(&mut World, Entity),
}

const fn column<const N: usize>() -> ColumnType {
    ColumnType {
        type_id: TypeId::of::<Declared<N>>(),
        get: |entity| Some(Ref::map(entity.get::<&Declared<N>>()?, |declared| &declared.0)),
        get_mut: |entity| Some(RefMut::map(entity.get::<&mut Declared<N>>()?, |declared| &mut declared.0)),
        each: |archetype, visit| {
            let Some(column) = archetype.get::<&Declared<N>>() else { return };
            for (index, declared) in column.iter().enumerate() {
                visit(index, &declared.0);
            }
        },
        each_mut: |archetype, visit| {
            let Some(mut column) = archetype.get::<&mut Declared<N>>() else { return };
            for (index, declared) in column.iter_mut().enumerate() {
                visit(index, &mut declared.0);
            }
        },
        add: |builder, value| _ = builder.add(Declared::<N>(value)),
        remove: |world, entity| _ = world.remove_one::<Declared<N>>(entity),
    }
}

macro_rules! columns {
    ($($eight:literal)+) => {
        [$(
            column::<{ $eight * 8 }>(), column::<{ $eight * 8 + 1 }>(), column::<{ $eight * 8 + 2 }>(),
            column::<{ $eight * 8 + 3 }>(), column::<{ $eight * 8 + 4 }>(), column::<{ $eight * 8 + 5 }>(),
            column::<{ $eight * 8 + 6 }>(), column::<{ $eight * 8 + 7 }>(),
        )+]
    };
}

/// The type in that place of the family. It is inline so that only a program that uses it compiles them.
#[inline]
pub fn column_type(place: usize) -> Option<&'static ColumnType> {
    const COLUMNS: &[ColumnType; MOST_COLUMNS] = &columns!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    COLUMNS.get(place)
}

/// A value of a type from another [`Types`](super::Types) may be in the same column, and counts as absent.
impl Type {
    pub(crate) fn borrow<'a>(&self, entity: EntityRef<'a>) -> Option<Ref<'a, Value>> {
        (self.0.column?.get)(entity).filter(|value| value.value_type() == self)
    }

    pub(crate) fn borrow_mut<'a>(&self, entity: EntityRef<'a>) -> Option<RefMut<'a, Value>> {
        (self.0.column?.get_mut)(entity).filter(|value| value.value_type() == self)
    }

    pub(crate) fn visit(&self, world: &World, only: Option<Mobility>, mut visit: impl FnMut(Entity, &Value)) {
        let Some(column) = self.0.column else { return };
        each_archetype(world, only, &mut |archetype, mut entities| {
            (column.each)(archetype, &mut |index, value| {
                let Some(entity) = entities.next() else { return };
                debug_assert_eq!(entity.id(), archetype.ids()[index]);
                if value.value_type() == self {
                    visit(entity, value);
                }
            });
        });
    }
}

pub struct DeclaredStorage(pub Type);

impl Storage for DeclaredStorage {
    #[cfg(not(target_family = "wasm"))]
    fn default_lanes(&self) -> Option<Vec<i32>> {
        Some(tickwire_wire::to_lanes(&self.0.value()))
    }

    fn read(&self, world: &World, entity: Entity, lanes: &mut Vec<i32>) -> bool {
        world.entity(entity).ok().and_then(|it| self.0.borrow(it)).map(|value| value.write(lanes)).is_some()
    }

    fn read_all(
        &self,
        world: &World,
        only: Option<Mobility>,
        entities: &mut Vec<Entity>,
        mut lanes: Option<&mut Vec<i32>>,
    ) {
        self.0.visit(world, only, |entity, value| {
            entities.push(entity);
            if let Some(lanes) = &mut lanes {
                value.write(lanes);
            }
        });
    }

    fn is_on(&self, world: &World, entity: Entity) -> bool {
        world.entity(entity).is_ok_and(|entity| self.0.borrow(entity).is_some())
    }

    fn overwrite(&self, world: &mut World, entity: Entity, lanes: &[i32]) -> bool {
        world
            .entity(entity)
            .ok()
            .and_then(|it| self.0.borrow_mut(it))
            .map(|mut value| value.load(lanes))
            .is_some()
    }

    fn insert(&self, world: &mut World, entity: Entity, lanes: &[i32]) {
        _ = world.insert(entity, self.0.value_of(lanes).add_to(&mut EntityBuilder::new()).build());
    }

    fn remove(&self, world: &mut World, entity: Entity) {
        if let Some(column) = self.0.0.column
            && self.is_on(world, entity)
        {
            (column.remove)(world, entity);
        }
    }
}
