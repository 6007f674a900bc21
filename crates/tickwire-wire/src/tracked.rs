//! A value that notes when it is changed.

use crate::builder::{Options, SchemaBuilder};
use crate::lanes::{Lanes, split};
use crate::value::Wire;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};

/// Wraps a large field of a component, so that the server need not read it on every send to learn that nothing changed.
///
/// It is used as the value inside is, and is the same on the wire. Any mutable use counts as a change.
///
/// ```
/// use tickwire::{Tracked, prelude::*};
///
/// #[derive(Wire, Clone)]
/// struct Terrain { voxels: Tracked<Vec<u8>> }
///
/// let mut terrain = Terrain { voxels: vec![1; 1 << 20].into() };
/// terrain.voxels[77] = 0;
/// assert_eq!(terrain.voxels[76..78], [1, 0]);
/// ```
#[derive(Clone, Debug)]
pub struct Tracked<T> {
    value: T,
    /// Two with the same version have the same value.
    version: u64,
}

fn next_version() -> u64 {
    static VERSIONS: AtomicU64 = AtomicU64::new(0);
    VERSIONS.fetch_add(1, Ordering::Relaxed)
}

impl<T> From<T> for Tracked<T> {
    fn from(value: T) -> Self {
        Self { value, version: next_version() }
    }
}

impl<T: Default> Default for Tracked<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: PartialEq> PartialEq for Tracked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.version = next_version();
        &mut self.value
    }
}

impl<T: Wire> Wire for Tracked<T> {
    const NAME: &'static str = T::NAME;
    const LANES: usize = T::LANES;

    fn describe(schema: &mut SchemaBuilder, options: Options) {
        T::describe(schema, options);
    }

    fn write(&self, lanes: &mut Vec<i32>) {
        self.value.write(lanes);
    }

    fn write_stamp(&self, lanes: &mut Vec<i32>) {
        lanes.extend(split(self.version));
    }

    fn read(lanes: &mut Lanes<'_>) -> Self {
        T::read(lanes).into()
    }
}
