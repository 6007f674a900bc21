//! Shapes, solids and levels.

use super::engine::{Contact, Level, Rotation, Shape, Solid, Vector};
use super::{ROTATION, VECTOR};
use crate::arguments::Arguments;
use crate::call::Call;
use crate::form::{Absent, Field, Form, Members, members};
use crate::vm::{Class, Datum, Methods, Outcome, Table, Tag};
use std::sync::LazyLock;
use tickwire_wire::{FieldKind, Wire, from_lanes, to_lanes};

static LEVEL: Class = Class {
    name: "a level",
    methods: &[&[("is_clear", |call, arguments| {
        let level = call.state.object::<Level>(arguments.this)?;
        Ok(level.is_clear(arguments.take::<Vector>()?, arguments.take()?).into())
    })]],
};

static SHAPE: LazyLock<Field> = LazyLock::new(|| {
    let number = || Field::plain(FieldKind::F32);
    Field::compound(Form::Variants(vec![
        ("Ball".into(), members([("radius", number())])),
        ("Cuboid".into(), members([("half", Field::plain(VECTOR))])),
        ("Capsule".into(), members([("half_height", number()), ("radius", number())])),
    ]))
});
static SOLID: LazyLock<Field> = LazyLock::new(|| Field::compound(Form::Struct(solid_members())));

pub const FUNCTIONS: Methods = &[
    ("ball", |_, arguments| Ok(to_datum(&SHAPE, &Shape::Ball(arguments.take()?)))),
    ("cuboid", |_, arguments| Ok(to_datum(&SHAPE, &Shape::Cuboid(arguments.take()?)))),
    ("capsule", |_, arguments| {
        Ok(to_datum(&SHAPE, &Shape::Capsule { half_height: arguments.take()?, radius: arguments.take()? }))
    }),
    ("level", make_level),
];

pub fn shape_field() -> Field {
    SHAPE.clone()
}

pub fn solid_members() -> Members {
    members([
        ("shape", shape_field()),
        ("position", Field::plain(VECTOR)),
        ("rotation", Field::plain(ROTATION)),
    ])
}

fn to_datum(field: &Field, value: &impl Wire) -> Datum {
    field.to_datum(field.wire.read_data(&to_lanes(value)))
}

/// Nothing that is not finite gets as far as a tree of bounds.
fn from_datum<T: Wire>(field: &Field, datum: &Datum, name: &str) -> Outcome<T> {
    let data = field.to_data(datum, Absent::Default).map_err(|error| format!("`{name}{error}"))?;
    let mut lanes = Vec::new();
    field.wire.write_data(Some(&data), &mut lanes).map_err(|error| error.within(name).to_string())?;
    if !lanes.iter().all(|lane| f32::from_bits(*lane as u32).abs() < 1e15) {
        return Err(format!("`{name}` must be finite, and under 10^15"));
    }
    Ok(from_lanes(&lanes))
}

pub fn shape(datum: &Datum) -> Outcome<Shape> {
    from_datum(&SHAPE, datum, "shape")
}

pub fn solid(datum: &Datum) -> Outcome<Solid> {
    from_datum(&SOLID, datum, "solid")
}

pub fn vector(datum: &Datum, name: &str) -> Outcome<Vector> {
    from_datum(&Field::plain(VECTOR), datum, name)
}

pub fn rotation(datum: &Datum) -> Outcome<Rotation> {
    from_datum(&Field::plain(ROTATION), datum, "rotation")
}

#[cfg(feature = "full-physics")]
pub fn rotation_datum(rotation: Rotation) -> Datum {
    to_datum(&Field::plain(ROTATION), &rotation)
}

pub fn contact(Contact { distance, point, normal, .. }: Contact) -> [(&'static str, Datum); 3] {
    [("distance", distance.into()), ("point", point.into()), ("normal", normal.into())]
}

fn make_level(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    call.loader(arguments)?;
    let solids = arguments.take::<Table>()?.items.iter().map(solid).collect::<Outcome<Vec<_>>>()?;
    let listed = Datum::list(solids.iter().map(|solid| to_datum(&SOLID, solid)));
    let id = call.state.add_object(solids.into_iter().collect::<Level>());
    Ok(Datum::tagged(Tag::Object(&LEVEL, id as f64), [("solids", listed)]))
}

/// Nil is one with no walls.
pub fn level(call: &Call<'_, '_>, datum: &Datum) -> Outcome<Level> {
    match (datum, LEVEL.id_of(datum)) {
        (Datum::Nil, _) => Ok(Level::default()),
        (_, Some(id)) => Ok(Level::clone(&*call.state.object(id)?)),
        _ => Err(format!("expected a level of these dimensions, not {}", datum.describe())),
    }
}
