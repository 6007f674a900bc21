//! Reading a server's state at each send, for the crate that writes it to a file, and for kill-cams.

use super::Server;
use super::record::world_state::{
    Happening, HappeningKind, PlayerState, Relevance, StateColumn, StateType, StateTypes, WorldState,
};
use super::simulation::Simulation;

use crate::model::{AlwaysRelevant, ChannelKind, InterestRadius, Payload, Player, Room, Scene, Viewpoint};
use crate::systems::To;
use hecs::{Entity, Or, World};
use std::collections::HashSet;
use tickwire_wire::{NetId, Schema, Wire};

/// Where states go. It may leave anything in the one that it is given.
pub type StateSink = Box<dyn FnMut(&mut WorldState) + Send>;

#[derive(Default)]
pub struct StateTap {
    sink: Option<StateSink>,
    state: WorldState,
    happenings: Vec<Happening>,
    /// Working memory.
    entities: Vec<Entity>,
    sorted: Vec<(NetId, Entity)>,
}

pub fn relevance_of(world: &World, entity: Entity) -> Relevance {
    Relevance {
        room: world.get::<&Room>(entity).ok().map(|room| room.0),
        is_always_relevant: world.satisfies::<&AlwaysRelevant>(entity),
        radius: world.get::<&InterestRadius>(entity).ok().map(|radius| radius.0),
    }
}

pub fn state_of(player: &Player, scene: &Scene) -> PlayerState {
    PlayerState {
        id: player.id,
        identity: player.identity.clone(),
        seat: player.seat as u32,
        character: player.character.and_then(|character| scene.net_id(character)),
        viewed_entity: if let Viewpoint::Entity(entity) = player.viewpoint {
            scene.net_id(entity)
        } else {
            None
        },
        viewed_point: if let Viewpoint::Point(point) = player.viewpoint { Some(point.into()) } else { None },
        rooms: player.rooms.iter().map(|room| room.0).collect(),
    }
}

impl StateTap {
    pub fn note_message<'a>(
        &mut self,
        to: &To,
        payload: &Payload,
        players: impl Iterator<Item = &'a Player>,
    ) {
        let kind = match to {
            To::All => HappeningKind::MessageToAllBut(None),
            To::AllBut(player) => HappeningKind::MessageToAllBut(Some(*player)),
            _ => HappeningKind::MessageTo(players.filter(|it| to.includes(it)).map(|it| it.id).collect()),
        };
        self.happenings.push(Happening {
            channel: payload.channel as u32,
            kind,
            lanes: payload.lanes.clone(),
        });
    }

    /// Reads `self.entities` into a column.
    fn read_column(&mut self, place: usize, world: &World, write: impl Fn(Entity, &mut Vec<i32>)) {
        let ids = world.view::<&NetId>();
        self.sorted.clear();
        self.sorted.extend(self.entities.drain(..).filter_map(|entity| Some((*ids.get(entity)?, entity))));
        self.sorted.sort_unstable_by_key(|row| row.0);
        self.sorted.dedup_by_key(|row| row.0);
        let column = &mut self.state.columns[place];
        column.clear();
        for &(id, entity) in &self.sorted {
            column.push_with(id, |lanes| write(entity, lanes));
        }
    }
}

impl Server {
    /// Call it before a send, which takes the effects.
    pub(super) fn tap_state(&mut self) {
        let Some(tap) = &mut self.state_tap else { return };
        let Simulation { scene, authority, effects, tick, stopwatch, .. } = &mut self.simulation;
        let world = &scene.world;
        let components = &self.rules.components;
        tap.state.tick = *tick;
        tap.state.columns.resize_with(components.len() + 1, StateColumn::default);
        for (place, component) in components.iter().enumerate() {
            component.read_all(world, None, &mut tap.entities, None);
            tap.read_column(place, world, |entity, lanes| _ = component.read(world, entity, lanes));
        }
        tap.entities
            .extend(&mut world.query::<Entity>().with::<Or<&Room, Or<&AlwaysRelevant, &InterestRadius>>>());
        tap.read_column(components.len(), world, |entity, lanes| relevance_of(world, entity).write(lanes));
        tap.state.players = authority.players.values().map(|player| state_of(player, scene)).collect();
        tap.state.happenings = std::mem::take(&mut tap.happenings);
        tap.state
            .happenings
            .retain(|it| self.rules.channels[it.channel as usize].kind == ChannelKind::Message);
        tap.state.happenings.extend(effects.iter().map(|pending| Happening {
            channel: pending.effect.channel as u32,
            kind: HappeningKind::Effect {
                source: pending.effect.source,
                position: pending.origin.and_then(|origin| origin.position).map(Into::into),
                room: pending.origin.and_then(|origin| origin.room).map(|room| room.0),
            },
            lanes: pending.effect.lanes.clone(),
        }));
        if let Some(past) = &mut self.past {
            let resources = &authority.resources;
            past.note_state(&self.rules, &tap.state, scene, resources);
        }
        if let Some(sink) = &mut tap.sink {
            sink(&mut tap.state);
        }
        stopwatch.lap("recording");
    }
}

/// Two Rust types may have one name.
fn named_apart(schema: &Schema, taken: &mut HashSet<String>) -> StateType {
    let mut schema = schema.clone();
    while !taken.insert(schema.name.clone()) {
        schema.name.push('_');
    }
    StateType { schema, default: None, is_interpolated: false, is_notable: false }
}

/// A server whose states can be read.
pub trait StateSource {
    /// What they are made of.
    fn state_types(&self) -> StateTypes;

    /// Hands `sink` the state at each send from now on, or stops.
    fn tap_states(&mut self, sink: Option<StateSink>);
}

impl StateSource for Server {
    fn state_types(&self) -> StateTypes {
        let mut taken = HashSet::new();
        let mut components = Vec::new();
        for component in &self.rules.components {
            components.push(StateType {
                #[cfg(not(target_family = "wasm"))]
                default: component.default_lanes(),
                is_interpolated: component.interpolated,
                ..named_apart(&component.schema, &mut taken)
            });
        }
        let relevance = Schema::of::<Relevance>().expect("it has no attributes to get wrong");
        components.push(named_apart(&Schema { name: "tickwire.Relevance".into(), ..relevance }, &mut taken));
        taken.clear();
        let channels = self.rules.channels.iter().map(|channel| {
            matches!(channel.kind, ChannelKind::Message | ChannelKind::Effect).then(|| StateType {
                is_notable: channel.kind == ChannelKind::Message && channel.reliable,
                ..named_apart(&channel.schema, &mut taken)
            })
        });
        StateTypes { components, channels: channels.collect() }
    }

    fn tap_states(&mut self, sink: Option<StateSink>) {
        if sink.is_some() || self.past.is_some() {
            self.state_tap.get_or_insert_default().sink = sink;
        } else {
            self.state_tap = None;
        }
    }
}
