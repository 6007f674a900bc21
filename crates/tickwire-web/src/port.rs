//! One end of a connection, whose bytes JavaScript carries.

use tickwire_core::{MemoryTransport, Transport};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Port(pub(crate) MemoryTransport);

#[wasm_bindgen]
impl Port {
    pub fn give_datagram(&mut self, datagram: &[u8]) {
        self.0.send_datagram(datagram);
    }

    pub fn give_stream(&mut self, bytes: &[u8]) -> usize {
        self.0.write_stream(bytes)
    }

    pub fn take_datagram(&mut self) -> Option<Vec<u8>> {
        let mut datagram = Vec::new();
        self.0.receive_datagram(&mut datagram).then_some(datagram)
    }

    pub fn take_stream(&mut self, most: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.0.read_stream(&mut bytes, most);
        bytes
    }

    pub fn is_closed(&self) -> bool {
        self.0.is_closed()
    }

    pub fn close(&mut self) {
        self.0.close();
    }
}
