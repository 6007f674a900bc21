//! What a physics engine needs of a step, a frame and a rewind, beyond what a game does.

use super::{Frame, Seen, ServerStep, Step};
use crate::base::ClientId;
use hecs::{Component, Entity, World};
use std::any::TypeId;
use tickwire_wire::{NetId, TypeKey, Wire, from_lanes};

/// The entities that a step writes, and on a client the `nearby` components of the rest.
pub fn worlds<'a>(step: &Step<'a>) -> (&'a World, Option<&'a World>) {
    (&step.context.scene.world, step.context.heard.map(|heard| &heard.world))
}

/// Swaps `value` with the world's cache of its type. A predicted system must give the same result whatever that holds.
pub fn swap_cache<T: Default + Send + 'static>(step: &Step<'_>, value: &mut T) {
    std::mem::swap(step.context.scene.caches.borrow_mut().get(), value);
}

/// Reports what the running system does wrong.
pub fn note_mistake(step: &Step<'_>, what: &str) {
    step.fault(what.into());
}

/// Tells an explanation whose `C` has been read from [`worlds`].
pub fn note_reads<C: Component>(step: &Step<'_>, mut ids: impl Iterator<Item = NetId>) {
    let context = &step.context;
    if let Some(read_observer) = context.read_observer
        && let Some(component) = context.components.iter().position(|it| it.key.storage == TypeId::of::<C>())
    {
        read_observer.note_some(context, component, &mut ids);
    }
}

/// From now on, has these players predict these entities, which have no owner. A `Show` overrules it.
pub fn assign_predictions(step: &ServerStep<'_>, mut assigned: Vec<(ClientId, Entity)>) {
    assigned.sort_unstable();
    *step.context.scene.assigned.borrow_mut() = assigned;
}

/// Every entity that may have been in view, in order.
pub fn ids_in(seen: &Seen<'_>) -> Vec<NetId> {
    seen.ids()
}

/// A component as the player would have interpolated it, though it may have predicted it instead.
pub fn interpolated<C: Wire>(seen: &Seen<'_>, id: NetId) -> Option<C> {
    let mut lanes = Vec::new();
    seen.poses.pose(id, seen.place(TypeKey::of::<C>())?, &mut lanes).ok()?;
    Some(from_lanes(&lanes))
}

/// A component as the player predicted it, if it did.
pub fn predicted<C: Wire>(seen: &Seen<'_>, id: NetId) -> Option<C> {
    let mut lanes = Vec::new();
    seen.poses.predicted_pose(id, seen.place(TypeKey::of::<C>())?, &mut lanes).then(|| from_lanes(&lanes))
}

/// A component as this frame would have interpolated it, without bending.
pub fn interpolated_in<C: Wire>(frame: &Frame<'_>, id: NetId) -> Option<C> {
    interpolated(frame.received?, id)
}

/// Whether this frame shows an entity as predicted.
pub fn is_predicted_in(frame: &Frame<'_>, id: NetId) -> bool {
    (frame.is_predicted)(id)
}
