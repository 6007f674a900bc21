//! A game's kinds of body and its levels: declaring them, stepping them, and casting among them.

use super::super::super::only;
use super::super::engine::Vector;
use super::super::engine::rigid::{Physics, RigidBody, RigidDeclarations, Scenery, Touch};
use super::super::{bodies, casts, shapes};
use super::definitions::definition;
use super::geometry::geometry;
use crate::arguments::Arguments;
use crate::call::{Call, Context};
use crate::declare::Loader;
use crate::physics::callback::Callbacks;
use crate::vm::{Class, Datum, Methods, Outcome, Table, Tag};
use parking_lot::Mutex;
use std::sync::OnceLock;
use tickwire_core::Step;
use tickwire_core::scripting::ScriptStep;
use tickwire_wire::{NetId, to_lanes};

pub static PHYSICS: Class = Class { name: "rigid physics", methods: &[METHODS, only::PHYSICS_METHODS] };

const METHODS: Methods = &[
    ("define", |call, arguments| {
        let def = definition(call, arguments.options()?)?;
        build(call, arguments, |physics| f64::from(to_lanes(&physics.define(def))[0]).into())
    }),
    ("add_level", |call, arguments| {
        call.loader(arguments)?;
        let name = call.state.name(&arguments.take::<String>()?)?;
        let level = geometry(call, arguments.take()?)?.geometry;
        build(call, arguments, |physics| physics.add_level(name, level)).map(|()| Datum::Nil)
    }),
    ("set_level", |call, arguments| {
        let step = call.server(arguments)?;
        let (physics, _) = in_step(call, arguments)?;
        let name: String = arguments.take()?;
        physics
            .set_level(step, &name)
            .then_some(Datum::Nil)
            .ok_or_else(|| format!("there is no level {name:?}"))
    }),
    ("level", |call, arguments| {
        let (physics, step) = in_step(call, arguments)?;
        Ok(physics.level(step).map(|level| level.0).into())
    }),
    ("step", |call, arguments| {
        let (physics, step) = in_step(call, arguments)?;
        Ok(bodies::describe(step, call.with_rows_stored(|| physics.step(step))?))
    }),
    ("move_to", move_to),
    ("scenery", |call, arguments| {
        in_step(call, arguments)?;
        Ok(Datum::tagged(Tag::Object(&SCENERY, arguments.this), []))
    }),
    ("targets", |call, arguments| {
        call.loader(arguments)?;
        let body = call.state.object::<ScriptPhysics>(arguments.this)?.body;
        casts::make_rigid_targets(call, arguments, declared(call, arguments.this)?.targets(), body)
    }),
    ("draw", |call, arguments| {
        let Context::Frame(frame) = &call.context else { return Err("`draw` is for `present`".into()) };
        call.state.vm.charge(frame.borrow().view.len() as usize * 8)?;
        declared(call, arguments.this)?.draw(&mut frame.borrow_mut());
        Ok(Datum::Nil)
    }),
];

/// A `Scenery` borrows its step, so a script holds the number of its physics.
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
            let solid = shapes::solid(&arguments.take()?)?;
            with_scenery(call, arguments, |scenery| {
                Datum::list(scenery.overlapping(solid).into_iter().map(touch))
            })
        }),
    ]],
};

pub const FUNCTIONS: Methods = &[("physics", |call, arguments| {
    call.loader(arguments)?;
    let building = Physics::new(shapes::vector(&arguments.take()?, "gravity")?).into();
    let physics = ScriptPhysics { building, declared: OnceLock::new(), body: arguments.this };
    Ok(Datum::object(&PHYSICS, call.state.add_object(physics)))
})];

struct ScriptPhysics {
    building: Mutex<Physics>,
    declared: OnceLock<Physics>,
    /// The number of its `RigidBody`'s type.
    body: f64,
}

fn build<R>(
    call: &Call<'_, '_>,
    arguments: &Arguments,
    change: impl FnOnce(&mut Physics) -> R,
) -> Outcome<R> {
    call.loader(arguments)?;
    let physics = call.state.object::<ScriptPhysics>(arguments.this)?;
    if physics.declared.get().is_some() {
        return Err(format!("call `{}` before `game:rigid_bodies`", arguments.method));
    }
    Ok(change(&mut physics.building.lock()))
}

fn declared(call: &Call<'_, '_>, id: f64) -> Outcome<Physics> {
    let physics = call.state.object::<ScriptPhysics>(id)?.declared.get().cloned();
    physics.ok_or_else(|| "declare this physics with `game:rigid_bodies` first".into())
}

/// For a method whose first argument is the step.
pub fn in_step<'a>(call: &Call<'a, '_>, arguments: &mut Arguments) -> Outcome<(Physics, &'a Step<'a>)> {
    let step = call.step(arguments)?;
    arguments.take::<Table>()?;
    Ok((declared(call, arguments.this)?, step))
}

pub fn declare(call: &Call<'_, '_>, loader: &Loader, id: f64) -> Outcome<Datum> {
    let script = call.state.object::<ScriptPhysics>(id)?;
    let physics = script.declared.get_or_init(|| script.building.lock().clone()).clone();
    loader.edit(|game| game.rigid_bodies(&physics))?;
    loader.stock_picture.set(Some(Box::new(move |frame| physics.draw(frame))));
    Ok(Datum::Nil)
}

fn move_to(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let (_, step) = in_step(call, arguments)?;
    let entity = call.entity(arguments.take()?);
    let position = shapes::vector(&arguments.take()?, "position")?;
    let rotation = arguments.take::<Option<Datum>>()?.map(|it| shapes::rotation(&it)).transpose()?;
    call.with_rows_stored(|| {
        if let Some(mut body) =
            entity.and_then(|entity| step.whole_world().get::<&mut RigidBody>(entity).ok())
        {
            let rotation = rotation.unwrap_or(body.rotation);
            body.move_to(position, rotation, step.dt());
        }
        Datum::Nil
    })
}

fn with_scenery<R>(
    call: &Call<'_, '_>,
    arguments: &Arguments,
    work: impl FnOnce(&Scenery<'_>) -> R,
) -> Outcome<R> {
    let step = call.step(arguments)?;
    call.store_rows()?;
    call.state.vm.charge(step.whole_world().len() as usize + 100)?;
    Ok(work(&declared(call, arguments.this)?.scenery(step)))
}

fn touch(Touch { body, part, contact, .. }: Touch) -> Datum {
    Datum::record(
        [("entity", body.into()), ("part", part.into())].into_iter().chain(shapes::contact(contact)),
    )
}

fn cast(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    cast: impl FnOnce(&Scenery<'_>, Vector, f32, &dyn Fn(NetId) -> bool) -> Option<Touch>,
) -> Outcome<Datum> {
    let direction = arguments.take()?;
    let length = arguments.take()?;
    let keep = arguments.take()?;
    let callbacks = Callbacks::new(call);
    let met = with_scenery(call, arguments, |scenery| {
        cast(scenery, direction, length, &|id| callbacks.keeps(keep, id))
    })?;
    callbacks.finish(met.map(touch).into())
}
