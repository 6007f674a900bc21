//! Reads what one player sends, trusting none of it.

use super::inputs::Inputs;
use super::link::Link;
use super::profile::{Part, Tab};
use super::recipient::Recipient;
use crate::cadence::Cadence;
use crate::deliveries::Passage;
use crate::game::{
    Channel, Incoming, MAX_COMMAND_BYTES, MAX_COMMANDS_PER_TICK, Parcel, Perception, Role, Rules,
};
use crate::protocol::datagram::{Joiner, Kind};
use crate::protocol::frames::{Down, Up};
use crate::protocol::input::{self, Entry, Near};
use crate::protocol::parcels::Latest;
use crate::{ClientId, Reason};
use std::collections::VecDeque;
use tickwire_wire::{BitReader, Malformed, Symbols};

/// Datagrams a tick that a client may keep up, the most that it may bunch, and the most read in one tick.
const DATAGRAMS: (i64, i64, usize) = (12, 2_048, 256);
/// The most commands that one tick takes from a client whose commands were bunched by the network.
const COMMAND_BURST: i64 = 64;
/// A command's channel, ticket and perception take less than this.
const COMMAND_OVERHEAD: usize = 64;
const LONGEST_FRAME: usize = (MAX_COMMAND_BYTES + COMMAND_OVERHEAD) * MAX_COMMANDS_PER_TICK + 16;
/// Unread stream bytes that mean a flood: two seconds of the largest commands at 60 ticks a second.
const MOST_UNREAD: usize = 1 << 20;
/// How far ahead an input may be: the widest window of prediction and the longest input delay.
const MOST_LEAD_MS: u64 = 6_000;

/// What reading needs to know of the server.
#[derive(Clone, Copy)]
pub struct Now<'a> {
    pub rules: &'a Rules,
    pub cadence: Cadence,
    pub tick: u64,
    pub paused: bool,
}

#[derive(Default)]
struct Scratch {
    datagram: Vec<u8>,
    entries: Vec<Entry>,
}

/// One thread's working memory, and what its players have said this tick.
#[derive(Default)]
pub struct Reader {
    scratch: Scratch,
    pub commands: Vec<Incoming>,
    pub ended: Vec<(ClientId, Reason)>,
    /// A player that has sent something malformed.
    pub struck: Option<ClientId>,
}

impl Reader {
    pub fn read(
        &mut self,
        now: Now<'_>,
        intake: &mut Intake,
        (link, recipient): (&mut Link, &mut Recipient),
    ) {
        let strikes = link.traffic.strikes;
        let read = intake.read(now, (link, recipient), &mut self.scratch, &mut self.commands);
        self.ended.extend(read.err().map(|reason| (intake.id, reason)));
        self.struck = self.struck.or((link.traffic.strikes > strikes).then_some(intake.id));
    }
}

pub struct Intake {
    id: ClientId,
    pub inputs: Inputs,
    heard: u64,
    datagram_credit: i64,
    command_credit: i64,
    /// By channel: the commands that its rate limit still allows, as of a tick.
    pub allowances: Vec<(f64, u64)>,
    /// The ticks of recent strikes.
    strikes: VecDeque<u64>,
    symbols: Symbols,
    joiner: Joiner,
    latest: Latest,
}

impl Intake {
    pub fn new(rules: &Rules, id: ClientId, tick: u64) -> Self {
        Self {
            id,
            inputs: Inputs::new(rules),
            heard: tick,
            datagram_credit: DATAGRAMS.1,
            command_credit: COMMAND_BURST,
            allowances: rules.channels.iter().map(|_| (f64::INFINITY, tick)).collect(),
            strikes: VecDeque::new(),
            symbols: Symbols::default(),
            joiner: Joiner::default(),
            latest: Latest::default(),
        }
    }

    /// Reads a bounded amount. An error ends the connection.
    fn read(
        &mut self,
        now: Now<'_>,
        (link, recipient): (&mut Link, &mut Recipient),
        scratch: &mut Scratch,
        commands: &mut Vec<Incoming>,
    ) -> Result<(), Reason> {
        self.datagram_credit = (self.datagram_credit + DATAGRAMS.0).min(DATAGRAMS.1);
        if !now.paused {
            self.command_credit = (self.command_credit + MAX_COMMANDS_PER_TICK as i64).min(COMMAND_BURST);
        }
        self.read_stream(now, link, recipient, commands)?;
        for _ in 0..DATAGRAMS.2 {
            if !link.transport.receive_datagram(&mut scratch.datagram) {
                break;
            }
            link.received(scratch.datagram.len());
            self.datagram_credit -= 1 + scratch.datagram.len() as i64 / 2_048;
            match self.read_datagram(now, (link, recipient), scratch, commands) {
                Ok(()) => self.heard = now.tick,
                Err(Malformed) => self.strike(now, link)?,
            }
        }
        if self.datagram_credit < 0 {
            Err(Reason::Flooding)
        } else if self.command_credit > 0 && link.transport.is_closed() {
            Err(Reason::Lost)
        } else if now.tick - self.heard > now.cadence.ticks(now.rules.settings.connection.timeout_ms) {
            Err(Reason::TimedOut)
        } else {
            Ok(())
        }
    }

    fn strike(&mut self, now: Now<'_>, link: &mut Link) -> Result<(), Reason> {
        link.traffic.strikes += 1;
        self.strikes.retain(|tick| now.tick - tick < now.cadence.ticks(10_000));
        self.strikes.push_back(now.tick);
        if (self.strikes.len() as u64) < now.rules.settings.connection.strikes {
            Ok(())
        } else {
            Err(Reason::Malformed)
        }
    }

    fn read_stream(
        &mut self,
        now: Now<'_>,
        link: &mut Link,
        recipient: &mut Recipient,
        commands: &mut Vec<Incoming>,
    ) -> Result<(), Reason> {
        link.fill(MOST_UNREAD);
        let is_flooded = link.inbox.unread() >= MOST_UNREAD;
        // Commands beyond the rate wait their turn, so sending faster gains nothing.
        while self.command_credit > 0 {
            // A guaranteed command cannot be skipped, so the first fault on the stream ends the connection.
            let near = Near { tick: now.tick, sequence: recipient.sequence };
            let batch = match link.inbox.next(LONGEST_FRAME) {
                Ok(None) => break,
                Ok(Some(Up::Goodbye)) => return Err(Reason::Left),
                Ok(Some(Up::Pong)) if recipient.round_trip.note_pong(now.tick).is_ok() => continue,
                Ok(Some(Up::TableTaken)) => recipient.table_taken().map(|()| Vec::new()),
                Ok(Some(Up::Commands(bytes))) => {
                    self.read_batch(now, near, true, &mut BitReader::new(bytes), link.tab.as_deref_mut())
                }
                Ok(Some(Up::Version(_) | Up::Hello(_) | Up::Pong)) | Err(Malformed) => Err(Malformed),
            };
            link.traffic.strikes += u64::from(batch.is_err());
            let batch = batch.map_err(|_| Reason::Malformed)?;
            link.traffic.commands_received += batch.len() as u64;
            for incoming in &batch {
                link.log.note(|| Passage::Command(incoming.parcel.clone()));
            }
            self.command_credit -= batch.len().max(1) as i64;
            self.deliver(now, batch, link, commands);
        }
        if is_flooded { Err(Reason::Flooding) } else { Ok(()) }
    }

    fn read_datagram(
        &mut self,
        now: Now<'_>,
        (link, recipient): (&mut Link, &mut Recipient),
        Scratch { datagram, entries }: &mut Scratch,
        commands: &mut Vec<Incoming>,
    ) -> Result<(), Malformed> {
        if !self.joiner.join(datagram)? {
            return Ok(());
        }
        let (input, near) =
            (&mut BitReader::new(datagram), Near { tick: now.tick, sequence: recipient.sequence });
        match Kind::read(input)? {
            Kind::Input => {
                entries.clear();
                link.count(|tab| tab.claim_received(Part::Input, datagram.len() * 8));
                let (stamp, held) = input::read(now.rules, near, self.inputs.newest, input, entries)?;
                if entries
                    .last()
                    .is_some_and(|last| last.tick > now.tick + now.cadence.ticks(MOST_LEAD_MS) + 30)
                {
                    return Err(Malformed);
                }
                recipient.acknowledge(held, stamp, now.tick)?;
                entries.drain(..).for_each(|entry| self.inputs.receive(entry, now.tick));
            }
            Kind::Parcels => {
                let number = input.take(16)? as u16;
                let mut batch = self.read_batch(now, near, false, input, link.tab.as_deref_mut())?;
                let number = self.latest.number(number);
                self.latest.keep_fresh(number, &mut batch, |incoming| incoming.parcel.channel);
                link.traffic.unreliable_dropped +=
                    batch.drain(batch.len().min(self.command_credit.max(0) as usize)..).count() as u64;
                self.command_credit -= batch.len() as i64;
                self.deliver(now, batch, link, commands);
            }
            Kind::State | Kind::Fragment => return Err(Malformed),
        }
        Ok(())
    }

    fn read_batch(
        &mut self,
        Now { rules, tick, .. }: Now<'_>,
        near: Near,
        reliable: bool,
        input: &mut BitReader<'_>,
        mut tab: Option<&mut Tab>,
    ) -> Result<Vec<Incoming>, Malformed> {
        let expected = |channel: &Channel| channel.role == Role::Command && channel.reliable == reliable;
        let (mut batch, mut left) = (Vec::new(), input.left());
        while let Some(mut parcel) =
            Parcel::read(&rules.channels, expected, reliable.then_some(&mut self.symbols), input)?
        {
            let channel = &rules.channels[parcel.channel];
            let perception = channel.perceived.then(|| Perception::read(None, near, input)).transpose()?;
            let bits = std::mem::replace(&mut left, input.left()) - input.left();
            tab.iter_mut().for_each(|tab| tab.claim_received(Part::Channel(parcel.channel), bits));
            if batch.len() == MAX_COMMANDS_PER_TICK || bits / 8 > MAX_COMMAND_BYTES + COMMAND_OVERHEAD {
                return Err(Malformed);
            }
            channel.schema.make_finite(&mut parcel.lanes);
            batch.push(Incoming {
                from: self.id,
                parcel,
                perception: perception.map(|perception| (perception, tick)),
            });
        }
        Ok(batch)
    }

    fn deliver(&mut self, now: Now<'_>, batch: Vec<Incoming>, link: &mut Link, commands: &mut Vec<Incoming>) {
        for incoming in batch {
            let Parcel { channel, ticket, .. } = incoming.parcel;
            if let Some(rate) = now.rules.channels[channel].rate {
                let (allowance, as_of) = &mut self.allowances[channel];
                let earned = rate * (now.tick - std::mem::replace(as_of, now.tick)) as f64
                    / now.cadence.tick_rate as f64;
                *allowance = (*allowance + earned).min(rate.max(1.0));
                // The margin covers rounding, for a client that sends at exactly the limit.
                if *allowance < 1.0 - 1e-9 {
                    link.traffic.commands_refused += 1;
                    link.outbox.push(&Down::Refused { channel: channel as u32, ticket });
                    continue;
                }
                *allowance -= 1.0;
            }
            commands.push(incoming);
        }
    }
}
