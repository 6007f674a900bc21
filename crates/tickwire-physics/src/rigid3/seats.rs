//! Getting into a vehicle, and out.

use super::super::Shape;
use super::super::rigid::scenery::component;
use super::super::rigid::{Attached, Character, Physics, RigidBody};
use super::Vector;
use super::vehicle::Vehicle;
use hecs::Entity;
use tickwire_core::{ServerStep, Step};
use tickwire_wire::NetId;

/// The gap between a vehicle and one who has just left it.
const CLEARANCE: f32 = 0.15;

/// Seats. Call these from a predicted system, outside any query, and they show at once.
impl Physics {
    /// Attaches `rider` to the first free seat of a body that has a [`Vehicle`], and returns which that is. A passenger
    /// who boards again moves to an earlier seat, if one is free.
    pub fn board(&self, step: &Step<'_>, rider: Entity, vehicle: Entity) -> Option<usize> {
        let rider_id = step.net_id(rider).filter(|_| rider != vehicle)?;
        let parent = step.net_id(vehicle)?;
        let seats = &self.def(component::<RigidBody>(step, vehicle)?.kind).chassis.seats;
        let mut body = component::<RigidBody>(step, rider)?;
        let mut vehicle = component::<Vehicle>(step, vehicle)?;
        let riders = &mut vehicle.riders[..seats.len()];
        let seat = riders.iter().position(|other| other.is_none_or(|other| other == rider_id))?;
        for other in riders.iter_mut() {
            other.take_if(|other| *other == rider_id);
        }
        riders[seat] = Some(rider_id);
        body.set_carried(true);
        let mut attached = Attached::to(parent, seats[seat]);
        match component::<Attached>(step, rider) {
            Some(mut earlier) => {
                attached.cut = earlier.cut;
                attached.cut.mark();
                *earlier = attached;
            }
            None => step.insert(rider, (attached,)),
        }
        Some(seat)
    }

    /// Puts `rider` down beside its vehicle, or on top if both sides are blocked. Returns whether it was in a seat. A
    /// driver's leaving lets go of the controls.
    pub fn leave(&self, step: &Step<'_>, rider: Entity) -> bool {
        self.try_leave(step, rider).is_some()
    }

    fn try_leave(&self, step: &Step<'_>, rider: Entity) -> Option<()> {
        let rider_id = step.net_id(rider)?;
        let attached = *component::<Attached>(step, rider)?;
        let vehicle = step.entity(attached.parent?)?;
        let chassis = *component::<RigidBody>(step, vehicle)?;
        let mut body = *component::<RigidBody>(step, rider)?;
        vacate(&mut *component::<Vehicle>(step, vehicle)?, |id| id == rider_id).then_some(())?;

        let size = self.def(body.kind).geometry.bounds();
        let bounds = self.def(chassis.kind).geometry.bounds();
        let aside = size.half_extents().x + CLEARANCE;
        let mut sides = [bounds.mins.x - aside, bounds.maxs.x + aside];
        if attached.position.x > 0.0 {
            sides.reverse();
        }
        let pose = chassis.pose();
        let scenery = self.scenery(step);
        let middle = body.position + size.center();
        let room = Shape::Ball(size.half_extents().min_element());
        let is_clear = |spot: &Vector| {
            let way = *spot - body.position;
            let others = |id| id != rider_id && Some(id) != attached.parent;
            scenery.sweep(room.at(middle), way, way.length(), others).is_none()
        };
        let above = body.position.with_y(bounds.transform_by(&pose).maxs.y - size.mins.y + CLEARANCE);
        let spots = sides.map(|side| pose.transform_point(attached.position.with_x(side)));
        body.position = spots.into_iter().find(is_clear).unwrap_or(above);
        drop(scenery);

        body.set_carried(false);
        body.spin = Vector::ZERO;
        *component::<RigidBody>(step, rider)? = body;
        component::<Attached>(step, rider)?.parent = None;
        if let Some(mut character) = component::<Character>(step, rider) {
            character.drift = body.velocity.with_y(0.0);
        }
        Some(())
    }
}

/// Returns whether anyone left.
fn vacate(vehicle: &mut Vehicle, is_leaving: impl Fn(NetId) -> bool) -> bool {
    if vehicle.driver().is_some_and(&is_leaving) {
        *vehicle = Vehicle { riders: vehicle.riders, ..Vehicle::default() };
    }
    vehicle.riders.iter_mut().filter_map(|rider| rider.take_if(|id| is_leaving(*id))).count() > 0
}

/// Frees each seat whose rider has been despawned, or taken away by the game.
pub fn free_seats(step: &ServerStep<'_>) {
    for (id, vehicle) in &mut step.query::<(&NetId, &mut Vehicle)>() {
        let parent_of = |rider| component::<Attached>(step, step.entity(rider)?)?.parent;
        vacate(vehicle, |rider| parent_of(rider) != Some(*id));
    }
}
