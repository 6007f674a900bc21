//! Casts against the world as a player saw it.

use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::shape::{Cast, Contact, nearest};
use super::sweeps::TargetIndexes;
use super::target_component::{Declared, Derived, Refined, TargetComponent};
use super::{Hitbox, Level, Solid, Vector, in_3d};
use std::marker::PhantomData;
use std::sync::Arc;
use tickwire_core::auditing::{ShotOutcome, note_shot};
use tickwire_core::physics_access::ids_in;
use tickwire_core::{Moment, Seen, ServerStep, Type, Value};
use tickwire_wire::{NetId, Wire};

/// What shots can hit: each entity's [`Hitbox`], made from its component `C`, and the walls that block them.
/// Declare it with [`targets`](super::PhysicsDeclarations::targets).
///
/// ```
/// use tickwire::prelude::*;
///
/// use tickwire::d2::{Body, Hitbox, Level, PhysicsDeclarations, Shape, Targets};
///
/// let hitbox = |body: &Body| Hitbox::at(body.position).part("body", Shape::Ball(0.5), Vec2::ZERO);
/// let targets = Targets::new(hitbox, Level::default());
/// Game::new("range").targets(&targets).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[doc(alias = "lag compensation", alias = "hit registration")]
pub struct Targets<C> {
    pub(super) component: Arc<dyn TargetComponent>,
    walls: Walls,
    component_type: PhantomData<fn(&C)>,
}

// Nothing in it changes once it is made.
impl<C> std::panic::UnwindSafe for Targets<C> {}
impl<C> std::panic::RefUnwindSafe for Targets<C> {}

/// Where a cast meets the walls that a player saw.
pub(super) type Walls = Arc<dyn Fn(&Seen<'_>, &Cast) -> Option<Contact> + Send + Sync>;

impl<C> Targets<C> {
    pub(super) fn with_walls(component: Arc<dyn TargetComponent>, walls: Walls) -> Self {
        Self { component, walls, component_type: PhantomData }
    }

    fn in_level(component: impl TargetComponent + 'static, level: Level) -> Self {
        Self::with_walls(Arc::new(component), Arc::new(move |_, cast| level.meet(cast)))
    }

    /// Lets a hitbox depend on any of its entity's components, as the player saw them, so that it can turn or crouch.
    /// `refine` is given the hitbox so far. What it returns may reach at most 0.5 m further from that one's origin.
    pub fn refined(
        self,
        refine: impl Fn(&Seen<'_>, NetId, Hitbox) -> Hitbox + Send + Sync + 'static,
    ) -> Self {
        Self::with_walls(Arc::new(Refined { plain: self.component, refine }), self.walls)
    }
}

impl Targets<Value> {
    /// The same as [`new`](Self::new), for a component that was declared at run time.
    pub fn of_type(
        component: &Type,
        hitbox: impl Fn(&Value) -> Hitbox + Send + Sync + 'static,
        level: Level,
    ) -> Self {
        Self::in_level(Declared { component: component.clone(), hitbox }, level)
    }
}

impl<C: Wire> Targets<C> {
    /// Every entity that has a `C` is a target.
    pub fn new(hitbox: fn(&C) -> Hitbox, level: Level) -> Self {
        Self::from_closure(hitbox, level)
    }

    #[doc(hidden)]
    pub fn from_closure(hitbox: impl Fn(&C) -> Hitbox + Send + Sync + 'static, level: Level) -> Self {
        Self::in_level(Derived(Box::new(hitbox)), level)
    }

    /// Aims on the server, at what [`ServerStep::rewind`] gave.
    pub fn rewound<'a>(&'a self, step: &'a ServerStep<'a>, seen: &'a Seen<'a>) -> Aim<'a, C> {
        Aim { server: Some(step), ..self.in_view(seen) }
    }

    /// Aims on a client, for a hit marker. The server's answer will be the same.
    pub fn in_view<'a>(&'a self, seen: &'a Seen<'a>) -> Aim<'a, C> {
        Aim { targets: self, seen, server: None, keep: Vec::new() }
    }
}

/// Queries at one player's moment.
pub struct Aim<'a, C> {
    targets: &'a Targets<C>,
    seen: &'a Seen<'a>,
    server: Option<&'a ServerStep<'a>>,
    keep: Vec<Box<dyn Fn(NetId) -> bool + 'a>>,
}

/// A part of a target that a query met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The target. It may have been despawned since that moment.
    pub target: NetId,
    /// The part's name.
    pub part: &'static str,
    /// Where.
    pub contact: Contact,
}

/// Why a cast hit no target.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Miss {
    /// A wall came first. Holds the target that it shielded, if there was one.
    #[error("met a wall after {} m", .0.distance)]
    Wall(Contact, Option<NetId>),
    /// It passed this far from the origin of the nearest target tested.
    #[error("passed {1} m from {0:?}")]
    Wide(NetId, f32),
    /// No target that the player held had lately been near its line.
    #[error("passed near no target")]
    Nothing,
    /// It had no direction, or was not finite.
    #[error("had no direction, or was not finite")]
    Invalid,
}

/// The whole story of one cast.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Receipt {
    /// The first target met, or why there was none.
    pub outcome: Result<Hit, Miss>,
    /// The moment that the player claimed.
    pub claimed: Moment,
    /// The moment used, after clamping.
    pub used: Moment,
    /// Each target tested, as it was then.
    pub tested: Vec<(NetId, Hitbox)>,
}

impl<'a, C: Wire> Aim<'a, C> {
    /// Leaves out one entity, such as the shooter.
    pub fn ignoring(self, id: NetId) -> Self {
        self.only(move |other| other != id)
    }

    /// Leaves out the entities for which `keep` is false, such as a team.
    pub fn only(mut self, keep: impl Fn(NetId) -> bool + 'a) -> Self {
        self.keep.push(Box::new(keep));
        self
    }

    /// Casts a ray.
    pub fn ray(&self, origin: Vector, direction: Vector, length: f32) -> Receipt {
        self.cast(origin, None, direction, length)
    }

    /// Casts a shape.
    pub fn sweep(&self, from: Solid, direction: Vector, length: f32) -> Receipt {
        self.cast(from.position, Some(from), direction, length)
    }

    /// The deepest part of each target that a shape overlaps, unless a wall lies between the shape's
    /// centre and that part's. A rigid body that is not a character counts as a wall. In order of `NetId`.
    pub fn overlapping(&self, solid: Solid) -> Vec<Hit> {
        let bounds = solid.bounds();
        let near = self.candidates(self.seen, &|other| other.intersects(&bounds));
        let deepest = |(target, hitbox): &(NetId, Hitbox)| {
            let is_blocked = |line: Cast| {
                (self.targets.walls)(self.seen, &line).is_some()
                    || near.iter().any(|(other, cover)| other != target && cover.blocks(&line))
            };
            let (part, contact) = hitbox
                .overlap(&solid, |point| !Cast::between(solid.position, point).is_some_and(is_blocked))?;
            Some(Hit { target: *target, part, contact })
        };
        near.iter().filter_map(deepest).collect()
    }

    fn candidates(&self, seen: &Seen<'_>, test: &dyn Fn(&Aabb) -> bool) -> Vec<(NetId, Hitbox)> {
        let component = &*self.targets.component;
        let near =
            self.server.and_then(|step| step.resource::<TargetIndexes<C>>().candidates(component, test));
        let ids = near.unwrap_or_else(|| ids_in(seen)).into_iter();
        let kept = ids.filter(|id| self.keep.iter().all(|keep| keep(*id)));
        kept.filter_map(|id| Some((id, component.seen(seen, id)?))).collect()
    }

    fn cast(&self, origin: Vector, shape: Option<Solid>, direction: Vector, length: f32) -> Receipt {
        let cast = Cast::new(origin, shape, direction, length);
        let cast_in = |seen: &Seen<'_>| {
            let Some(cast) = &cast else { return (Err(Miss::Invalid), Vec::new()) };
            let tested = self.candidates(seen, &|bounds| cast.crosses(bounds));
            (self.judge(seen, cast, &tested), tested)
        };
        let (outcome, tested) = cast_in(self.seen);
        note_shot(self.seen, [in_3d(origin), in_3d(direction)], |on_screen| match on_screen.map(cast_in) {
            Some((outcome, tested)) => describe(cast.as_ref(), outcome, &tested),
            None => describe(cast.as_ref(), outcome, &tested),
        });
        Receipt { outcome, claimed: self.seen.claimed(), used: self.seen.moment(), tested }
    }

    fn judge(&self, seen: &Seen<'_>, cast: &Cast, tested: &[(NetId, Hitbox)]) -> Result<Hit, Miss> {
        let met = tested
            .iter()
            .filter_map(|(id, hitbox)| hitbox.meet(cast).map(|(name, contact)| ((*id, name), contact)));
        let hit = nearest(met);
        let wall = (self.targets.walls)(seen, cast);
        let gap = |(id, hitbox): &(NetId, Hitbox)| (*id, gap(cast, hitbox));
        match (hit, wall, tested.iter().map(gap).min_by(|a, b| a.1.total_cmp(&b.1))) {
            (Some(((target, _), contact)), Some(wall), _) if wall.distance < contact.distance => {
                Err(Miss::Wall(wall, Some(target)))
            }
            (Some(((target, part), contact)), ..) => Ok(Hit { target, part, contact }),
            (None, _, Some((target, gap))) => Err(Miss::Wide(target, gap)),
            (None, Some(wall), None) => Err(Miss::Wall(wall, None)),
            (None, None, None) => Err(Miss::Nothing),
        }
    }
}

/// From a cast's line to a hitbox's position.
fn gap(cast: &Cast, hitbox: &Hitbox) -> f32 {
    let offset = hitbox.position() - cast.origin;
    offset.distance(cast.direction * offset.dot(cast.direction).clamp(0.0, cast.length))
}

/// Targets whose parts a note of a shot has.
const MOST_OUTLINED: usize = 4;

fn describe(cast: Option<&Cast>, outcome: Result<Hit, Miss>, tested: &[(NetId, Hitbox)]) -> ShotOutcome {
    let part_hit = |id: NetId| outcome.ok().filter(|hit| hit.target == id).map(|hit| hit.part);
    // A client tests every target, and a server only those near. Both outline those that the shot came close to.
    let is_close = |(id, hitbox): &&(NetId, Hitbox)| {
        part_hit(*id).is_some()
            || matches!(outcome, Err(Miss::Wide(nearest, _)) if nearest == *id)
            || cast.is_some_and(|cast| gap(cast, hitbox) <= hitbox.reach())
    };
    let mut outlined: Vec<_> = tested.iter().filter(is_close).collect();
    if let Some(place) = outlined.iter().position(|target| part_hit(target.0).is_some()) {
        outlined.swap(0, place);
    }
    outlined.truncate(MOST_OUTLINED);
    ShotOutcome {
        parts: outlined.iter().flat_map(|(id, hitbox)| hitbox.outlines(part_hit(*id))).collect(),
        hit: outcome.ok().map(|hit| (hit.target, hit.part.into())),
        words: outcome
            .map_or_else(|miss| miss.to_string(), |hit| format!("hit {:?} in the {}", hit.target, hit.part)),
        tested: tested.iter().map(|(id, hitbox)| (*id, in_3d(hitbox.position()))).collect(),
    }
}
