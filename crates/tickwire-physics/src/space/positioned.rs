//! The component that gives a claim check its positions, whether its type was derived or declared at run time.

use super::Vector;
use hecs::Entity;
use std::any::TypeId;
use tickwire_core::untyped::UntypedType;
use tickwire_core::{Claim, DynamicEntity, Field, Seen, ServerStep, Value};
use tickwire_wire::{NetId, Wire};

pub trait Positioned<C>: Send + Sync {
    fn storage(&self) -> TypeId;
    fn position(&self, value: &C) -> Vector;
    /// Visits an entity's component, if it has that.
    fn edit(&self, step: &ServerStep<'_>, entity: Entity, visit: &mut dyn FnMut(&mut C));
    fn held(&self, step: &ServerStep<'_>, entity: Entity) -> Option<Vector>;
    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Vector>;
    fn claims(&self, step: &ServerStep<'_>) -> Vec<Claim<C>>;
}

impl<C: Wire> Positioned<C> for fn(&C) -> Vector {
    fn storage(&self) -> TypeId {
        TypeId::of::<C>()
    }

    fn position(&self, value: &C) -> Vector {
        self(value)
    }

    fn edit(&self, step: &ServerStep<'_>, entity: Entity, visit: &mut dyn FnMut(&mut C)) {
        if let Ok(mut value) = step.world().get::<&mut C>(entity) {
            visit(&mut value);
        }
    }

    fn held(&self, step: &ServerStep<'_>, entity: Entity) -> Option<Vector> {
        Some(self(&*step.world().get::<&C>(entity).ok()?))
    }

    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Vector> {
        Some(self(&seen.get(id).ok()?))
    }

    fn claims(&self, step: &ServerStep<'_>) -> Vec<Claim<C>> {
        step.claims()
    }
}

impl Positioned<Value> for Field<Vector> {
    fn storage(&self) -> TypeId {
        self.parent().key().storage
    }

    fn position(&self, value: &Value) -> Vector {
        value.get(self)
    }

    fn edit(&self, step: &ServerStep<'_>, entity: Entity, visit: &mut dyn FnMut(&mut Value)) {
        if let Some(entity) = DynamicEntity::new(step, entity)
            && let Some(mut value) = entity.value(self.parent())
        {
            visit(&mut value);
            entity.set_value(value);
        }
    }

    fn held(&self, step: &ServerStep<'_>, entity: Entity) -> Option<Vector> {
        let entity = DynamicEntity::new(step, entity).filter(|entity| entity.has(self.parent()))?;
        Some(entity.get(self))
    }

    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Vector> {
        Some(self.parent().seen(seen, id).ok()?.get(self))
    }

    fn claims(&self, step: &ServerStep<'_>) -> Vec<Claim<Value>> {
        self.parent().claims(step)
    }
}
