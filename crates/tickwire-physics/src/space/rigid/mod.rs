//! Rigid bodies on rapier, whose whole state is components, so that they are predicted and rolled back.
//!
//! ```
//! use tickwire::d3::Shape;
//! use tickwire::d3::rigid::{BodyDef, Physics, RigidBody, RigidDeclarations};
//! use tickwire::prelude::*;
//!
//! let mut physics = Physics::new(Vec3::Y * -9.8);
//! physics.add_level("floor", Shape::Cuboid(vec3(20.0, 1.0, 20.0)).at(-Vec3::Y));
//! let ball = physics.define(BodyDef::dynamic(Shape::Ball(0.5), 2.0).bounce(0.6));
//! let game = Game::new("bounce")
//!     .rigid_bodies(&physics)
//!     .player(move |_| (RigidBody::new(ball, Vec3::Y * 5.0),))
//!     .predicted_system(move |step| _ = physics.step(step));
//! assert_eq!(Arena::new(game).bots(1).latency_ms(50).run(2.0)?.prediction.rollbacks, 0);
//! # Ok::<(), tickwire::GameError>(())
//! ```

// A step finds its bodies through the `index`, groups those that may touch into `islands`, and gives each to the
// `solver`, in a rapier world made for that tick. Then characters do their `walking`, and `parents` carry children.
// After it the server does its `upkeep`, and the `assignment` of bodies to the players who are to predict them.

mod assignment;
mod body;
pub(crate) mod definition;
mod geometry;
mod index;
mod islands;
mod joint;
mod parents;
pub(crate) mod part;
mod physics;
pub(crate) mod scenery;
mod shots;
mod shown;
pub(crate) mod solver;
mod stepping;
mod surroundings;
mod upkeep;
mod walking;

pub use super::super::dimension::offered::*;
pub use crate::geometry_error::GeometryError;
pub use body::{Attached, BodyKind, Character, RigidBody};
pub use definition::BodyDef;
pub use geometry::{Geometry, Marker};
pub use joint::{Joint, JointKind};
pub use part::Part;
pub use physics::Physics;
pub use scenery::{Scenery, Touch};

use super::super::{dimension, rapier};
use super::{Rotation, Vector, parry, pose};
use tickwire_core::Game;
use tickwire_core::physics_access::{asset, assignable, present_first, refuse};

/// Adds rigid bodies to [`Game`].
pub trait RigidDeclarations {
    /// Declares the components that [`Physics`] steps, and has each client predict the bodies that its player can
    /// touch. Call it once every kind and level has been added.
    fn rigid_bodies(self, physics: &Physics) -> Self;
}

impl RigidDeclarations for Game {
    fn rigid_bodies(self, physics: &Physics) -> Self {
        if let Some(mistake) = physics.first_mistake() {
            return refuse(self, mistake);
        }
        let mut game = self.predict::<RigidBody>().interpolate::<RigidBody>().nearby::<RigidBody>();
        game = game.predict::<Character>().predict::<Attached>().interpolate::<Attached>().predict::<Joint>();
        game = dimension::declare(assignable::<RigidBody>(game)).global(physics::CurrentLevel(0));
        for (name, level) in physics.levels() {
            game = asset(game, format!("level {name:?}"), level.hash());
        }
        let physics = physics.clone();
        present_first(game, shown::place_riders)
            .resource(upkeep::Upkeep::default)
            .after_step(move |step| upkeep::run(&physics, step))
    }
}
