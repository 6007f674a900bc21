//! What a player gives a client: input, claims and commands.

use super::Client;
use super::connection::RequestId;
use crate::model::{Actions, Channel, ChannelKind, Payload, SendError};
use hecs::{Entity, World};
use std::time::Duration;
use tickwire_wire::{TypeKey, Wire, to_lanes};

/// Input and commands.
impl Client {
    /// The game's actions, to set from a keyboard or a pad. They take over from `set_input`.
    pub fn actions(&mut self) -> &mut Actions {
        self.sampler.direct = None;
        &mut self.sampler.actions
    }

    /// Hands over the input itself, which stands until the next call, on any connection. Each call with a `press` field set
    /// is one press. Panics unless `I` is the game's input.
    #[track_caller]
    pub fn set_input<I: Wire>(&mut self, input: I) {
        let declared = self.rules.components[self.rules.input].key;
        let given = input.type_key();
        assert!(declared == given, "the game's input is `{}`, not `{}`", declared.name, given.name);
        self.sampler.set(&self.rules, to_lanes(&input));
    }

    /// Changes a `claimed` component of the player's character, if it has one, from outside a client
    /// system: from an engine's own physics, say. Leave its `Cut` alone.
    pub fn claim<C: Wire>(&mut self, change: impl FnOnce(&mut C)) -> bool {
        let Some((world, entity)) = self.claimant(TypeKey::of::<C>()) else { return false };
        world.query_one_mut::<&mut C>(entity).map(change).is_ok()
    }

    /// The predicted world and the character in it, if this component is claimed.
    pub(crate) fn claimant(&mut self, key: TypeKey) -> Option<(&mut World, Entity)> {
        let predictor = &mut self.session.as_mut()?.predictor;
        let is_claimed = self.rules.claimed.iter().any(|at| self.rules.components[at].key == key);
        let entity = predictor.owned(self.view.character).filter(|_| is_claimed)?;
        Some((&mut predictor.scene.world, entity))
    }

    /// Sends a command with the next tick.
    pub fn command<C: Wire>(&mut self, command: C) -> Result<(), SendError> {
        let channel = Channel::find(&self.rules.channels, command.type_key(), ChannelKind::Command)?.0;
        self.send_command(channel, to_lanes(&command), None).map(drop)
    }

    /// Sends a command that the game declares with `request`. [`replies`](Self::replies) gives exactly
    /// one outcome for it, by `timeout` at the latest.
    pub fn request<C: Wire>(&mut self, command: C, timeout: Duration) -> Result<RequestId, SendError> {
        let undeclared = SendError::Undeclared {
            name: command.type_key().name,
            declaration: ChannelKind::Reply.declaration(),
        };
        let found = Channel::find(&self.rules.channels, command.type_key(), ChannelKind::Command).ok();
        let channel = found.filter(|found| found.1.reply.is_some()).ok_or(undeclared)?.0;
        self.send_command(channel, to_lanes(&command), Some(timeout)).map(RequestId)
    }

    /// Sends a command, or with a timeout a request, and returns the request's number.
    pub(crate) fn send_command(
        &mut self,
        channel: usize,
        lanes: Vec<i32>,
        timeout: Option<Duration>,
    ) -> Result<u32, SendError> {
        let declared = &self.rules.channels[channel];
        let lanes = declared.measure_lanes(lanes)?;
        let connection = self.connection.as_mut().filter(|_| self.session.is_some());
        let commands = &mut connection.ok_or(SendError::NotConnected)?.commands;
        let Some((reply, timeout)) = declared.reply.zip(timeout) else {
            return commands.submit(&self.rules, &Payload { channel, request_number: 0, lanes }).map(|()| 0);
        };
        let request_number = self.last_request_number % u32::MAX + 1;
        commands.submit(&self.rules, &Payload { channel, request_number, lanes })?;
        let deadline = self.now.unwrap_or_default().saturating_add(timeout);
        commands.requests.insert(RequestId(request_number), (reply, deadline));
        self.last_request_number = request_number;
        Ok(request_number)
    }
}
