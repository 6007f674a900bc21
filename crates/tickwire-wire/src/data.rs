//! A field's value as a tree, for a program that has no Rust type for it.

use crate::field_type::{FieldKind, FieldType, by_kind};
use crate::lanes::{Lanes, blank};
use crate::pack::MAX_VALUE_LANES;
use crate::types::{Cut, NetId, Symbol};
use crate::value::Wire;
use glam::{Quat, Vec2, Vec3, Vec4};

/// The value of a field of any [`FieldKind`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the plain ones are named for their Rust types")]
pub enum Data {
    Bool(bool),
    /// Of any size.
    Integer(i128),
    /// An `f32` or an `f64`.
    Float(f64),
    Vec2(Vec2),
    Vec3(Vec3),
    Vec4(Vec4),
    Quat(Quat),
    NetId(NetId),
    Cut(Cut),
    /// A `String` or a `Symbol`.
    Text(String),
    Option(Option<Box<Data>>),
    /// A list's items, or an array's.
    List(Vec<Data>),
    /// Fields by name. When it is written, one that is left out takes its default.
    Struct(Vec<(String, Data)>),
    /// An enum's variant, and its fields as for a struct.
    Variant(String, Vec<(String, Data)>),
}

/// [`Data`] that its field cannot hold. Holds where, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}`: {problem}", path.trim_start_matches('.'))]
pub struct DataError {
    path: String,
    problem: String,
}

impl DataError {
    fn new(problem: impl Into<String>) -> Self {
        Self { path: String::new(), problem: problem.into() }
    }

    #[doc(hidden)]
    pub fn within(self, name: impl std::fmt::Display) -> Self {
        Self { path: format!(".{name}{}", self.path), ..self }
    }
}

/// A Rust type that one kind of field has.
trait Plain: Wire + Default {
    fn into_data(self) -> Data;
    fn from_data(data: &Data) -> Option<Self>;
}

macro_rules! plain {
    ($($($type:ty),+ = $variant:ident, |$value:ident| $from:expr;)+) => {$(plain!(@ $variant, $value, $from, $($type),+);)+};
    (@ $variant:ident, $value:ident, $from:expr, $($type:ty),+) => {$(
        impl Plain for $type {
            fn into_data(self) -> Data {
                Data::$variant(self.into())
            }

            fn from_data(data: &Data) -> Option<Self> {
                if let Data::$variant($value) = data { $from } else { None }
            }
        }
    )+};
}

plain! {
    bool = Bool, |value| Some(*value);
    u8, u16, u32, u64, i8, i16, i32, i64 = Integer, |value| Self::try_from(*value).ok();
    f32, f64 = Float, |value| Some(*value as Self).filter(|narrow| narrow.is_finite() == value.is_finite());
    Vec2 = Vec2, |value| Some(*value);
    Vec3 = Vec3, |value| Some(*value);
    Vec4 = Vec4, |value| Some(*value);
    Quat = Quat, |value| Some(*value);
    NetId = NetId, |value| Some(*value);
    Cut = Cut, |value| Some(*value);
    String = Text, |value| Some(value.clone());
}

impl Plain for Symbol {
    fn into_data(self) -> Data {
        Data::Text(self.to_string())
    }

    fn from_data(data: &Data) -> Option<Self> {
        if let Data::Text(text) = data { Some(text.as_str().into()) } else { None }
    }
}

type Members = [(String, FieldType)];

fn blank_lanes(members: &Members) -> usize {
    members.iter().map(|member| member.1.blank_lanes()).sum()
}

#[doc(hidden)]
impl FieldType {
    pub fn read_data(&self, exact: &[i32]) -> Data {
        self.read(&mut Lanes(exact))
    }

    /// Appends the lanes of `data`, or without it those of the default.
    pub fn write_data(&self, data: Option<&Data>, out: &mut Vec<i32>) -> Result<(), DataError> {
        let data = data.or(self.default.as_ref());
        let mismatch = |wanted: &str| DataError::new(format!("it holds {wanted}, which this data is not"));
        by_kind!(&self.kind,
            T => data.map_or(Some(T::default()), T::from_data).ok_or_else(|| mismatch(&format!("a `{}`", T::NAME)))?.write(out),
            FieldKind::Array(item, count) => match data {
                None => write_items(item, (0..*count).map(|_| None), out)?,
                Some(Data::List(items)) if items.len() == *count => write_items(item, items.iter().map(Some), out)?,
                Some(_) => return Err(mismatch(&format!("a list of {count}"))),
            },
            FieldKind::List(item) => match data {
                None => out.push(0),
                Some(Data::List(items)) => {
                    out.push(items.len() as i32);
                    write_items(item, items.iter().map(Some), out)?;
                }
                Some(_) => return Err(mismatch("a list")),
            },
            FieldKind::Option(item) => match data {
                None | Some(Data::Option(None)) => blank(out, self.blank_lanes()),
                Some(Data::Option(Some(inner))) => {
                    out.push(1);
                    item.write_data(Some(inner), out)?;
                }
                Some(_) => return Err(mismatch("an option")),
            },
            FieldKind::Struct(members) => match data {
                None => write_members(members, &[], out)?,
                Some(Data::Struct(given)) => write_members(members, given, out)?,
                Some(_) => return Err(mismatch("a struct")),
            },
            FieldKind::Enum(variants) => match data {
                None => write_variant(variants, 0, &[], out)?,
                Some(Data::Variant(name, given)) => {
                    let held = variants.iter().position(|variant| variant.0 == *name);
                    let held = held.ok_or_else(|| DataError::new(format!("it has no variant {name:?}")))?;
                    write_variant(variants, held, given, out)?;
                }
                Some(_) => return Err(mismatch("a variant")),
            },
        );
        Ok(())
    }

    fn read(&self, lanes: &mut Lanes<'_>) -> Data {
        by_kind!(&self.kind, T => T::read(lanes).into_data(),
            FieldKind::Array(item, count) => Data::List((0..*count).map(|_| item.read(lanes)).collect()),
            FieldKind::List(item) => Data::List((0..lanes.take()).map(|_| item.read(lanes)).collect()),
            FieldKind::Option(item) => {
                if bool::read(lanes) {
                    return Data::Option(Some(item.read(lanes).into()));
                }
                lanes.skip(item.blank_lanes());
                Data::Option(None)
            }
            FieldKind::Struct(members) => Data::Struct(read_members(members, lanes)),
            FieldKind::Enum(variants) => {
                let held = (lanes.take() as usize).min(variants.len() - 1);
                lanes.skip(variants[..held].iter().map(|variant| blank_lanes(&variant.1)).sum());
                let fields = read_members(&variants[held].1, lanes);
                lanes.skip(variants[held + 1..].iter().map(|variant| blank_lanes(&variant.1)).sum());
                Data::Variant(variants[held].0.clone(), fields)
            }
        )
    }
}

fn read_members(members: &Members, lanes: &mut Lanes<'_>) -> Vec<(String, Data)> {
    members.iter().map(|(name, member)| (name.clone(), member.read(lanes))).collect()
}

/// Defaults and blanks let a little data stand for a great many lanes.
fn check_size(written: &[i32]) -> Result<(), DataError> {
    if written.len() > MAX_VALUE_LANES {
        return Err(DataError::new("it would hold over 4,194,304 numbers"));
    }
    Ok(())
}

fn write_items<'a>(
    item: &FieldType,
    items: impl Iterator<Item = Option<&'a Data>>,
    out: &mut Vec<i32>,
) -> Result<(), DataError> {
    let start = out.len();
    for (index, data) in items.enumerate() {
        item.write_data(data, out).map_err(|error| error.within(index))?;
        check_size(&out[start..])?;
    }
    Ok(())
}

fn write_members(members: &Members, given: &[(String, Data)], out: &mut Vec<i32>) -> Result<(), DataError> {
    if let Some((name, _)) = given.iter().find(|(name, _)| members.iter().all(|member| member.0 != *name)) {
        return Err(DataError::new(format!("it has no field {name:?}")));
    }
    let start = out.len();
    for (name, member) in members {
        let mut matching = given.iter().filter(|field| field.0 == *name).map(|field| &field.1);
        let data = matching.next();
        if matching.next().is_some() {
            return Err(DataError::new(format!("its field {name:?} is given twice")));
        }
        member.write_data(data, out).map_err(|error| error.within(name))?;
        check_size(&out[start..])?;
    }
    Ok(())
}

/// An enum is a tag and then every variant's lanes, blank for all but the one that it holds.
fn write_variant(
    variants: &[(String, Vec<(String, FieldType)>)],
    held: usize,
    given: &[(String, Data)],
    out: &mut Vec<i32>,
) -> Result<(), DataError> {
    out.push(held as i32);
    for (index, (name, members)) in variants.iter().enumerate() {
        if index == held {
            write_members(members, given, out).map_err(|error| error.within(name))?;
        } else {
            blank(out, blank_lanes(members));
        }
    }
    Ok(())
}
