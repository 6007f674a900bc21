//! A client's view and news as bare lanes, for a language that has only the game's schema.
#![allow(missing_docs, reason = "none of it is offered to users")]

use super::Client;
use super::connection::{Event, RequestError};
use crate::game::{Description, Rules};
use crate::model::{ChannelKind, SendError};
use hecs::{Entity, World};
use std::time::Duration;
use tickwire_wire::{NetId, Schema, Wire};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Component,
    Input,
    Message,
    Command,
    Reply,
    Effect,
}

/// One of a game's types.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub role: Role,
    /// Among the components, or else among the channels.
    pub place: usize,
    pub schema: &'a Schema,
    /// What answers it, if it is a request.
    pub reply: Option<&'a Schema>,
}

/// The numbers are those of `output_lanes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum DeliveryKind {
    Message = 5,
    Effect,
    Cancelled,
    Reply,
}

pub struct Delivery<'a> {
    pub kind: DeliveryKind,
    pub channel: usize,
    pub name: &'a str,
    /// An effect's source, or a reply's request number.
    pub id: NetId,
    pub lanes: Result<&'a [i32], RequestError>,
}

pub trait UntypedClient {
    fn description(&self) -> Description;
    /// Changes when the server's game takes the place of this one, and so do the types' places.
    fn fingerprint(&self) -> u64;
    fn declared(&self) -> impl Iterator<Item = Declared<'_>>;
    /// Appends every entity of the view that has a component, and its lanes if they are wanted.
    fn read_column(&self, component: usize, entities: &mut Vec<Entity>, lanes: Option<&mut Vec<i32>>);
    /// Appends one entity's, if it has the component.
    fn read_lanes(&self, component: usize, id: NetId, lanes: &mut Vec<i32>) -> bool;
    /// The last frame's messages, effects and replies.
    fn each_delivery(&self, visit: &mut dyn FnMut(Delivery<'_>));
    /// For each entity: its id and a count, then each component's place, length and lanes.
    fn view_lanes(&self) -> Vec<i32>;
    /// For each item: its kind, a channel or component, an entity's id or a request number, a length and lanes.
    fn output_lanes(&self) -> Vec<i32>;
    /// Returns false if the lanes are not an input's.
    fn set_input_lanes(&mut self, lanes: Vec<i32>) -> bool;
    /// Sends a command, or with a timeout a request, and returns its request number. The lanes must cover its type.
    fn command_lanes(
        &mut self,
        channel: usize,
        lanes: Vec<i32>,
        timeout: Option<Duration>,
    ) -> Result<u32, SendError>;
}

/// As [`UntypedClient::view_lanes`].
pub fn world_lanes(rules: &Rules, world: &World) -> Vec<i32> {
    let mut out = Vec::new();
    for (entity, id) in &mut world.query::<(Entity, &NetId)>() {
        id.write(&mut out);
        let count = out.len();
        out.push(0);
        for (component, component_type) in rules.components.iter().enumerate() {
            let start = out.len();
            out.extend([component as i32, 0]);
            if component_type.read(world, entity, &mut out) {
                out[count] += 1;
                out[start + 1] = (out.len() - start - 2) as i32;
            } else {
                out.truncate(start);
            }
        }
    }
    out
}

impl UntypedClient for Client {
    fn description(&self) -> Description {
        Description::of(&self.rules)
    }

    fn fingerprint(&self) -> u64 {
        self.rules.fingerprint
    }

    fn declared(&self) -> impl Iterator<Item = Declared<'_>> {
        let rules = &*self.rules;
        let components = rules.components.iter().enumerate().map(|(place, component)| Declared {
            role: if place == rules.input { Role::Input } else { Role::Component },
            place,
            schema: &component.schema,
            reply: None,
        });
        components.chain(rules.channels.iter().enumerate().map(|(place, channel)| Declared {
            role: match channel.kind {
                ChannelKind::Message => Role::Message,
                ChannelKind::Command => Role::Command,
                ChannelKind::Reply => Role::Reply,
                ChannelKind::Effect => Role::Effect,
            },
            place,
            schema: &channel.schema,
            reply: channel.reply.and_then(|reply| Some(&rules.channels.get(reply)?.schema)),
        }))
    }

    fn read_column(&self, component: usize, entities: &mut Vec<Entity>, lanes: Option<&mut Vec<i32>>) {
        self.rules.components[component].read_all(self.view(), None, entities, lanes);
    }

    fn read_lanes(&self, component: usize, id: NetId, lanes: &mut Vec<i32>) -> bool {
        self.entity(id)
            .is_some_and(|entity| self.rules.components[component].read(self.view(), entity, lanes))
    }

    fn each_delivery(&self, visit: &mut dyn FnMut(Delivery<'_>)) {
        let output = &self.output;
        // A request may fail in the very frame in which another game's rules come.
        let name_of = |channel: usize| self.rules.channels.get(channel).map_or("", |it| &it.schema.name);
        let mut deliver = |kind, channel: usize, id, lanes| {
            visit(Delivery { kind, channel, name: name_of(channel), id, lanes })
        };
        for it in &output.messages {
            deliver(DeliveryKind::Message, it.channel, NetId::default(), Ok(&it.lanes[..]));
        }
        for (kind, effects) in
            [(DeliveryKind::Effect, &output.effects), (DeliveryKind::Cancelled, &output.cancelled)]
        {
            for it in effects {
                deliver(kind, it.channel, it.source, Ok(&it.lanes[..]));
            }
        }
        for (channel, request, outcome) in &output.replies {
            let lanes = outcome.as_deref().map_err(|error| *error);
            deliver(DeliveryKind::Reply, *channel, NetId::from_bits(request.0.into()), lanes);
        }
    }

    fn view_lanes(&self) -> Vec<i32> {
        world_lanes(&self.rules, self.view())
    }

    fn output_lanes(&self) -> Vec<i32> {
        let mut out = Vec::new();
        let output = &self.output;
        let mut add = |kind: i32, place: usize, id: NetId, lanes: &[i32]| {
            out.extend([kind, place as i32]);
            id.write(&mut out);
            out.push(lanes.len() as i32);
            out.extend(lanes);
        };
        let place = |name: &str| {
            self.rules
                .components
                .iter()
                .position(|component_type| component_type.key.name == name)
                .unwrap_or(0)
        };
        let id = |entity| self.copy_of(entity).unwrap_or_default();
        for event in &output.events {
            match *event {
                Event::WorldReady => add(0, 0, NetId::default(), &[]),
                Event::Spawned(_, id) => add(1, 0, id, &[]),
                Event::Despawned(_, id) => add(2, 0, id, &[]),
                Event::Added(entity, name) => add(3, place(name), id(entity), &[]),
                Event::Removed(entity, name) => add(4, place(name), id(entity), &[]),
                _ => {}
            }
        }
        self.each_delivery(&mut |it| match it.lanes {
            Ok(lanes) => add(it.kind as i32, it.channel, it.id, lanes),
            Err(error) => add(9, it.channel, it.id, &[error as i32]),
        });
        out
    }

    fn set_input_lanes(&mut self, lanes: Vec<i32>) -> bool {
        let is_input = lanes.len() == self.rules.neutral_input.len();
        if is_input {
            self.sampler.set(&self.rules, lanes);
        }
        is_input
    }

    fn command_lanes(
        &mut self,
        channel: usize,
        lanes: Vec<i32>,
        timeout: Option<Duration>,
    ) -> Result<u32, SendError> {
        let declared = self
            .rules
            .channels
            .get(channel)
            .filter(|it| it.kind == ChannelKind::Command && (timeout.is_none() || it.reply.is_some()));
        declared.ok_or(SendError::Undeclared { name: "that", declaration: "command" })?;
        self.send_command(channel, lanes, timeout)
    }
}
