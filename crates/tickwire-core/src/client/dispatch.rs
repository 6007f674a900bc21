//! Hands each thing that the server sends to the stage that it is for.

use super::connection::{
    ClientStats, CommandWriter, Event, FrameContext, RequestError, RequestId, ServerConnection,
};
use super::past::Past;
use super::receive::{Arrival, DecodeError};
use super::session::Session;
use crate::base::{SendNumber, Tick};
use crate::protocol::{ClientFrame, SendSummary, ServerFrame};
use tickwire_wire::{BitReader, Malformed};

/// The most datagrams that one frame reads.
const MOST_DATAGRAMS: usize = 4_096;
/// Lanes of rich values and effects that a client holds in all: 256 MiB.
const MOST_HELD_LANES: usize = 64 << 20;

/// What the server has last said of itself.
#[derive(Default)]
pub struct ServerStatus {
    /// The newest send whose summary has come, and whether it said that the server is paused.
    newest_summary: SendNumber,
    pub is_paused: bool,
    pub is_capped: bool,
    /// Counts that the summaries give modulo their size.
    late_inputs: u16,
    effect_frames: u8,
}

impl Session {
    /// Returns the lanes of messages and rich values in it, of which one frame reads only so many.
    pub fn read_stream_frame(
        &mut self,
        frame: ServerFrame<'_>,
        commands: &mut CommandWriter,
        context: &mut FrameContext<'_>,
    ) -> Result<usize, Malformed> {
        match frame {
            ServerFrame::Goodbye(_)
            | ServerFrame::Manifest(_)
            | ServerFrame::Welcome(_)
            | ServerFrame::Script { .. }
            | ServerFrame::Description(_)
            | ServerFrame::Match { .. }
            | ServerFrame::Lobby(_)
            | ServerFrame::Moving
            | ServerFrame::TunnelOpens { .. }
            | ServerFrame::Tunnelled(_)
            | ServerFrame::TunnelCloses
            | ServerFrame::MoveRefused(_) => {
                return Err(Malformed);
            }
            ServerFrame::Messages(bytes) => return self.queue_messages(bytes, commands, context),
            ServerFrame::Effects { tick, payloads } => self.queue_effects(tick, payloads, context)?,
            ServerFrame::Rich(update) => {
                let lanes = self.receiver.read_rich(context.rules, &update)?;
                return self.limit_memory(lanes).map(|()| lanes);
            }
            ServerFrame::Piece { is_last, bytes } => {
                let lanes = self.receiver.read_piece(context.rules, is_last, bytes)?;
                return self.limit_memory(lanes).map(|()| lanes);
            }
            ServerFrame::Marker => commands.answer_server(&ClientFrame::Receipt)?,
            ServerFrame::Loading(percent) => self.presenter.loaded = f32::from(percent.min(99)) / 100.0,
            ServerFrame::Table { name, codes } => {
                let table = self.receiver.store.shared.read_table(&mut BitReader::new(codes))?;
                self.receiver.decoder.add_table(name, table)?;
                commands.answer_server(&ClientFrame::TableTaken)?;
            }
            ServerFrame::Inspection(report) => context.output.inspection.push(report.to_vec()),
            ServerFrame::Ping => commands.answer_server(&ClientFrame::Pong)?,
            ServerFrame::Ready(tick) => self.presenter.ready_at = Some(tick),
            ServerFrame::Refused { channel, request_number } => {
                let name = &context.rules.channels.get(channel as usize).ok_or(Malformed)?.schema.name;
                context.output.events.push(Event::CommandRefused(name.clone()));
                commands.resolve(request_number, Err(RequestError::Refused), context.output);
            }
            ServerFrame::Capped(is_capped) => {
                self.server.is_capped = is_capped;
                context.output.events.push(Event::Capped(is_capped));
            }
        }
        Ok(0)
    }

    fn queue_messages(
        &mut self,
        bytes: &[u8],
        commands: &CommandWriter,
        context: &FrameContext<'_>,
    ) -> Result<usize, Malformed> {
        let mut lanes = 0;
        for mut message in self.receiver.read_messages(&mut BitReader::new(bytes), true, context)? {
            if let Some((_, deadline)) = commands.requests.get(&RequestId(message.payload.request_number)) {
                message.deadline = message.deadline.min(*deadline);
            }
            lanes += message.lanes();
            self.presenter.messages.push(message);
        }
        Ok(lanes)
    }

    fn queue_effects(
        &mut self,
        tick: Tick,
        bytes: &[u8],
        context: &FrameContext<'_>,
    ) -> Result<(), Malformed> {
        let tick = tick.min(self.cadence.tick_of(self.receiver.decoder.newest_send + (1 << 16)));
        for received in self.receiver.read_effects(tick, &mut BitReader::new(bytes), context)? {
            self.limit_memory(received.lanes())?;
            let is_predicted =
                self.receiver.store.get(received.effect.source).is_some_and(|it| it.prediction.is_predicted);
            if let Some(unmatched) = self.effects.confirm(context.rules, received, is_predicted) {
                self.presenter.effects.push(unmatched);
            }
        }
        self.server.effect_frames = self.server.effect_frames.wrapping_add(1);
        // This send may have more frames, but those of the send before are all here.
        self.effects.received_until =
            self.effects.received_until.max(self.cadence.tick_of(self.cadence.send_by(tick).back(1)));
        Ok(())
    }

    /// Notes lanes that will be kept for a while, and now and then counts all that are.
    fn limit_memory(&mut self, lanes: usize) -> Result<(), Malformed> {
        self.uncounted_lanes += lanes;
        if self.uncounted_lanes > MOST_HELD_LANES / 16 {
            self.uncounted_lanes = 0;
            let held = self.receiver.store.rich_lanes()
                + self.effects.lanes_held()
                + self.presenter.effects.lanes_held();
            if held > MOST_HELD_LANES {
                return Err(Malformed);
            }
        }
        Ok(())
    }

    /// Returns whether any datagram made sense. `datagram` is working memory.
    pub fn read_datagrams(
        &mut self,
        datagram: &mut Vec<u8>,
        connection: &mut ServerConnection,
        past: &mut Past,
        context: &mut FrameContext<'_>,
    ) -> bool {
        let before = self.server.newest_summary;
        let mut has_heard = false;
        for count in 1..=MOST_DATAGRAMS {
            if !connection.transport.receive_datagram(datagram) {
                break;
            }
            context.stats.bytes_received += datagram.len() as u64;
            let arrival = self.receiver.read_datagram(datagram, context);
            has_heard |= !matches!(arrival, Err(DecodeError::Malformed));
            match arrival {
                Ok(Arrival::Summary(send, summary)) => self.read_summary(send, &summary, context.stats),
                Ok(Arrival::Messages(messages)) => {
                    for message in messages {
                        self.presenter.unreliable_messages.push(message);
                    }
                }
                Ok(Arrival::Tunnelled) => past.give_datagram(datagram),
                Ok(Arrival::Nothing) | Err(DecodeError::Stale) => {}
                Err(DecodeError::Malformed) => context.stats.malformed += 1,
            }
            // One acknowledgement reaches back only 64 datagrams.
            if count % 48 == 0 {
                self.input.send(context, connection, self.receiver.decoder.acks);
            }
        }
        if self.server.newest_summary > before {
            let tick = self.cadence.tick_of(self.server.newest_summary);
            self.presenter.clock.observe(
                self.cadence.to_ticks(context.now),
                self.cadence.to_ticks(context.elapsed),
                tick,
            );
        }
        has_heard
    }

    fn read_summary(&mut self, send: SendNumber, summary: &SendSummary, stats: &mut ClientStats) {
        let tick = self.cadence.tick_of(send);
        if send > self.server.newest_summary {
            self.server.newest_summary = send;
            self.server.is_paused = summary.paused;
            if let Some(late) = summary.late_inputs.filter(|late| *late != self.server.late_inputs) {
                stats.inputs_late += u64::from(late.wrapping_sub(self.server.late_inputs));
                self.server.late_inputs = late;
                self.predictor.last_late = send;
                self.input.losses.note_late_input();
            }
        }
        self.input.read_summary(tick, summary);
        if summary
            .effect_frames
            .is_some_and(|frames| self.server.effect_frames.wrapping_sub(frames) as i8 >= 0)
        {
            self.effects.received_until = self.effects.received_until.max(tick);
        }
    }
}
