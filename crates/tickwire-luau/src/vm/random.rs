//! `math.random`, as a hash of where it is called.
//!
//! A client predicts only some entities, so one stream for a whole system would give each side different numbers.
//! Instead, each entity that a query's loop is on has a stream of its own.

use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};

/// SplitMix64's finaliser, over two words.
#[inline]
pub fn mix(first: u64, second: u64) -> u64 {
    let word = first.rotate_left(23).wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xd6e8_feb8_6659_fd93)
        ^ second;
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

#[derive(Default)]
pub struct RandomStreams {
    /// Asked for only when a call first draws.
    seed: Cell<Option<u64>>,
    /// The stream that the innermost loop began in, and the entity that it is on.
    pub place: Cell<(u64, u64)>,
    /// Each stream's key, and how often it has been drawn from.
    draws: RefCell<FxHashMap<u64, (u64, u64)>>,
}

impl RandomStreams {
    pub fn restart(&self, seed: Option<u64>) {
        self.seed.set(seed);
        self.place.set((0, 0));
        self.draws.borrow_mut().clear();
    }

    /// Within a loop it is for that entity alone, since a client may not have those that came before.
    pub fn reseed(&self, seed: u64) {
        if self.place.get() == (0, 0) {
            self.restart(Some(seed));
        }
        self.draws.borrow_mut().insert(self.stream(), (seed, 0));
    }

    pub fn stream(&self) -> u64 {
        let (outer, entity) = self.place.get();
        mix(outer, entity)
    }

    /// From 0 up to 1.
    pub fn draw(&self, first_seed: impl FnOnce() -> u64) -> f64 {
        let seed = self.seed.get().unwrap_or_else(first_seed);
        self.seed.set(Some(seed));
        let stream = self.stream();
        let mut draws = self.draws.borrow_mut();
        let (key, count) = draws.entry(stream).or_insert((mix(seed, stream), 0));
        *count += 1;
        (mix(*key, *count) >> 11) as f64 / (1u64 << 53) as f64
    }
}
