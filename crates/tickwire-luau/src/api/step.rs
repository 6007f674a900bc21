//! What every system can do.

use super::{seen, server, world};
use crate::arguments::Arguments;
use crate::call::{Call, Context};
use crate::types::{Role, ScriptType};
use crate::vm::{Class, Datum, Methods, Outcome, Tag};
use hecs::Entity;
use tickwire_core::Step;
use tickwire_core::scripting::ScriptStep;

/// All three kinds are one class, so that a method in the wrong kind can say so.
static STEP: Class = Class {
    name: "a step",
    methods: &[world::METHODS, METHODS, server::METHODS, super::matches::SERVER, super::kill_cams::SERVER],
};

/// A change waits in memory until its system returns.
pub const WORK_A_CHANGE: usize = 40;

const METHODS: Methods = &[
    ("nearby", |call, arguments| nearby(call, arguments, false)),
    ("nearby_rounded", |call, arguments| nearby(call, arguments, true)),
    ("spawn_from", |call, arguments| {
        let step = call.step(arguments)?;
        let spawner = call.entity(arguments.take()?).ok_or("the spawner is not an entity of this world")?;
        let mut bundle = call.bundle(step, call.components(&arguments.rest())?)?;
        born(call, step, step.spawn_from(spawner, bundle.build()))
    }),
    ("despawn", |call, arguments| change(call, arguments, |step, entity| step.despawn(entity))),
    ("insert", insert),
    ("remove", |call, arguments| {
        let step = call.step(arguments)?;
        let entity = call.entity(arguments.take()?);
        let component = call.script_type(arguments)?;
        check_write(step, &component)?;
        call.state.vm.charge(WORK_A_CHANGE)?;
        if let Some(entity) = entity {
            component.storage()?.remove(step, entity);
        }
        Ok(Datum::Nil)
    }),
    ("effect", |call, arguments| {
        let step = call.step(arguments)?;
        let source = call.entity(arguments.take()?);
        let effect = call.value(arguments, &[Role::Effect])?;
        call.state.vm.charge(WORK_A_CHANGE)?;
        if let Some(source) = source {
            step.effect(source, effect);
        }
        Ok(Datum::Nil)
    }),
    ("seen", |call, _| match call.context {
        Context::ClientSystem(_) => seen::object(call, seen::Viewer::ThisClient),
        _ => Err("`seen` is for client systems; a server system has `rewind`".into()),
    }),
    ("command", |call, arguments| {
        let Context::ClientSystem(step) = call.context else {
            return Err("`command` is for client systems".into());
        };
        super::client::was_sent(step.command(call.value(arguments, &[Role::Command])?))
    }),
];

pub fn step(step: &Step<'_>) -> Datum {
    let dt = 1.0 / step.tick_rate() as f64;
    let fields = [("dt", dt.into()), ("tick", step.tick().0.into()), ("is_replay", step.is_replay().into())];
    Datum::tagged(Tag::Object(&STEP, 0.0), fields)
}

pub fn born(call: &Call<'_, '_>, step: &Step<'_>, entity: Entity) -> Outcome<Datum> {
    call.state.vm.charge(WORK_A_CHANGE)?;
    let id = step.net_id(entity).unwrap_or_default();
    call.born.borrow_mut().insert(id, entity);
    Ok(id.into())
}

/// As in Rust, changing an entity that has gone does nothing.
fn change(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    work: impl FnOnce(&Step<'_>, Entity),
) -> Outcome<Datum> {
    let step = call.step(arguments)?;
    call.state.vm.charge(WORK_A_CHANGE)?;
    if let Some(entity) = call.entity(arguments.take()?) {
        work(step, entity);
    }
    Ok(Datum::Nil)
}

fn check_write(step: &Step<'_>, component: &ScriptType) -> Outcome<()> {
    if step.may_write(component.storage()?.rust_type()) { Ok(()) } else { Err(component.unpredicted()) }
}

fn insert(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let step = call.step(arguments)?;
    let entity = call.entity(arguments.take()?);
    let components = call.components(&arguments.rest())?;
    components.iter().try_for_each(|(component, _)| check_write(step, component))?;
    call.state.vm.charge(WORK_A_CHANGE)?;
    if let Some(entity) = entity {
        step.insert(entity, call.bundle(step, components)?.build());
    }
    Ok(Datum::Nil)
}

fn nearby(call: &Call<'_, '_>, arguments: &mut Arguments, is_rounded: bool) -> Outcome<Datum> {
    let step = call.step(arguments)?;
    let component = call.script_type(arguments)?;
    if !step.is_nearby(component.storage()?.rust_type()) {
        return Err(format!("`{0}` is not nearby; declare `game:nearby({0})`", component.name));
    }
    call.store_rows()?;
    call.state.vm.charge(step.whole_world().len() as usize)?;
    world::entries(call, &component, component.replicable()?.nearby(step, is_rounded))
}
