//! Keeps the datagrams of one match from being read in the next, on a connection that moves between them.

use crate::base::Transport;
use std::ops::{Deref, DerefMut};

/// Of a match that is over, the most that one call passes over.
const MOST_SKIPPED: usize = 256;

/// All but its datagrams are those of the transport within.
pub struct TaggedTransport {
    inner: Box<dyn Transport>,
    /// The first byte of each datagram, both ways.
    pub tag: Option<u8>,
}

impl TaggedTransport {
    pub fn new(inner: Box<dyn Transport>) -> Self {
        Self { inner, tag: None }
    }

    #[inline]
    pub fn send_datagram(&mut self, datagram: &[u8]) {
        match self.tag {
            Some(tag) => self.inner.send_datagram(&[&[tag], datagram].concat()),
            None => self.inner.send_datagram(datagram),
        }
    }

    #[inline]
    pub fn receive_datagram(&mut self, datagram: &mut Vec<u8>) -> bool {
        let Some(tag) = self.tag else { return self.inner.receive_datagram(datagram) };
        for _ in 0..MOST_SKIPPED {
            if !self.inner.receive_datagram(datagram) {
                break;
            }
            if datagram.first() == Some(&tag) {
                datagram.remove(0);
                return true;
            }
        }
        false
    }

    pub fn max_datagram(&self) -> usize {
        self.inner.max_datagram().saturating_sub(self.tag.is_some().into())
    }
}

impl Deref for TaggedTransport {
    type Target = dyn Transport;

    fn deref(&self) -> &Self::Target {
        &*self.inner
    }
}

impl DerefMut for TaggedTransport {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.inner
    }
}
