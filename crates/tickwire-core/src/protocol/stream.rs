//! Frames on the reliable stream: each is its length as a varint, then its postcard form.

use crate::base::Transport;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use tickwire_wire::Malformed;

/// Buffers larger than this are given back once they are empty.
const KEPT_BYTES: usize = 16 << 10;

/// Frames that the transport has not yet taken.
#[derive(Default)]
pub struct Outbox {
    bytes: VecDeque<u8>,
    /// The unsent length of each frame in `bytes`.
    frames: VecDeque<usize>,
}

impl Outbox {
    pub fn push(&mut self, frame: &impl Serialize) {
        let body = postcard::to_stdvec(frame).expect("frames hold nothing that postcard refuses");
        let length = postcard::to_stdvec(&(body.len() as u32)).expect("postcard writes any number");
        self.frames.push_back(length.len() + body.len());
        self.bytes.extend(&length);
        self.bytes.extend(&body);
    }

    pub fn backlog(&self) -> usize {
        self.bytes.len()
    }

    /// Drops every frame but the first, which may be part sent.
    pub fn abandon(&mut self) {
        self.frames.truncate(1);
        self.bytes.truncate(self.frames.iter().sum());
    }

    /// Hands the transport at most `most` bytes, and returns how many it took.
    pub fn flush(&mut self, transport: &mut dyn Transport, most: usize) -> usize {
        let mut total = 0;
        while total < most && !self.bytes.is_empty() {
            let front = self.bytes.as_slices().0;
            let taken = transport.write_stream(&front[..front.len().min(most - total)]);
            if taken == 0 {
                break;
            }
            self.bytes.drain(..taken);
            total += taken;
        }
        let mut left = total;
        while let Some(unsent) = self.frames.front_mut().filter(|_| left > 0) {
            let sent = left.min(*unsent);
            left -= sent;
            *unsent -= sent;
            self.frames.pop_front_if(|unsent| *unsent == 0);
        }
        if self.bytes.is_empty() {
            self.bytes.shrink_to(KEPT_BYTES);
        }
        total
    }
}

/// Stream bytes that have not yet been read as frames.
#[derive(Default)]
pub struct Inbox {
    bytes: Vec<u8>,
    read: usize,
}

impl Inbox {
    /// Takes what has arrived, up to `most` bytes unread in all, and returns how much that was.
    pub fn fill(&mut self, transport: &mut dyn Transport, most: usize) -> usize {
        self.bytes.drain(..std::mem::take(&mut self.read));
        let before = self.bytes.len();
        if before == 0 {
            self.bytes.shrink_to(KEPT_BYTES);
        }
        transport.read_stream(&mut self.bytes, most.saturating_sub(before));
        self.bytes.len() - before
    }

    pub fn unread(&self) -> usize {
        self.bytes.len() - self.read
    }

    /// The next whole frame. After an error the stream cannot be trusted to have frames at all.
    pub fn next<'a, F: Deserialize<'a>>(&'a mut self, longest: usize) -> Result<Option<F>, Malformed> {
        let unread = &self.bytes[self.read..];
        let (length, rest) = match postcard::take_from_bytes::<u32>(unread) {
            Ok((length, rest)) if length as usize <= longest => (length as usize, rest),
            Err(postcard::Error::DeserializeUnexpectedEnd) => return Ok(None),
            _ => return Err(Malformed),
        };
        let Some(body) = rest.get(..length) else { return Ok(None) };
        self.read += unread.len() - rest.len() + length;
        postcard::from_bytes(body).map(Some).map_err(|_| Malformed)
    }
}
