//! The component that makes an entity a target, whether its type was derived or declared at run time.

use super::{Hitbox, Shape, Vector};
use std::sync::Arc;
use tickwire_core::untyped::UntypedType;
use tickwire_core::{DynamicDeclarations, Game, Seen, ServerStep, Type, Use, Value};
use tickwire_wire::{NetId, Schema, TypeKey, Wire, from_lanes};

pub trait TargetComponent: Send + Sync {
    fn key(&self) -> TypeKey;
    fn schema(&self) -> Schema;
    fn declare(&self, game: Game) -> Game;
    /// Every target's exact lanes.
    fn visit(&self, step: &ServerStep<'_>, visit: &mut dyn FnMut(NetId, &[i32]));
    /// For the index: all that a target with these lanes can fill.
    fn hitbox(&self, lanes: &[i32]) -> Hitbox;
    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Hitbox>;
}

pub fn visit_derived<C: Wire>(step: &ServerStep<'_>, visit: &mut dyn FnMut(NetId, &[i32])) {
    let mut lanes = Vec::new();
    for (id, value) in &mut step.query::<(&NetId, &C)>() {
        lanes.clear();
        value.write(&mut lanes);
        visit(*id, &lanes);
    }
}

pub struct Derived<C>(pub Box<dyn Fn(&C) -> Hitbox + Send + Sync>);

impl<C: Wire> TargetComponent for Derived<C> {
    fn key(&self) -> TypeKey {
        TypeKey::of::<C>()
    }

    fn schema(&self) -> Schema {
        // The game has been checked by now, and `C` with it.
        Schema::of::<C>().unwrap_or_default()
    }

    fn declare(&self, game: Game) -> Game {
        game.interpolate::<C>()
    }

    fn visit(&self, step: &ServerStep<'_>, visit: &mut dyn FnMut(NetId, &[i32])) {
        visit_derived::<C>(step, visit);
    }

    fn hitbox(&self, lanes: &[i32]) -> Hitbox {
        self.0(&from_lanes(lanes))
    }

    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Hitbox> {
        Some(self.0(&seen.get(id).ok()?))
    }
}

pub struct Declared<F> {
    pub component: Type,
    pub hitbox: F,
}

impl<F: Fn(&Value) -> Hitbox + Send + Sync> TargetComponent for Declared<F> {
    fn key(&self) -> TypeKey {
        self.component.key()
    }

    fn schema(&self) -> Schema {
        self.component.schema().clone()
    }

    fn declare(&self, game: Game) -> Game {
        game.declare(&self.component, [Use::Interpolate])
    }

    fn visit(&self, step: &ServerStep<'_>, visit: &mut dyn FnMut(NetId, &[i32])) {
        let mut lanes = Vec::new();
        for target in tickwire_core::query(step, &[&self.component]) {
            if let Some(id) = step.net_id(target.entity())
                && let Some(value) = target.value(&self.component)
            {
                lanes.clear();
                value.write(&mut lanes);
                visit(id, &lanes);
            }
        }
    }

    fn hitbox(&self, lanes: &[i32]) -> Hitbox {
        (self.hitbox)(&self.component.read_lanes(lanes))
    }

    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Hitbox> {
        Some((self.hitbox)(&self.component.seen(seen, id).ok()?))
    }
}

/// How much further from its origin a hitbox may reach for being refined.
const REFINING_MARGIN: f32 = 0.5;

pub struct Refined<F> {
    pub plain: Arc<dyn TargetComponent>,
    pub refine: F,
}

impl<F: Fn(&Seen<'_>, NetId, Hitbox) -> Hitbox + Send + Sync> TargetComponent for Refined<F> {
    fn key(&self) -> TypeKey {
        self.plain.key()
    }

    fn schema(&self) -> Schema {
        self.plain.schema()
    }

    fn declare(&self, game: Game) -> Game {
        self.plain.declare(game)
    }

    fn visit(&self, step: &ServerStep<'_>, visit: &mut dyn FnMut(NetId, &[i32])) {
        self.plain.visit(step, visit);
    }

    fn hitbox(&self, lanes: &[i32]) -> Hitbox {
        let plain = self.plain.hitbox(lanes);
        Hitbox::at(plain.position()).part("", Shape::Ball(plain.reach() + REFINING_MARGIN), Vector::ZERO)
    }

    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Hitbox> {
        Some((self.refine)(seen, id, self.plain.seen(seen, id)?))
    }
}
