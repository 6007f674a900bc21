//! Reads what the server sends an admitted client.

use super::decode::Refusal;
use super::effects::Confirmation;
use super::events::{Event, RequestError};
use super::messages::WaitingMessage;
use super::session::{Host, STAMP_ORIGIN, Session};
use super::store::Rich;
use crate::cadence::expand;
use crate::game::{Channel, Emitted, Parcel, Role};
use crate::protocol::datagram::Kind;
use crate::protocol::entity::Key;
use crate::protocol::frames::{Down, Up};
use crate::protocol::prerequisite::{MOST_NAMED, Prerequisite};
use crate::protocol::state::{STAMPS_PER_TICK, Summary};
use std::{sync::Arc, time::Duration};
use tickwire_wire::{BitReader, MAX_VALUE_LANES, Malformed, NetId};

/// The most datagrams that one frame reads.
const MOST_DATAGRAMS: usize = 4_096;
/// Values of one rich component that may wait for the view.
const MOST_RICH_VALUES: usize = 64;

/// Lanes of rich values and effects that a client holds in all: 256 MiB.
const MOST_HELD_LANES: usize = 64 << 20;

/// Counts lanes against what one batch may unpack to.
fn charge(total: &mut usize, parcel: &Parcel) -> Result<(), Malformed> {
    *total += parcel.lanes.len() + 8;
    if *total <= 2 * MAX_VALUE_LANES { Ok(()) } else { Err(Malformed) }
}

impl Session {
    pub fn read_frame(&mut self, frame: Down<'_>, host: &mut Host<'_>) -> Result<(), Malformed> {
        match frame {
            Down::Goodbye(_) | Down::Manifest(_) | Down::Welcome(_) => return Err(Malformed),
            Down::Ping => self.answer(&Up::Pong)?,
            Down::Ready(tick) => self.ready_at = Some(tick),
            Down::Table { name, codes } => {
                let table = self.store.shared.read_table(&mut BitReader::new(codes))?;
                *self.decoder.tables.get_mut(usize::from(name)).filter(|_| name > 0).ok_or(Malformed)? =
                    Some(Arc::new(table));
                // The server is using the one before, and a late datagram may use the one before that.
                let learnt = &mut self.decoder.tables[1..];
                learnt[(usize::from(name) + learnt.len() - 4) % learnt.len()] = None;
                self.answer(&Up::TableTaken)?;
            }
            Down::Messages(bytes) => self.read_messages(&mut BitReader::new(bytes), host)?,
            Down::Effects { tick, parcels } => self.read_effects(tick, &mut BitReader::new(parcels), host)?,
            Down::Rich { id, component, tick, value } => {
                self.read_rich(host, (id, component.into()), tick, value)?
            }
            Down::Refused { channel, ticket } => {
                let name = &host.rules.channels.get(channel as usize).ok_or(Malformed)?.schema.name;
                host.news.events.push(Event::CommandRefused(name.clone()));
                self.commands.answer(ticket, Err(RequestError::Refused), host.news);
            }
            Down::Capped(capped) => {
                self.capped = capped;
                host.news.events.push(Event::Capped(capped));
            }
        }
        Ok(())
    }

    /// A server that asks and never reads is not answered for ever.
    fn answer(&mut self, frame: &Up<'_>) -> Result<(), Malformed> {
        if self.commands.outbox.backlog() > 1 << 20 {
            return Err(Malformed);
        }
        self.commands.outbox.push(frame);
        Ok(())
    }

    /// When what arrives now stops waiting for the view: a second after that should have got there.
    fn deadline(&self, host: &Host<'_>) -> Duration {
        let interval = Duration::from_secs(1) / self.cadence.state_rate as u32;
        let delay = Duration::from_millis(1_000 + host.rules.settings.interpolation.delay_ms);
        host.now.saturating_add(interval + delay)
    }

    /// Reads what follows a message's value.
    fn read_message(
        &self,
        parcel: Parcel,
        input: &mut BitReader<'_>,
        host: &Host<'_>,
    ) -> Result<WaitingMessage, Malformed> {
        let named = host.rules.channels[parcel.channel].schema.named_entities(&parcel.lanes, MOST_NAMED);
        let mut prerequisite = None;
        if !named.is_empty() {
            let send = expand(input.take(16)? as u16, self.decoder.newest_send);
            prerequisite = Some(Prerequisite::read(send, named, input)?);
        }
        Ok(WaitingMessage { parcel, prerequisite, deadline: self.deadline(host) })
    }

    /// Notes lanes that will be kept for a while, and now and then counts all that are.
    fn keep(&mut self, lanes: usize) -> Result<(), Malformed> {
        self.uncounted_lanes += lanes + 8;
        if self.uncounted_lanes > MOST_HELD_LANES / 16 {
            self.uncounted_lanes = 0;
            let values = self
                .store
                .entries
                .iter()
                .flatten()
                .flat_map(|known| &known.rich)
                .flat_map(|rich| &rich.values);
            let held = values.map(|value| value.1.as_ref().map_or(0, Vec::len) + 8).sum::<usize>()
                + self.effects.lanes_held();
            (held <= MOST_HELD_LANES).then_some(()).ok_or(Malformed)?;
        }
        Ok(())
    }

    fn read_messages(&mut self, input: &mut BitReader<'_>, host: &mut Host<'_>) -> Result<(), Malformed> {
        let expected =
            |channel: &Channel| channel.reliable && matches!(channel.role, Role::Message | Role::Reply);
        let (channels, mut total) = (&host.rules.channels, 0);
        while let Some(parcel) = Parcel::read(channels, expected, Some(&mut self.symbols), input)? {
            charge(&mut total, &parcel)?;
            let mut message = self.read_message(parcel, input, host)?;
            if let Some((_, deadline)) = self.commands.requests.get(&super::RequestId(message.parcel.ticket))
            {
                message.deadline = message.deadline.min(*deadline);
            }
            self.lanes_read += message.lanes();
            self.messages.push(message);
        }
        Ok(())
    }

    fn read_effects(
        &mut self,
        tick: u64,
        input: &mut BitReader<'_>,
        host: &mut Host<'_>,
    ) -> Result<(), Malformed> {
        let (expected, mut total) = (|channel: &Channel| channel.role == Role::Effect, 0);
        let tick = tick.min(self.cadence.tick_of(self.decoder.newest_send + (1 << 16)));
        while let Some(parcel) = Parcel::read(&host.rules.channels, expected, Some(&mut self.symbols), input)?
        {
            charge(&mut total, &parcel)?;
            let (source, age, is_predictable) = (Key::read(input)?.id, input.small()?, input.flag()?);
            let named = host.rules.channels[parcel.channel].schema.named_entities(&parcel.lanes, MOST_NAMED);
            self.keep(parcel.lanes.len() + named.len() * 6)?;
            let prerequisite =
                Prerequisite::read(self.cadence.send_by(tick), [source].into_iter().chain(named), input)?;
            let effect = Emitted {
                channel: parcel.channel,
                source,
                tick: tick.saturating_sub(age.into()),
                lanes: parcel.lanes,
                is_predictable,
            };
            let is_predicted = self.store.get(source).is_some_and(|known| known.forecast.taken);
            let deadline = self.deadline(host);
            self.effects.confirm(host.rules, Confirmation { effect, prerequisite, deadline }, is_predicted);
        }
        self.effect_frames = self.effect_frames.wrapping_add(1);
        // This send may have more frames, but those of the send before are all here.
        self.effects.heard =
            self.effects.heard.max(self.cadence.tick_of(self.cadence.send_by(tick).saturating_sub(1)));
        Ok(())
    }

    fn read_rich(
        &mut self,
        host: &Host<'_>,
        (id, component): (NetId, usize),
        tick: u64,
        value: Option<&[u8]>,
    ) -> Result<(), Malformed> {
        let replica =
            host.rules.replicas.get(component).filter(|replica| replica.is_rich()).ok_or(Malformed)?;
        if self.store.by_id.len() > self.decoder.most_entries {
            return Err(Malformed);
        }
        let index = self.store.open(id);
        self.store.touch(index);
        let known = self.store.known(index);
        known.has_rich_news = true;
        let unpack = |bytes| {
            let previous = known.rich_at(component, u64::MAX);
            replica.schema.unpack(
                &mut BitReader::new(bytes),
                previous,
                Some(&mut self.symbols),
                MAX_VALUE_LANES,
            )
        };
        let lanes = value.map(unpack).transpose()?;
        let at = known.rich.iter().position(|rich| rich.component == component).unwrap_or_else(|| {
            known.rich.push(Rich { component, values: Default::default() });
            known.rich.len() - 1
        });
        let values = &mut known.rich[at].values;
        if values.len() == MOST_RICH_VALUES {
            values.remove(1);
        }
        let count = lanes.as_ref().map_or(0, Vec::len);
        values.push_back((tick, lanes));
        self.keep(count)
    }

    /// Returns whether any datagram made sense.
    pub fn read_datagrams(&mut self, datagram: &mut Vec<u8>, host: &mut Host<'_>) -> bool {
        let (before, mut heard) = (self.summarised.0, false);
        for count in 1..=MOST_DATAGRAMS {
            if !host.transport.receive_datagram(datagram) {
                break;
            }
            host.stats.bytes_received += datagram.len() as u64;
            match self.read_datagram(datagram, host) {
                Ok(()) | Err(Refusal::Stale) => heard = true,
                Err(Refusal::Malformed) => host.stats.malformed += 1,
            }
            // One acknowledgement reaches back only 64 datagrams.
            if count % 48 == 0 {
                self.send(host, self.cadence.to_ticks(host.now), 0.0);
            }
        }
        if self.summarised.0 > before {
            self.view_clock.observe(self.cadence.to_ticks(host.now), self.cadence.tick_of(self.summarised.0));
        }
        heard
    }

    fn read_datagram(&mut self, datagram: &mut Vec<u8>, host: &mut Host<'_>) -> Result<(), Refusal> {
        if !self.joiner.join(datagram)? {
            return Ok(());
        }
        let input = &mut BitReader::new(datagram);
        match Kind::read(input)? {
            Kind::State => {
                let (send, header) = self.decoder.read(input, &mut self.store, !host.view.is_blind)?;
                if let Some(character) = header.character {
                    self.characters.note(send, character);
                }
                if let Some(summary) = header.summary {
                    self.read_summary(send, summary, host);
                }
            }
            Kind::Parcels => {
                let expected = |channel: &Channel| !channel.reliable && channel.role == Role::Message;
                let (number, mut total, mut parcels) = (input.take(16)? as u16, 0, Vec::new());
                while let Some(parcel) = Parcel::read(&host.rules.channels, expected, None, input)? {
                    charge(&mut total, &parcel)?;
                    parcels.push(self.read_message(parcel, input, host)?);
                }
                let number = self.latest.number(number);
                self.latest.keep_fresh(number, &mut parcels, |message| message.parcel.channel);
                parcels.into_iter().for_each(|message| self.unreliable_messages.push(message));
            }
            Kind::Input | Kind::Fragment => return Err(Refusal::Malformed),
        }
        Ok(())
    }

    fn read_summary(&mut self, send: u64, summary: Summary, host: &mut Host<'_>) {
        let tick = self.cadence.tick_of(send);
        if let Some(late) = summary.late_inputs.filter(|_| send > self.summarised.0) {
            let more = late.wrapping_sub(std::mem::replace(&mut self.late_inputs, late));
            host.stats.inputs_late += u64::from(more);
            self.predictor.last_late = if more > 0 { send } else { self.predictor.last_late };
        }
        self.summarised = self.summarised.max((send, summary.paused));
        if let Some(lag) = summary.lag {
            // The lag is modulo 2^16. The stamp that it implies is one of ours, and so near the last.
            let stamp = expand(((tick * STAMPS_PER_TICK) as u16).wrapping_sub(lag), self.stamp);
            self.input_clock.observe(tick as f64 - (stamp as f64 - STAMP_ORIGIN) / STAMPS_PER_TICK as f64);
        }
        if let Some(ahead) = summary.newest_input {
            self.window.acknowledged = self.window.acknowledged.max(tick.saturating_add_signed(ahead.into()));
        }
        if summary.effect_frames.is_some_and(|frames| self.effect_frames.wrapping_sub(frames) as i8 >= 0) {
            self.effects.heard = self.effects.heard.max(tick);
        }
    }
}
