//! Third in a send: what goes on a client's reliable stream: `rich` components, then the `messages` and
//! effects that may speak of them. A long value goes in pieces, by `transfers`, as the `window` allows.

mod messages;
mod rich;
mod transfers;
mod window;

pub use messages::{MessageWriter, OutgoingMessage};

use crate::base::{Cadence, SendNumber, Tick};
use crate::model::AckWindow;
use crate::protocol::ServerFrame;
use crate::server::connection::BufferedTransport;
use crate::server::send::budget::Bucket;
use crate::server::send::interest::{InterestSet, Viewer};
use rich::RichSent;
use tickwire_wire::Malformed;

/// In a joining client's progress, an entity counts as so many lanes of a rich value.
const ENTITY_LANES: usize = 16;

/// How far a client is from having the whole state.
#[derive(Clone, Copy, Default)]
enum Loading {
    #[default]
    NotBegun,
    /// It is to receive what had entered its interest by this send.
    Since(SendNumber),
    Done,
}

/// What one client has been told on its stream.
pub struct StreamState {
    pub messages: MessageWriter,
    pub rich: RichSent,
    loading: Loading,
    /// The last progress that it was told of.
    percent: u8,
    is_capped: bool,
}

impl StreamState {
    pub fn new(cadence: Cadence) -> Self {
        Self {
            messages: MessageWriter::default(),
            rich: RichSent::new(cadence),
            loading: Loading::default(),
            percent: 0,
            is_capped: false,
        }
    }

    pub fn has_transfers(&self) -> bool {
        !self.rich.transfers.is_empty()
    }

    pub fn note_losses(&mut self, acks: AckWindow) {
        self.rich.window.lost_datagrams = acks.missing.count_ones();
    }

    pub fn note_receipt(&mut self, tick: Tick) -> Result<(), Malformed> {
        self.rich.window.note_receipt(tick)
    }

    /// Sends what waits, as far as the budget allows. Returns whether more does.
    pub fn flush(&mut self, tick: Tick, peer: &mut BufferedTransport, budget: &mut Bucket) -> bool {
        let RichSent { window, transfers, .. } = &mut self.rich;
        if !transfers.is_empty() {
            window.probe(tick, peer);
            transfers.write(tick, window, peer, budget.spare().saturating_sub(peer.outbox.backlog()));
        }
        window.mark(tick, peer);
        self.messages.flush(peer, budget) || self.has_transfers()
    }

    fn tell_progress(&mut self, interest: &InterestSet, peer: &mut BufferedTransport) {
        let (lanes, lanes_lacking) = self.rich.lanes;
        let all = lanes + interest.shared.held * ENTITY_LANES;
        let lacking = lanes_lacking + interest.shared.entering() * ENTITY_LANES;
        let percent = (99 * (all - lacking) as u64 / all.max(1) as u64) as u8;
        if percent > self.percent {
            self.percent = percent;
            peer.outbox.push(&ServerFrame::Loading(percent));
        }
    }

    /// Tells the client when `replication.mapped` begins, or ceases, to leave entities out.
    pub fn set_capped(&mut self, is_capped: bool, peer: &mut BufferedTransport) {
        peer.traffic.sends_capped += u64::from(is_capped);
        if self.is_capped != is_capped {
            self.is_capped = is_capped;
            peer.outbox.push(&ServerFrame::Capped(is_capped));
        }
    }

    /// Writes the rich values that are due, and says so once a new client has everything.
    pub fn write_rich(&mut self, viewer: &Viewer<'_>, interest: &InterestSet, peer: &mut BufferedTransport) {
        self.rich.sync(viewer, interest, peer, &mut self.messages.symbols);
        match self.loading {
            // Its world comes through a tunnel.
            _ if viewer.rules.delays(viewer.sight.player) => {}
            Loading::NotBegun => self.loading = Loading::Since(viewer.capture.shared.send),
            Loading::Since(first) => {
                if self.rich.introduced >= first
                    && !interest.private.awaits(first)
                    && !interest.shared.awaits(first)
                {
                    peer.outbox.push(&ServerFrame::Ready(viewer.sight.tick));
                    self.loading = Loading::Done;
                } else {
                    self.tell_progress(interest, peer);
                }
            }
            Loading::Done => {}
        }
    }
}
