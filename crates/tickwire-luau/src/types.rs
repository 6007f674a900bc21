//! A component, message or other type, as a script has it.

use crate::arguments::Arguments;
use crate::call::Call;
use crate::entity;
use crate::form::{self, Absent, Field, Form, Members};
use crate::storage::{Replicable, Storage};
use crate::vm::{Class, Datum, KeyId, Outcome, Scalar, Table, Tag, Vm};
use std::sync::Arc;
use tickwire_core::scripting::{Parts, intern};
use tickwire_core::untyped::UntypedType;
use tickwire_core::{Type, Value};
use tickwire_wire::{Data, NetId, from_lanes};

pub static TYPE: Class = Class { name: "a type, such as a component", methods: &[] };

/// What a type is declared as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Component,
    Input,
    Global,
    Message,
    Command,
    Request,
    Reply,
    Effect,
}

/// A field that a row holds without a table or a string.
pub struct PlainField {
    pub key: KeyId,
    pub part: usize,
    pub lane: usize,
    pub name: String,
    pub field: Field,
    pub lanes: usize,
}

pub struct ScriptType {
    /// Its place among its instance's types.
    pub index: usize,
    pub name: &'static str,
    pub role: Role,
    /// Two structs: the fields that are sent, and those that are skipped.
    pub parts: [Field; 2],
    /// Every field, if all are plain.
    pub plain: Option<Vec<PlainField>>,
    /// Unless it is one of Tickwire's own.
    pub declared: Option<Type>,
    /// If entities can have it.
    pub storage: Option<Arc<dyn Storage>>,
    pub replicable: Option<Arc<dyn Replicable>>,
}

fn plain_lanes(form: &Form) -> Option<usize> {
    match form {
        Form::Integer(least, greatest) if greatest - least > u32::MAX.into() => Some(2),
        Form::Bool | Form::Integer(..) | Form::F32 | Form::Cut => Some(1),
        Form::F64 | Form::Vector2 | Form::Entity => Some(2),
        Form::Vector3 => Some(3),
        _ => None,
    }
}

fn plain_fields(vm: &Vm, parts: &[Field; 2]) -> Outcome<Option<Vec<PlainField>>> {
    let mut plain = Vec::new();
    for (part, fields) in parts.iter().enumerate() {
        let mut lane = 0;
        for (name, field) in fields.members() {
            let Some(lanes) = plain_lanes(&field.form) else { return Ok(None) };
            plain.push(PlainField {
                key: vm.add_key(name)?,
                part,
                lane,
                name: name.clone(),
                field: field.clone(),
                lanes,
            });
            lane += lanes;
        }
    }
    Ok(Some(plain))
}

impl ScriptType {
    /// With nowhere to live yet.
    pub fn new(vm: &Vm, index: usize, name: &str, role: Role, parts: [Members; 2]) -> Outcome<Self> {
        let names: Vec<_> = parts.iter().flatten().map(|member| &*member.0).collect();
        vm.add_value_type(name, &names)?;
        let parts = parts.map(|members| Field::compound(Form::Struct(members)));
        let plain = plain_fields(vm, &parts)?;
        Ok(Self {
            index,
            name: intern(name),
            role,
            parts,
            plain,
            declared: None,
            storage: None,
            replicable: None,
        })
    }

    /// What a script holds of it.
    pub fn handle(&self) -> Datum {
        let id = self.index as f64;
        Datum::tagged(
            Tag::Object(&TYPE, id),
            [("name", self.name.into()), ("new", Datum::Method("new", new, id))],
        )
    }

    pub fn fields(&self) -> impl Iterator<Item = &(String, Field)> {
        self.parts.iter().flat_map(Field::members)
    }

    pub fn to_table(&self, parts: &Parts) -> Table {
        let mut table = Table { tag: Tag::Value(self.index), ..Table::default() };
        for (fields, lanes) in self.parts.iter().zip(parts) {
            if let Data::Struct(given) = fields.wire.read_data(lanes) {
                table.fields.extend(form::to_fields(fields.members(), given));
            }
        }
        table
    }

    pub fn to_parts(&self, table: &Table, absent: Absent) -> Outcome<Parts> {
        let within = |error| format!("`{}{error}", self.name);
        form::check_names(table, |name| self.fields().any(|field| field.0 == name)).map_err(within)?;
        let mut parts = Parts::default();
        for (fields, lanes) in self.parts.iter().zip(&mut parts) {
            let is_missing = |(name, field): &&(String, Field)| {
                absent == Absent::Nil && !field.can_be_nil() && matches!(table.get(name), Datum::Nil)
            };
            if let Some((name, field)) = fields.members().iter().find(is_missing) {
                return Err(within(format!(".{name}{}", field.mismatch(&Datum::Nil))));
            }
            let data = Data::Struct(form::to_members(fields.members(), table, absent).map_err(within)?);
            fields
                .wire
                .write_data(Some(&data), lanes)
                .map_err(|error| error.within(self.name).to_string())?;
        }
        Ok(parts)
    }

    /// From a value of it, or from a plain table of some of its fields.
    pub fn complete(&self, given: Datum) -> Outcome<Parts> {
        match given {
            Datum::Table(table) if matches!(table.tag, Tag::Plain) => self.to_parts(&table, Absent::Default),
            Datum::Table(table) if matches!(table.tag, Tag::Value(index) if index == self.index) => {
                self.to_parts(&table, Absent::Nil)
            }
            other => Err(format!("expected a `{}`, not {}", self.name, other.describe())),
        }
    }

    pub fn unpredicted(&self) -> String {
        let cure = match self.role {
            Role::Component if self.replicable.is_some() => {
                format!("declare `game:predict({})`, or ", self.name)
            }
            _ => String::new(),
        };
        format!(
            "a predicted system changes `{}`, which is not predicted; {cure}change it in a server system",
            self.name
        )
    }

    pub fn storage(&self) -> Outcome<&dyn Storage> {
        self.storage.as_deref().ok_or_else(|| format!("`{}` is not a component", self.name))
    }

    pub fn replicable(&self) -> Outcome<&dyn Replicable> {
        self.replicable
            .as_deref()
            .ok_or_else(|| format!("`{}` is not a component that can be replicated", self.name))
    }

    /// The engine's type, if this has one of these roles. The first names them in the error.
    pub fn as_one_of(&self, roles: &[Role]) -> Outcome<&Type> {
        self.declared.as_ref().filter(|_| roles.contains(&self.role)).ok_or_else(|| {
            format!(
                "`{}` is not declared with `game:{}`",
                self.name,
                format!("{:?}", roles[0]).to_lowercase()
            )
        })
    }

    pub fn value(&self, parts: Parts, roles: &[Role]) -> Outcome<Value> {
        Ok(self.as_one_of(roles)?.read_parts(parts))
    }
}

fn new(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let made = call.state.type_at(arguments.this)?;
    let given = arguments.take::<Option<Table>>()?.unwrap_or_default();
    if matches!(given.tag, Tag::Object(..)) {
        return Err(format!("write `{0}.new`, with a dot, and not `{0}:new`", made.name));
    }
    Ok(made.to_table(&made.to_parts(&given, Absent::Default)?).into())
}

#[inline]
fn float_lane(number: f32) -> i32 {
    // As the engine does, since platforms make different NaNs.
    if number.is_nan() { 0x7fc0_0000 } else { number.to_bits() as i32 }
}

#[inline]
fn wide_lanes(bits: u64) -> [i32; 3] {
    [bits as i32, (bits >> 32) as i32, 0]
}

/// The same conversions as [`Field`]'s, for a query's inner loop.
impl PlainField {
    #[inline(always)]
    pub fn read(&self, parts: &Parts) -> Scalar {
        let lanes = &parts[self.part][self.lane..];
        let float = |at: usize| f32::from_bits(lanes[at] as u32);
        match self.field.form {
            Form::Vector2 => Scalar::Vector([float(0), float(1), 0.0]),
            Form::Vector3 => Scalar::Vector([float(0), float(1), float(2)]),
            Form::F32 => Scalar::Number(float(0).into()),
            Form::Bool => Scalar::Bool(lanes[0] != 0),
            Form::F64 => Scalar::Number(from_lanes(lanes)),
            Form::Entity => entity::to_number(from_lanes(lanes)).map_or(Scalar::Nil, Scalar::Number),
            Form::Integer(0.0, _) if self.lanes == 2 => Scalar::Number(from_lanes::<u64>(lanes) as f64),
            Form::Integer(..) if self.lanes == 2 => Scalar::Number(from_lanes::<i64>(lanes) as f64),
            Form::Integer(0.0, _) => Scalar::Number((lanes[0] as u32).into()),
            _ => Scalar::Number(lanes[0].into()),
        }
    }

    /// `None` if the field cannot hold that.
    #[inline(always)]
    pub fn lanes_of(&self, value: Scalar) -> Option<[i32; 3]> {
        match (&self.field.form, value) {
            _ if self.field.is_stepped && value.has_nan() => None,
            (Form::Vector2 | Form::Vector3, Scalar::Vector(vector)) => Some(vector.map(float_lane)),
            (Form::F32, Scalar::Number(number)) => Some([float_lane(number as f32), 0, 0]),
            (Form::Bool, Scalar::Bool(is_true)) => Some([is_true.into(), 0, 0]),
            (Form::F64, Scalar::Number(number)) => {
                Some(wide_lanes(if number.is_nan() { 0x7ff8 << 48 } else { number.to_bits() }))
            }
            (Form::Integer(least, greatest), Scalar::Number(number)) => {
                let whole = number as i64;
                (whole as f64 == number && (*least..=*greatest).contains(&number))
                    .then(|| wide_lanes(whole as u64))
            }
            (Form::Cut, Scalar::Number(count)) => Some([form::cut_lane(count)?, 0, 0]),
            (Form::Entity, Scalar::Nil) => Some(wide_lanes(NetId::default().to_bits())),
            (Form::Entity, Scalar::Number(number)) => {
                Some(wide_lanes(entity::from_number(number)?.to_bits()))
            }
            _ => None,
        }
    }
}
