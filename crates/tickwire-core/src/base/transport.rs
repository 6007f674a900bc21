//! One end of a connection.

use std::net::SocketAddr;
use std::time::Duration;

/// One end of a connection: datagrams, which may be lost, doubled or reordered, and one reliable,
/// ordered stream of bytes each way. No method blocks.
///
/// ```
/// use tickwire::{MemoryTransport, Transport};
///
/// let (mut near, mut far) = MemoryTransport::pair();
/// near.send_datagram(b"hello");
/// let mut datagram = Vec::new();
/// assert!(far.receive_datagram(&mut datagram) && datagram == b"hello");
/// ```
#[doc(alias = "socket")]
pub trait Transport: Send + 'static {
    /// Sends a datagram, or drops it.
    fn send_datagram(&mut self, datagram: &[u8]);

    /// Replaces the content of `datagram` by the next one, if one has arrived.
    fn receive_datagram(&mut self, datagram: &mut Vec<u8>) -> bool;

    /// How long ago the datagram that was last received had arrived, or less. A server that knows this can let its
    /// clients' input come later, by up to a tick.
    fn datagram_age(&self) -> Duration {
        Duration::ZERO
    }

    /// Takes as many of `bytes` as it has room for, and returns how many.
    fn write_stream(&mut self, bytes: &[u8]) -> usize;

    /// Appends at most `most` bytes that have arrived.
    fn read_stream(&mut self, bytes: &mut Vec<u8>, most: usize);

    /// The largest datagram that the path carries now, at least 256. It may change.
    fn max_datagram(&self) -> usize;

    /// Bytes of datagrams that it could send, if given them now, `within` this time. State is cut to fit.
    fn datagram_room(&self, within: Duration) -> usize {
        _ = within;
        usize::MAX
    }

    /// Whether the connection is over and all of the stream has been read.
    fn is_closed(&self) -> bool;

    /// Whether it is still being opened. Meanwhile its own timeout applies, and not the client's.
    fn is_opening(&self) -> bool {
        false
    }

    /// Why it is closed, if it could never be opened.
    fn failure(&self) -> Option<String> {
        None
    }

    /// Where the other end is, if it has an address.
    fn peer_address(&self) -> Option<SocketAddr> {
        None
    }

    /// Ends the connection, after delivering the stream bytes that it has taken.
    fn close(&mut self);
}

impl Transport for Box<dyn Transport> {
    fn send_datagram(&mut self, datagram: &[u8]) {
        (**self).send_datagram(datagram);
    }

    fn receive_datagram(&mut self, datagram: &mut Vec<u8>) -> bool {
        (**self).receive_datagram(datagram)
    }

    fn datagram_age(&self) -> Duration {
        (**self).datagram_age()
    }

    fn write_stream(&mut self, bytes: &[u8]) -> usize {
        (**self).write_stream(bytes)
    }

    fn read_stream(&mut self, bytes: &mut Vec<u8>, most: usize) {
        (**self).read_stream(bytes, most);
    }

    fn max_datagram(&self) -> usize {
        (**self).max_datagram()
    }

    fn datagram_room(&self, within: Duration) -> usize {
        (**self).datagram_room(within)
    }

    fn is_closed(&self) -> bool {
        (**self).is_closed()
    }

    fn is_opening(&self) -> bool {
        (**self).is_opening()
    }

    fn failure(&self) -> Option<String> {
        (**self).failure()
    }

    fn peer_address(&self) -> Option<SocketAddr> {
        (**self).peer_address()
    }

    fn close(&mut self) {
        (**self).close();
    }
}
