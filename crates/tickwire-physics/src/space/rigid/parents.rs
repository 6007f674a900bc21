//! Carries each attached body with its parent.

use super::body::{Attached, RigidBody};
use super::scenery::{Scenery, component};
use hecs::Entity;
use tickwire_core::Step;

/// The longest chain of parents.
pub(super) const MOST_ANCESTORS: usize = 8;

pub(super) fn mark_carried(step: &Step<'_>) {
    for (attached, body) in &mut step.query::<(&Attached, &mut RigidBody)>() {
        if attached.parent.is_some() || body.is_carried() {
            body.set_carried(attached.parent.is_some());
        }
    }
}

/// Where its parent puts a child.
pub(super) fn placed(child: RigidBody, attached: &Attached, parent: &RigidBody) -> RigidBody {
    let mut placed = RigidBody { spin: parent.spin, ..child };
    placed.set_pose(parent.pose() * attached.pose());
    placed.velocity = parent.velocity_at(placed.position);
    if placed.is_sound() { placed } else { child }
}

pub(super) fn carry(scenery: &mut Scenery<'_>) {
    let carried = scenery.active().filter(|entry| entry.body.is_carried());
    for (entity, mut body) in
        carried.filter_map(|entry| Some((entry.entity?, entry.body))).collect::<Vec<_>>()
    {
        if attachment(scenery, entity).is_none() {
            body.set_carried(false);
        } else if let Some(resolved) = resolve(scenery, Some(entity), body, MOST_ANCESTORS) {
            body = resolved;
        }
        scenery.set(entity, body);
    }
}

fn attachment(scenery: &Scenery<'_>, entity: Entity) -> Option<Attached> {
    component::<Attached>(scenery.step, entity).map(|it| *it).filter(|attached| attached.parent.is_some())
}

/// `None` if a parent is missing, or the chain is too long. The server's upkeep then sets it free.
fn resolve(
    scenery: &Scenery<'_>,
    entity: Option<Entity>,
    body: RigidBody,
    ancestors: usize,
) -> Option<RigidBody> {
    let Some(attached) = entity.and_then(|entity| attachment(scenery, entity)) else { return Some(body) };
    let parent = scenery.find(attached.parent?)?;
    Some(placed(body, &attached, &resolve(scenery, parent.entity, parent.body, ancestors.checked_sub(1)?)?))
}
