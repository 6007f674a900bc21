//! The components that are the state of a rigid body.

use super::dimension::{self, Spin};
use super::parry::math::Pose;
use super::{Rotation, Vector, pose};
use tickwire_wire::{Cut, NetId, Wire};

/// No position, and no length, may be greater.
pub(super) const FURTHEST: f32 = 1e6;
/// In metres a second.
pub(super) const FASTEST: f32 = 400.0;

/// A [`BodyDef`](super::BodyDef) that a [`Physics`](super::Physics) has. The default has no shape, and meets nothing.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BodyKind(pub(super) u16);

dimension::with_rotation! {
    /// Something that moves and turns. Give it a velocity and it wakes.
    #[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
    pub struct RigidBody {
        /// Its shape and its behaviour.
        pub kind: BodyKind,
        /// Its origin in the world, even while it is [`Attached`]. A character's is between its feet.
        #[wire(step = 0.002, rate = velocity)]
        pub position: Vector,
        /// In metres a second.
        #[wire(step = 0.05)]
        pub velocity: Vector,
        /// In radians a second.
        #[wire(step = 0.05)]
        pub spin: Spin,
        /// Mark it to teleport the body.
        pub cut: Cut,
        /// The ticks for which it has been still, or `ASLEEP`, or `CARRIED`.
        pub(super) rest: u8,
    }
}

impl RigidBody {
    pub(super) const ASLEEP: u8 = 254;
    pub(crate) const CARRIED: u8 = 255;

    /// Still, and not turned.
    pub fn new(kind: BodyKind, position: Vector) -> Self {
        Self { kind, position, ..Self::default() }
    }

    /// The same, turned.
    pub fn turned(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// The same, moving.
    pub fn moving(self, velocity: Vector) -> Self {
        Self { velocity, ..self }
    }

    /// The same, asleep: it stays where it is, even in the air, until something disturbs it.
    pub fn asleep(self) -> Self {
        Self { rest: Self::ASLEEP, ..self }
    }

    /// Whether it has come to rest, and costs nothing.
    pub fn is_asleep(&self) -> bool {
        self.rest == Self::ASLEEP && !self.is_moving()
    }

    /// Has it stepped again, if it is asleep.
    pub fn wake(&mut self) {
        if !self.is_carried() {
            self.rest = 0;
        }
    }

    /// Puts it somewhere else at once, still and awake.
    pub fn teleport(&mut self, position: Vector) {
        self.position = position;
        self.velocity = Vector::ZERO;
        self.spin = Spin::default();
        self.cut.mark();
        self.wake();
    }

    /// Sets its velocities so that it gets there in `seconds`. Move a kinematic body so, and it carries what is on it.
    pub fn move_to(&mut self, position: Vector, rotation: Rotation, seconds: f32) {
        // Without a dead band, rounding would keep it trembling about its goal.
        let way = position - self.position;
        self.velocity = if way.length() < 1e-4 { Vector::ZERO } else { way / seconds };
        let turn = dimension::turn_between(self.rotation, rotation);
        self.spin = if dimension::angle_of(turn) < 1e-4 { Spin::default() } else { turn / seconds };
    }

    /// The velocity of the part of it that is at a point in the world.
    pub fn velocity_at(&self, point: Vector) -> Vector {
        self.velocity + dimension::spin_velocity(self.spin, point - self.position)
    }

    pub(crate) fn pose(&self) -> Pose {
        pose(self.position, self.rotation)
    }

    pub(super) fn set_pose(&mut self, pose: Pose) {
        self.position = pose.translation;
        self.rotation = dimension::rotation_of(pose);
    }

    pub(super) fn is_moving(&self) -> bool {
        self.velocity != Vector::ZERO || self.spin != Spin::default()
    }

    pub(crate) fn is_carried(&self) -> bool {
        self.rest == Self::CARRIED
    }

    pub(crate) fn set_carried(&mut self, is_carried: bool) {
        self.rest = if is_carried { Self::CARRIED } else { 0 };
    }

    /// One that is not is left as it is, and meets nothing.
    pub(super) fn is_sound(&self) -> bool {
        self.position.length() <= FURTHEST
            && self.rotation.is_finite()
            && self.velocity.length().is_finite()
            && dimension::angle_of(self.spin).is_finite()
    }

    /// With velocities that a step can follow.
    pub(super) fn limited(self) -> Self {
        let spin = self.spin * (FASTEST / dimension::angle_of(self.spin)).min(1.0);
        Self { velocity: self.velocity.clamp_length_max(FASTEST), spin, ..self }
    }
}

/// Steers a body whose kind is a [`character`](super::BodyDef::character). Set `walk`, `jump` and `crouch` on each
/// tick, before the physics runs. Up is y.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// The level velocity that it wants, over what it stands on.
    #[wire(skip)]
    pub walk: Vector,
    /// The speed at which to leave the ground now, if it is on it.
    #[wire(skip)]
    pub jump: f32,
    /// Whether it wants to crouch.
    #[wire(skip)]
    pub crouch: bool,
    /// Whether it does. It stays down while it has no room to stand.
    pub crouching: bool,
    /// Whether it stands on something.
    pub grounded: bool,
    /// The body that it stands on. `None` for the level, or the air.
    pub ground: Option<NetId>,
    /// The level velocity of what it last stood on, which it keeps in the air. Set it with a `jump` to throw it.
    #[wire(step = 0.05)]
    pub drift: Vector,
}

dimension::with_rotation! {
    /// Carries a [`RigidBody`] with another, at a position and a rotation in that one's frame.
    #[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Attached {
        /// What carries it. `None` sets it free.
        pub parent: Option<NetId>,
        /// Where on the parent.
        #[wire(step = 0.001)]
        pub position: Vector,
        /// Mark it on changing the parent.
        pub cut: Cut,
    }
}

impl Attached {
    /// Turned as its parent is.
    pub fn to(parent: NetId, position: Vector) -> Self {
        Self { parent: Some(parent), position, ..Self::default() }
    }

    pub(super) fn pose(&self) -> Pose {
        pose(self.position, self.rotation)
    }
}
