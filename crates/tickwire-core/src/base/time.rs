//! Points in time: ticks, the moments between them, and the sends among them.

use serde::{Deserialize, Serialize};
use std::fmt;
use tickwire_wire::Wire;

/// The number of a fixed step. It is the same on the server and on a client, and never wraps.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tick(pub u64);

/// A time between ticks, to 1/256 of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub(crate) u64);

impl Moment {
    pub(crate) const PER_TICK: u64 = 256;

    pub(crate) fn at(tick: Tick) -> Self {
        Self(tick.0 * Self::PER_TICK)
    }

    pub(crate) fn nearest(ticks: f64) -> Self {
        Self((ticks * Self::PER_TICK as f64).round() as u64)
    }

    /// The last tick at or before it.
    pub fn tick(self) -> Tick {
        Tick(self.0 / Self::PER_TICK)
    }

    /// In ticks, with the fraction.
    pub fn ticks(self) -> f64 {
        self.0 as f64 / Self::PER_TICK as f64
    }
}

impl std::ops::Add<u64> for Tick {
    type Output = Self;

    #[inline]
    fn add(self, ticks: u64) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

impl Tick {
    pub(crate) const MAX: Self = Self(u64::MAX);

    /// So many ticks earlier, or the first.
    #[inline]
    pub(crate) fn back(self, ticks: u64) -> Self {
        Self(self.0.saturating_sub(ticks))
    }

    /// The tick with these low bits that is nearest to this one.
    pub(crate) fn expand(self, low: u16) -> Self {
        Self(expand(low, self.0))
    }

    /// How many ticks it is after an earlier one, or zero if that is not earlier.
    pub fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Counts the ticks on which state goes out. [`Cadence`](super::Cadence) converts to and from ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SendNumber(pub u64);

impl SendNumber {
    pub const MAX: Self = Self(u64::MAX);

    /// So many sends earlier, or the first.
    #[inline]
    pub fn back(self, sends: u64) -> Self {
        Self(self.0.saturating_sub(sends))
    }

    /// How many sends it is after an earlier one, or zero if that is not earlier.
    #[inline]
    pub fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// The send with these low bits that is nearest to this one.
    pub fn expand(self, low: u16) -> Self {
        Self(expand(low, self.0))
    }
}

impl std::ops::Add<u64> for SendNumber {
    type Output = Self;

    #[inline]
    fn add(self, sends: u64) -> Self {
        Self(self.0 + sends)
    }
}

/// The number with these low bits that is nearest to `near`.
pub fn expand(low: u16, near: u64) -> u64 {
    near.saturating_add_signed((low.wrapping_sub(near as u16) as i16).into())
}
