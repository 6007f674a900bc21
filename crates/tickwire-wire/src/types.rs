//! Field types that mean something to replication.

use std::{fmt, ops::Deref, sync::Arc};

/// Names one entity on the server and on every client. It is never reused.
///
/// Every entity has its `NetId` as a component. In a replicated field it is a reference, which
/// resolves on a client whenever that client holds the target. The default names no entity.
#[doc(alias = "ghost id", alias = "NetworkId")]
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct NetId(u64);

impl NetId {
    /// The id as a number, to store or to hand to another language.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that [`to_bits`](Self::to_bits) gave.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl fmt::Debug for NetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", self.0)
    }
}

/// Marks a teleport, a bounce or an impulse: nothing in the component that holds it is blended or bent
/// across the mark. It is a count, so it survives the loss of the send that it happened in.
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire, Clone)]
/// struct Place(Vec2, Cut);
///
/// fn teleport(place: &mut Place, to: Vec2) {
///     place.0 = to;
///     place.1.mark();
/// }
/// ```
#[doc(alias = "teleport")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cut(pub(crate) u16);

impl Cut {
    /// Call this on the tick of the jump.
    pub fn mark(&mut self) {
        self.0 = self.0.wrapping_add(1);
    }
}

/// Text from a small set, such as an item's kind. It crosses to each peer once, and after that as a number.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(Arc<str>);

impl From<&str> for Symbol {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl Deref for Symbol {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
