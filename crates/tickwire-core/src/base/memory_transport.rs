//! A perfect connection within one process.

use super::transport::Transport;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What one direction holds unread. Past it, the oldest datagrams go and the stream waits.
const BUFFER_BYTES: usize = 1 << 20;

#[derive(Default)]
struct Pipe {
    datagram_bytes: VecDeque<u8>,
    datagram_lengths: VecDeque<usize>,
    stream: VecDeque<u8>,
    closed: bool,
}

fn move_front(from: &mut VecDeque<u8>, count: usize, to: &mut Vec<u8>) {
    let (front, back) = from.as_slices();
    let from_front = count.min(front.len());
    to.extend_from_slice(&front[..from_front]);
    to.extend_from_slice(&back[..count - from_front]);
    from.drain(..count);
}

/// A perfect connection within one process. Dropping an end closes it.
pub struct MemoryTransport {
    outgoing: Arc<Mutex<Pipe>>,
    incoming: Arc<Mutex<Pipe>>,
}

fn lock(pipe: &Mutex<Pipe>) -> MutexGuard<'_, Pipe> {
    pipe.lock().unwrap_or_else(PoisonError::into_inner)
}

impl MemoryTransport {
    /// Both ends of a connection.
    pub fn pair() -> (Self, Self) {
        let there = Arc::default();
        let back = Arc::default();
        (
            Self { outgoing: Arc::clone(&there), incoming: Arc::clone(&back) },
            Self { outgoing: back, incoming: there },
        )
    }
}

impl Transport for MemoryTransport {
    fn send_datagram(&mut self, datagram: &[u8]) {
        let mut pipe = lock(&self.outgoing);
        pipe.datagram_bytes.extend(datagram);
        pipe.datagram_lengths.push_back(datagram.len());
        while pipe.datagram_bytes.len() + pipe.datagram_lengths.len() > BUFFER_BYTES {
            let oldest = pipe.datagram_lengths.pop_front().unwrap_or(0);
            pipe.datagram_bytes.drain(..oldest);
        }
    }

    fn receive_datagram(&mut self, datagram: &mut Vec<u8>) -> bool {
        let mut pipe = lock(&self.incoming);
        datagram.clear();
        let Some(length) = pipe.datagram_lengths.pop_front() else { return false };
        move_front(&mut pipe.datagram_bytes, length, datagram);
        true
    }

    fn write_stream(&mut self, bytes: &[u8]) -> usize {
        let mut pipe = lock(&self.outgoing);
        let taken = bytes.len().min(BUFFER_BYTES - pipe.stream.len());
        pipe.stream.extend(&bytes[..taken]);
        taken
    }

    fn read_stream(&mut self, bytes: &mut Vec<u8>, most: usize) {
        let mut pipe = lock(&self.incoming);
        let count = most.min(pipe.stream.len());
        move_front(&mut pipe.stream, count, bytes);
    }

    /// What QUIC carries on any path, so that embedded play packs as a real connection does.
    fn max_datagram(&self) -> usize {
        1_162
    }

    fn is_closed(&self) -> bool {
        let pipe = lock(&self.incoming);
        pipe.closed && pipe.stream.is_empty()
    }

    fn close(&mut self) {
        lock(&self.outgoing).closed = true;
    }
}

impl Drop for MemoryTransport {
    fn drop(&mut self) {
        self.close();
    }
}
