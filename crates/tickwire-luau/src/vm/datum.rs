//! A Luau value as plain data, which is how values cross in and out of the VM.

use super::{Class, Method};
use glam::Vec3;

/// A function that a script has handed over. One from loading is kept for good, and any other until its call ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub(super) usize);

impl FunctionId {
    /// Those of the shared modules are the same on both sides.
    pub fn number(self) -> u64 {
        self.0 as u64
    }
}

/// A table that stands for one entity's component, and is used again from call to call.
#[derive(Clone, Copy)]
pub struct RowId(pub(super) u32);

/// A field's name, ready for reading and writing rows.
#[derive(Clone, Copy)]
pub struct KeyId(pub(super) usize);

/// A run of entities and their rows, which a script can loop over until its call ends.
#[derive(Clone, Copy)]
pub struct Listing {
    pub(super) first_entity: usize,
    pub(super) first_row: usize,
    pub(super) length: usize,
    pub(super) width: usize,
}

/// What a table's metatable says that it is.
#[derive(Clone, Copy, Default)]
pub enum Tag {
    #[default]
    Plain,
    /// A value of the type with this index.
    Value(usize),
    /// It has these methods, and this number for them. It is frozen, and its fields do not cross back.
    Object(&'static Class, f64),
    /// The script's own metatable.
    Foreign,
}

#[derive(Clone, Default)]
pub struct Table {
    pub tag: Tag,
    /// The values at 1, 2 and so on.
    pub items: Vec<Datum>,
    pub fields: Vec<(Datum, Datum)>,
}

#[derive(Clone, Default)]
pub enum Datum {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    Vector(Vec3),
    Text(String),
    Table(Box<Table>),
    Function(FunctionId),
    /// A coroutine or a buffer, by its type's name. Nothing takes one.
    Other(&'static str),

    // These only go in.
    /// A function of ours, with its name and its own number.
    Method(&'static str, Method, f64),
    Row(RowId),
    /// An iterator.
    Loop(Listing),
    /// The value that the VM keeps under this name.
    Kept(String),
}

/// What a row's field holds, where that needs no allocation.
#[derive(Clone, Copy)]
pub enum Scalar {
    Nil,
    Bool(bool),
    Number(f64),
    Vector([f32; 3]),
    Other,
}

impl Scalar {
    #[inline]
    pub fn has_nan(self) -> bool {
        match self {
            Self::Number(number) => number.is_nan(),
            Self::Vector(vector) => vector.iter().any(|part| part.is_nan()),
            _ => false,
        }
    }
}

impl Table {
    pub fn get(&self, name: &str) -> &Datum {
        let found = self.fields.iter().find(|(key, _)| matches!(key, Datum::Text(key) if key == name));
        found.map_or(&Datum::Nil, |field| &field.1)
    }
}

impl Datum {
    pub fn tagged<'a>(tag: Tag, fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let fields = fields.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Table { tag, items: Vec::new(), fields }.into()
    }

    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::tagged(Tag::Plain, fields)
    }

    pub fn object(class: &'static Class, id: usize) -> Self {
        Self::tagged(Tag::Object(class, id as f64), [])
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Table { items: items.into_iter().map(Into::into).collect(), ..Table::default() }.into()
    }

    /// For an error: "a number", "nil".
    pub fn describe(&self) -> String {
        match self {
            Self::Nil => "nil".into(),
            Self::Bool(value) => value.to_string(),
            Self::Number(number) => format!("the number {number}"),
            Self::Vector(_) => "a vector".into(),
            Self::Text(_) => "a string".into(),
            Self::Table(table) => match table.tag {
                Tag::Object(class, _) => class.name.into(),
                _ => "a table".into(),
            },
            Self::Other(name) => format!("a {name}"),
            _ => "a function".into(),
        }
    }
}

macro_rules! from {
    ($($type:ty => |$value:ident| $datum:expr,)+) => {$(
        impl From<$type> for Datum {
            fn from($value: $type) -> Self {
                $datum
            }
        }
    )+};
}

from! {
    bool => |value| Self::Bool(value),
    f64 => |value| Self::Number(value),
    f32 => |value| Self::Number(value.into()),
    u32 => |value| Self::Number(value.into()),
    u64 => |value| Self::Number(value as f64),
    usize => |value| Self::Number(value as f64),
    Vec3 => |value| Self::Vector(value),
    glam::Vec2 => |value| Self::Vector(value.extend(0.0)),
    String => |value| Self::Text(value),
    &str => |value| Self::Text(value.into()),
    Table => |value| Self::Table(Box::new(value)),
}

impl<T: Into<Datum>> From<Option<T>> for Datum {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}
