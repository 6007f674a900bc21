//! What every body of one kind has in common. It is code on each side, and costs no bytes.

use super::super::Shape;
use super::body::{FURTHEST, RigidBody};
use super::dimension::Chassis;
use super::geometry::Geometry;
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::mass_properties::MassProperties;
use super::parry::math::Pose;
use super::{Vector, dimension};

/// How near two bodies' bounds must come for them to be stepped together.
const CONTACT_MARGIN: f32 = 0.04;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Motion {
    Dynamic,
    Kinematic,
    Fixed,
    Sensor,
    Character,
}

/// A character's size and abilities.
#[derive(Clone, Copy)]
pub(crate) struct Gait {
    pub radius: f32,
    pub height: f32,
    pub crouch_height: f32,
    pub step_height: f32,
    pub max_slope: f32,
    pub strength: f32,
}

/// A kind of body, for [`Physics::define`](super::Physics::define). Lengths are in metres, and masses in kilograms.
#[derive(Clone)]
pub struct BodyDef {
    pub(crate) motion: Motion,
    pub(crate) geometry: Geometry,
    pub(crate) mass: f32,
    pub(super) centre_of_mass: Option<Vector>,
    pub(super) friction: f32,
    pub(super) bounce: f32,
    pub(crate) gravity: f32,
    pub(super) damping: [f32; 2],
    pub(super) is_upright: bool,
    pub(crate) groups: u16,
    pub(crate) meets: u16,
    pub(crate) is_hidden: bool,
    pub(super) top_speed: f32,
    pub(crate) gait: Gait,
    pub(crate) chassis: Chassis,
    /// Worked out when it is defined.
    pub(super) inertia: MassProperties,
}

/// The five ways in which a body can move.
impl BodyDef {
    fn new(motion: Motion, geometry: Geometry) -> Self {
        let gait = Gait {
            radius: 0.35,
            height: 1.8,
            crouch_height: 1.2,
            step_height: 0.35,
            max_slope: 46_f32.to_radians(),
            strength: 800.0,
        };
        Self {
            motion,
            geometry,
            mass: 80.0,
            centre_of_mass: None,
            friction: 0.6,
            bounce: 0.0,
            gravity: 1.0,
            damping: [0.0, 0.1],
            is_upright: false,
            groups: 1,
            meets: u16::MAX,
            is_hidden: false,
            top_speed: 0.0,
            gait,
            chassis: Chassis::default(),
            inertia: MassProperties::default(),
        }
    }

    /// Moved by gravity and by what it meets. Its solid parts must be convex.
    pub fn dynamic(geometry: impl Into<Geometry>, mass: f32) -> Self {
        Self { mass, ..Self::new(Motion::Dynamic, geometry.into()) }
    }

    /// Moved by its velocities alone, as a lift or a door is. Nothing stops it.
    pub fn kinematic(geometry: impl Into<Geometry>) -> Self {
        Self::new(Motion::Kinematic, geometry.into())
    }

    /// Never moved: a wall that the game spawns.
    pub fn fixed(geometry: impl Into<Geometry>) -> Self {
        Self::new(Motion::Fixed, geometry.into())
    }

    /// Stops nothing, and is not drawn. A step reports each body that it overlaps. It moves by its velocities.
    pub fn sensor(geometry: impl Into<Geometry>) -> Self {
        Self { is_hidden: true, ..Self::new(Motion::Sensor, geometry.into()) }
    }

    /// An upright capsule that walks as its [`Character`](super::Character) says. It can crouch to two thirds of its
    /// height, and climb a fifth of it.
    pub fn character(radius: f32, height: f32) -> Self {
        let capsule = Shape::Capsule { half_height: (height / 2.0 - radius).max(0.0), radius };
        let def = Self::new(Motion::Character, capsule.at(Vector::Y * height / 2.0).into());
        let gait =
            Gait { radius, height, crouch_height: height / 1.5, step_height: height / 5.0, ..def.gait };
        Self { gait, top_speed: 8.0, ..def }
    }
}

/// What can be changed.
impl BodyDef {
    /// How much it grips: 0.6 by default. Two surfaces use the mean.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// The share of its speed that it keeps in a bounce: none by default. Two surfaces use the larger.
    pub fn bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    /// How much of gravity acts on it.
    pub fn gravity(self, gravity: f32) -> Self {
        Self { gravity, ..self }
    }

    /// How quickly the air slows it, and its spin: 0 and 0.1 by default. At 1, it loses about two thirds in a second.
    pub fn damping(self, linear: f32, angular: f32) -> Self {
        Self { damping: [linear, angular], ..self }
    }

    /// Where its mass is, in its own frame. By default that is spread evenly through it.
    pub fn centre_of_mass(self, centre: Vector) -> Self {
        Self { centre_of_mass: Some(centre), ..self }
    }

    /// Nothing that it meets turns it.
    pub fn upright(self) -> Self {
        Self { is_upright: true, ..self }
    }

    /// The layers that it is in, and those that it meets, as bits: the first, and all, by default. Two bodies collide
    /// if each meets the other. The level is in every layer.
    pub fn layers(self, groups: u16, meets: u16) -> Self {
        Self { groups, meets, ..self }
    }

    /// [`Physics::draw`](super::Physics::draw) leaves it out.
    pub fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    /// The speed that its player's input can give it at once: 8 for a character. Its client predicts the bodies that it
    /// could reach at that speed.
    pub fn top_speed(self, top_speed: f32) -> Self {
        Self { top_speed, ..self }
    }

    /// The highest step that a character climbs, and the steepest slope, in radians: 46 degrees by default.
    pub fn climbs(self, step_height: f32, max_slope: f32) -> Self {
        Self { gait: Gait { step_height, max_slope, ..self.gait }, ..self }
    }

    /// A character's height when it crouches.
    pub fn crouches_to(self, crouch_height: f32) -> Self {
        Self { gait: Gait { crouch_height, ..self.gait }, ..self }
    }

    /// The force with which a character pushes, in newtons, and its mass: 800 and 80 by default.
    pub fn pushes(self, strength: f32, mass: f32) -> Self {
        Self { gait: Gait { strength, ..self.gait }, mass, ..self }
    }
}

impl BodyDef {
    pub(super) fn mistake(&self) -> Option<&'static str> {
        let Gait { radius, height, crouch_height, step_height, max_slope, strength } = self.gait;
        let amounts =
            [self.friction, self.bounce, self.damping[0], self.damping[1], self.top_speed, strength];
        let is_amount = |amount: &f32| (0.0..=FURTHEST).contains(amount);
        let parts = self.geometry.solid_parts();
        let is_dynamic = self.motion == Motion::Dynamic;
        let mistakes = [
            (!self.geometry.is_sound(), "has a part that is not finite, or is over 1,000 km across"),
            (!(1e-4..=1e9).contains(&self.mass), "needs a mass from 0.0001 to 1,000,000,000"),
            (
                !amounts.iter().all(is_amount),
                "has a friction, bounce, damping, speed or strength out of range",
            ),
            (!is_amount(&self.gravity.abs()), "has a share of gravity that is not finite"),
            (
                !is_amount(&self.centre_of_mass.unwrap_or_default().length()),
                "has its centre of mass out of range",
            ),
            (
                is_dynamic && parts.iter().any(|part| !part.shape.is_convex()),
                "is dynamic and has a mesh; make it of hulls or shapes",
            ),
            (is_dynamic && self.spread_mass().mass() < 1e-9, "is dynamic and has no solid part of any size"),
            (!(0.01..=height / 2.0).contains(&radius), "needs a radius from 0.01 to half of its height"),
            (!(0.0..=height).contains(&crouch_height), "cannot crouch to more than its height"),
            (!(0.0..crouch_height).contains(&step_height), "needs a step lower than its crouching height"),
            (!(0.0..=1.4).contains(&max_slope), "needs its steepest slope in radians, up to 1.4"),
        ];
        mistakes
            .into_iter()
            .find(|mistake| mistake.0)
            .map(|mistake| mistake.1)
            .or(self.chassis.mistake(is_dynamic))
    }

    /// At a density of one.
    fn spread_mass(&self) -> MassProperties {
        let convex = self.geometry.solid_parts().iter().filter(|part| part.shape.is_convex());
        convex.map(|part| part.shape.mass_properties(1.0).transform_by(&part.pose)).sum()
    }

    pub(super) fn weigh(&mut self) {
        self.inertia = self.spread_mass();
        self.inertia.set_mass(self.mass, true);
        self.inertia.local_com = self.centre_of_mass.unwrap_or(self.inertia.local_com);
    }

    /// Where a body's geometry is. A character's does not turn with it.
    pub(crate) fn pose_of(&self, body: &RigidBody) -> Pose {
        if self.motion == Motion::Character { Pose::from_translation(body.position) } else { body.pose() }
    }

    /// Everywhere that a body may touch within so many seconds, at its present speed.
    pub(super) fn bounds_of(&self, body: &RigidBody, seconds: f32) -> Aabb {
        let bounds = self.chassis.extend(self.geometry.bounds()).transform_by(&self.pose_of(body));
        if !body.is_moving() {
            return bounds.loosened(CONTACT_MARGIN);
        }
        let body = body.limited();
        let swing = (dimension::angle_of(body.spin) * seconds).min(1.0) * self.geometry.reach();
        bounds.loosened(CONTACT_MARGIN + body.velocity.length() * seconds + swing)
    }

    pub(super) fn collides_with(&self, other: &Self) -> bool {
        self.groups & other.meets != 0 && other.groups & self.meets != 0
    }
}
