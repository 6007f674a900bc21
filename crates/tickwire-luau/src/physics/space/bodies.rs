//! Moving bodies, and casting among them as they are now.

use super::engine::{Collision, Contact, Physics, Scenery};
use super::shapes;
use crate::arguments::{Arguments, Options, expect};
use crate::call::Call;
use crate::physics::callback::Callbacks;
use crate::vm::{Class, Datum, Methods, Outcome, Table, Tag};
use tickwire_core::Step;
use tickwire_wire::NetId;

static PHYSICS: Class = Class { name: "physics", methods: &[&[("step", step), ("scenery", scenery)]] };
static SCENERY: Class = Class {
    name: "scenery",
    methods: &[&[
        ("ray", |call, arguments| {
            let origin = arguments.take()?;
            cast(call, arguments, |scenery, direction, length, keep| {
                scenery.ray(origin, direction, length, keep)
            })
        }),
        ("sweep", |call, arguments| {
            let from = shapes::solid(&arguments.take()?)?;
            cast(call, arguments, |scenery, direction, length, keep| {
                scenery.sweep(from, direction, length, keep)
            })
        }),
        ("overlapping", |call, arguments| {
            let met = call.held::<Scenery>(arguments.this)?.overlapping(shapes::solid(&arguments.take()?)?);
            Ok(Datum::list(met.into_iter().map(|id| Datum::record([("entity", id.into())]))))
        }),
    ]],
};

pub const FUNCTIONS: Methods = &[("physics", |call, arguments| {
    call.loader(arguments)?;
    let physics = Physics::new(
        shapes::vector(&arguments.take()?, "gravity")?,
        shapes::level(call, &arguments.take()?)?,
    );
    Ok(Datum::object(&PHYSICS, call.state.add_object(physics)))
})];

fn step(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let physics = call.state.object::<Physics>(arguments.this)?;
    let step = call.step(arguments)?;
    arguments.take::<Table>()?;
    let mut walls = Vec::new();
    for wall in arguments.take::<Option<Table>>()?.unwrap_or_default().items {
        let mut wall = Options::new("a wall", expect(wall, "a wall")?);
        walls.push((wall.take("entity")?, shapes::solid(&wall.take("value")?)?));
    }
    Ok(describe(step, call.with_rows_stored(|| physics.step_among(step, walls))?))
}

pub fn describe(step: &Step<'_>, collisions: Vec<Collision>) -> Datum {
    let describe = |Collision { entity, other, point, normal, speed, .. }| {
        Datum::record([
            ("entity", step.net_id(entity).into()),
            ("other", other.into()),
            ("point", point.into()),
            ("normal", normal.into()),
            ("speed", speed.into()),
        ])
    };
    Datum::list(collisions.into_iter().map(describe))
}

fn scenery(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let physics = call.state.object::<Physics>(arguments.this)?;
    let step = call.step(arguments)?;
    let scenery = call.with_rows_stored(|| physics.scenery(step))?;
    Ok(Datum::tagged(Tag::Object(&SCENERY, call.hold(scenery)?), []))
}

fn cast(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    cast: impl FnOnce(
        &Scenery,
        super::engine::Vector,
        f32,
        &dyn Fn(NetId) -> bool,
    ) -> Option<(Option<NetId>, Contact)>,
) -> Outcome<Datum> {
    let scenery = call.held::<Scenery>(arguments.this)?;
    let direction = arguments.take()?;
    let length = arguments.take()?;
    let keep = arguments.take()?;
    let callbacks = Callbacks::new(call);
    let met = cast(&scenery, direction, length, &|id| callbacks.keeps(keep, id));
    callbacks.finish(
        met.map(|(id, contact)| {
            Datum::record(shapes::contact(contact).into_iter().chain([("entity", id.into())]))
        })
        .into(),
    )
}
