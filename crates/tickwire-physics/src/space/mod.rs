//! Everything that is the same in two dimensions and in three.

mod aim;
mod attack;
mod body;
mod hitbox;
mod level;
mod motion;
mod movement;
mod positioned;
#[cfg(feature = "rigid")]
pub mod rigid;
mod scenery;
mod shape;
mod sweeps;
mod target_component;

pub use crate::referee::{HitRefusal, MoveRefusal};
pub use aim::{Aim, Hit, Miss, Receipt, Targets};
pub use attack::Attack;
pub use body::{Body, Character, Collider};
pub use hitbox::Hitbox;
pub use level::Level;
pub use motion::{Collision, Physics};
pub use movement::Movement;
pub use scenery::Scenery;
pub use shape::{Contact, Shape, Solid};

use super::{Rotation, Vector, in_3d, parry, pose};
use tickwire_core::Game;
use tickwire_wire::Wire;

/// Adds physics and lag compensation to [`Game`].
pub trait PhysicsDeclarations {
    /// Declares the components that [`Physics`] steps: [`Body`], [`Collider`], [`Character`] and [`Solid`].
    fn bodies(self) -> Self;

    /// Has the server keep the index that [`Targets::rewound`] searches, and interpolates `C`.
    fn targets<C: Wire>(self, targets: &Targets<C>) -> Self;

    /// Has the server keep what [`Movement`] and [`Attack`] remember of each player.
    fn claim_checks(self) -> Self;
}

impl PhysicsDeclarations for Game {
    fn bodies(self) -> Self {
        let game = self.predict::<Body>().interpolate::<Body>().nearby::<Body>();
        game.nearby::<Collider>().predict::<Character>().nearby::<Solid>()
    }

    fn targets<C: Wire>(self, targets: &Targets<C>) -> Self {
        let component = targets.component.clone();
        let game = component.declare(self).resource(sweeps::TargetIndexes::<C>::default);
        game.after_step(move |step| step.resource::<sweeps::TargetIndexes<C>>().update(step, &*component))
    }

    fn claim_checks(self) -> Self {
        crate::referee::declare(self)
    }
}
