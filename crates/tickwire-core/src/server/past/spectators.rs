//! The match as delayed spectators get it. One paused server shows it to them all.

use super::AddressedMessage;
use super::history::{PastState, StateHistory, source_of};
use crate::base::{ClientId, Reason, Tick};
use crate::game::Rules;
use crate::model::{Player, Scene};
use crate::server::Server;
use crate::server::record::world_state::{PlayerState, StateColumn, WorldState};
use crate::server::state_reading::state_of;
use crate::server::state_showing::{NOBODY, StateShower};
use crate::systems::Sight;
use hecs::{Entity, World};
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use tickwire_wire::NetId;

/// What `visible_if` and audiences keep from a spectator in no room. They are asked at the time, since the past has
/// only replicated components.
#[derive(Default)]
pub struct HiddenFromSpectators {
    entities: BTreeSet<NetId>,
    components: BTreeSet<(usize, NetId)>,
}

impl HiddenFromSpectators {
    pub fn of(rules: &Rules, tick: Tick, scene: &Scene, resources: &(World, Entity)) -> Self {
        let mut hidden = Self::default();
        if rules.filter.is_none() && rules.audiences.is_empty() {
            return hidden;
        }
        let player = &Player { is_spectator: true, ..Player::new(NOBODY, String::new(), 0) };
        let world = &scene.world;
        let sight = Sight { world, player, tick, resources, mistakes: &scene.mistakes };
        for entity in world {
            let Some(id) = entity.get::<&NetId>().map(|id| *id) else { continue };
            if rules.is_public(world, entity.entity()) && !rules.is_visible(&sight, entity) {
                hidden.entities.insert(id);
                continue;
            }
            for (component, audience) in &rules.audiences {
                if rules.components[*component].is_on(world, entity.entity())
                    && !audience.includes(&sight, entity)
                {
                    hidden.components.insert((*component, id));
                }
            }
        }
        hidden
    }

    pub fn bytes(&self) -> usize {
        (self.entities.len() + self.components.len()) * size_of::<(usize, NetId)>()
    }
}

fn visible_part(rules: &Rules, past: &PastState, before: &PastState) -> WorldState {
    let HiddenFromSpectators { entities, components } = &past.hidden;
    let mut state = WorldState { tick: past.tick, ..WorldState::default() };
    for (place, column) in past.columns.iter().enumerate() {
        let mut shown = StateColumn::default();
        let is_hidden = |id: NetId| entities.contains(&id) || components.contains(&(place, id));
        for (id, value) in column.rows().filter(|row| !is_hidden(row.0)) {
            shown.push_with(id, |lanes| lanes.extend(value));
        }
        state.columns.push(shown);
    }
    // As in live play, `visible_if` cannot vouch for a source that was never replicated.
    let is_seen = |source| match [past, before].into_iter().find(|state| state.has(source)) {
        Some(state) => !state.hidden.entities.contains(&source),
        None => rules.filter.is_none(),
    };
    state.happenings.extend(past.effects.iter().filter(|it| source_of(it).is_some_and(is_seen)).cloned());
    state
}

/// A spectator looks from where it did then. Before it had joined, it follows the first player with a character.
fn place_of(spectator: &Player, scene: &Scene, past: &PastState) -> PlayerState {
    let now = state_of(spectator, scene);
    let then = past.player(spectator.id).unwrap_or(&now);
    let viewed_entity = then.viewed_entity.filter(|id| past.has(*id));
    let first = past.players.iter().find_map(|player| player.character);
    let viewed_point = then.viewed_point;
    PlayerState {
        viewed_entity: viewed_entity.or(first.filter(|_| viewed_point.is_none())),
        viewed_point,
        ..now
    }
}

/// 256 MiB.
const MOST_MESSAGE_LANES: usize = 64 << 20;

/// With what holding any message takes.
fn lanes_of(message: &AddressedMessage) -> usize {
    message.1.payload.lanes.len() + 32
}

pub struct DelayedMatch {
    delay_ticks: u64,
    /// While anyone watches.
    shower: Option<StateShower>,
    /// Each with the tick that it is due on.
    messages: VecDeque<(Tick, AddressedMessage)>,
    message_lanes: usize,
    has_lost_message: bool,
}

impl DelayedMatch {
    pub fn new(delay_ticks: u64) -> Self {
        Self {
            delay_ticks,
            shower: None,
            messages: VecDeque::new(),
            message_lanes: 0,
            has_lost_message: false,
        }
    }

    pub fn hold_messages(&mut self, tick: Tick, messages: &[AddressedMessage]) {
        for message in messages.iter().filter(|(to, _)| to.is_broadcast()) {
            if self.message_lanes + lanes_of(message) <= MOST_MESSAGE_LANES {
                self.message_lanes += lanes_of(message);
                self.messages.push_back((tick + self.delay_ticks, message.clone()));
            } else {
                self.has_lost_message = true;
            }
        }
    }

    pub fn take_messages(&mut self, tick: Tick) -> Vec<AddressedMessage> {
        let due: Vec<_> =
            std::iter::from_fn(|| Some(self.messages.pop_front_if(|held| held.0 <= tick)?.1)).collect();
        self.message_lanes -= due.iter().map(lanes_of).sum::<usize>();
        due
    }

    pub fn show(&mut self, live: &mut Server, history: &StateHistory, showing_rules: &Arc<Rules>) {
        let spectators = live.players().filter(|it| it.is_spectator && live.connections.contains_key(&it.id));
        let mut spectators: Vec<ClientId> = spectators.map(|player| player.id).collect();
        // A guaranteed message arrives, or the connection ends.
        if std::mem::take(&mut self.has_lost_message) {
            for id in std::mem::take(&mut spectators) {
                live.end(id, Reason::TooSlow);
            }
        }
        let now = live.simulation.tick;
        if spectators.is_empty() || now <= Tick(live.rules.settings.world.first_tick) + self.delay_ticks {
            self.shower = None;
            return;
        }
        let tick = now.back(self.delay_ticks);
        let shower = self.shower.get_or_insert_with(|| StateShower::starting_at(showing_rules, tick));
        shower.retain_viewers(|id| live.has_tunnel(id));
        for (id, connection) in
            live.connections.iter_mut().filter(|it| spectators.binary_search(it.0).is_ok())
        {
            if connection.tunnel.is_none() {
                shower.seat(*id, connection.open_tunnel(None));
                connection.carry_tunnel(live.rules.settings.replication.bytes_per_second);
            }
        }
        if let Some(past) = history.at(tick) {
            let watching = live.players().filter(|player| player.is_spectator);
            let places: Vec<_> =
                watching.map(|player| place_of(player, &live.simulation.scene, past)).collect();
            shower.show_to_spectators(
                visible_part(&live.rules, past, history.before(past).unwrap_or(past)),
                &places,
            );
        }
        shower.server.tick();
        for id in spectators {
            if shower.server.connections.contains_key(&id) {
                live.carry_tunnel(id);
            } else {
                live.end(id, Reason::TimedOut);
            }
        }
    }
}
