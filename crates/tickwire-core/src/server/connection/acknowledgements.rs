//! Which state datagrams a client has acknowledged, and how long that takes.

use super::round_trip::RoundTrip;
use crate::base::{Tick, prefetch};
use crate::model::AckWindow;
use crate::protocol::STAMPS_PER_TICK;
use std::collections::VecDeque;
use tickwire_wire::Malformed;

const MOST_IN_FLIGHT: usize = 1_024;

/// The later stage that acts on what a client acknowledges.
pub trait AckListener {
    fn state_acknowledged(&mut self, acks: AckWindow);

    /// It has the code table that was last offered.
    fn table_acknowledged(&mut self) -> Result<(), Malformed>;

    /// It has the stream up to the oldest marker that it had not answered.
    fn marker_acknowledged(&mut self, tick: Tick) -> Result<(), Malformed>;
}

pub struct Acknowledgements {
    /// The number of the next state datagram.
    pub next_sequence: u64,
    pub acks: AckWindow,
    /// The tick of the last acknowledgement that covered anything new.
    pub last_news: Tick,
    /// The most by which the server's clock was ahead of an input datagram's stamp, since the last send.
    pub worst_lag: Option<u16>,
    pub round_trip: RoundTrip,
    /// The first datagram and the tick of each send that has not been heard of.
    in_flight: VecDeque<(u64, Tick)>,
}

impl Acknowledgements {
    pub fn new(tick: Tick) -> Self {
        // Any start will do. Following the tick lets a test begin just short of a wrap.
        let next_sequence = tick.0 + 1;
        Self {
            next_sequence,
            acks: AckWindow::new(next_sequence - 1, 0),
            last_news: tick,
            worst_lag: None,
            round_trip: RoundTrip::default(),
            in_flight: VecDeque::new(),
        }
    }

    pub fn prefetch(&self) {
        prefetch(self.in_flight.as_slices().0);
    }

    /// Notes a send of so many datagrams.
    pub fn sent(&mut self, tick: Tick, datagrams: usize) {
        if self.in_flight.len() == MOST_IN_FLIGHT {
            self.in_flight.pop_front();
        }
        self.in_flight.push_back((self.next_sequence, tick));
        self.next_sequence += datagrams as u64;
    }

    /// Takes what an input datagram says, and returns whether any of it is new. `stamp` allows for its wait to be read.
    pub fn receive(&mut self, acks: AckWindow, stamp: u16, tick: Tick) -> Result<bool, Malformed> {
        if acks.newest >= self.next_sequence {
            return Err(Malformed);
        }
        let lag = ((tick.0 * STAMPS_PER_TICK) as u16).wrapping_sub(stamp);
        if self.worst_lag.is_none_or(|worst| worst.wrapping_sub(lag) as i16 <= 0) {
            self.worst_lag = Some(lag);
        }
        if acks == self.acks {
            return Ok(false);
        }
        self.acks = acks;
        self.last_news = tick;
        let mut newest_sent = None;
        while let Some((_, sent)) = self.in_flight.pop_front_if(|(first, _)| *first <= acks.newest) {
            newest_sent = Some(sent);
        }
        if let Some(sent) = newest_sent {
            self.round_trip.note_acknowledgement(sent, tick);
        }
        Ok(true)
    }
}
