//! One client's allowance of bytes, which its state and its messages share.

/// Bytes that may be spent. Going over leaves a debt for the next send.
pub struct Bucket {
    credit: i64,
    most: i64,
}

impl Bucket {
    /// Returns what does not fit.
    fn fill(&mut self, bytes: i64) -> i64 {
        let taken = bytes.min(self.most - self.credit);
        self.credit += taken;
        bytes - taken
    }

    pub fn is_full(&self) -> bool {
        self.credit == self.most
    }

    pub fn left(&self) -> usize {
        self.credit.clamp(0, i32::MAX.into()) as usize
    }

    /// What is left, less a little for whatever is urgent.
    pub fn spare(&self) -> usize {
        self.left().saturating_sub((self.most / 8).min(1_024) as usize)
    }

    pub fn spend(&mut self, bytes: usize) {
        self.credit -= bytes as i64;
    }
}

/// State and messages each get half of a send's bytes, and whatever the other has no room for.
pub struct Budget {
    pub state: Bucket,
    pub messages: Bucket,
    per_send: i64,
}

impl Budget {
    pub fn new(bytes_per_second: u64, state_rate: u64) -> Self {
        // A little is held back, so that a debt not yet repaid keeps a measured rate within the limit.
        let per_send = match bytes_per_second {
            0 => 1 << 30,
            bytes => (bytes * 97 / 100 / state_rate).max(2) as i64,
        };
        // State can always save up for a header and an entity.
        let state = Bucket { credit: per_send, most: (per_send * 2).max(64) };
        Self { state, messages: Bucket { credit: per_send, most: per_send }, per_send }
    }

    pub fn refill(&mut self) {
        let spare = self.messages.fill(self.per_send / 2);
        let spare = self.state.fill(self.per_send - self.per_send / 2 + spare);
        self.messages.fill(spare);
    }
}
