//! Reads the values that are not in state datagrams: messages, effects and rich components.

use super::Receiver;
use super::store::RichTrack;
use crate::base::Tick;
use crate::client::connection::FrameContext;
use crate::game::Rules;
use crate::model::{Channel, ChannelKind, EmittedEffect, MOST_NAMED, Payload};
use crate::protocol::{Prerequisite, SlotKey};
use std::collections::VecDeque;
use std::time::Duration;
use tickwire_wire::{BitReader, MAX_VALUE_LANES, Malformed, NetId};

/// Values of one rich component that may wait for the view.
const MOST_RICH_VALUES: usize = 64;

pub struct ReceivedMessage {
    pub payload: Payload,
    /// `None` if it names no entity.
    pub prerequisite: Option<Prerequisite>,
    /// When it is delivered whatever the view shows.
    pub deadline: Duration,
}

impl ReceivedMessage {
    /// What it counts as against a limit, overhead included.
    pub fn lanes(&self) -> usize {
        self.payload.lanes.len() + 32 + self.prerequisite.as_ref().map_or(0, |it| it.entities.len() * 6)
    }
}

pub struct ReceivedEffect {
    pub effect: EmittedEffect,
    pub prerequisite: Prerequisite,
    /// When it stops waiting for entities, though not for the view's clock.
    pub deadline: Duration,
}

impl ReceivedEffect {
    /// What it counts as against a limit, overhead included.
    pub fn lanes(&self) -> usize {
        self.effect.lanes.len() + 8 + self.prerequisite.entities.len() * 6
    }
}

/// Counts lanes against what one batch may unpack to.
fn charge(total: &mut usize, payload: &Payload) -> Result<(), Malformed> {
    *total += payload.lanes.len() + 8;
    if *total <= 2 * MAX_VALUE_LANES { Ok(()) } else { Err(Malformed) }
}

impl Receiver {
    /// When what arrives now stops waiting for the view: a second after that should have got there.
    fn deadline(&self, context: &FrameContext<'_>) -> Duration {
        let interval = Duration::from_secs(1) / self.store.cadence.state_rate as u32;
        let delay = Duration::from_millis(1_000 + context.rules.settings.interpolation.delay_ms);
        context.now.saturating_add(interval + delay)
    }

    /// Reads a batch of messages and replies.
    pub fn read_messages(
        &mut self,
        input: &mut BitReader<'_>,
        reliable: bool,
        context: &FrameContext<'_>,
    ) -> Result<Vec<ReceivedMessage>, Malformed> {
        let channels = &context.rules.channels;
        let expected = |channel: &Channel| {
            channel.reliable == reliable && matches!(channel.kind, ChannelKind::Message | ChannelKind::Reply)
        };
        let mut messages = Vec::new();
        let mut total = 0;
        while let Some(payload) =
            Payload::read(channels, expected, reliable.then_some(&mut self.symbols), input)?
        {
            charge(&mut total, &payload)?;
            let named = channels[payload.channel].schema.named_entities(&payload.lanes, MOST_NAMED);
            let mut prerequisite = None;
            if !named.is_empty() {
                let send = self.decoder.newest_send.expand(input.take(16)? as u16);
                prerequisite = Some(Prerequisite::read(send, named, input)?);
            }
            messages.push(ReceivedMessage { payload, prerequisite, deadline: self.deadline(context) });
        }
        Ok(messages)
    }

    /// Reads a batch of the effects of the send on `tick`.
    pub fn read_effects(
        &mut self,
        tick: Tick,
        input: &mut BitReader<'_>,
        context: &FrameContext<'_>,
    ) -> Result<Vec<ReceivedEffect>, Malformed> {
        let channels = &context.rules.channels;
        let expected = |channel: &Channel| channel.kind == ChannelKind::Effect;
        let mut effects = Vec::new();
        let mut total = 0;
        while let Some(payload) = Payload::read(channels, expected, Some(&mut self.symbols), input)? {
            charge(&mut total, &payload)?;
            let Payload { channel, lanes, .. } = payload;
            let source = SlotKey::read(input)?.id;
            let age = input.small()?;
            let is_predictable = input.flag()?;
            let named =
                [source].into_iter().chain(channels[channel].schema.named_entities(&lanes, MOST_NAMED));
            effects.push(ReceivedEffect {
                prerequisite: Prerequisite::read(self.store.cadence.send_by(tick), named, input)?,
                effect: EmittedEffect { channel, source, tick: tick.back(age.into()), lanes, is_predictable },
                deadline: self.deadline(context),
            });
        }
        Ok(effects)
    }

    /// Stores a rich component's value from `tick` on, or that it is gone. Returns the lanes that it takes.
    pub fn read_rich(
        &mut self,
        rules: &Rules,
        (id, component): (NetId, usize),
        tick: Tick,
        value: Option<&[u8]>,
    ) -> Result<usize, Malformed> {
        let schema = &rules.components.get(component).filter(|it| it.is_rich()).ok_or(Malformed)?.schema;
        if self.store.by_id.len() > self.decoder.most_entries {
            return Err(Malformed);
        }
        let index = self.store.open(id);
        self.store.touch(index);
        let remote = self.store.remote(index);
        remote.has_new_rich = true;
        let mut lanes = None;
        if let Some(bytes) = value {
            let previous = remote.rich_at(component, Tick::MAX);
            lanes = Some(schema.unpack(
                &mut BitReader::new(bytes),
                previous,
                Some(&mut self.symbols),
                MAX_VALUE_LANES,
            )?);
        }
        let at = remote.rich.iter().position(|rich| rich.component == component).unwrap_or(remote.rich.len());
        if at == remote.rich.len() {
            remote.rich.push(RichTrack { component, values: VecDeque::new() });
        }
        let values = &mut remote.rich[at].values;
        if values.len() == MOST_RICH_VALUES {
            values.remove(1);
        }
        let count = lanes.as_ref().map_or(0, Vec::len) + 8;
        values.push_back((tick, lanes));
        Ok(count)
    }
}
