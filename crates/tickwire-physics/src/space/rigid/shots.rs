//! Bodies and levels as what a shot meets.

use super::super::hitbox::Surface;
use super::super::shape::{Cast, Contact};
use super::super::target_component::{TargetComponent, visit_derived};
use super::super::{Hitbox, Shape, Solid, Targets};
use super::body::RigidBody;
use super::definition::Motion;
use super::geometry::Geometry;
use super::parry::math::Pose;
use super::physics::{CurrentLevel, Physics};
use super::shown::PlayerView;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use tickwire_core::physics_access::GLOBALS;
use tickwire_core::{Game, Seen, ServerStep};
use tickwire_wire::{NetId, Schema, TypeKey, from_lanes};

impl Physics {
    /// Every body but a sensor, as a target of its own shape, and the level as the walls. Declare it with
    /// [`targets`](super::super::PhysicsDeclarations::targets).
    pub fn targets(&self) -> Targets<RigidBody> {
        let physics = self.clone();
        let walls = move |seen: &Seen<'_>, cast: &Cast| {
            let (_, level) = physics.level_at(seen.get::<CurrentLevel>(GLOBALS).unwrap_or_default())?;
            level.meet(Pose::IDENTITY, cast).map(|met| met.1)
        };
        Targets::with_walls(Arc::new(Bodies(self.clone())), Arc::new(walls))
    }
}

struct BodySurface {
    /// Nothing in it changes but a picture that is made once.
    geometry: AssertUnwindSafe<Geometry>,
    pose: Pose,
    is_cover: bool,
}

impl Surface for BodySurface {
    fn reach(&self) -> f32 {
        self.geometry.reach()
    }

    fn bounds(&self, hitbox: &Hitbox) -> Solid {
        let bounds = self.geometry.bounds();
        let position = self.pose.transform_point(bounds.center());
        Solid { shape: Shape::Cuboid(bounds.half_extents()), position, rotation: hitbox.rotation() }
    }

    fn is_cover(&self) -> bool {
        self.is_cover
    }

    fn meet(&self, cast: &Cast) -> Option<(&'static str, Contact)> {
        self.geometry.meet(self.pose, cast)
    }

    fn overlap(&self, solid: &Solid) -> Option<(&'static str, Contact)> {
        let solid = Some(solid).filter(|solid| solid.is_sound())?;
        solid.shape.with(|shape| self.geometry.overlap(self.pose, (solid.pose(), shape)))
    }
}

struct Bodies(Physics);

impl Bodies {
    fn hitbox_of(&self, body: &RigidBody) -> Option<Hitbox> {
        let def = self.0.def(body.kind);
        let is_cover = def.motion != Motion::Character;
        let surface = || BodySurface {
            geometry: AssertUnwindSafe(def.geometry.clone()),
            pose: def.pose_of(body),
            is_cover,
        };
        let is_target =
            def.motion != Motion::Sensor && !def.geometry.solid_parts().is_empty() && body.is_sound();
        is_target.then(|| Hitbox::turned(body.position, body.rotation).with_surface(Arc::new(surface())))
    }
}

impl TargetComponent for Bodies {
    fn key(&self) -> TypeKey {
        TypeKey::of::<RigidBody>()
    }

    fn schema(&self) -> Schema {
        Schema::of::<RigidBody>().unwrap_or_default()
    }

    fn declare(&self, game: Game) -> Game {
        game.interpolate::<RigidBody>()
    }

    fn visit(&self, step: &ServerStep<'_>, visit: &mut dyn FnMut(NetId, &[i32])) {
        visit_derived::<RigidBody>(step, visit);
    }

    fn hitbox(&self, lanes: &[i32]) -> Hitbox {
        let body: RigidBody = from_lanes(lanes);
        self.hitbox_of(&body).unwrap_or(Hitbox::at(body.position))
    }

    fn seen(&self, seen: &Seen<'_>, id: NetId) -> Option<Hitbox> {
        self.hitbox_of(&seen.body(id)?)
    }
}
