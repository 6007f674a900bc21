//! One value of a type that was declared at run time.

use super::field::Field;
use super::types::Type;
use hecs::EntityBuilder;
use std::fmt;
use std::ops::Range;
use tickwire_wire::{Data, DataError, Lanes, Options, SchemaBuilder, TypeKey, Wire, from_lanes};

/// A value of a [`Type`], read and written by [`Field`]. Using a field of another type is a panic.
///
/// Whatever takes a value to send takes one of these: `step.send`, `step.reply`, `step.effect`, `client.set_input`,
/// `client.command` and `client.request`. To put it on an entity, [`add_to`](Self::add_to) a builder.
#[derive(Clone, PartialEq)]
pub struct Value {
    value_type: Type,
    pub(crate) parts: Parts,
}

/// The exact lanes of the fields that are sent, and of those that are skipped.
pub type Parts = [Vec<i32>; 2];

impl Type {
    /// A value with each field at its default.
    pub fn value(&self) -> Value {
        self.value_of(&self.0.parts[0].default)
    }

    pub(crate) fn value_of(&self, lanes: &[i32]) -> Value {
        Value { value_type: self.clone(), parts: [lanes.to_vec(), self.0.parts[1].default.clone()] }
    }
}

impl Value {
    /// Its type.
    pub fn value_type(&self) -> &Type {
        &self.value_type
    }

    /// Reads a field.
    #[inline]
    #[track_caller]
    pub fn get<T: Wire>(&self, field: &Field<T>) -> T {
        from_lanes(&self.parts[field.part][self.lanes_of(field)])
    }

    /// Writes a field.
    #[inline]
    #[track_caller]
    pub fn set<T: Wire>(&mut self, field: &Field<T>, value: T) {
        let place = self.lanes_of(field);
        let lanes = &mut self.parts[field.part];
        // Written at the end and then moved, so that the steady state allocates nothing.
        let end = lanes.len();
        value.write(lanes);
        move_tail(lanes, end, place);
    }

    /// It, with a field written.
    #[track_caller]
    pub fn with<T: Wire>(mut self, field: &Field<T>, value: T) -> Self {
        self.set(field, value);
        self
    }

    /// Reads a field of any kind.
    #[track_caller]
    pub fn get_data(&self, field: &Field<Data>) -> Data {
        field.form.read_data(&self.parts[field.part][self.lanes_of(field)])
    }

    /// Writes a field of any kind. Data that it cannot hold is refused, and changes nothing.
    #[track_caller]
    pub fn set_data(&mut self, field: &Field<Data>, data: &Data) -> Result<(), DataError> {
        let place = self.lanes_of(field);
        let lanes = &mut self.parts[field.part];
        let end = lanes.len();
        if let Err(mut error) = field.form.write_data(Some(data), lanes) {
            lanes.truncate(end);
            if !field.path.is_empty() {
                error = error.within(&field.path);
            }
            return Err(error.within(self.value_type.name()));
        }
        move_tail(lanes, end, place);
        Ok(())
    }

    /// Adds it to an entity that is being built, for `step.spawn`, `step.spawn_from` or `step.insert`. Rust
    /// components, such as `Owner`, go on the same builder. Panics unless its type is a component.
    #[track_caller]
    pub fn add_to(self, builder: &mut EntityBuilder) -> &mut EntityBuilder {
        let Some(column) = self.value_type.0.column else {
            panic!("`{}` is not a component; make it with `Types::component`", self.value_type.name());
        };
        (column.add)(builder, self);
        builder
    }

    /// As the engine overwrites a derived value, whose skipped fields go back to their defaults.
    pub(crate) fn load(&mut self, lanes: &[i32]) {
        lanes.clone_into(&mut self.parts[0]);
        self.parts[1].clone_from(&self.value_type.0.parts[1].default);
    }

    #[inline]
    #[track_caller]
    fn lanes_of<T>(&self, field: &Field<T>) -> Range<usize> {
        assert!(
            field.parent == self.value_type,
            "`{:?}.{}` is no field of a `{:?}`",
            field.parent,
            field.path,
            self.value_type
        );
        field.placement.lanes(&self.value_type.0.parts[field.part].schema, &self.parts[field.part])
    }
}

/// Puts the lanes from `end` on in the place of others.
#[inline]
fn move_tail(lanes: &mut Vec<i32>, end: usize, place: Range<usize>) {
    if lanes.len() - end == place.len() {
        lanes.copy_within(end.., place.start);
        lanes.truncate(end);
    } else {
        let tail = lanes.split_off(end);
        lanes.splice(place, tail);
    }
}

impl Wire for Value {
    const NAME: &'static str = "Value";
    const LANES: usize = 0;

    fn describe(schema: &mut SchemaBuilder, _: Options) {
        schema.refuse("a `Value` has no one type; declare its `Type` with `declare`");
    }

    fn write(&self, lanes: &mut Vec<i32>) {
        lanes.extend(&self.parts[0]);
    }

    fn read(_: &mut Lanes<'_>) -> Self {
        unreachable!("no game can declare `Value`, so nothing is ever read as one")
    }

    fn type_key(&self) -> TypeKey {
        self.value_type.0.key
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {:?}",
            self.value_type.name(),
            self.value_type.0.parts[0].form.read_data(&self.parts[0])
        )
    }
}
