//! Which sends have arrived, and which of them whole.

use crate::base::SendNumber;
use crate::model::AckWindow;
use crate::protocol::SendSummary;
use std::collections::VecDeque;

const MOST_SENDS: usize = 512;
const MOST_LOSSES: usize = 128;

/// The sends that have arrived.
#[derive(Default)]
pub struct ReceivedSends {
    /// From the last that the view has reached.
    sends: VecDeque<SendNumber>,
    /// The newest send that left out no entering entity, and whose first datagram has this number.
    candidate: Option<(SendNumber, u64)>,
    /// The newest such send of which every datagram arrived.
    pub complete: SendNumber,
    /// The newest datagram, and its send.
    newest: (u64, SendNumber),
    /// For each of the last sends that may have lost a datagram, the send that showed it.
    losses: VecDeque<SendNumber>,
}

impl ReceivedSends {
    pub fn note(&mut self, send: SendNumber, sequence: u64, summary: Option<&SendSummary>, acks: AckWindow) {
        if sequence > self.newest.0 {
            let lost = (sequence - self.newest.0 - 1).min(send.since(self.newest.1) + 1);
            self.losses.extend(std::iter::repeat_n(send, (lost as usize).min(MOST_LOSSES)));
            self.losses.drain(..self.losses.len().saturating_sub(MOST_LOSSES));
            self.newest = (sequence, send);
        }
        if self.sends.back().is_none_or(|newest| *newest < send) {
            if self.sends.len() == MOST_SENDS {
                self.sends.pop_back();
            }
            self.sends.push_back(send);
        }
        let Some(summary) = summary.filter(|_| self.candidate.is_none_or(|it| it.0 < send)) else { return };
        // A send's datagrams are those before the next send's first.
        if let Some((earlier, first)) = self.candidate
            && (first..sequence).all(|sequence| acks.has(sequence) == Some(true))
        {
            self.complete = self.complete.max(earlier);
        }
        self.candidate = (!summary.is_partial).then_some((send, sequence));
    }

    /// The send since which at most `count` have lost anything.
    pub fn few_lost_since(&self, count: u64) -> SendNumber {
        self.losses.iter().nth_back(count as usize).copied().unwrap_or_default()
    }

    /// The newest of them that a view at `view_send` is drawn from.
    pub fn reach(&mut self, view_send: SendNumber) -> SendNumber {
        while self.sends.get(1).is_some_and(|next| *next <= view_send) {
            self.sends.pop_front();
        }
        self.sends.front().copied().filter(|send| *send <= view_send).unwrap_or_default()
    }
}
