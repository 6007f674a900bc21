//! Where a player sees a body. It has some bodies ahead of the server and the rest behind, so a rider is placed on
//! whichever of those timelines has what it rides. A frame and a rewind both do that here.

use super::body::{Attached, Character, RigidBody};
use super::definition::BodyDef;
use super::parents::{MOST_ANCESTORS, placed};
use super::physics::Physics;
use super::{Vector, dimension};
use hecs::Entity;
use tickwire_core::physics_access::{interpolated, interpolated_in, is_predicted_in, predicted};
use tickwire_core::{Frame, Seen};
use tickwire_wire::{NetId, Wire};

/// A rider that is this near to where it belongs is left where its own state puts it.
const CLOSE_ENOUGH: f32 = 0.006;

pub(super) trait PlayerView {
    fn shown<C: Wire + Clone>(&self, id: NetId) -> Option<C>;
    fn interpolated(&self, id: NetId) -> Option<RigidBody>;
    fn is_predicted(&self, id: NetId) -> bool;

    fn body(&self, id: NetId) -> Option<RigidBody> {
        self.resolve(id, MOST_ANCESTORS)
    }

    fn resolve(&self, id: NetId, ancestors: usize) -> Option<RigidBody> {
        let own = self.shown::<RigidBody>(id)?;
        let Some(ancestors) = ancestors.checked_sub(1) else { return Some(own) };
        let Some(attached) = self.shown::<Attached>(id).filter(|attached| attached.parent.is_some()) else {
            return self.on_predicted_ground(id, ancestors).or(Some(own));
        };
        let Some(parent) = self.resolve(attached.parent?, ancestors) else { return Some(own) };
        let placed = placed(own, &attached, &parent);
        let own = if self.is_predicted(id) { own } else { self.interpolated(id).unwrap_or(own) };
        Some(if is_close(&own, &placed) { own } else { placed })
    }

    /// An interpolated character that stands on a predicted body, moved as far as that is ahead.
    fn on_predicted_ground(&self, id: NetId, ancestors: usize) -> Option<RigidBody> {
        let ground = self.shown::<Character>(id)?.ground?;
        if self.is_predicted(id) || !self.is_predicted(ground) {
            return None;
        }
        let own = self.interpolated(id)?;
        let then = self.interpolated(ground)?;
        let now = self.resolve(ground, ancestors)?;
        let position = now.pose().transform_point(then.pose().inverse_transform_point(own.position));
        Some(if position.distance(own.position) < CLOSE_ENOUGH { own } else { RigidBody { position, ..own } })
    }
}

fn is_close(a: &RigidBody, b: &RigidBody) -> bool {
    a.position.distance(b.position) < CLOSE_ENOUGH
        && dimension::angle_of(dimension::turn_between(a.rotation, b.rotation)) < CLOSE_ENOUGH
}

impl PlayerView for Seen<'_> {
    fn shown<C: Wire + Clone>(&self, id: NetId) -> Option<C> {
        self.get(id).ok()
    }

    fn interpolated(&self, id: NetId) -> Option<RigidBody> {
        interpolated(self, id)
    }

    fn is_predicted(&self, id: NetId) -> bool {
        predicted::<RigidBody>(self, id).is_some()
    }
}

impl PlayerView for Frame<'_> {
    fn shown<C: Wire + Clone>(&self, id: NetId) -> Option<C> {
        self.view.get::<&C>(self.entity(id)?).ok().map(|value| C::clone(&value))
    }

    fn interpolated(&self, id: NetId) -> Option<RigidBody> {
        interpolated_in(self, id)
    }

    fn is_predicted(&self, id: NetId) -> bool {
        is_predicted_in(self, id)
    }
}

/// The bodies that the last frame moved, and the positions that it gave them.
#[derive(Default)]
struct Moved(Vec<(NetId, Vector)>);

/// Runs before the game's own `present` systems.
pub(super) fn place_riders(frame: &mut Frame<'_>) {
    // The view does not draw again what has not changed, so the last frame's moves are undone.
    for (id, position) in std::mem::take(&mut frame.memory::<Moved>().0) {
        if frame.shown::<RigidBody>(id).is_some_and(|body| body.position == position)
            && !frame.is_predicted(id)
            && let Some(body) = frame.interpolated(id)
        {
            write(frame, id, body);
        }
    }
    let mut riders = Vec::new();
    riders.extend(
        frame
            .view
            .query_mut::<(&NetId, &Attached)>()
            .into_iter()
            .filter(|it| it.1.parent.is_some())
            .map(|it| *it.0),
    );
    riders.extend(
        frame
            .view
            .query_mut::<(&NetId, &Character)>()
            .into_iter()
            .filter(|it| it.1.ground.is_some())
            .map(|it| *it.0),
    );
    let placed: Vec<_> = riders.into_iter().filter_map(|id| Some((id, frame.body(id)?))).collect();
    for (id, body) in placed {
        write(frame, id, body);
        frame.memory::<Moved>().0.push((id, body.position));
    }
}

fn write(frame: &Frame<'_>, id: NetId, body: RigidBody) {
    if let Some(mut shown) = frame.entity(id).and_then(|entity| frame.view.get::<&mut RigidBody>(entity).ok())
    {
        *shown = body;
    }
}

/// Every body in the view that is not hidden.
pub(super) fn drawn_bodies<'a>(
    physics: &'a Physics,
    frame: &Frame<'_>,
) -> Vec<(Entity, RigidBody, &'a BodyDef)> {
    let mut bodies = frame.view.query::<(Entity, &RigidBody)>();
    let with_defs = bodies.iter().map(|(entity, body)| (entity, *body, physics.def(body.kind)));
    with_defs.filter(|(_, body, def)| !def.is_hidden && body.is_sound()).collect()
}
