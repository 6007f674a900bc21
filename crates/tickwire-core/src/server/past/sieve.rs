//! What a kill-cam's viewer may see of what the followed player had.
//!
//! The game's own functions cannot be asked about the past, so this goes by what they answered then.

use super::history::PastState;
use crate::base::ClientId;
use crate::game::Rules;
use crate::server::record::world_state::Relevance;
use crate::systems::KillCam;
use tickwire_wire::{NetId, from_lanes};

pub struct Sieve<'a> {
    pub rules: &'a Rules,
    pub wanted: &'a KillCam,
    pub viewer: ClientId,
}

impl Sieve<'_> {
    pub fn passes_room(&self, state: &PastState, room: u32) -> bool {
        self.wanted.reveals_entities || state.player(self.viewer).is_some_and(|it| it.rooms.contains(&room))
    }

    /// Whether `visible_if` is no reason to hide what the viewer did not have.
    pub fn is_unfiltered(&self) -> bool {
        self.wanted.reveals_entities || self.rules.filter.is_none()
    }

    pub fn passes_entity(&self, state: &PastState, id: NetId) -> bool {
        let relevance = state.columns.last().and_then(|column| column.get(id)).map(from_lanes::<Relevance>);
        let room = relevance.and_then(|relevance| relevance.room);
        state.was_held(self.viewer, id)
            || self.is_unfiltered() && room.is_none_or(|room| self.passes_room(state, room))
    }

    pub fn passes_component(
        &self,
        state: &PastState,
        id: NetId,
        component: usize,
        is_followeds: bool,
    ) -> bool {
        let Self { rules, wanted, viewer } = *self;
        let is_revealed =
            viewer == wanted.followed || wanted.revealed.contains(&rules.components[component].key);
        if rules.restricted.has(component) {
            let had_it = |player| state.was_in_audience(player, id, component);
            return had_it(viewer) || is_revealed && had_it(wanted.followed);
        }
        rules.public.has(component) || is_followeds && (component == rules.owner || is_revealed)
    }
}
