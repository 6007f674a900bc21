//! Where a component's values are, whether a script declared it or it is one of Tickwire's own Rust types.

use hecs::{Archetype, Component, Entity, EntityBuilder, EntityRef};
use std::any::TypeId;
use tickwire_core::scripting::{Parts, parts_of};
use tickwire_core::untyped::UntypedType;
use tickwire_core::{DynamicDeclarations, Game, Reach, Seen, Step, Type, Use};
use tickwire_wire::{NetId, TypeKey, Wire, from_lanes};

pub type InterestDeclaration = Box<dyn FnOnce(Game, Reach) -> Game>;

pub trait Storage: Send + Sync {
    fn rust_type(&self) -> TypeId;
    fn each(&self, archetype: &Archetype, visit: &mut dyn FnMut(usize, &Parts));
    fn each_mut(&self, archetype: &Archetype, visit: &mut dyn FnMut(usize, &mut Parts));
    fn inspect(&self, entity: EntityRef<'_>, visit: &mut dyn FnMut(&Parts));
    fn edit(&self, entity: EntityRef<'_>, visit: &mut dyn FnMut(&mut Parts));
    fn add(&self, builder: &mut EntityBuilder, parts: Parts);
    fn remove(&self, step: &Step<'_>, entity: Entity);
}

/// What a component that can be replicated has besides.
pub trait Replicable: Send + Sync {
    fn key(&self) -> TypeKey;
    /// `usage` is one of those of a component.
    fn declare(&self, game: Game, usage: Use) -> Game;
    /// `None` unless that field is a position.
    fn interest(&self, path: &str) -> Option<InterestDeclaration>;
    fn nearby(&self, step: &Step<'_>, is_rounded: bool) -> Vec<(NetId, Parts)>;
    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Parts>;
    fn all_seen(&self, seen: &Seen<'_>) -> Vec<(NetId, Parts)>;
}

impl Storage for Type {
    fn rust_type(&self) -> TypeId {
        UntypedType::key(self).storage
    }

    fn each(&self, archetype: &Archetype, visit: &mut dyn FnMut(usize, &Parts)) {
        UntypedType::each(self, archetype, visit);
    }

    fn each_mut(&self, archetype: &Archetype, visit: &mut dyn FnMut(usize, &mut Parts)) {
        UntypedType::each_mut(self, archetype, visit);
    }

    fn inspect(&self, entity: EntityRef<'_>, visit: &mut dyn FnMut(&Parts)) {
        UntypedType::inspect(self, entity, visit);
    }

    fn edit(&self, entity: EntityRef<'_>, visit: &mut dyn FnMut(&mut Parts)) {
        UntypedType::edit(self, entity, visit);
    }

    fn add(&self, builder: &mut EntityBuilder, parts: Parts) {
        self.read_parts(parts).add_to(builder);
    }

    fn remove(&self, step: &Step<'_>, entity: Entity) {
        Type::remove(self, step, entity);
    }
}

impl Replicable for Type {
    fn key(&self) -> TypeKey {
        UntypedType::key(self)
    }

    fn declare(&self, game: Game, usage: Use) -> Game {
        game.declare(self, [usage])
    }

    fn interest(&self, path: &str) -> Option<InterestDeclaration> {
        if let Ok(position) = self.field::<glam::Vec2>(path) {
            return Some(Box::new(move |game, reach| game.interest_in(&position, reach)));
        }
        let position = self.field::<glam::Vec3>(path).ok()?;
        Some(Box::new(move |game, reach| game.interest_in(&position, reach)))
    }

    fn nearby(&self, step: &Step<'_>, is_rounded: bool) -> Vec<(NetId, Parts)> {
        let found = if is_rounded { self.nearby_rounded(step) } else { Type::nearby(self, step) };
        found.iter().map(|(id, value)| (*id, parts_of(value).clone())).collect()
    }

    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Parts> {
        Type::seen(self, seen, id).ok().map(|value| parts_of(&value).clone())
    }

    fn all_seen(&self, seen: &Seen<'_>) -> Vec<(NetId, Parts)> {
        Type::all_seen(self, seen).iter().map(|(id, value)| (*id, parts_of(value).clone())).collect()
    }
}

/// A Rust type, with its way to lanes and back.
pub struct Native<C> {
    pub write: fn(&C, &mut Parts),
    pub read: fn(&Parts) -> C,
    /// If it has a field named `position`.
    pub position: Option<fn(&C) -> glam::Vec3>,
}

impl<C: Wire> Native<C> {
    /// For one with no skipped field.
    pub fn of_wire() -> Self {
        Self {
            write: |value, parts| value.write(&mut parts[0]),
            read: |parts| from_lanes(&parts[0]),
            position: None,
        }
    }
}

impl<C> Native<C> {
    fn write_into(&self, value: &C, parts: &mut Parts) {
        parts.iter_mut().for_each(Vec::clear);
        (self.write)(value, parts);
    }

    pub fn parts_of(&self, value: &C) -> Parts {
        let mut parts = Parts::default();
        (self.write)(value, &mut parts);
        parts
    }
}

impl<C: Component> Storage for Native<C> {
    fn rust_type(&self) -> TypeId {
        TypeId::of::<C>()
    }

    fn each(&self, archetype: &Archetype, visit: &mut dyn FnMut(usize, &Parts)) {
        let Some(column) = archetype.get::<&C>() else { return };
        let mut parts = Parts::default();
        for (index, value) in column.iter().enumerate() {
            self.write_into(value, &mut parts);
            visit(index, &parts);
        }
    }

    fn each_mut(&self, archetype: &Archetype, visit: &mut dyn FnMut(usize, &mut Parts)) {
        let Some(mut column) = archetype.get::<&mut C>() else { return };
        let mut parts = Parts::default();
        for (index, value) in column.iter_mut().enumerate() {
            self.write_into(value, &mut parts);
            visit(index, &mut parts);
            *value = (self.read)(&parts);
        }
    }

    fn inspect(&self, entity: EntityRef<'_>, visit: &mut dyn FnMut(&Parts)) {
        if let Some(value) = entity.get::<&C>() {
            visit(&self.parts_of(&value));
        }
    }

    fn edit(&self, entity: EntityRef<'_>, visit: &mut dyn FnMut(&mut Parts)) {
        if let Some(mut value) = entity.get::<&mut C>() {
            let mut parts = self.parts_of(&value);
            visit(&mut parts);
            *value = (self.read)(&parts);
        }
    }

    fn add(&self, builder: &mut EntityBuilder, parts: Parts) {
        builder.add((self.read)(&parts));
    }

    fn remove(&self, step: &Step<'_>, entity: Entity) {
        step.remove::<C>(entity);
    }
}

impl<C: Wire + Clone> Replicable for Native<C> {
    fn key(&self) -> TypeKey {
        TypeKey::of::<C>()
    }

    fn declare(&self, game: Game, usage: Use) -> Game {
        match usage {
            Use::Interpolate => game.interpolate::<C>(),
            Use::Predict => game.predict::<C>(),
            Use::Nearby => game.nearby::<C>(),
            Use::Own => game.own::<C>(),
            Use::Claimed => game.claimed::<C>(),
            Use::VisibleTo(audience) => game.visible_to::<C>(audience),
            Use::SendEvery(sends) => game.send_every::<C>(sends),
            _ => game.replicate::<C>(),
        }
    }

    fn interest(&self, path: &str) -> Option<InterestDeclaration> {
        let position = self.position.filter(|_| path == "position")?;
        Some(Box::new(move |game, reach| game.interest(position, reach)))
    }

    fn nearby(&self, step: &Step<'_>, is_rounded: bool) -> Vec<(NetId, Parts)> {
        let found = if is_rounded { step.nearby_rounded::<C>() } else { step.nearby::<C>() };
        found.iter().map(|(id, value)| (*id, self.parts_of(value))).collect()
    }

    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Parts> {
        seen.get::<C>(id).ok().map(|value| self.parts_of(&value))
    }

    fn all_seen(&self, seen: &Seen<'_>) -> Vec<(NetId, Parts)> {
        seen.all::<C>().iter().map(|(id, value)| (*id, self.parts_of(value))).collect()
    }
}
