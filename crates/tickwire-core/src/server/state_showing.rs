//! A server that runs no system, and whose world is set to recorded states. Its clients are ordinary ones.

use super::Server;
use super::connection::BufferedTransport;
use super::record::world_state::{Happening, HappeningKind, PlayerState, Relevance, StateColumn, WorldState};
use super::simulation::{EffectOrigin, PendingEffect, Simulation};
use super::state_reading::relevance_of;
use crate::base::{ClientId, Tick, Transport, WorkerPool};
use crate::game::{Game, Rules};
use crate::model::{
    AlwaysRelevant, ChannelKind, EmittedEffect, GLOBALS, GameError, InterestRadius, Payload, Player, Room,
    Scene, Show, Viewpoint,
};
use crate::protocol::{Hello, ResumeToken};
use crate::systems::To;
use hecs::{Component, Entity, World};
use std::collections::BTreeSet;
use std::sync::Arc;
use tickwire_wire::{NetId, Wire, from_lanes};

/// What the owner of another player's entity becomes, so that it is no client of this server.
pub const NOBODY: ClientId = ClientId(u32::MAX);

/// Shows states to the clients of a server.
pub struct StateShower {
    /// It is paused for good.
    pub server: Server,
    /// What its world holds.
    shown: Vec<StateColumn>,
}

fn set_marker<M: Component>(world: &mut World, entity: Entity, marker: Option<M>) {
    match marker {
        Some(marker) => _ = world.insert_one(entity, marker),
        None => _ = world.remove_one::<M>(entity),
    }
}

fn viewpoint_of(player: &PlayerState, scene: &Scene) -> Viewpoint {
    let entity = player.viewed_entity.and_then(|id| scene.entity(id)).map(Viewpoint::Entity);
    entity.or(player.viewed_point.map(|point| Viewpoint::Point(point.into()))).unwrap_or_default()
}

impl StateShower {
    /// With an empty world.
    pub fn new(game: Game, entropy: [u8; 32]) -> Result<Self, GameError> {
        Ok(Self::of(Server::new(&game.edit(|game| game.shows_recording = true), entropy)?))
    }

    fn of(mut server: Server) -> Self {
        server.set_paused(true);
        Self { shown: vec![StateColumn::default(); server.rules.components.len()], server }
    }

    /// For rules that are `for_showing`. Nobody resumes on it, so it needs no entropy.
    pub(super) fn starting_at(rules: &Arc<Rules>, first_tick: Tick) -> Self {
        let mut server = Server::with_rules(Arc::clone(rules), WorkerPool::single(), [0; 32]);
        server.simulation.tick = first_tick.back(1);
        Self::of(server)
    }

    /// Admits a player of the live server, with no handshake.
    pub(super) fn seat(&mut self, id: ClientId, transport: impl Transport) {
        let peer = BufferedTransport::new(Box::new(transport), false);
        self.server.welcome(peer, &Hello::default(), id, ResumeToken::default());
        self.server.simulation.authority.players.insert(id, Player::new(id, String::new(), 0));
    }

    pub(super) fn retain_viewers(&mut self, mut stays: impl FnMut(ClientId) -> bool) {
        let Server { connections, simulation, .. } = &mut self.server;
        connections.retain(|id, _| stays(*id));
        simulation.authority.players.retain(|id, _| connections.contains_key(id));
    }

    /// Sets the world to a state. Each spectator gets what is near its own viewpoint, in its own rooms.
    pub(super) fn show_to_spectators(&mut self, mut state: WorldState, spectators: &[PlayerState]) {
        let relevance = state.columns.pop().unwrap_or_default();
        self.hand_over(&mut state.columns, None, NOBODY);
        self.write(state.columns);
        self.mark(Some(&relevance));
        let Simulation { scene, authority, .. } = &mut self.server.simulation;
        for spectator in spectators {
            if let Some(viewer) = authority.players.get_mut(&spectator.id) {
                viewer.viewpoint = viewpoint_of(spectator, scene);
                viewer.rooms = spectator.rooms.iter().copied().map(Room).collect();
            }
        }
        for happening in state.happenings {
            self.repeat(happening, Some(NOBODY));
        }
    }

    /// Sets the world to a state of this server's own types. Clients get all of it, or what the player `through` had.
    pub fn show(&mut self, mut state: WorldState, through: Option<ClientId>) {
        let followed = state.players.iter().find(|player| Some(player.id) == through);
        let relevance = state.columns.pop().unwrap_or_default();
        if let Some(newest) = self.server.players().last() {
            self.hand_over(&mut state.columns, followed.map(|player| player.id), newest.id);
        }
        self.write(state.columns);
        self.mark(followed.map(|_| &relevance));
        self.seat_viewers(followed, &state.players);
        for happening in state.happenings {
            self.repeat(happening, followed.map(|player| player.id));
        }
    }

    /// Gives the followed player's entities to a viewer, which then gets their private state, but has no input for them.
    fn hand_over(&self, columns: &mut [StateColumn], followed: Option<ClientId>, viewer: ClientId) {
        let rules = &self.server.rules;
        let mut owners = StateColumn::default();
        let mut shows = StateColumn::default();
        for (id, owner) in columns[rules.owner].rows() {
            let owner = if Some(from_lanes(owner)) == followed { viewer } else { NOBODY };
            owners.push_with(id, |lanes| owner.write(lanes));
            shows.push_with(id, |lanes| Show::Interpolated.write(lanes));
        }
        columns[rules.owner] = owners;
        columns[rules.show] = shows;
    }

    fn write(&mut self, columns: Vec<StateColumn>) {
        let scene = &mut self.server.simulation.scene;
        let mut reduced = Vec::new();
        for ((before, after), component) in self.shown.iter().zip(&columns).zip(&self.server.rules.components)
        {
            for (id, _, value) in before.beside(after).filter(|(_, before, after)| before != after) {
                let entity = scene.entity_or_spawn(id);
                if let Some(value) = value {
                    component.write(&mut scene.world, entity, value);
                } else {
                    component.remove(&mut scene.world, entity);
                    reduced.push(id);
                }
            }
        }
        for id in reduced {
            if id != GLOBALS && columns.iter().all(|column| column.get(id).is_none()) {
                scene.despawn(id);
            }
        }
        self.shown = columns;
    }

    /// With no column, everything is relevant.
    fn mark(&mut self, relevance: Option<&StateColumn>) {
        let world = &mut self.server.simulation.scene.world;
        let entities: Vec<_> =
            world.query_mut::<(Entity, &NetId)>().into_iter().map(|it| (it.0, *it.1)).collect();
        for (entity, id) in entities {
            let wanted = match relevance {
                Some(column) => column.get(id).map(from_lanes).unwrap_or_default(),
                None => Relevance { is_always_relevant: true, ..Relevance::default() },
            };
            if wanted != relevance_of(world, entity) {
                set_marker(world, entity, wanted.room.map(Room));
                set_marker(world, entity, wanted.is_always_relevant.then_some(AlwaysRelevant));
                set_marker(world, entity, wanted.radius.map(InterestRadius));
            }
        }
    }

    fn seat_viewers(&mut self, followed: Option<&PlayerState>, players: &[PlayerState]) {
        let Simulation { scene, authority, .. } = &mut self.server.simulation;
        let sharing = followed.map_or(players, std::slice::from_ref);
        let rooms: BTreeSet<_> =
            sharing.iter().flat_map(|player| &player.rooms).map(|room| Room(*room)).collect();
        let character = followed.and_then(|player| scene.entity(player.character?));
        let viewpoint = followed.map(|player| viewpoint_of(player, scene)).unwrap_or_default();
        for viewer in authority.players.values_mut() {
            viewer.is_spectator = followed.is_none();
            viewer.character = character;
            viewer.viewpoint = viewpoint;
            viewer.rooms = rooms.iter().copied().collect();
            if let Some(player) = followed {
                viewer.identity.clone_from(&player.identity);
                viewer.seat = player.seat as usize;
            }
        }
    }

    fn repeat(&mut self, Happening { channel, kind, lanes }: Happening, followed: Option<ClientId>) {
        let is_heard = match &kind {
            HappeningKind::Effect { .. } => true,
            HappeningKind::MessageToAllBut(other) => other.is_none() || *other != followed,
            HappeningKind::MessageTo(players) => followed.is_some_and(|player| players.contains(&player)),
        };
        if !is_heard || self.server.connections.is_empty() {
            return;
        }
        let Server { rules, simulation: Simulation { scene, effects, messages, tick, .. }, .. } =
            &mut self.server;
        let channel = channel as usize;
        let declared = &rules.channels[channel];
        let Ok(lanes) = declared.measure_lanes(lanes) else { return };
        match (declared.kind, kind) {
            (ChannelKind::Message, _) => {
                messages.push((To::All, Payload { channel, request_number: 0, lanes }))
            }
            (ChannelKind::Effect, HappeningKind::Effect { source, position, room }) => {
                let entity = scene.entity(source);
                let position = position.filter(|_| followed.is_some()).map(Into::into);
                let room = room.filter(|_| followed.is_some()).map(Room);
                effects.push(PendingEffect {
                    named: scene.named_by(&declared.schema, &lanes),
                    effect: EmittedEffect { channel, source, tick: *tick + 1, lanes, is_predictable: false },
                    source: entity.unwrap_or(Entity::DANGLING),
                    owner: None,
                    origin: entity.is_none().then_some(EffectOrigin { position, room }),
                });
            }
            _ => {}
        }
    }
}
