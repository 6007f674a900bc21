//! What a client has to say: its window of inputs, and its commands.

use super::events::{News, RequestError, RequestId};
use super::stats::ClientStats;
use crate::game::{Held, MAX_COMMAND_BYTES, MAX_COMMANDS_PER_TICK, Parcel, Perception, Requests, Rules};
use crate::protocol::datagram::{Splitter, size_limit};
use crate::protocol::frames::Up;
use crate::protocol::input::{self, Entry, MOST_TICKS};
use crate::protocol::parcels::{Gatherer, end_batch};
use crate::protocol::stream::Outbox;
use crate::{SendError, Transport};
use std::collections::{BTreeMap, VecDeque};
use std::{cell::RefCell, time::Duration};
use tickwire_wire::{BitWriter, Symbols};

/// Command bytes that may wait for the transport. It is well under what the server calls a flood.
const MOST_BACKLOG: usize = 256 << 10;
const MOST_REQUESTS: usize = 4_096;

/// The inputs that the server or a replay may still need, in order. A stall leaves a gap.
#[derive(Default)]
pub struct InputWindow {
    pub entries: VecDeque<Entry>,
    /// The newest tick that the server has.
    pub acknowledged: u64,
    bits: BitWriter,
}

impl InputWindow {
    /// Writes a datagram with every unacknowledged tick, or as many of the newest as fit.
    pub fn write(&mut self, rules: &Rules, stamp: u16, held: Held, limit: usize) -> &[u8] {
        let entries = self.entries.make_contiguous();
        let mut count =
            entries.iter().rev().take_while(|entry| entry.tick > self.acknowledged).take(MOST_TICKS).count();
        loop {
            self.bits.clear();
            input::write(rules, stamp, held, &entries[entries.len() - count..], &mut self.bits);
            if self.bits.as_bytes().len() <= limit || count <= 1 {
                return self.bits.as_bytes();
            }
            count = count * 3 / 4;
        }
    }

    pub fn forget(&mut self, confirmed: u64) {
        let needed = confirmed.min(self.acknowledged);
        while self.entries.len() > 2_048 || self.entries.front().is_some_and(|entry| entry.tick <= needed) {
            self.entries.pop_front();
        }
    }
}

#[derive(Default)]
pub struct Commands {
    pub outbox: Outbox,
    pub splitter: Splitter,
    /// What the player has before its eyes.
    pub perception: Perception,
    /// Each request's reply channel, and when it times out.
    pub requests: BTreeMap<RequestId, (usize, Duration)>,
    /// Guaranteed commands that the audit has yet to hear of, while there is one.
    pub unlogged: Option<Vec<Parcel>>,
    count: usize,
    reliable: u64,
    batch: BitWriter,
    unreliable: Vec<BitWriter>,
    gatherer: Gatherer,
    symbols: Symbols,
}

impl Commands {
    pub fn submit(&mut self, rules: &Rules, parcel: &Parcel) -> Result<(), SendError> {
        if self.count == MAX_COMMANDS_PER_TICK {
            return Err(SendError::TooMany);
        } else if self.outbox.backlog() > MOST_BACKLOG
            || parcel.ticket != 0 && self.requests.len() == MOST_REQUESTS
        {
            return Err(SendError::Backlog);
        }
        let (channel, known, mut bits) =
            (&rules.channels[parcel.channel], self.symbols.count(), BitWriter::default());
        parcel.write(&rules.channels, channel.reliable.then_some(&mut self.symbols), &mut bits);
        // Its size was measured with symbols as text, and a short symbol's number can be the longer.
        if bits.as_bytes().len() > MAX_COMMAND_BYTES + 16 {
            self.symbols.truncate(known);
            return Err(SendError::TooLarge { bytes: bits.as_bytes().len(), limit: MAX_COMMAND_BYTES });
        }
        if channel.perceived {
            self.perception.write(None, &mut bits);
        }
        match channel.reliable {
            true => self.batch.append(bits.as_bytes(), bits.bits()),
            false => self.unreliable.push(bits),
        }
        if let Some(unlogged) = self.unlogged.as_mut().filter(|_| channel.reliable) {
            unlogged.push(parcel.clone());
        }
        self.count += 1;
        self.reliable += u64::from(channel.reliable);
        Ok(())
    }

    pub fn answer(&mut self, ticket: u32, answer: Result<Vec<i32>, RequestError>, news: &mut News) {
        let id = RequestId(ticket);
        news.replies.extend(self.requests.remove(&id).map(|(channel, _)| (channel, id, answer)));
    }

    pub fn fail_requests(&mut self, by: Duration, error: RequestError, news: &mut News) {
        let failed = self.requests.extract_if(.., |_, (_, deadline)| *deadline <= by);
        news.replies.extend(failed.map(|(id, (channel, _))| (channel, id, Err(error))));
    }

    /// Sends this tick's commands.
    pub fn end_tick(&mut self, transport: &mut dyn Transport, stats: &mut ClientStats) {
        if self.batch.bits() > 0 {
            end_batch(&mut self.batch);
            self.outbox.push(&Up::Commands(self.batch.as_bytes()));
            self.batch.clear();
        }
        let limit = size_limit(transport);
        let mut send = |datagram: &[u8]| stats.bytes_sent += self.splitter.send(datagram, transport) as u64;
        self.unreliable.drain(..).for_each(|parcel| self.gatherer.add(&parcel, limit, &mut send));
        self.gatherer.flush(send);
        stats.commands_sent += std::mem::take(&mut self.reliable);
        self.count = 0;
    }
}

/// Lends the commands to a client system.
pub struct Lent<'a>(pub &'a Rules, pub RefCell<&'a mut Commands>);

impl Requests for Lent<'_> {
    fn submit(&self, parcel: Parcel) -> Result<(), SendError> {
        self.1.borrow_mut().submit(self.0, &parcel)
    }
}
