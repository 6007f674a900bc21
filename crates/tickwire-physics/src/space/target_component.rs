//! The component that makes an entity a target, whether its type was derived or declared at run time.

use super::Hitbox;
use tickwire_core::untyped::UntypedType;
use tickwire_core::{DynamicDeclarations, Game, Seen, ServerStep, Type, Use, Value};
use tickwire_wire::{NetId, Schema, TypeKey, Wire, from_lanes};

pub trait TargetComponent: Send + Sync {
    fn key(&self) -> TypeKey;
    fn schema(&self) -> Schema;
    fn declare(&self, game: Game) -> Game;
    /// Every target's exact lanes, in order of `NetId`.
    fn visit(&self, step: &ServerStep<'_>, visit: &mut dyn FnMut(NetId, &[i32]));
    fn hitbox(&self, lanes: &[i32]) -> Hitbox;
    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Hitbox>;
    fn all_seen(&self, seen: &Seen<'_>, keep: &dyn Fn(NetId) -> bool) -> Vec<(NetId, Hitbox)>;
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
        let mut lanes = Vec::new();
        for (id, value) in &mut step.query::<(&NetId, &C)>() {
            lanes.clear();
            value.write(&mut lanes);
            visit(*id, &lanes);
        }
    }

    fn hitbox(&self, lanes: &[i32]) -> Hitbox {
        self.0(&from_lanes(lanes))
    }

    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Hitbox> {
        Some(self.0(&seen.get(id).ok()?))
    }

    fn all_seen(&self, seen: &Seen<'_>, keep: &dyn Fn(NetId) -> bool) -> Vec<(NetId, Hitbox)> {
        let kept = seen.all::<C>().into_iter().filter(|(id, _)| keep(*id));
        kept.map(|(id, value)| (id, self.0(&value))).collect()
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

    fn all_seen(&self, seen: &Seen<'_>, keep: &dyn Fn(NetId) -> bool) -> Vec<(NetId, Hitbox)> {
        let kept = self.component.all_seen(seen).into_iter().filter(|(id, _)| keep(*id));
        kept.map(|(id, value)| (id, (self.hitbox)(&value))).collect()
    }
}
