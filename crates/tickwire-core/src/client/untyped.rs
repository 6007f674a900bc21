//! A client's view and news as bare lanes, for a language that has only the game's schema.
#![allow(missing_docs, reason = "none of it is offered to users")]

use super::Client;
use super::connection::{Event, RequestError};
use crate::game::Description;
use crate::model::{ChannelKind, SendError};
use std::time::Duration;
use tickwire_wire::{NetId, Wire};

pub trait UntypedClient {
    fn description(&self) -> Description;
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

impl UntypedClient for Client {
    fn description(&self) -> Description {
        Description::of(&self.rules)
    }

    fn view_lanes(&self) -> Vec<i32> {
        let mut out = Vec::new();
        for (entity, id) in &mut self.view.world.query::<(hecs::Entity, &NetId)>() {
            id.write(&mut out);
            let count = out.len();
            out.push(0);
            for (component, component_type) in self.rules.components.iter().enumerate() {
                let start = out.len();
                out.extend([component as i32, 0]);
                if component_type.read(&self.view.world, entity, &mut out) {
                    (out[count], out[start + 1]) = (out[count] + 1, (out.len() - start - 2) as i32)
                } else {
                    out.truncate(start)
                }
            }
        }
        out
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
        for it in &output.messages {
            add(5, it.channel, NetId::default(), &it.lanes);
        }
        for it in &output.effects {
            add(6, it.channel, it.source, &it.lanes);
        }
        for it in &output.cancelled {
            add(7, it.channel, it.source, &it.lanes);
        }
        for (channel, request, outcome) in &output.replies {
            let failure = |error: &RequestError| (9, vec![*error as i32]);
            let (kind, lanes) = outcome.as_ref().map_or_else(failure, |lanes| (8, lanes.clone()));
            add(kind, *channel, NetId::from_bits(request.0.into()), &lanes);
        }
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
