//! What only the server can know to do after a step: it frees children whose parents are lost, and wakes what the game
//! has disturbed.

use super::assignment::Assignments;
use super::body::{Attached, RigidBody};
use super::dimension;
use super::joint::Joint;
use super::parents::MOST_ANCESTORS;
use super::physics::{CurrentLevel, Physics};
use super::scenery::{Scenery, component};
use hecs::Entity;
use rustc_hash::FxHashMap;
use tickwire_core::ServerStep;
use tickwire_wire::NetId;

#[derive(Default)]
pub(super) struct Upkeep {
    level: CurrentLevel,
    /// The joints that held on the last tick.
    joints: FxHashMap<NetId, Joint>,
    assignments: Assignments,
}

pub(super) fn run(physics: &Physics, step: &ServerStep<'_>) {
    let upkeep = &mut *step.resource::<Upkeep>();
    free_orphans(step);
    dimension::free_seats(step);
    wake_rejointed(step, &mut upkeep.joints);
    let level = step.global().unwrap_or_default();
    if std::mem::replace(&mut upkeep.level, level) != level {
        step.query::<&mut RigidBody>().iter().for_each(RigidBody::wake);
    }
    let mut scenery = physics.last_scenery(step);
    wake_disturbed(&mut scenery);
    if step.is_send() {
        upkeep.assignments.update(step, &scenery);
    }
}

fn wake(step: &tickwire_core::Step<'_>, entity: Option<Entity>) {
    if let Some(mut body) = entity.and_then(|entity| component::<RigidBody>(step, entity))
        && body.is_asleep()
    {
        body.wake();
    }
}

/// Of a cycle, the one with the lowest `NetId` is freed.
fn free_orphans(step: &ServerStep<'_>) {
    let mut children: Vec<_> =
        step.query::<(&NetId, Entity, &Attached)>().iter().map(|it| (*it.0, it.1)).collect();
    children.sort_unstable();
    let parent_of = |entity: Entity| component::<Attached>(step, entity)?.parent;
    let body_of = |id: NetId| step.entity(id).filter(|entity| step.world().satisfies::<&RigidBody>(*entity));
    for (id, child) in children {
        let Some(parent) = parent_of(child) else { continue };
        let ancestors = std::iter::successors(Some(parent), |id| parent_of(body_of(*id)?));
        let chain: Vec<_> = ancestors.take(MOST_ANCESTORS + 1).collect();
        let is_in_cycle = chain.contains(&id);
        let hangs_from_cycle = (1..chain.len()).any(|at| chain[..at].contains(&chain[at]));
        let is_too_deep = chain.len() > MOST_ANCESTORS && !hangs_from_cycle;
        if (body_of(parent).is_none() || is_in_cycle || is_too_deep)
            && let Some(mut attached) = component::<Attached>(step, child)
        {
            attached.parent = None;
        }
    }
}

/// Wakes both ends of each joint that has come, changed or gone.
fn wake_rejointed(step: &ServerStep<'_>, earlier: &mut FxHashMap<NetId, Joint>) {
    let holds =
        |joint: &Joint| joint.is_sound() && joint.other.is_none_or(|other| step.entity(other).is_some());
    let joints: FxHashMap<_, _> = step
        .query::<(&NetId, &Joint)>()
        .iter()
        .filter(|it| holds(it.1))
        .map(|(id, joint)| (*id, *joint))
        .collect();
    for (these, those) in [(&joints, &*earlier), (&*earlier, &joints)] {
        for (id, joint) in these.iter().filter(|(id, joint)| those.get(id) != Some(joint)) {
            wake(step, step.entity(*id));
            wake(step, joint.other.and_then(|other| step.entity(other)));
        }
    }
    *earlier = joints;
}

fn wake_disturbed(scenery: &mut Scenery<'_>) {
    for bounds in std::mem::take(&mut scenery.index.disturbed) {
        for entry in scenery.within(&bounds) {
            wake(scenery.step, entry.entity);
        }
    }
}
