//! A type's values as bare lanes, for the crates that index them or hand them to a script.

use super::types::Type;
use super::value::{Parts, Value};
use hecs::{Archetype, EntityRef};
use tickwire_wire::{Schema, TypeKey};

/// What a Rust type has through `Wire` and hecs.
pub trait UntypedType {
    /// What tells it from every other type.
    fn key(&self) -> TypeKey;
    /// Of the fields that are sent.
    fn schema(&self) -> &Schema;
    /// The value of these exact lanes, which must cover the type.
    fn read_lanes(&self, lanes: &[i32]) -> Value;
    /// The same, with the skipped fields too.
    fn read_parts(&self, parts: Parts) -> Value;
    /// Visits each value in an archetype, with its index there.
    fn each(&self, archetype: &Archetype, visit: impl FnMut(usize, &Parts));
    /// The same, to change them.
    fn each_mut(&self, archetype: &Archetype, visit: impl FnMut(usize, &mut Parts));
    /// Visits one entity's value, if it has one.
    fn inspect(&self, entity: EntityRef<'_>, visit: impl FnOnce(&Parts));
    /// The same, to change it.
    fn edit(&self, entity: EntityRef<'_>, visit: impl FnOnce(&mut Parts));
}

/// A value's lanes.
pub fn parts_of(value: &Value) -> &Parts {
    &value.parts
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

    fn read_parts(&self, parts: Parts) -> Value {
        let mut value = self.value_of(&[]);
        value.parts = parts;
        value
    }

    fn each(&self, archetype: &Archetype, mut visit: impl FnMut(usize, &Parts)) {
        let Some(column) = self.0.column else { return };
        (column.each)(archetype, &mut |index, value| {
            if value.value_type() == self {
                visit(index, &value.parts);
            }
        });
    }

    fn each_mut(&self, archetype: &Archetype, mut visit: impl FnMut(usize, &mut Parts)) {
        let Some(column) = self.0.column else { return };
        (column.each_mut)(archetype, &mut |index, value| {
            if value.value_type() == self {
                visit(index, &mut value.parts);
            }
        });
    }

    fn inspect(&self, entity: EntityRef<'_>, visit: impl FnOnce(&Parts)) {
        if let Some(value) = self.borrow(entity) {
            visit(&value.parts);
        }
    }

    fn edit(&self, entity: EntityRef<'_>, visit: impl FnOnce(&mut Parts)) {
        if let Some(mut value) = self.borrow_mut(entity) {
            visit(&mut value.parts);
        }
    }
}
