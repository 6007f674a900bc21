//! A type's values as bare lanes, for the crates that index them.

use super::types::Type;
use super::value::Value;
use tickwire_wire::{Schema, TypeKey};

/// What a Rust type has through `Wire`.
pub trait UntypedType {
    /// What tells it from every other type.
    fn key(&self) -> TypeKey;
    /// Of the fields that are sent.
    fn schema(&self) -> &Schema;
    /// The value of these exact lanes, which must cover the type.
    fn read_lanes(&self, lanes: &[i32]) -> Value;
}

impl UntypedType for Type {
    fn key(&self) -> TypeKey {
        self.0.key
    }

    fn schema(&self) -> &Schema {
        &self.0.parts[0].schema
    }

    fn read_lanes(&self, lanes: &[i32]) -> Value {
        self.value_of(lanes)
    }
}
