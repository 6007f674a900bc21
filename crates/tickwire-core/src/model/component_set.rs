//! A set of replicated components.

use std::ops::{BitAnd, BitOr, Not};

/// A set of replicated components, by their place in the declaration. An entity's own set is its *archetype*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(8))]
pub(crate) struct ComponentSet(u128);

impl ComponentSet {
    pub const EMPTY: Self = Self(0);
    pub const CAPACITY: usize = 128;

    #[inline]
    pub fn has(self, component: usize) -> bool {
        self.0 >> component & 1 == 1
    }

    #[inline]
    pub fn with(self, component: usize) -> Self {
        Self(self.0 | 1 << component)
    }

    #[inline]
    pub fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
            self.0 &= self.0.wrapping_sub(1);
            lowest
        })
    }
}

impl FromIterator<usize> for ComponentSet {
    fn from_iter<I: IntoIterator<Item = usize>>(components: I) -> Self {
        components.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl BitAnd for ComponentSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for ComponentSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for ComponentSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
