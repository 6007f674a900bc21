//! A seeded random stream.

use glam::Vec2;
use rand::distr::uniform::{SampleRange, SampleUniform};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::cell::RefCell;
use std::f32::consts::TAU;

/// Random numbers that a seed repeats. It draws through a shared reference, so it works inside a query.
#[derive(Clone, Debug)]
pub struct Random(RefCell<ChaCha8Rng>);

impl Random {
    /// One of the independent streams of a seed.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        Self(generator.into())
    }

    /// A number in the range, such as `1..=6` or `-1.0..1.0`. Panics if the range is empty.
    pub fn range<T: SampleUniform>(&self, range: impl SampleRange<T>) -> T {
        self.0.borrow_mut().random_range(range)
    }

    /// True with this probability.
    pub fn chance(&self, probability: f64) -> bool {
        self.range(0.0..1.0) < probability
    }

    /// A vector of length one.
    pub fn direction(&self) -> Vec2 {
        Vec2::from_angle(self.range(0.0..TAU))
    }

    /// One of the choices, if there is any.
    pub fn pick<'a, T>(&self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.range(0..choices.len().max(1) as u32) as usize)
    }
}
