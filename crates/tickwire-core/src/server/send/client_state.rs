//! What sending remembers of one client, a struct for each stage.

use super::budget::Budget;
use super::capture::SendHistory;
use super::encode::TableChoice;
use super::interest::InterestSet;
use super::pack::Pacing;
use super::stream::StreamState;
use crate::base::{Cadence, Tick, prefetch};
use crate::game::Rules;
use crate::model::{AckWindow, Player};
use crate::server::connection::{AckListener, Acknowledgements, BufferedTransport, InputQueue};
use tickwire_wire::Malformed;

pub struct SendState {
    pub interest: InterestSet,
    pub stream: StreamState,
    pub table: TableChoice,
    pub budget: Budget,
    pub pacing: Pacing,
}

impl SendState {
    pub fn new(rules: &Rules, history: &SendHistory) -> Self {
        let settings = &rules.settings.replication;
        Self {
            interest: InterestSet::default(),
            stream: StreamState::new(Cadence::of(&rules.settings)),
            table: TableChoice::new(&history.format.fixed),
            budget: Budget::new(settings.bytes_per_second, settings.state_rate),
            pacing: Pacing::default(),
        }
    }

    pub fn prefetch(&self) {
        prefetch(&self.interest.shared.slots[..]);
        prefetch(self.interest.shared.log.as_slices().0);
    }

    /// Sends what waits for the stream, as far as the budget allows. Returns whether more does.
    pub fn flush(&mut self, tick: Tick, peer: &mut BufferedTransport) -> bool {
        self.stream.flush(tick, peer, &mut self.budget.messages)
    }
}

impl AckListener for SendState {
    fn state_acknowledged(&mut self, acks: AckWindow) {
        self.interest.private.acknowledge(acks);
        self.interest.shared.acknowledge(acks);
        self.stream.note_losses(acks);
    }

    fn table_acknowledged(&mut self) -> Result<(), Malformed> {
        self.table.acknowledge()
    }

    fn marker_acknowledged(&mut self, tick: Tick) -> Result<(), Malformed> {
        self.stream.note_receipt(tick)
    }
}

/// One client, as a send sees it.
pub struct Destination<'a> {
    pub player: &'a Player,
    pub peer: &'a mut BufferedTransport,
    pub inputs: &'a InputQueue,
    pub acknowledgements: &'a mut Acknowledgements,
    pub state: &'a mut SendState,
}
