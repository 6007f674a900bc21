//! Reads what one player sends, a bounded amount each tick.

use super::acknowledgements::{AckListener, Acknowledgements};
use super::buffered_transport::BufferedTransport;
use super::input_queue::InputQueue;
use super::rate_limits::RateLimits;
use super::screen_reports::ScreenReports;
use crate::base::{Cadence, ClientId, Reason, Tick};
use crate::game::Rules;
use crate::instrumentation::{ByteCounts, BytePart, DeliveryEvent, InspectorRequest};
use crate::model::{
    Channel, ChannelKind, CommandPerception, MAX_COMMAND_BYTES, MAX_COMMANDS_PER_TICK, MAX_REQUEST_BYTES,
    Payload, Perception,
};
use crate::protocol::{
    ClientFrame, DatagramKind, MOST_SCREEN_BYTES, Reassembler, STAMPS_PER_TICK, ScreenReport, ServerCounters,
    ServerFrame, TUNNELLED, TickInput, Tunnel, UnreliableFilter, read_input_datagram,
};
use crate::systems::ReceivedCommand;
use std::collections::VecDeque;
use tickwire_wire::{BitReader, Malformed, Symbols};

/// Datagrams a tick that a client may keep up.
const DATAGRAMS_A_TICK: i64 = 12;
/// The most datagrams that it may bunch, and the most that one tick reads.
const DATAGRAM_BURST: i64 = 2_048;
const MOST_DATAGRAMS_READ: usize = 256;
/// The most commands that one tick takes from a client whose commands were bunched by the network.
const COMMAND_BURST: i64 = 64;
/// A command's channel, request number and perception take less than this.
const COMMAND_OVERHEAD: usize = 64 + MOST_SCREEN_BYTES;
const LONGEST_COMMANDS: usize = (MAX_COMMAND_BYTES + COMMAND_OVERHEAD) * MAX_COMMANDS_PER_TICK;
pub const LONGEST_FRAME: usize = LONGEST_COMMANDS + 16;
const _: () = assert!(MAX_REQUEST_BYTES <= LONGEST_COMMANDS);
/// Unread stream bytes that mean a flood: two seconds of the largest commands at 60 ticks a second.
const MOST_UNREAD: usize = 1 << 20;
/// How far ahead an input may be: the widest window of prediction and the longest input delay.
const MOST_LEAD_MS: u64 = 6_000;
const STRIKE_MEMORY_MS: u64 = 10_000;

/// What reading needs to know of the server.
#[derive(Clone, Copy)]
pub struct ReadContext<'a> {
    pub rules: &'a Rules,
    pub cadence: Cadence,
    pub tick: Tick,
    pub paused: bool,
}

/// The parts of one connection that reading changes.
pub struct ReadTargets<'a> {
    pub peer: &'a mut BufferedTransport,
    pub inputs: &'a mut InputQueue,
    pub acknowledgements: &'a mut Acknowledgements,
    pub screen: &'a mut ScreenReports,
    pub listener: &'a mut dyn AckListener,
    pub tunnel: Option<&'a mut Tunnel>,
}

/// One thread's working memory, and what its players have said this tick.
#[derive(Default)]
pub struct ReadOutput {
    pub commands: Vec<ReceivedCommand>,
    pub ended: Vec<(ClientId, Reason)>,
    /// Requests for another match, as JSON.
    pub moves: Vec<(ClientId, String)>,
    /// What inspectors have asked.
    pub inspections: Vec<(ClientId, InspectorRequest)>,
    /// A player that has sent something malformed.
    pub malformed_from: Option<ClientId>,
    datagram: Vec<u8>,
    inputs: Vec<TickInput>,
}

pub struct ClientReader {
    id: ClientId,
    pub rate_limits: RateLimits,
    last_heard: Tick,
    datagram_credit: i64,
    command_credit: i64,
    /// For a tunnel's frames and an inspector's, which are read in a pause too.
    frame_credit: i64,
    /// The ticks of recent strikes.
    strikes: VecDeque<Tick>,
    symbols: Symbols,
    reassembler: Reassembler,
    unreliable: UnreliableFilter,
}

impl ReadTargets<'_> {
    fn counters(&self, tick: Tick) -> ServerCounters {
        ServerCounters { tick, sequence: self.acknowledgements.next_sequence }
    }
}

impl ClientReader {
    pub fn new(id: ClientId, rate_limits: RateLimits, tick: Tick) -> Self {
        Self {
            id,
            rate_limits,
            last_heard: tick,
            datagram_credit: DATAGRAM_BURST,
            command_credit: COMMAND_BURST,
            frame_credit: COMMAND_BURST,
            strikes: VecDeque::new(),
            symbols: Symbols::default(),
            reassembler: Reassembler::default(),
            unreliable: UnreliableFilter::default(),
        }
    }

    pub fn read(&mut self, context: ReadContext<'_>, targets: &mut ReadTargets<'_>, output: &mut ReadOutput) {
        let strikes = targets.peer.traffic.strikes;
        if let Err(reason) = self.read_all(context, targets, output) {
            output.ended.push((self.id, reason));
        }
        if targets.peer.traffic.strikes > strikes {
            output.malformed_from.get_or_insert(self.id);
        }
    }

    /// An error ends the connection.
    fn read_all(
        &mut self,
        context: ReadContext<'_>,
        targets: &mut ReadTargets<'_>,
        output: &mut ReadOutput,
    ) -> Result<(), Reason> {
        self.datagram_credit = (self.datagram_credit + DATAGRAMS_A_TICK).min(DATAGRAM_BURST);
        self.frame_credit = (self.frame_credit + MAX_COMMANDS_PER_TICK as i64).min(COMMAND_BURST);
        if !context.paused || context.rules.shows_recording {
            self.command_credit = (self.command_credit + MAX_COMMANDS_PER_TICK as i64).min(COMMAND_BURST);
        }
        self.read_stream(context, targets, output)?;
        for _ in 0..MOST_DATAGRAMS_READ {
            if !targets.peer.transport.receive_datagram(&mut output.datagram) {
                break;
            }
            targets.peer.received(output.datagram.len());
            self.datagram_credit -= 1 + output.datagram.len() as i64 / 2_048;
            match self.read_datagram(context, targets, output) {
                Ok(()) => self.last_heard = context.tick,
                Err(Malformed) => self.strike(context, targets.peer)?,
            }
        }
        let timeout = context.cadence.ticks(context.rules.settings.connection.timeout_ms);
        if self.datagram_credit < 0 {
            Err(Reason::Flooding)
        } else if self.command_credit.min(self.frame_credit) > 0 && targets.peer.transport.is_closed() {
            Err(Reason::Lost)
        } else if context.tick.since(self.last_heard) > timeout {
            Err(Reason::TimedOut)
        } else {
            Ok(())
        }
    }

    fn strike(&mut self, context: ReadContext<'_>, peer: &mut BufferedTransport) -> Result<(), Reason> {
        peer.traffic.strikes += 1;
        self.strikes.retain(|tick| context.tick.since(*tick) < context.cadence.ticks(STRIKE_MEMORY_MS));
        self.strikes.push_back(context.tick);
        if self.strikes.len() as u64 >= context.rules.settings.connection.strikes {
            return Err(Reason::Malformed);
        }
        Ok(())
    }

    fn read_stream(
        &mut self,
        context: ReadContext<'_>,
        targets: &mut ReadTargets<'_>,
        output: &mut ReadOutput,
    ) -> Result<(), Reason> {
        targets.peer.fill(MOST_UNREAD);
        let is_flooded = targets.peer.inbox.unread() >= MOST_UNREAD;
        let counters = targets.counters(context.tick);
        let ReadTargets { peer, acknowledgements, screen, listener, tunnel, .. } = targets;
        // Commands beyond the rate wait their turn, so sending faster gains nothing.
        while self.command_credit > 0 && self.frame_credit > 0 {
            let batch = match peer.inbox.next(LONGEST_FRAME) {
                Ok(None) => break,
                Ok(Some(ClientFrame::Goodbye)) => return Err(Reason::Left),
                Ok(Some(ClientFrame::Pong))
                    if acknowledgements.round_trip.note_pong(context.tick).is_ok() =>
                {
                    continue;
                }
                Ok(Some(ClientFrame::Receipt)) if listener.marker_acknowledged(context.tick).is_ok() => {
                    continue;
                }
                Ok(Some(ClientFrame::Move(request))) => {
                    output.moves.push((self.id, request.into()));
                    // A router may search every match for it.
                    self.command_credit -= COMMAND_BURST;
                    continue;
                }
                Ok(Some(ClientFrame::Tunnelled { number, bytes })) => {
                    let tunnel = tunnel.as_mut().filter(|tunnel| tunnel.number == number);
                    self.frame_credit -= 1;
                    if tunnel.is_none_or(|tunnel| tunnel.give_stream(bytes)) {
                        continue;
                    }
                    Err(Malformed)
                }
                Ok(Some(ClientFrame::Inspect(request))) => {
                    if let Ok(request) = postcard::from_bytes(request) {
                        output.inspections.push((self.id, request));
                        // An answer may hold seconds of a trace.
                        self.frame_credit -= MAX_COMMANDS_PER_TICK as i64;
                        continue;
                    }
                    Err(Malformed)
                }
                Ok(Some(ClientFrame::TableTaken)) => listener.table_acknowledged().map(|()| Vec::new()),
                Ok(Some(ClientFrame::Commands(bytes))) => {
                    let byte_counts = peer.byte_counts.as_deref_mut();
                    self.read_commands(
                        context.rules,
                        counters,
                        true,
                        &mut BitReader::new(bytes),
                        screen,
                        byte_counts,
                    )
                }
                Ok(Some(
                    ClientFrame::Version(_)
                    | ClientFrame::Hello(_)
                    | ClientFrame::Pong
                    | ClientFrame::Receipt,
                ))
                | Err(Malformed) => Err(Malformed),
            };
            // A guaranteed command cannot be skipped, so the first fault on the stream ends the connection.
            let Ok(batch) = batch else {
                peer.traffic.strikes += 1;
                return Err(Reason::Malformed);
            };
            peer.traffic.commands_received += batch.len() as u64;
            for command in &batch {
                peer.log.note(|| DeliveryEvent::Command(command.payload.clone()));
            }
            self.command_credit -= batch.len().max(1) as i64;
            self.deliver(context, batch, peer, &mut output.commands);
        }
        if is_flooded { Err(Reason::Flooding) } else { Ok(()) }
    }

    fn read_datagram(
        &mut self,
        context: ReadContext<'_>,
        targets: &mut ReadTargets<'_>,
        output: &mut ReadOutput,
    ) -> Result<(), Malformed> {
        let ReadOutput { datagram, inputs, commands, .. } = output;
        if !self.reassembler.join(datagram)? {
            return Ok(());
        }
        let bits = &mut BitReader::new(datagram);
        match DatagramKind::read(bits)? {
            DatagramKind::Input => {
                targets.peer.count(|counts| counts.claim_received(BytePart::Input, datagram.len() * 8));
                read_input(context, bits, targets, inputs)
            }
            DatagramKind::Payloads => {
                let number = bits.take(16)? as u16;
                let counters = targets.counters(context.tick);
                let byte_counts = targets.peer.byte_counts.as_deref_mut();
                let mut batch =
                    self.read_commands(context.rules, counters, false, bits, targets.screen, byte_counts)?;
                let number = self.unreliable.number(number);
                self.unreliable.keep_fresh(number, &mut batch, |command| command.payload.channel);
                let allowed = batch.len().min(self.command_credit.max(0) as usize);
                targets.peer.traffic.unreliable_dropped += (batch.len() - allowed) as u64;
                batch.truncate(allowed);
                self.command_credit -= allowed as i64;
                self.deliver(context, batch, targets.peer, commands);
                Ok(())
            }
            DatagramKind::Fragment if datagram[0] == TUNNELLED => {
                if let Some(tunnel) = &mut targets.tunnel {
                    tunnel.give_datagram(datagram);
                }
                Ok(())
            }
            DatagramKind::State | DatagramKind::Fragment => Err(Malformed),
        }
    }

    fn read_commands(
        &mut self,
        rules: &Rules,
        counters: ServerCounters,
        reliable: bool,
        bits: &mut BitReader<'_>,
        screen: &mut ScreenReports,
        mut byte_counts: Option<&mut ByteCounts>,
    ) -> Result<Vec<ReceivedCommand>, Malformed> {
        let expected =
            |channel: &Channel| channel.kind == ChannelKind::Command && channel.reliable == reliable;
        let mut batch = Vec::new();
        loop {
            let before = bits.left();
            let symbols = reliable.then_some(&mut self.symbols);
            let Some(mut payload) = Payload::read(&rules.channels, expected, symbols, bits)? else {
                return Ok(batch);
            };
            let channel = &rules.channels[payload.channel];
            let mut perception = None;
            if channel.perceived {
                let seen = Perception::read(counters, bits)?;
                let report = ScreenReport::read(rules, counters, bits)?;
                screen.note_late(&report.late);
                screen.note_drawn(seen, report.drawn);
                perception = Some(CommandPerception::Live { perception: seen, arrived: counters.tick });
            }
            let length = before - bits.left();
            if let Some(counts) = &mut byte_counts {
                counts.claim_received(BytePart::Channel(payload.channel), length);
            }
            if batch.len() == MAX_COMMANDS_PER_TICK || length / 8 > MAX_COMMAND_BYTES + COMMAND_OVERHEAD {
                return Err(Malformed);
            }
            channel.schema.make_finite(&mut payload.lanes);
            batch.push(ReceivedCommand { from: self.id, payload, perception });
        }
    }

    fn deliver(
        &mut self,
        context: ReadContext<'_>,
        batch: Vec<ReceivedCommand>,
        peer: &mut BufferedTransport,
        commands: &mut Vec<ReceivedCommand>,
    ) {
        for command in batch {
            let Payload { channel, request_number, .. } = command.payload;
            if self.rate_limits.allow(context.rules, channel, context.tick) {
                commands.push(command);
            } else {
                peer.traffic.commands_refused += 1;
                peer.outbox.push(&ServerFrame::Refused { channel: channel as u32, request_number });
            }
        }
    }
}

/// Reads an input datagram, which also acknowledges state. `arrived` is working memory.
fn read_input(
    context: ReadContext<'_>,
    bits: &mut BitReader<'_>,
    targets: &mut ReadTargets<'_>,
    arrived: &mut Vec<TickInput>,
) -> Result<(), Malformed> {
    let ReadContext { rules, cadence, tick, .. } = context;
    let header = read_input_datagram(rules, targets.counters(tick), bits, arrived)?;
    if arrived.last().is_some_and(|last| last.tick > tick + cadence.ticks(MOST_LEAD_MS) + 30) {
        return Err(Malformed);
    }
    let waited = cadence.to_ticks(targets.peer.transport.datagram_age()).min(1.0);
    let stamp = header.stamp.wrapping_add((waited * STAMPS_PER_TICK as f64) as u16);
    if targets.acknowledgements.receive(header.acks, stamp, tick)? {
        targets.listener.state_acknowledged(header.acks);
    }
    targets.screen.note_late(&header.late);
    let known = targets.inputs.newest;
    for mut input in arrived.drain(..).filter(|input| input.tick > known) {
        targets.screen.note_drawn(input.perception, input.drawn.take());
        targets.inputs.standing_until = input.tick + u64::from(header.standing);
        targets.inputs.receive(input, tick);
    }
    Ok(())
}
