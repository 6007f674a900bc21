//! The `Wire` trait: a value as exact lanes.

use crate::builder::{Options, SchemaBuilder, SchemaError};
use crate::lanes::Lanes;
use crate::schema::Schema;
use std::any::TypeId;
use std::marker::PhantomData;

/// A value that can cross the network. Derive it; its members are not a stable interface.
///
/// Fields may be `bool`, integers, floats, glam's vectors and `Quat`, arrays, tuples, `Option`, `String`,
/// `Vec`, `BTreeMap`, `HashMap`, [`Symbol`](crate::Symbol), [`NetId`](crate::NetId),
/// [`Cut`](crate::Cut), [`Tracked`](crate::Tracked) and other `Wire` types. An attribute on a container applies to what it holds.
///
/// | `#[wire(...)]` | Meaning |
/// |---|---|
/// | `step = 0.01` | Sent as the nearest multiple. Without it a float is exact |
/// | `bits = 9` | A `Quat` as its three smallest parts, each of so many bits. `step` works too |
/// | `range = 0..=100` | Clamped to the range, and sent in no more bits than that needs |
/// | `wrap = 0.0..500.0`, `angle` | Wraps round (`angle` from -π to π), and blends the short way |
/// | `rate = velocity` | That field is this one's change per second: fewer bytes, and extrapolation |
/// | `atomic` | Switches at its tick and is never blended |
/// | `press` | A `bool` of an input that reaches the server once, and never fills a gap |
/// | `tolerance = 0.001` | A misprediction no larger than this causes no rollback |
/// | `bend = 0.2`, `bend = false` | Seconds in which half of a correction is shown, or all at once |
/// | `snap = 5.0` | A correction longer than this is shown at once |
/// | `skip` | Not sent; the receiver has `Default::default()` |
///
/// In a stepped or ranged field, NaN is sent as zero (or the bound nearest to it), and infinity or any
/// value out of range as the nearest bound. With no `range`, the bounds are 2³¹ steps either way.
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire, Clone)]
/// struct Ship {
///     #[wire(step = 0.01, rate = velocity)]
///     position: Vec2,
///     #[wire(step = 0.1)]
///     velocity: Vec2,
///     #[wire(range = 0..=100)]
///     hull: u8,
/// }
/// ```
#[doc(alias = "quantization", alias = "NetworkSerialize")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot cross the network",
    note = "derive `Wire` for it, or mark the field `#[wire(skip)]`",
    note = "an `Entity` means nothing in another world: name it by its `NetId`"
)]
pub trait Wire: Sized + Send + Sync + 'static {
    /// The type's name without its path, so that equal types from two crates match.
    #[doc(hidden)]
    const NAME: &'static str;
    /// Lanes written when every collection inside is empty.
    #[doc(hidden)]
    const LANES: usize;
    #[doc(hidden)]
    fn describe(schema: &mut SchemaBuilder, options: Options);
    #[doc(hidden)]
    fn write(&self, lanes: &mut Vec<i32>);
    /// Writes lanes that differ whenever the value does. They are fewer if it holds a [`Tracked`](crate::Tracked).
    #[doc(hidden)]
    fn write_stamp(&self, lanes: &mut Vec<i32>) {
        self.write(lanes);
    }
    #[doc(hidden)]
    fn read(lanes: &mut Lanes<'_>) -> Self;
    /// Its `Default`, if it was derived for a type that has one.
    #[doc(hidden)]
    fn default_value() -> Option<Self> {
        None
    }
    /// Which type this value is of. Only one whose type was declared at run time has more to say than its Rust type.
    #[doc(hidden)]
    fn type_key(&self) -> TypeKey {
        TypeKey::of::<Self>()
    }
}

/// Identifies a type, whether it was derived or declared at run time.
#[derive(Clone, Copy, Debug)]
pub struct TypeKey {
    /// The Rust type that holds its values.
    pub storage: TypeId,
    /// Tells apart those that one Rust type holds.
    pub hash: u64,
    /// Its name, for errors.
    pub name: &'static str,
}

impl TypeKey {
    /// That of a derived type.
    #[inline]
    pub fn of<T: Wire>() -> Self {
        Self { storage: TypeId::of::<T>(), hash: 0, name: T::NAME }
    }
}

impl PartialEq for TypeKey {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.storage == other.storage && self.hash == other.hash
    }
}

/// The exact lanes of a value.
pub fn to_lanes<T: Wire>(value: &T) -> Vec<i32> {
    let mut lanes = Vec::with_capacity(T::LANES);
    value.write(&mut lanes);
    lanes
}

/// The value of some exact lanes.
#[inline]
pub fn from_lanes<T: Wire>(lanes: &[i32]) -> T {
    T::read(&mut Lanes(lanes))
}

impl Schema {
    /// The schema of a type.
    pub fn of<T: Wire>() -> Result<Self, SchemaError> {
        let mut builder = SchemaBuilder::named(T::NAME);
        T::describe(&mut builder, Options::default());
        builder.finish()
    }
}

impl SchemaBuilder {
    /// Adds a named member, and returns the fields that it became.
    pub fn field<T: Wire>(&mut self, name: &str, options: Options) -> std::ops::Range<usize> {
        self.member(name, |builder| T::describe(builder, options))
    }
}

/// Lets derived code ask for a `Default` that may not be there: a method on the value is tried before one on a reference.
pub struct DefaultOf<T>(pub PhantomData<T>);

#[allow(missing_docs)]
pub trait HasDefault<T> {
    fn find_default(&self) -> Option<T>;
}

impl<T: Default> HasDefault<T> for DefaultOf<T> {
    fn find_default(&self) -> Option<T> {
        Some(T::default())
    }
}

#[allow(missing_docs)]
pub trait LacksDefault<T> {
    fn find_default(&self) -> Option<T> {
        None
    }
}

impl<T> LacksDefault<T> for &DefaultOf<T> {}
