//! The rules of interest, as they apply to one client on one send.

use super::grid::Grid;
use crate::game::Rules;
use crate::model::{Player, Reach, Viewpoint};
use crate::server::send::capture::{Capture, Placement};
use crate::server::simulation::EffectOrigin;
use crate::systems::Sight;
use glam::Vec3;
use hecs::World;

/// What is needed to decide one client's interest.
pub struct Viewer<'a> {
    pub rules: &'a Rules,
    pub sight: Sight<'a>,
    pub capture: &'a Capture,
    pub grid: &'a Grid,
    pub centre: Option<Vec3>,
}

impl Viewer<'_> {
    pub fn is_restricted(&self) -> bool {
        self.capture.has_rooms || self.rules.filter.is_some() || self.rules.delays(self.sight.player)
    }

    pub fn may_see(&self, record: u32) -> bool {
        let captured = &self.capture.entities[record as usize];
        let entity = || captured.entity.and_then(|entity| self.sight.world.entity(entity).ok());
        !self.rules.delays(self.sight.player)
            && captured.traits.room.is_none_or(|room| self.sight.player.rooms.contains(&room))
            && (self.rules.filter.is_none()
                || entity().is_some_and(|it| self.rules.is_visible(&self.sight, it)))
    }

    /// Zero for what is relevant anywhere, and for the player's own.
    pub fn distance(&self, record: u32) -> f32 {
        let Placement { position, kept_within } = self.capture.placements.by_record[record as usize];
        match self.centre {
            Some(centre) if kept_within.is_finite() && !self.owns(record) => centre.distance(position),
            _ => 0.0,
        }
    }

    pub fn owns(&self, record: u32) -> bool {
        self.capture.entities[record as usize].traits.owner == Some(self.sight.player.id)
    }

    /// The entity's priority, times up to eight for being near.
    pub fn importance(&self, record: u32) -> f32 {
        let farness = self.rules.reach.as_ref().map_or(0.0, |reach| self.distance(record) / reach.radius());
        self.capture.entities[record as usize].traits.priority.unwrap_or(1.0) * 8.0
            / (1.0 + 7.0 * farness.min(2.0))
    }

    /// Whether an entity from there would have been in interest. A game's own filter needs the entity, so with
    /// one the answer is no.
    pub fn would_see(&self, origin: EffectOrigin) -> bool {
        let is_near = |(position, reach): (Vec3, &Reach)| {
            self.centre.is_some_and(|centre| centre.distance(position) <= reach.radius())
        };
        self.rules.filter.is_none()
            && !self.rules.delays(self.sight.player)
            && origin.room.is_none_or(|room| self.sight.player.rooms.contains(&room))
            && origin.position.zip(self.rules.reach.as_ref()).is_none_or(is_near)
    }
}

/// Where a player's interest is measured from, if that has a position.
pub fn viewpoint_position(rules: &Rules, world: &World, player: &Player) -> Option<Vec3> {
    let position = match player.viewpoint {
        Viewpoint::Point(point) => Some(point),
        Viewpoint::Entity(entity) => rules.locate(world, entity),
        Viewpoint::Character => rules.locate(world, player.character?),
    };
    position.filter(|position| position.is_finite())
}
