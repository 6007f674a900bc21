//! How a field looks to a script, and its values between that and the engine's [`Data`].

use crate::entity;
use crate::vm::{Datum, Outcome, Table};
use glam::{Quat, Vec4};
use std::cmp::Ordering;
use tickwire_wire::{Cut, Data, FieldKind, FieldType, NetId, from_lanes, to_lanes};

/// Names the variant in the table of an enum that has fields.
pub const VARIANT_KEY: &str = "kind";
/// Past this, a number no longer holds every whole number.
const MOST_WHOLE: f64 = (1u64 << 53) as f64;

pub type Members = Vec<(String, Field)>;

#[derive(Clone)]
pub enum Form {
    Bool,
    /// With its type's least and greatest.
    Integer(f64, f64),
    F32,
    F64,
    Vector2,
    Vector3,
    /// A table of `x`, `y`, `z` and `w`, as a quaternion is too.
    Vector4,
    Quat,
    Entity,
    Cut,
    Text,
    Array(Box<Field>, usize),
    List(Box<Field>),
    Optional(Box<Field>),
    Map(Box<[Field; 2]>),
    Struct(Members),
    /// An enum with no fields, as a string.
    Choice(Vec<String>),
    Variants(Vec<(String, Members)>),
}

#[derive(Clone)]
pub struct Field {
    pub form: Form,
    pub wire: FieldType,
    /// As declared, for a bot to stay within.
    pub range: Option<(f64, f64)>,
    pub is_stepped: bool,
    pub is_press: bool,
    pub is_skipped: bool,
    /// Of its default, in lanes.
    pub default_size: usize,
}

/// What a field that a table leaves out becomes, where it can be nil.
#[derive(Clone, Copy, PartialEq)]
pub enum Absent {
    Default,
    Nil,
}

fn wires(members: &Members) -> Vec<(String, FieldType)> {
    let wire = |field: &Field| if field.is_skipped { field.wire.clone().skip() } else { field.wire.clone() };
    members.iter().map(|(name, field)| (name.clone(), wire(field))).collect()
}

pub fn members<const N: usize>(fields: [(&str, Field); N]) -> Members {
    fields.into_iter().map(|(name, field)| (name.into(), field)).collect()
}

pub fn cut_to_number(cut: Cut) -> f64 {
    to_lanes(&cut)[0].into()
}

/// A count that wraps.
pub fn cut_lane(count: f64) -> Option<i32> {
    (count.fract() == 0.0).then(|| (count as i64 as u16).into())
}

impl Field {
    fn new(form: Form, kind: FieldKind) -> Self {
        Self {
            form,
            wire: kind.into(),
            range: None,
            is_stepped: false,
            is_press: false,
            is_skipped: false,
            default_size: 0,
        }
    }

    /// One of the kinds that hold no other.
    pub fn plain(kind: FieldKind) -> Self {
        let form = match kind {
            FieldKind::Bool => Form::Bool,
            FieldKind::U8 => Form::Integer(0.0, u8::MAX.into()),
            FieldKind::U16 => Form::Integer(0.0, u16::MAX.into()),
            FieldKind::U32 => Form::Integer(0.0, u32::MAX.into()),
            FieldKind::U64 => Form::Integer(0.0, MOST_WHOLE),
            FieldKind::I8 => Form::Integer(i8::MIN.into(), i8::MAX.into()),
            FieldKind::I16 => Form::Integer(i16::MIN.into(), i16::MAX.into()),
            FieldKind::I32 => Form::Integer(i32::MIN.into(), i32::MAX.into()),
            FieldKind::I64 => Form::Integer(-MOST_WHOLE, MOST_WHOLE),
            FieldKind::F32 => Form::F32,
            FieldKind::F64 => Form::F64,
            FieldKind::Vec2 => Form::Vector2,
            FieldKind::Vec3 => Form::Vector3,
            FieldKind::Vec4 => Form::Vector4,
            FieldKind::Quat => Form::Quat,
            FieldKind::NetId => Form::Entity,
            FieldKind::Cut => Form::Cut,
            _ => Form::Text,
        };
        Self::new(form, kind)
    }

    /// One of the kinds that hold others.
    pub fn compound(form: Form) -> Self {
        let inner = |field: &Self| Box::new(field.wire.clone());
        let kind = match &form {
            Form::Array(item, count) => FieldKind::Array(inner(item), *count),
            Form::List(item) => FieldKind::List(inner(item)),
            Form::Optional(item) => FieldKind::Option(inner(item)),
            Form::Map(entry) => {
                let [key, value] = entry.each_ref().map(|field| field.wire.clone());
                FieldKind::List(Box::new(FieldType::fields([("key", key), ("value", value)])))
            }
            Form::Choice(names) => {
                FieldKind::Enum(names.iter().map(|name| (name.clone(), Vec::new())).collect())
            }
            Form::Variants(variants) => FieldKind::Enum(
                variants.iter().map(|(name, members)| (name.clone(), wires(members))).collect(),
            ),
            Form::Struct(members) => FieldKind::Struct(wires(members)),
            _ => FieldKind::Struct(Vec::new()),
        };
        Self::new(form, kind)
    }

    pub fn with_default(self, value: Data) -> Self {
        Self { wire: self.wire.default(value), ..self }
    }

    pub fn members(&self) -> &[(String, Self)] {
        if let Form::Struct(members) = &self.form { members } else { &[] }
    }

    /// How many fields and names a copy of it makes.
    pub fn copied_size(&self) -> usize {
        let of_all = |members: &Members| members.iter().map(|member| member.1.copied_size()).sum::<usize>();
        1 + match &self.form {
            Form::Array(item, _) | Form::List(item) | Form::Optional(item) => item.copied_size(),
            Form::Map(entry) => entry.iter().map(Self::copied_size).sum(),
            Form::Struct(members) => of_all(members),
            Form::Choice(names) => names.len(),
            Form::Variants(variants) => variants.iter().map(|variant| 1 + of_all(&variant.1)).sum(),
            _ => 0,
        } + self.default_size
    }

    pub fn can_be_nil(&self) -> bool {
        matches!(self.form, Form::Entity | Form::Optional(_))
    }

    pub fn to_datum(&self, data: Data) -> Datum {
        let four = |[x, y, z, w]: [f32; 4]| {
            Datum::record([("x", x.into()), ("y", y.into()), ("z", z.into()), ("w", w.into())])
        };
        match (data, &self.form) {
            (Data::Bool(is_true), _) => is_true.into(),
            (Data::Integer(number), _) => (number as f64).into(),
            (Data::Float(number), _) => number.into(),
            (Data::Vec2(vector), _) => vector.into(),
            (Data::Vec3(vector), _) => vector.into(),
            (Data::Vec4(vector), _) => four(vector.to_array()),
            (Data::Quat(quat), _) => four(quat.to_array()),
            (Data::NetId(id), _) => id.into(),
            (Data::Cut(cut), _) => cut_to_number(cut).into(),
            (Data::Text(text), _) => text.into(),
            (Data::Option(Some(inner)), Form::Optional(item)) => item.to_datum(*inner),
            (Data::List(items), Form::Array(item, _) | Form::List(item)) => {
                Datum::list(items.into_iter().map(|data| item.to_datum(data)))
            }
            (Data::List(entries), Form::Map(entry)) => Table {
                fields: entries.into_iter().filter_map(|data| to_entry(entry, data)).collect(),
                ..Table::default()
            }
            .into(),
            (Data::Struct(given), Form::Struct(members)) => {
                Table { fields: to_fields(members, given).collect(), ..Table::default() }.into()
            }
            (Data::Variant(name, given), Form::Variants(variants)) => {
                let members =
                    variants.iter().find(|variant| variant.0 == name).map_or(&[][..], |variant| &variant.1);
                let fields = [(VARIANT_KEY.into(), name.into())].into_iter().chain(to_fields(members, given));
                Table { fields: fields.collect(), ..Table::default() }.into()
            }
            (Data::Variant(name, _), _) => name.into(),
            _ => Datum::Nil,
        }
    }

    /// An error begins with the rest of the path to the field at fault, and a closing backtick.
    pub fn to_data(&self, datum: &Datum, absent: Absent) -> Outcome<Data> {
        let data = match (&self.form, datum) {
            (Form::Bool, Datum::Bool(is_true)) => Some(Data::Bool(*is_true)),
            (Form::Integer(least, greatest), Datum::Number(number)) => (number.fract() == 0.0
                && (least..=greatest).contains(&number))
            .then_some(Data::Integer(*number as i128)),
            (Form::F32, Datum::Number(number)) => Some(Data::Float((*number as f32).into())),
            (Form::F64, Datum::Number(number)) => Some(Data::Float(*number)),
            (Form::Vector2, Datum::Vector(vector)) => Some(Data::Vec2(vector.truncate())),
            (Form::Vector3, Datum::Vector(vector)) => Some(Data::Vec3(*vector)),
            (Form::Vector4, Datum::Table(table)) => {
                four_numbers(table).map(|it| Data::Vec4(Vec4::from_array(it)))
            }
            (Form::Quat, Datum::Table(table)) => {
                four_numbers(table).map(|it| Data::Quat(Quat::from_array(it)))
            }
            (Form::Entity, Datum::Nil) => Some(Data::NetId(NetId::default())),
            (Form::Entity, Datum::Number(number)) => entity::from_number(*number).map(Data::NetId),
            (Form::Cut, Datum::Number(count)) => cut_lane(*count).map(|lane| Data::Cut(from_lanes(&[lane]))),
            (Form::Text, Datum::Text(text)) => Some(Data::Text(text.clone())),
            (Form::Optional(_), Datum::Nil) => Some(Data::Option(None)),
            (Form::Optional(item), _) => Some(Data::Option(Some(item.to_data(datum, absent)?.into()))),
            (Form::Array(item, count), Datum::Table(table)) => to_array(item, *count, table, absent)?,
            (Form::List(item), Datum::Table(table)) if table.fields.is_empty() => {
                Some(to_items(item, table.items.iter(), absent)?)
            }
            (Form::Map(entry), Datum::Table(table)) => Some(to_entries(entry, table, absent)?),
            (Form::Struct(members), Datum::Table(table)) if table.items.is_empty() => {
                check_names(table, |name| members.iter().any(|member| member.0 == name))?;
                Some(Data::Struct(to_members(members, table, absent)?))
            }
            (Form::Choice(names), Datum::Text(name)) if names.contains(name) => {
                Some(Data::Variant(name.clone(), Vec::new()))
            }
            (Form::Variants(variants), Datum::Table(table)) => to_variant(variants, table, absent)?,
            _ => None,
        };
        data.ok_or_else(|| self.mismatch(datum))
    }

    pub fn mismatch(&self, given: &Datum) -> String {
        let expected = match &self.form {
            Form::Bool => "true or false".into(),
            Form::Integer(least, greatest) => format!("a whole number from {least} to {greatest}"),
            Form::F32 | Form::F64 => "a number".into(),
            Form::Vector2 | Form::Vector3 => "a vector".into(),
            Form::Vector4 | Form::Quat => "a table of x, y, z and w".into(),
            Form::Entity => "an entity or nil".into(),
            Form::Cut => "a whole number".into(),
            Form::Text => "a string".into(),
            Form::Array(_, count) => format!("a list of {count}"),
            Form::List(_) => "a list".into(),
            Form::Choice(names) => format!("one of {}", names.join(", ")),
            Form::Variants(variants) => {
                let names: Vec<_> = variants.iter().map(|variant| &*variant.0).collect();
                format!("a table whose `{VARIANT_KEY}` is one of {}", names.join(", "))
            }
            Form::Optional(_) | Form::Map(_) | Form::Struct(_) => "a table of named fields".into(),
        };
        format!("` must be {expected}, not {}", given.describe())
    }
}

pub fn to_fields(
    members: &[(String, Field)],
    given: Vec<(String, Data)>,
) -> impl Iterator<Item = (Datum, Datum)> {
    members.iter().zip(given).map(|((_, field), (name, data))| (name.into(), field.to_datum(data)))
}

fn to_entry([key, value]: &[Field; 2], entry: Data) -> Option<(Datum, Datum)> {
    let Data::Struct(pair) = entry else { return None };
    let [(_, first), (_, second)] = pair.try_into().ok()?;
    Some((key.to_datum(first), value.to_datum(second))).filter(|entry| !matches!(entry.0, Datum::Nil))
}

pub fn four_numbers(table: &Table) -> Option<[f32; 4]> {
    let number = |name| if let Datum::Number(number) = table.get(name) { Some(*number as f32) } else { None };
    Some([number("x")?, number("y")?, number("z")?, number("w")?])
}

fn to_items<'a>(item: &Field, items: impl Iterator<Item = &'a Datum>, absent: Absent) -> Outcome<Data> {
    let convert = |(index, datum)| item.to_data(datum, absent).map_err(|error| format!("[{index}]{error}"));
    (1..).zip(items).map(convert).collect::<Outcome<_>>().map(Data::List)
}

/// Its items may be nil, which leaves gaps in the table.
fn to_array(item: &Field, count: usize, table: &Table, absent: Absent) -> Outcome<Option<Data>> {
    if table.items.len() > count || table.items.len() < count && !item.can_be_nil() {
        return Ok(None);
    }
    let mut items: Vec<_> = table.items.iter().collect();
    items.resize(count, &Datum::Nil);
    for (key, value) in &table.fields {
        match key {
            Datum::Number(index) if index.fract() == 0.0 && (1.0..=count as f64).contains(index) => {
                items[*index as usize - 1] = value;
            }
            _ => return Ok(None),
        }
    }
    to_items(item, items.into_iter(), absent).map(Some)
}

/// In the order of their keys, so that equal maps have equal lanes.
fn to_entries([key, value]: &[Field; 2], table: &Table, absent: Absent) -> Outcome<Data> {
    let numbered =
        (1..).map(|index: usize| index.into()).zip(&table.items).filter(|it| !matches!(it.1, Datum::Nil));
    let mut entries: Vec<(Datum, _)> =
        numbered.chain(table.fields.iter().map(|it| (it.0.clone(), &it.1))).collect();
    let mut converted = Vec::new();
    for (name, _) in &entries {
        key.to_data(name, absent).map_err(|error| format!("[key]{error}"))?;
    }
    entries.sort_by(|(first, _), (second, _)| match (first, second) {
        (Datum::Number(first), Datum::Number(second)) => first.total_cmp(second),
        (Datum::Text(first), Datum::Text(second)) => first.cmp(second),
        _ => Ordering::Equal,
    });
    for (name, datum) in entries {
        let data = value.to_data(datum, absent).map_err(|error| format!("[...]{error}"))?;
        converted
            .push(Data::Struct(vec![("key".into(), key.to_data(&name, absent)?), ("value".into(), data)]));
    }
    Ok(Data::List(converted))
}

pub fn check_names(table: &Table, is_known: impl Fn(&str) -> bool) -> Outcome<()> {
    match table.fields.iter().find(|(key, _)| !matches!(key, Datum::Text(name) if is_known(name))) {
        Some((Datum::Text(name), _)) => Err(format!("` has no field `{name}`")),
        None if table.items.is_empty() => Ok(()),
        _ => Err("` takes only named fields".into()),
    }
}

pub fn to_members(
    members: &[(String, Field)],
    table: &Table,
    absent: Absent,
) -> Outcome<Vec<(String, Data)>> {
    let mut given = Vec::new();
    for (name, field) in members {
        let datum = table.get(name);
        if !matches!(datum, Datum::Nil) || absent == Absent::Nil && field.can_be_nil() {
            given.push((
                name.clone(),
                field.to_data(datum, absent).map_err(|error| format!(".{name}{error}"))?,
            ));
        }
    }
    Ok(given)
}

fn to_variant(variants: &[(String, Members)], table: &Table, absent: Absent) -> Outcome<Option<Data>> {
    let Datum::Text(name) = table.get(VARIANT_KEY) else { return Ok(None) };
    let Some((_, members)) = variants.iter().find(|variant| variant.0 == *name) else { return Ok(None) };
    check_names(table, |name| name == VARIANT_KEY || members.iter().any(|member| member.0 == name))?;
    Ok(Some(Data::Variant(name.clone(), to_members(members, table, absent)?)))
}
