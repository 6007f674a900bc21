//! Internal to Tickwire: values to bits. Use it through the `tickwire` crate.
//!
//! A value has two forms, each a row of `i32` lanes that its [`Schema`] explains. The *exact* form
//! holds it bit for bit; the *rounded* form counts steps. Everything here works on lanes and schemas,
//! so nothing past [`Wire`] is compiled once per user type.

mod between;
mod bits;
mod blend;
mod builder;
mod codes;
mod convert;
mod data;
mod delta;
mod edits;
mod field_type;
mod impls;
mod lanes;
mod learn;
mod markers;
mod outline;
mod pack;
mod prefix;
mod residuals;
mod round;
mod rows;
mod schema;
mod series;
mod shape;
mod subject;
mod tracked;
mod types;
mod validate;
mod value;

pub use between::Tween;
pub use bits::{BitReader, BitWriter, Malformed};
pub use blend::Offset;
pub use builder::{MAX_DEPTH, Options, SchemaBuilder, SchemaError};
pub use codes::Codes;
pub use convert::Conversion;
pub use data::{Data, DataError};
pub use delta::{Baseline, Layout, Lead, Precision, SECOND_BASELINE_GAP};
pub use field_type::{FieldKind, FieldPlace, FieldType};
pub use lanes::{Lanes, same};
pub use learn::Tally;
pub use outline::Outline;
pub use pack::{MAX_SYMBOLS, MAX_VALUE_LANES, Symbols};
pub use residuals::BlockCoder;
pub use rows::{BLOCK, Rounder};
pub use schema::{Field, Kind, Scale, Schema};
pub use series::{SeriesCoder, Trend};
pub use shape::Shape;
pub use tickwire_derive::Wire;
pub use tracked::Tracked;
pub use types::{Cut, NetId, Symbol};
pub use value::{TypeKey, Wire, from_lanes, to_lanes};

/// What the derived code names.
#[doc(hidden)]
pub mod __derive {
    pub use crate::builder::{Options, SchemaBuilder};
    pub use crate::lanes::{Lanes, blank};
    pub use crate::markers::*;
    pub use crate::value::{DefaultOf, HasDefault, LacksDefault, Wire};
}
