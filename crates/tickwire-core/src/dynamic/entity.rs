//! Entities with components that were declared at run time, and queries for them.

use super::field::Field;
use super::types::Type;
use super::value::Value;
use crate::systems::{ClientStep, ServerStep, Step};
use hecs::{Entity, EntityRef, World};
use tickwire_wire::{Data, DataError, NetId, Wire};

/// Where entities are: a system's step, or any world, such as a client's view or a replay's.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    world: &'a World,
    step: Option<&'a Step<'a>>,
}

impl<'a> From<&'a World> for Source<'a> {
    fn from(world: &'a World) -> Self {
        Self { world, step: None }
    }
}

impl<'a> From<&'a Step<'_>> for Source<'a> {
    fn from(step: &'a Step<'_>) -> Self {
        Self { world: &step.context.scene.world, step: Some(step) }
    }
}

impl<'a> From<&'a ServerStep<'_>> for Source<'a> {
    fn from(step: &'a ServerStep<'_>) -> Self {
        Self::from(&step.step)
    }
}

impl<'a> From<&'a ClientStep<'_>> for Source<'a> {
    fn from(step: &'a ClientStep<'_>) -> Self {
        Self::from(&step.step)
    }
}

/// The entities that have all of these components, in order of `NetId`. On a client, a step has just those that it
/// predicts. Nothing stays borrowed, so queries may nest.
pub fn query<'a>(source: impl Into<Source<'a>>, components: &[&Type]) -> Vec<DynamicEntity<'a>> {
    let Source { world, step } = source.into();
    let Some((first, others)) = components.split_first() else { return Vec::new() };
    if let Some(step) = step {
        for component in components {
            step.check_read(component.0.key.storage, component.name());
        }
        if let Some(stray) = world.query::<&Value>().iter().next() {
            let name = stray.value_type().name();
            step.fault(format!(
                "cannot find a `{name}` that was put on an entity as a bare `Value`; use `add_to`"
            ));
        }
    }
    let mut found = Vec::new();
    first.visit(world, None, |entity, _| {
        let Ok(entity) = world.entity(entity) else { return };
        let entity = DynamicEntity { entity, step };
        if others.iter().all(|other| entity.has(other)) {
            found.push((entity.entity.get::<&NetId>().map(|id| *id), entity));
        }
    });
    found.sort_by_cached_key(|entry| entry.0.unwrap_or_default());
    found.into_iter().map(|entry| entry.1).collect()
}

/// One entity, whose components are read and written by [`Field`].
///
/// In a system, a field of a component that the entity lacks reads as its default and cannot be written, and a
/// predicted system may write only what is predicted. Each is one of the [`mistakes`](crate::Server::mistakes).
/// Outside a system, the first is a panic.
#[derive(Clone, Copy)]
pub struct DynamicEntity<'a> {
    entity: EntityRef<'a>,
    step: Option<&'a Step<'a>>,
}

impl<'a> From<EntityRef<'a>> for DynamicEntity<'a> {
    fn from(entity: EntityRef<'a>) -> Self {
        Self { entity, step: None }
    }
}

impl<'a> DynamicEntity<'a> {
    /// That entity, if it is alive.
    pub fn new(source: impl Into<Source<'a>>, entity: Entity) -> Option<Self> {
        let Source { world, step } = source.into();
        Some(Self { entity: world.entity(entity).ok()?, step })
    }

    /// Its handle, for `step.despawn`, `step.owner`, `step.effect` and the like.
    pub fn entity(&self) -> Entity {
        self.entity.entity()
    }

    /// Whether it has a component.
    pub fn has(&self, component: &Type) -> bool {
        component.borrow(self.entity).is_some()
    }

    /// A copy of a whole component, if it has that.
    pub fn value(&self, component: &Type) -> Option<Value> {
        component.borrow(self.entity).map(|value| Value::clone(&value))
    }

    /// Reads a field.
    #[inline]
    #[track_caller]
    pub fn get<T: Wire>(&self, field: &Field<T>) -> T {
        self.read(&field.parent, |value| value.get(field))
    }

    /// Writes a field.
    #[inline]
    #[track_caller]
    pub fn set<T: Wire>(&self, field: &Field<T>, value: T) {
        self.write(&field.parent, |held| held.set(field, value));
    }

    /// Reads a field of any kind.
    #[track_caller]
    pub fn get_data(&self, field: &Field<Data>) -> Data {
        self.read(&field.parent, |value| value.get_data(field))
    }

    /// Writes a field of any kind. Data that it cannot hold is refused, and changes nothing.
    #[track_caller]
    pub fn set_data(&self, field: &Field<Data>, data: &Data) -> Result<(), DataError> {
        self.write(&field.parent, |held| held.set_data(field, data))
    }

    /// Writes a whole component that it has, at once. To add one, use `step.insert`.
    #[track_caller]
    pub fn set_value(&self, value: Value) {
        self.write(&value.value_type().clone(), |held| *held = value);
    }

    #[inline]
    #[track_caller]
    fn read<R>(&self, component: &Type, read: impl FnOnce(&Value) -> R) -> R {
        match component.borrow(self.entity) {
            Some(value) => read(&value),
            None => read(&self.stand_in(component)),
        }
    }

    #[inline]
    #[track_caller]
    fn write<R>(&self, component: &Type, write: impl FnOnce(&mut Value) -> R) -> R {
        if let Some(step) = self.step {
            step.check_write(component.0.key.storage);
        }
        match component.borrow_mut(self.entity) {
            Some(mut value) => write(&mut value),
            None => write(&mut self.stand_in(component)),
        }
    }

    /// Reports that a component is missing, and gives a value to carry on with.
    #[cold]
    #[track_caller]
    fn stand_in(&self, component: &Type) -> Value {
        let name = component.name();
        let Some(step) = self.step else { panic!("the entity has no `{name}`") };
        step.fault(format!("uses the `{name}` of an entity that has none; query for it, or ask `has` first"));
        component.value()
    }
}
