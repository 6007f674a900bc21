//! What a player gives a client: input, claims and commands.

use super::Client;
use super::connection::RequestId;
use crate::model::{Actions, Channel, ChannelKind, Payload, SendError};
use std::any::TypeId;
use std::time::Duration;
use tickwire_wire::{Wire, to_lanes};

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
        let declared = &self.rules.components[self.rules.input];
        assert!(
            declared.type_id == TypeId::of::<I>(),
            "the game's input is `{}`, not `{}`",
            declared.name,
            I::NAME
        );
        self.sampler.set(&self.rules, to_lanes(&input));
    }

    /// Changes a `claimed` component of the player's character, if it has one, from outside a client
    /// system: from an engine's own physics, say. Leave its `Cut` alone.
    pub fn claim<C: Wire>(&mut self, change: impl FnOnce(&mut C)) -> bool {
        let character = self.view.character;
        let rules = &self.rules;
        let Some(session) = &mut self.session else { return false };
        let is_claimed = rules.claimed.iter().any(|at| rules.components[at].type_id == TypeId::of::<C>());
        let entity = session.predictor.owned(character).filter(|_| is_claimed);
        let world = &mut session.predictor.scene.world;
        entity.and_then(|entity| world.query_one_mut::<&mut C>(entity).ok()).map(change).is_some()
    }

    /// Sends a command with the next tick.
    pub fn command<C: Wire>(&mut self, command: C) -> Result<(), SendError> {
        let channel = Channel::find::<C>(&self.rules.channels, ChannelKind::Command)?.0;
        self.send_command(channel, to_lanes(&command), None).map(drop)
    }

    /// Sends a command that the game declares with `request`. [`replies`](Self::replies) gives exactly
    /// one outcome for it, by `timeout` at the latest.
    pub fn request<C: Wire>(&mut self, command: C, timeout: Duration) -> Result<RequestId, SendError> {
        let undeclared =
            SendError::Undeclared { name: C::NAME, declaration: ChannelKind::Reply.declaration() };
        let found = Channel::find::<C>(&self.rules.channels, ChannelKind::Command).ok();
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
