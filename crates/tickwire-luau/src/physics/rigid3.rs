//! What rigid bodies have only in three dimensions: vehicles, glTF files, and sums on quaternions.

use super::space::rigid::geometry::ScriptGeometry;
use super::space::rigid::physics::in_step;
use super::space::{add, shapes};
use crate::arguments::{Arguments, Options, expect};
use crate::call::Call;
use crate::form::{Field, Form, members};
use crate::instance::State;
use crate::storage::Native;
use crate::types::ScriptType;
use crate::vm::{Datum, Methods, Outcome, Table};
use glam::{Quat, Vec3};
use std::sync::Arc;
use tickwire_core::{Camera, Mesh};
use tickwire_physics::d3::rigid::{BodyDef, Geometry, GeometryError, Part, Vehicle, Wheel};
use tickwire_wire::FieldKind;

pub const SPIN: FieldKind = FieldKind::Vec3;

pub const FUNCTIONS: Methods = &[
    ("gltf", gltf),
    ("turn", |_, arguments| {
        let axis = arguments.take::<Vec3>()?.normalize_or(Vec3::Y);
        Ok(shapes::rotation_datum(Quat::from_axis_angle(axis, arguments.take()?)))
    }),
    ("look", |_, arguments| Ok(shapes::rotation_datum(Camera::new(Vec3::ZERO, arguments.take()?).rotation))),
    ("rotate", |_, arguments| Ok((rotation(arguments)? * arguments.take::<Vec3>()?).into())),
    ("combine", |_, arguments| Ok(shapes::rotation_datum(rotation(arguments)? * rotation(arguments)?))),
    ("inverse", |_, arguments| Ok(shapes::rotation_datum(rotation(arguments)?.inverse()))),
];

pub const GEOMETRY_METHODS: Methods = &[("hulls", |call, arguments| {
    call.loader(arguments)?;
    let whole = ScriptGeometry::clone(&*call.state.object(arguments.this)?).charged(call)?;
    let geometry = whole.geometry.hulls().map_err(|error| error.to_string())?;
    Ok(ScriptGeometry { geometry, ..whole }.into_object(call))
})];

pub const PHYSICS_METHODS: Methods = &[
    ("board", |call, arguments| {
        let (physics, step) = in_step(call, arguments)?;
        let pair = call.entity(arguments.take()?).zip(call.entity(arguments.take()?));
        let seat =
            call.with_rows_stored(|| pair.and_then(|(rider, vehicle)| physics.board(step, rider, vehicle)))?;
        Ok(seat.map(|seat| seat + 1).into())
    }),
    ("leave", |call, arguments| {
        let (physics, step) = in_step(call, arguments)?;
        let rider = call.entity(arguments.take()?);
        call.with_rows_stored(|| rider.is_some_and(|rider| physics.leave(step, rider)).into())
    }),
];

fn rotation(arguments: &mut Arguments) -> Outcome<Quat> {
    Ok(glam::Vec4::from(shapes::rotation(&arguments.take()?)?)
        .try_normalize()
        .map_or(Quat::IDENTITY, Quat::from_vec4))
}

pub fn components(state: &State) -> Outcome<Vec<Arc<ScriptType>>> {
    let number = || Field::plain(FieldKind::F32);
    let rider = Field::compound(Form::Optional(Field::plain(FieldKind::NetId).into()));
    let riders = Field::compound(Form::Array(rider.into(), Vehicle::default().riders().len()));
    let vehicle =
        members([("throttle", number()), ("steer", number()), ("brake", number()), ("riders", riders)]);
    Ok(vec![add(state, [vehicle, Vec::new()], Native::<Vehicle>::of_wire())?])
}

pub fn height_field(heights: &[f32], options: &mut Options) -> Outcome<Result<Part, GeometryError>> {
    Ok(Part::height_field(heights, options.take::<u32>("columns")? as usize, options.take("spacing")?))
}

fn wheel(given: Datum) -> Outcome<Wheel> {
    let mut options = Options::new("a wheel", expect(given, "a wheel")?);
    let mut wheel = Wheel::new(options.take("position")?, options.take("radius")?);
    let mut number = |name, default| options.take::<Option<f32>>(name).map(|given| given.unwrap_or(default));
    wheel = wheel.steered(number("steering", 0.0)?).grip(number("grip", 1.6)?);
    wheel = wheel.suspension(number("travel", 0.35)?, number("frequency", 1.6)?);
    if options.take::<Option<bool>>("driven")? == Some(false) {
        wheel = wheel.coasting();
    }
    options.finish().map(|()| wheel)
}

pub fn chassis(mut def: BodyDef, options: &mut Options) -> Outcome<BodyDef> {
    for given in options.take::<Option<Table>>("wheels")?.unwrap_or_default().items {
        def = def.wheel(wheel(given)?);
    }
    for given in options.take::<Option<Table>>("seats")?.unwrap_or_default().items {
        def = def.seat(expect(given, "a seat")?);
    }
    if let Some(engine) = options.take("engine")? {
        let mut engine = Options::new("an engine", engine);
        def = def.engine(engine.take("acceleration")?, engine.take("top_speed")?);
        engine.finish()?;
    }
    Ok(def)
}

fn gltf(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let loader = call.loader(arguments)?;
    let name: String = arguments.take()?;
    let bytes = loader.instance.program.file(&name)?;
    call.state.vm.charge(bytes.len())?;
    let geometry = Geometry::from_gltf(&bytes).map_err(|error| format!("{name}: {error}"))?;
    let faces = geometry.mesh().triangles().len();
    Ok(ScriptGeometry { geometry, faces }.charged(call)?.into_object(call))
}

/// What a sketch draws for geometry of three dimensions.
pub fn mesh_of(call: &Call<'_, '_>, given: &Datum) -> Option<Mesh> {
    let id = super::space::rigid::geometry::GEOMETRY.id_of(given)?;
    Some(call.state.object::<ScriptGeometry>(id).ok()?.geometry.mesh().clone())
}
