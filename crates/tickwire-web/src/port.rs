//! One end of a connection, whose bytes JavaScript carries.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use tickwire_core::{MemoryTransport, Transport};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Port {
    end: MemoryTransport,
    max_datagram: Arc<AtomicUsize>,
}

impl Port {
    pub(crate) fn new(end: MemoryTransport) -> Self {
        Self { end, max_datagram: Arc::new(usize::MAX.into()) }
    }

    /// A client's transport, and the port at its other end.
    pub(crate) fn pair() -> (impl Transport, Self) {
        let (near, far) = MemoryTransport::pair();
        let port = Self::new(far);
        (Limited { end: near, max_datagram: Arc::clone(&port.max_datagram) }, port)
    }
}

#[wasm_bindgen]
impl Port {
    /// The largest datagram that the browser will send now.
    pub fn set_max_datagram(&mut self, bytes: usize) {
        self.max_datagram.store(bytes, Relaxed);
    }

    pub fn give_datagram(&mut self, datagram: &[u8]) {
        self.end.send_datagram(datagram);
    }

    pub fn give_stream(&mut self, bytes: &[u8]) -> usize {
        self.end.write_stream(bytes)
    }

    pub fn take_datagram(&mut self) -> Option<Vec<u8>> {
        let mut datagram = Vec::new();
        self.end.receive_datagram(&mut datagram).then_some(datagram)
    }

    pub fn take_stream(&mut self, most: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.end.read_stream(&mut bytes, most);
        bytes
    }

    pub fn is_closed(&self) -> bool {
        self.end.is_closed()
    }

    pub fn close(&mut self) {
        self.end.close();
    }
}

/// The client's end, whose datagrams are no larger than its port allows.
struct Limited {
    end: MemoryTransport,
    max_datagram: Arc<AtomicUsize>,
}

impl Transport for Limited {
    fn send_datagram(&mut self, datagram: &[u8]) {
        self.end.send_datagram(datagram);
    }

    fn receive_datagram(&mut self, datagram: &mut Vec<u8>) -> bool {
        self.end.receive_datagram(datagram)
    }

    fn write_stream(&mut self, bytes: &[u8]) -> usize {
        self.end.write_stream(bytes)
    }

    fn read_stream(&mut self, bytes: &mut Vec<u8>, most: usize) {
        self.end.read_stream(bytes, most);
    }

    fn max_datagram(&self) -> usize {
        self.end.max_datagram().min(self.max_datagram.load(Relaxed))
    }

    fn is_closed(&self) -> bool {
        self.end.is_closed()
    }

    fn close(&mut self) {
        self.end.close();
    }
}
