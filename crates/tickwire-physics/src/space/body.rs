//! The components that are the whole state of the simple physics.

use super::{Shape, Vector};
use tickwire_wire::{Cut, Wire};

/// Something that moves, and does not turn. It needs a [`Collider`] to be stepped.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// Its centre. Those who do not predict it get it to 5 mm.
    #[wire(step = 0.005, rate = velocity)]
    pub position: Vector,
    /// In metres a second.
    #[wire(step = 0.05)]
    pub velocity: Vector,
    /// Mark it to teleport the body.
    pub cut: Cut,
}

impl Body {
    /// At rest.
    pub fn at(position: Vector) -> Self {
        Self { position, ..Self::default() }
    }
}

/// A body's shape, and how it meets others.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Collider {
    /// Its shape.
    pub shape: Shape,
    /// In kilograms. A body of infinite mass is pushed by no other.
    pub mass: f32,
    /// The share of its speed that it keeps in a bounce. The larger of two colliders' counts.
    pub bounce: f32,
    /// How much a surface slows it: from 0, for not at all.
    pub friction: f32,
    /// How much of gravity acts on it.
    pub gravity: f32,
    /// The groups that it is in, as bits.
    pub groups: u16,
    /// The groups of the bodies that stop it. Walls always do.
    pub meets: u16,
    /// A sensor stops nothing: it reports the bodies that it overlaps.
    pub sensor: bool,
}

impl Collider {
    /// One kilogram, with no bounce or friction, that meets everything.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            mass: 1.0,
            bounce: 0.0,
            friction: 0.0,
            gravity: 1.0,
            groups: 1,
            meets: u16::MAX,
            sensor: false,
        }
    }
}

/// Makes a body walk, slide along walls and jump, rather than bounce. Set `walk` and `jump` on each tick,
/// before the physics runs.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct Character {
    /// The velocity that it wants, across gravity.
    #[wire(skip)]
    pub walk: Vector,
    /// The speed at which to leave the ground now, if it is on it.
    #[wire(skip)]
    pub jump: f32,
    /// Whether it stands on a slope of at most 45 degrees.
    pub grounded: bool,
}
