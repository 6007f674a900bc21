//! What a script passes to a method, as Rust's types.

use crate::entity;
use crate::vm::{Class, Datum, FunctionId, Outcome, Table};
use glam::{Vec2, Vec3};
use tickwire_core::ClientId;
use tickwire_wire::NetId;

pub trait FromDatum: Sized {
    /// With its article.
    const EXPECTED: &'static str;

    /// Gives it back if it does not suit.
    fn from_datum(datum: Datum) -> Result<Self, Datum>;
}

macro_rules! from_datum {
    ($($type:ty, $expected:literal, $pattern:pat $(if $guard:expr)? => $value:expr;)+) => {$(
        impl FromDatum for $type {
            const EXPECTED: &'static str = $expected;

            #[allow(unreachable_patterns)]
            fn from_datum(datum: Datum) -> Result<Self, Datum> {
                match datum {
                    $pattern $(if $guard)? => Ok($value),
                    other => Err(other),
                }
            }
        }
    )+};
}

fn is_u32(number: f64) -> bool {
    f64::from(number as u32) == number
}

from_datum! {
    Datum, "anything", datum => datum;
    bool, "true or false", Datum::Bool(is_true) => is_true;
    f64, "a number", Datum::Number(number) => number;
    f32, "a number", Datum::Number(number) => number as f32;
    u32, "a whole number from 0 to 4294967295", Datum::Number(number) if is_u32(number) => number as u32;
    ClientId, "a player's id", Datum::Number(number) if is_u32(number) => ClientId(number as u32);
    Vec2, "a vector", Datum::Vector(vector) => vector.truncate();
    Vec3, "a vector", Datum::Vector(vector) => vector;
    String, "a string", Datum::Text(text) => text;
    Table, "a table", Datum::Table(table) => *table;
    FunctionId, "a function", Datum::Function(function) => function;
    NetId, "an entity", Datum::Number(number) => entity::from_number(number).unwrap_or_default();
}

impl<T: FromDatum> FromDatum for Option<T> {
    const EXPECTED: &'static str = T::EXPECTED;

    fn from_datum(datum: Datum) -> Result<Self, Datum> {
        if matches!(datum, Datum::Nil) { Ok(None) } else { T::from_datum(datum).map(Some) }
    }
}

/// `what` names it in the error.
pub fn expect<T: FromDatum>(datum: Datum, what: impl std::fmt::Display) -> Outcome<T> {
    T::from_datum(datum).map_err(|other| format!("{what} must be {}, not {}", T::EXPECTED, other.describe()))
}

pub struct Arguments {
    pub method: &'static str,
    /// The number of the object that it was called on.
    pub this: f64,
    rest: std::vec::IntoIter<Datum>,
    taken: usize,
}

impl Arguments {
    pub fn new(method: &'static str, this: f64, rest: std::vec::IntoIter<Datum>) -> Self {
        Self { method, this, rest, taken: 0 }
    }

    pub fn take<T: FromDatum>(&mut self) -> Outcome<T> {
        self.taken += 1;
        expect(
            self.rest.next().unwrap_or_default(),
            format_args!("argument {} of `{}`", self.taken, self.method),
        )
    }

    /// The number of an object of this class.
    pub fn object(&mut self, class: &Class) -> Outcome<f64> {
        let datum = self.take()?;
        class.id_of(&datum).ok_or_else(|| {
            format!(
                "argument {} of `{}` must be {}, not {}",
                self.taken,
                self.method,
                class.name,
                datum.describe()
            )
        })
    }

    pub fn options(&mut self) -> Outcome<Options> {
        Ok(Options::new(self.method, self.take::<Option<Table>>()?.unwrap_or_default()))
    }

    pub fn rest(&mut self) -> Vec<Datum> {
        self.rest.by_ref().collect()
    }
}

/// A table of named values. One that nothing takes is an error, so that a misspelling is not lost.
pub struct Options {
    owner: &'static str,
    table: Table,
    known: Vec<&'static str>,
}

impl Options {
    pub fn new(owner: &'static str, table: Table) -> Self {
        Self { owner, table, known: Vec::new() }
    }

    pub fn take<T: FromDatum>(&mut self, name: &'static str) -> Outcome<T> {
        self.known.push(name);
        let at = self.table.fields.iter().position(|(key, _)| matches!(key, Datum::Text(key) if key == name));
        let value = at.map(|at| self.table.fields.swap_remove(at).1).unwrap_or_default();
        expect(value, format_args!("`{name}` of `{}`", self.owner))
    }

    pub fn finish(self) -> Outcome<()> {
        let unknown = match (self.table.fields.first(), self.table.items.first()) {
            (Some((Datum::Text(name), _)), _) => format!("`{name}`"),
            (None, None) => return Ok(()),
            _ => "value without a name".into(),
        };
        Err(format!("`{}` takes no {unknown}; it takes {}", self.owner, self.known.join(", ")))
    }
}
