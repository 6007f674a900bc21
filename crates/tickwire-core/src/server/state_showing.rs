//! A server that runs no system, and whose world is set to recorded states. Its clients are ordinary ones.

use super::Server;
use super::record::world_state::{Happening, HappeningKind, PlayerState, Relevance, StateColumn, WorldState};
use super::simulation::{EffectOrigin, PendingEffect, Simulation};
use super::state_reading::relevance_of;
use crate::base::ClientId;
use crate::game::Game;
use crate::model::{
    AlwaysRelevant, ChannelKind, EmittedEffect, GLOBALS, GameError, InterestRadius, Payload, Room, Show,
    Viewpoint,
};
use crate::systems::To;
use hecs::{Component, Entity, World};
use std::collections::BTreeSet;
use tickwire_wire::{NetId, Wire, from_lanes};

/// What the owner of another player's entity becomes, so that it is no client of this server.
const NOBODY: ClientId = ClientId(u32::MAX);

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

impl StateShower {
    /// With an empty world.
    pub fn new(game: Game, entropy: [u8; 32]) -> Result<Self, GameError> {
        let mut server = Server::new(&game.edit(|game| game.shows_recording = true), entropy)?;
        server.set_paused(true);
        Ok(Self { shown: vec![StateColumn::default(); server.rules.components.len()], server })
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
        let entity = followed.and_then(|player| scene.entity(player.viewed_entity?)).map(Viewpoint::Entity);
        let point =
            followed.and_then(|player| player.viewed_point).map(|point| Viewpoint::Point(point.into()));
        for viewer in authority.players.values_mut() {
            viewer.is_spectator = followed.is_none();
            viewer.character = character;
            viewer.viewpoint = entity.or(point).unwrap_or_default();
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
