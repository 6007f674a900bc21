//! What ties one body to another.

use super::Vector;
use super::body::FURTHEST;
use super::rapier::dynamics::{
    GenericJoint, GenericJointBuilder, JointAxesMask, JointAxis, RopeJointBuilder, SpringJointBuilder,
};
use tickwire_wire::{NetId, Wire};

/// How hard a motor chases its speed, short of its force.
const MOTOR_GAIN: f32 = 1e3;

/// What a joint lets its bodies do.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// Nothing.
    #[default]
    Fixed,
    /// Turn any way about the anchors.
    Ball,
    /// Turn about the axis.
    Hinge,
    /// Slide along the axis.
    Slider,
    /// Anything, with the anchors at most this far apart.
    Rope(f32),
    /// Anything, while the anchors are pulled to a distance.
    Spring {
        /// That distance.
        length: f32,
        /// In newtons for each metre.
        stiffness: f32,
        /// In newtons for each metre a second.
        damping: f32,
    },
}

/// Ties its entity's [`RigidBody`](super::RigidBody) to another, or to the world. The two do not collide, unless by a
/// rope or a spring. It does nothing while the other is missing, or while any of its numbers is not finite.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// What it allows.
    pub kind: JointKind,
    /// The other body. `None` for the world.
    pub other: Option<NetId>,
    /// Where it is on this body, in this body's frame.
    pub anchor: Vector,
    /// Where it is on the other, in that one's frame.
    pub other_anchor: Vector,
    /// A hinge's or a slider's, in each body's frame.
    pub axis: Vector,
    /// The least and the most that a hinge turns, or a slider slides.
    pub limits: Option<(f32, f32)>,
    /// The speed at which a hinge or a slider is driven, and the most torque or force that drives it.
    pub motor: Option<(f32, f32)>,
}

impl Joint {
    /// With no limits or motor, and an axis along x.
    pub fn new(kind: JointKind, anchor: Vector, other: Option<NetId>, other_anchor: Vector) -> Self {
        Self { kind, other, anchor, other_anchor, axis: Vector::X, ..Self::default() }
    }

    /// The same, along this axis.
    pub fn along(self, axis: Vector) -> Self {
        Self { axis, ..self }
    }

    /// The same, within these limits.
    pub fn limited(self, least: f32, most: f32) -> Self {
        Self { limits: Some((least, most)), ..self }
    }

    /// The same, with a motor.
    pub fn driven(self, speed: f32, force: f32) -> Self {
        Self { motor: Some((speed, force)), ..self }
    }

    pub(super) fn is_driving(&self) -> bool {
        self.motor.is_some_and(|(speed, _)| speed != 0.0)
    }

    pub(super) fn is_sound(&self) -> bool {
        let own = match self.kind {
            JointKind::Rope(length) => [length; 3],
            JointKind::Spring { length, stiffness, damping } => [length, stiffness, damping],
            _ => [0.0; 3],
        };
        let pairs = [self.limits, self.motor].into_iter().flatten().flat_map(<[f32; 2]>::from);
        own.into_iter().chain(pairs).all(f32::is_finite)
            && [self.anchor, self.other_anchor, self.axis].iter().all(|it| it.length() <= FURTHEST)
    }

    /// The other body is rapier's first.
    pub(super) fn to_rapier(self) -> GenericJoint {
        let locking = |axes| {
            let axis = self.axis.normalize_or(Vector::X);
            GenericJointBuilder::new(axes).local_axis1(axis).local_axis2(axis).contacts_enabled(false).build()
        };
        let (mut joint, free) = match self.kind {
            JointKind::Fixed => (locking(JointAxesMask::LOCKED_FIXED_AXES), None),
            JointKind::Ball => (locking(JointAxesMask::LIN_AXES), None),
            JointKind::Hinge => (locking(JointAxesMask::LOCKED_REVOLUTE_AXES), Some(JointAxis::AngX)),
            JointKind::Slider => (locking(JointAxesMask::LOCKED_PRISMATIC_AXES), Some(JointAxis::LinX)),
            JointKind::Rope(length) => (RopeJointBuilder::new(length.max(1e-3)).into(), None),
            JointKind::Spring { length, stiffness, damping } => {
                (SpringJointBuilder::new(length, stiffness.max(0.0), damping.max(0.0)).into(), None)
            }
        };
        joint.set_local_anchor1(self.other_anchor).set_local_anchor2(self.anchor);
        if let Some((free, (least, most))) = free.zip(self.limits) {
            joint.set_limits(free, [least.min(most), least.max(most)]);
        }
        if let Some((free, (speed, force))) = free.zip(self.motor) {
            joint.set_motor_velocity(free, speed, MOTOR_GAIN).set_motor_max_force(free, force.abs());
        }
        joint
    }
}
