//! Reads the values that are not in state datagrams: messages, effects and rich components.

use super::Receiver;
use super::store::RichTrack;
use crate::base::Tick;
use crate::client::connection::FrameContext;
use crate::game::Rules;
use crate::model::{Channel, ChannelKind, EmittedEffect, MAX_MESSAGE_BYTES, MOST_NAMED, Payload};
use crate::protocol::{Prerequisite, RichForm, RichUpdate, SlotKey};
use std::collections::VecDeque;
use std::time::Duration;
use tickwire_wire::{BitReader, MAX_VALUE_LANES, Malformed};

/// Values of one rich component that may wait for the view, and about how many lanes they may come to.
const MOST_RICH_VALUES: usize = 64;
const MOST_RICH_LANES: usize = 2 * MAX_VALUE_LANES;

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

    /// Takes part of a long update. Returns the lanes that its value takes, once that is whole.
    pub fn read_piece(&mut self, rules: &Rules, is_last: bool, bytes: &[u8]) -> Result<usize, Malformed> {
        if self.pieces.len() + bytes.len() > MAX_MESSAGE_BYTES + 64 {
            return Err(Malformed);
        }
        self.pieces.extend(bytes);
        if !is_last {
            return Ok(0);
        }
        let whole = std::mem::take(&mut self.pieces);
        // An empty last piece says that the value is not coming after all.
        if bytes.is_empty() {
            return Ok(0);
        }
        self.read_rich(rules, &postcard::from_bytes(&whole).map_err(|_| Malformed)?)
    }

    /// Stores a rich component's value, or that it is gone. Returns the lanes that it takes.
    pub fn read_rich(&mut self, rules: &Rules, update: &RichUpdate<'_>) -> Result<usize, Malformed> {
        let RichUpdate { id, tick, form, .. } = *update;
        let component = usize::from(update.component);
        let component_type = rules.components.get(component).filter(|it| it.is_rich()).ok_or(Malformed)?;
        if self.store.by_id.len() > self.decoder.most_entries {
            return Err(Malformed);
        }
        let index = self.store.open(id);
        self.store.touch(index);
        let remote = self.store.remote(index);
        remote.has_new_rich = true;
        let mut lanes = None;
        if form != RichForm::GONE {
            let previous = form.is_edit().then(|| remote.rich_at(component, Tick::MAX).ok_or(Malformed));
            let symbols = form.has_symbols().then_some(&mut self.symbols);
            let packed = update.packed()?;
            let input = &mut BitReader::new(&packed);
            lanes = Some(component_type.schema.unpack(
                input,
                previous.transpose()?,
                symbols,
                component_type.most_lanes(),
            )?);
        }
        let at = remote.rich.iter().position(|rich| rich.component == component).unwrap_or(remote.rich.len());
        if at == remote.rich.len() {
            remote.rich.push(RichTrack { component, values: VecDeque::new() });
        }
        let values = &mut remote.rich[at].values;
        let count = lanes.as_ref().map_or(0, Vec::len) + 8;
        while values.len() > 1 && (values.len() >= MOST_RICH_VALUES || values.len() * count > MOST_RICH_LANES)
        {
            values.remove(1);
        }
        values.push_back((tick, lanes));
        Ok(count)
    }
}
