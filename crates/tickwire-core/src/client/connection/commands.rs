//! A client's commands and requests, on their way to the server.

use super::events::{FrameOutput, RequestError, RequestId};
use super::stats::ClientStats;
use crate::game::Rules;
use crate::model::{MAX_COMMAND_BYTES, MAX_COMMANDS_PER_TICK, Payload, Perception, SendError};
use crate::protocol::{
    ClientFrame, Fragmenter, Outbox, ScreenReport, TaggedTransport, UnreliableBatcher, end_batch, size_limit,
};
use crate::systems::CommandSubmitter;
use litemap::LiteMap;
use std::cell::RefCell;
use std::time::Duration;
use tickwire_wire::{BitWriter, Malformed, Symbols};

/// Command bytes that may wait for the transport. It is well under what the server calls a flood.
const MOST_BACKLOG: usize = 256 << 10;
const MOST_REQUESTS: usize = 4_096;

#[derive(Default)]
pub struct CommandWriter {
    pub outbox: Outbox,
    pub fragmenter: Fragmenter,
    /// The moment and the acknowledgements of the view that was last drawn.
    pub perception: Perception,
    /// What else the server must know to rebuild that view.
    pub screen: ScreenReport,
    /// Each request's reply channel, and when it times out.
    pub requests: LiteMap<RequestId, (usize, Duration)>,
    /// Guaranteed commands that the audit has yet to log, while there is one.
    pub unlogged: Option<Vec<Payload>>,
    count: usize,
    reliable: u64,
    batch: BitWriter,
    unreliable: Vec<BitWriter>,
    batcher: UnreliableBatcher,
    symbols: Symbols,
}

impl CommandWriter {
    pub fn submit(&mut self, rules: &Rules, payload: &Payload) -> Result<(), SendError> {
        if self.count == MAX_COMMANDS_PER_TICK {
            return Err(SendError::TooMany);
        } else if self.outbox.backlog() > MOST_BACKLOG
            || payload.request_number != 0 && self.requests.len() == MOST_REQUESTS
        {
            return Err(SendError::Backlog);
        }
        let channel = &rules.channels[payload.channel];
        let remote = self.symbols.count();
        let mut bits = BitWriter::default();
        payload.write(&rules.channels, channel.reliable.then_some(&mut self.symbols), &mut bits);
        // Its size was measured with symbols as text, and a short symbol's number can be the longer.
        if bits.as_bytes().len() > MAX_COMMAND_BYTES + 16 {
            self.symbols.truncate(remote);
            return Err(SendError::TooLarge { bytes: bits.as_bytes().len(), limit: MAX_COMMAND_BYTES });
        }
        if channel.perceived {
            self.perception.write(&mut bits);
            self.screen.write(rules, &mut bits);
        }
        if channel.reliable {
            self.batch.append(bits.as_bytes(), bits.bits())
        } else {
            self.unreliable.push(bits)
        }
        if let Some(unlogged) = self.unlogged.as_mut().filter(|_| channel.reliable) {
            unlogged.push(payload.clone());
        }
        self.count += 1;
        self.reliable += u64::from(channel.reliable);
        Ok(())
    }

    /// Answers a frame of the server's. One that asks and never reads is not answered for ever.
    pub fn answer_server(&mut self, frame: &ClientFrame<'_>) -> Result<(), Malformed> {
        if self.outbox.backlog() > 1 << 20 {
            return Err(Malformed);
        }
        self.outbox.push(frame);
        Ok(())
    }

    /// Gives a request its outcome, unless it has had one.
    pub fn resolve(
        &mut self,
        request_number: u32,
        answer: Result<Vec<i32>, RequestError>,
        output: &mut FrameOutput,
    ) {
        let id = RequestId(request_number);
        output.replies.extend(self.requests.remove(&id).map(|(channel, _)| (channel, id, answer)));
    }

    pub fn fail_requests(&mut self, by: Duration, error: RequestError, output: &mut FrameOutput) {
        self.requests.retain(|id, (channel, deadline)| {
            if *deadline <= by {
                output.replies.push((*channel, *id, Err(error)));
            }
            *deadline > by
        });
    }

    /// Sends this tick's commands.
    pub fn end_tick(&mut self, transport: &mut TaggedTransport, stats: &mut ClientStats) {
        if self.batch.bits() > 0 {
            end_batch(&mut self.batch);
            self.outbox.push(&ClientFrame::Commands(self.batch.as_bytes()));
            self.batch.clear();
        }
        let limit = size_limit(transport);
        let mut send = |datagram: &[u8]| stats.bytes_sent += self.fragmenter.send(datagram, transport) as u64;
        for payload in self.unreliable.drain(..) {
            self.batcher.add(&payload, limit, &mut send);
        }
        self.batcher.flush(send);
        stats.commands_sent += std::mem::take(&mut self.reliable);
        self.count = 0;
    }
}

/// Lends the commands to a client system.
pub struct CommandSink<'a>(pub &'a Rules, pub RefCell<&'a mut CommandWriter>);

impl CommandSubmitter for CommandSink<'_> {
    fn submit(&self, payload: Payload) -> Result<(), SendError> {
        self.1.borrow_mut().submit(self.0, &payload)
    }
}
