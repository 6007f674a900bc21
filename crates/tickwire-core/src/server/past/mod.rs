//! Showing players the past, while the match goes on.
//!
//! The `history` keeps each send's state. A `kill_cam`, or the `spectators`' delayed match, takes from it what its viewers
//! may see, and gives that to a paused server of its own, which reaches them through a tunnel.

mod history;
mod kill_cam;
mod sieve;
mod spectators;

use crate::base::{Cadence, ClientId, Tick};
use crate::game::Rules;
use crate::model::Scene;
use crate::server::Server;
use crate::server::record::world_state::WorldState;
use crate::server::send::OutgoingMessage;
use crate::systems::To;
use hecs::{Entity, World};
use history::{Held, StateHistory};
use kill_cam::{KillCamShowing, MOST_LAG_MS};
use spectators::{DelayedMatch, HiddenFromSpectators};
use std::collections::BTreeMap;
use std::sync::Arc;

pub type AddressedMessage = (To, Arc<OutgoingMessage>);

pub struct Past {
    /// Those of the servers that show it.
    showing_rules: Arc<Rules>,
    history: StateHistory,
    /// By viewer.
    kill_cams: BTreeMap<ClientId, KillCamShowing>,
    delayed: Option<DelayedMatch>,
}

impl Past {
    pub fn if_wanted(rules: &Rules) -> Option<Box<Self>> {
        let cadence = Cadence::of(&rules.settings);
        let kill_cam_ms = rules.settings.rewind.kill_cam_ms;
        let delay_ms = rules.settings.matches.spectator_delay_ms;
        let is_wanted = kill_cam_ms.max(delay_ms) > 0 && !rules.shows_recording;
        is_wanted.then(|| {
            Box::new(Self {
                showing_rules: Arc::new(rules.for_showing()),
                history: StateHistory::new(cadence.ticks(delay_ms.max(kill_cam_ms + MOST_LAG_MS) + 1_000)),
                kill_cams: BTreeMap::new(),
                delayed: (delay_ms > 0).then(|| DelayedMatch::new(cadence.ticks(delay_ms))),
            })
        })
    }

    pub fn note_state(
        &mut self,
        rules: &Rules,
        state: &WorldState,
        scene: &Scene,
        resources: &(World, Entity),
    ) {
        let hidden =
            self.delayed.as_ref().map(|_| HiddenFromSpectators::of(rules, state.tick, scene, resources));
        self.history.push(state, hidden.unwrap_or_default());
    }

    pub fn delay_messages(&mut self, tick: Tick, messages: &[AddressedMessage]) {
        if let Some(delayed) = &mut self.delayed {
            delayed.hold_messages(tick, messages);
        }
    }

    /// Those that delayed spectators are due by now.
    pub fn take_delayed_messages(&mut self, tick: Tick) -> Vec<AddressedMessage> {
        self.delayed.as_mut().map(|delayed| delayed.take_messages(tick)).unwrap_or_default()
    }
}

impl Server {
    /// Call it on each tick, after any send.
    pub(super) fn show_past(&mut self) {
        let Some(mut past) = self.past.take() else { return };
        if self.rules.settings.rewind.kill_cam_ms > 0 {
            self.show_kill_cams(&mut past);
        }
        if let Some(delayed) = &mut past.delayed {
            delayed.show(self, &past.history, &past.showing_rules);
        }
        self.past = Some(past);
        self.simulation.stopwatch.lap("showing the past");
    }

    fn show_kill_cams(&mut self, past: &mut Past) {
        if self.cadence.is_send(self.simulation.tick) {
            let records = &self.replicator.capture.shared.records;
            past.history.note_interest(self.connections.iter().map(|(id, connection)| {
                let held = connection.send.interest.shared.slots.iter().filter(|slot| slot.is_held());
                let entities = held.map(|slot| records[slot.record as usize].key.id).collect();
                (*id, Held { entities, components: connection.send.stream.rich.allowed.clone() })
            }));
        }
        for (viewer, wanted) in std::mem::take(&mut self.simulation.authority.control.get_mut().kill_cams) {
            if self.simulation.authority.players.get(&viewer).is_none_or(|player| self.rules.delays(player)) {
                continue;
            }
            if past.kill_cams.remove(&viewer).is_some() {
                self.close_tunnel(viewer);
            }
            let showing = wanted
                .and_then(|it| KillCamShowing::start(self, viewer, it, &past.history, &past.showing_rules));
            past.kill_cams.extend(showing.map(|showing| (viewer, showing)));
        }
        past.kill_cams.retain(|viewer, showing| {
            let goes_on = showing.tick(self, &past.history).is_some();
            if goes_on {
                self.carry_tunnel(*viewer);
            } else {
                self.close_tunnel(*viewer);
            }
            goes_on
        });
    }

    fn carry_tunnel(&mut self, viewer: ClientId) {
        if let Some(connection) = self.connections.get_mut(&viewer) {
            connection.carry_tunnel(self.rules.settings.replication.bytes_per_second);
            self.has_backlog |= connection.peer.outbox.backlog() > 0;
        }
    }

    fn close_tunnel(&mut self, viewer: ClientId) {
        if let Some(connection) = self.connections.get_mut(&viewer) {
            connection.close_tunnel();
            self.has_backlog = true;
        }
    }

    fn has_tunnel(&self, viewer: ClientId) -> bool {
        self.connections.get(&viewer).is_some_and(|connection| connection.tunnel.is_some())
    }
}
