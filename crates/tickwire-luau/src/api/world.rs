//! Looking at entities, in a system or in a view.

use crate::arguments::Arguments;
use crate::call::{Call, Context};
use crate::declare::{MAYBE, WITHOUT};
use crate::rows::{Filter, Term};
use crate::types::{Role, ScriptType, TYPE};
use crate::vm::{Datum, Methods, Outcome};
use hecs::Entity;
use std::sync::Arc;
use tickwire_core::Owner;
use tickwire_core::scripting::{GLOBALS, ScriptStep, parts_of};
use tickwire_wire::NetId;

const MOST_TERMS: usize = 12;

pub const METHODS: Methods = &[
    ("query", query),
    ("get", |call, arguments| {
        let entity = call.entity(arguments.take()?);
        row(call, entity, &call.script_type(arguments)?)
    }),
    ("has", |call, arguments| {
        let entity = call.entity(arguments.take()?);
        let component = call.script_type(arguments)?;
        let storage = component.storage()?.rust_type();
        let has = |entity| {
            call.with_world(|world| {
                Ok(world.entity(entity).is_ok_and(|it| it.component_types().any(|it| it == storage)))
            })
        };
        entity.map_or(Ok(false), has).map(Datum::Bool)
    }),
    ("contains", |call, arguments| Ok(call.entity(arguments.take()?).is_some().into())),
    ("owner", |call, arguments| {
        let entity = call.entity(arguments.take()?);
        call.with_world(|world| {
            Ok(entity.and_then(|it| world.get::<&Owner>(it).ok()).map(|owner| owner.0.0).into())
        })
    }),
    ("global", global),
];

fn note_read(call: &Call<'_, '_>, component: &ScriptType) -> Outcome<()> {
    let storage = component.storage()?;
    if let Context::Predicted(step) = call.context {
        step.note_read(storage.rust_type(), component.name);
    }
    Ok(())
}

fn query(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let mut terms = Vec::new();
    for given in arguments.rest() {
        let filters = [(&TYPE, Filter::Required), (&MAYBE, Filter::Optional), (&WITHOUT, Filter::Without)];
        let Some((id, filter)) =
            filters.into_iter().find_map(|(class, filter)| Some((class.id_of(&given)?, filter)))
        else {
            return Err(format!("`query` takes components, not {}", given.describe()));
        };
        let component = call.state.type_at(id)?;
        note_read(call, &component)?;
        terms.push(Term { component, filter });
    }
    if !(1..=MOST_TERMS).contains(&terms.len()) {
        return Err(format!("`query` takes from 1 to {MOST_TERMS} components"));
    }
    call.with_world(|world| call.state.rows.borrow_mut().select(&call.state.vm, world, &terms))
        .map(Datum::Loop)
}

pub fn row(call: &Call<'_, '_>, entity: Option<Entity>, component: &Arc<ScriptType>) -> Outcome<Datum> {
    note_read(call, component)?;
    let Some(entity) = entity else { return Ok(Datum::Nil) };
    let found =
        call.with_world(|world| call.state.rows.borrow_mut().get(&call.state.vm, world, entity, component))?;
    Ok(found.map_or(Datum::Nil, Datum::Row))
}

/// A step on a client has globals apart from its world, so there both sides get a copy.
fn global(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let component = call.script_type(arguments)?;
    let declared = component.as_one_of(&[Role::Global])?;
    if !matches!(call.context, Context::Predicted(_) | Context::ClientSystem(_)) {
        return row(call, call.entity(GLOBALS), &component);
    }
    Ok(declared.global(call.step(arguments)?).map(|value| component.to_table(parts_of(&value))).into())
}

/// Copies of components, as a list of `{ entity, value }`.
pub fn entries(
    call: &Call<'_, '_>,
    component: &ScriptType,
    found: Vec<(NetId, [Vec<i32>; 2])>,
) -> Outcome<Datum> {
    call.state.vm.charge(found.iter().map(|entry| entry.1[0].len()).sum())?;
    let entry = |(id, parts): (NetId, _)| {
        Datum::record([("entity", id.into()), ("value", component.to_table(&parts).into())])
    };
    Ok(Datum::list(found.into_iter().map(entry)))
}
