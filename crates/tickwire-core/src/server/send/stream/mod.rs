//! Third in a send: what goes on a client's reliable stream: `rich` components, then the `messages` and
//! effects that may speak of them.

mod messages;
mod rich;

pub use messages::{MessageWriter, OutgoingMessage};

use crate::base::SendNumber;
use crate::protocol::ServerFrame;
use crate::server::connection::BufferedTransport;
use crate::server::send::interest::{InterestSet, Viewer};
use rich::RichSent;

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
#[derive(Default)]
pub struct StreamState {
    pub messages: MessageWriter,
    rich: RichSent,
    loading: Loading,
    is_capped: bool,
}

impl StreamState {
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
            Loading::NotBegun => self.loading = Loading::Since(viewer.capture.shared.send),
            Loading::Since(first) => {
                if self.rich.introduced >= first
                    && !interest.private.awaits(first)
                    && !interest.shared.awaits(first)
                {
                    peer.outbox.push(&ServerFrame::Ready(viewer.sight.tick));
                    self.loading = Loading::Done;
                }
            }
            Loading::Done => {}
        }
    }
}
