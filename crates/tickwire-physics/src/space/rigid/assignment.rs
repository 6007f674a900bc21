//! Chooses the bodies that each player is to predict: those that its own could touch before it next hears from the
//! server, and those that they could touch in turn.

use super::body::{Attached, RigidBody};
use super::definition::Motion;
use super::index::{Entry, Slot};
use super::joint::Joint;
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::scenery::Scenery;
use super::{Vector, dimension};
use hecs::Entity;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, VecDeque};
use tickwire_core::physics_access::assign_predictions;
use tickwire_core::{ClientId, Owner, ServerStep, Show, Tick};
use tickwire_wire::NetId;

/// The most that one player predicts. The nearest come first.
const MOST_ASSIGNED: usize = 128;
/// A client is ahead by its round trip, a send, and at most about this many seconds.
const LEAD_SECONDS: f32 = 0.1;
const LONGEST_HORIZON: f32 = 1.0;
/// A body stays predicted for so many seconds once it is out of reach, and for so many more while it moves.
const KEPT_SECONDS: f32 = 1.0;
const KEPT_MOVING_SECONDS: f32 = 2.0;
/// Bodies that all but touch are solved together, so they are predicted together.
const LEAST_REACH: f32 = 0.1;

/// For each player, each body that it predicts, and the tick when that was last in reach.
#[derive(Default)]
pub(super) struct Assignments(BTreeMap<ClientId, BTreeMap<Entity, Tick>>);

/// What every player's search shares.
struct Survey<'a> {
    step: &'a ServerStep<'a>,
    scenery: &'a Scenery<'a>,
    /// The bodies that are coming from somewhere, and that may be assigned.
    moving: Vec<&'a Entry>,
    /// Each body's parent, children and partners in joints.
    tied: FxHashMap<NetId, Vec<NetId>>,
    owned: FxHashSet<Slot>,
}

impl Assignments {
    pub fn update(&mut self, step: &ServerStep<'_>, scenery: &Scenery<'_>) {
        let mut survey = Survey::new(step, scenery);
        let mut own_bodies = FxHashMap::<_, Vec<_>>::default();
        for (entity, owner, show) in &mut step.query::<(Entity, &Owner, Option<&Show>)>().with::<&RigidBody>()
        {
            survey.owned.insert(Slot::own(entity));
            if show.is_none_or(|show| *show == Show::Predicted) {
                own_bodies.entry(owner.0).or_default().extend(scenery.own(entity));
            }
        }
        let mut moving: Vec<_> = scenery.active().filter(|entry| entry.body.is_moving()).collect();
        moving.retain(|entry| !entry.body.is_carried() && survey.is_assignable(entry));
        survey.moving = moving;

        let send_seconds = 1.0 / step.settings().replication.state_rate as f32;
        let mut earlier = std::mem::take(&mut self.0);
        let mut assigned = Vec::new();
        for player in step.players() {
            let horizon =
                (player.round_trip.as_secs_f32() + send_seconds + LEAD_SECONDS).min(LONGEST_HORIZON);
            let own = own_bodies.remove(&player.id).unwrap_or_default();
            let bodies = survey.choose(own, earlier.remove(&player.id).unwrap_or_default(), horizon);
            assigned.extend(bodies.keys().map(|entity| (player.id, *entity)));
            self.0.insert(player.id, bodies);
        }
        assign_predictions(step, assigned);
    }
}

fn gap(a: &Aabb, b: &Aabb) -> f32 {
    (a.mins - b.maxs).max(b.mins - a.maxs).max(Vector::ZERO).length()
}

impl<'a> Survey<'a> {
    fn new(step: &'a ServerStep<'a>, scenery: &'a Scenery<'a>) -> Self {
        let mut tied = FxHashMap::<_, Vec<_>>::default();
        let mut tie = |id: NetId, other: Option<NetId>| {
            if let Some(other) = other {
                tied.entry(id).or_default().push(other);
                tied.entry(other).or_default().push(id);
            }
        };
        step.query::<(&NetId, &Joint)>().iter().for_each(|(id, joint)| tie(*id, joint.other));
        step.query::<(&NetId, &Attached)>().iter().for_each(|(id, attached)| tie(*id, attached.parent));
        Self { step, scenery, moving: Vec::new(), tied, owned: FxHashSet::default() }
    }

    /// A client could only guess at another player's body, or at a character that the server steers.
    fn is_assignable(&self, entry: &Entry) -> bool {
        !self.owned.contains(&entry.slot) && self.scenery.def(entry).motion != Motion::Character
    }

    /// How far a body may get by itself.
    fn reach(&self, entry: &Entry, seconds: f32) -> f32 {
        let def = self.scenery.def(entry);
        let body = entry.body.limited();
        let is_falling = matches!(def.motion, Motion::Dynamic | Motion::Character) && !body.is_asleep();
        let gravity = if is_falling { (self.scenery.physics.gravity() * def.gravity).length() } else { 0.0 };
        let swing = (dimension::angle_of(body.spin) * seconds).min(1.0) * def.geometry.reach();
        let acceleration = gravity + def.chassis.acceleration();
        (body.velocity.length().max(def.top_speed) + acceleration * seconds / 2.0) * seconds + swing
    }

    fn choose(
        &self,
        own: Vec<&'a Entry>,
        earlier: BTreeMap<Entity, Tick>,
        horizon: f32,
    ) -> BTreeMap<Entity, Tick> {
        let now = self.step.tick();
        let mut chosen = BTreeMap::new();
        self.spread(own, now, horizon, &mut chosen);
        for (entity, last_in_reach) in earlier {
            let Some(entry) = self.scenery.own(entity).filter(|entry| self.is_assignable(entry)) else {
                continue;
            };
            let is_moving = entry.body.is_moving();
            let kept_seconds = KEPT_SECONDS + if is_moving { KEPT_MOVING_SECONDS } else { 0.0 };
            let is_kept = now.since(last_in_reach) as f32 * self.step.dt() < kept_seconds;
            if !is_kept || entry.body.is_carried() || chosen.len() >= MOST_ASSIGNED {
                continue;
            }
            if let Some(chosen) = chosen.get_mut(&entity) {
                *chosen = last_in_reach.max(*chosen);
            } else {
                chosen.insert(entity, last_in_reach);
                if is_moving || self.tied.contains_key(&entry.id) {
                    self.spread(vec![entry], last_in_reach, horizon, &mut chosen);
                }
            }
        }
        chosen
    }

    /// Adds all that `seeds` may disturb or be disturbed by, as in reach at `tick`.
    fn spread(&self, seeds: Vec<&'a Entry>, tick: Tick, horizon: f32, chosen: &mut BTreeMap<Entity, Tick>) {
        let mut waiting: VecDeque<_> = seeds.into_iter().map(|entry| (entry, 0.0)).collect();
        while let Some((entry, pushed)) = waiting.pop_front() {
            let reach = self.reach(entry, horizon).max(pushed).max(LEAST_REACH);
            let tied = self.tied.get(&entry.id).into_iter().flatten().filter_map(|id| self.scenery.find(*id));
            let mut found: Vec<_> = tied.map(|other| (other, 0.0)).collect();
            // Nothing changes the course of the others, so what is around them does not matter.
            if matches!(self.scenery.def(entry).motion, Motion::Dynamic | Motion::Character)
                || self.owned.contains(&entry.slot)
            {
                let with_gap = |other: &'a Entry| (other, gap(&entry.bounds, &other.bounds));
                let near = self.scenery.within(&entry.bounds.loosened(reach)).into_iter();
                found.extend(near.filter(|other| !other.body.is_carried()).map(with_gap));
                let moving = self.moving.iter().copied().map(with_gap);
                found.extend(moving.filter(|(other, gap)| {
                    *gap < reach + other.body.velocity.length() * horizon * 2.0 + 1.0
                        && *gap < reach + self.reach(other, horizon)
                }));
            }
            found.sort_by(|a, b| a.1.total_cmp(&b.1));
            for (other, gap) in found {
                if let Some(entity) = other.entity.filter(|entity| !chosen.contains_key(entity))
                    && self.is_assignable(other)
                    && chosen.len() < MOST_ASSIGNED
                {
                    chosen.insert(entity, tick);
                    waiting.push_back((other, reach - gap));
                }
            }
        }
    }
}
