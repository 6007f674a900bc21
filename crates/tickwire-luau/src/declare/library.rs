//! What `require("@tickwire")` gives.

use super::{GAME, Stage, fields};
use crate::arguments::Arguments;
use crate::call::Call;
use crate::form::{Field, Form, Members, members};
use crate::instance::State;
use crate::physics;
use crate::storage::{Native, Replicable, Storage};
use crate::types::{Role, ScriptType};
use crate::vm::{Class, Datum, Methods, Outcome};
use hecs::Component;
use std::sync::Arc;
use tickwire_core::{AlwaysRelevant, Game, InterestRadius, Owner, Priority, Room, Show, Static};
use tickwire_wire::{Data, FieldKind, Wire, from_lanes};

pub static WITHOUT: Class = Class { name: "a filter", methods: &[] };
pub static MAYBE: Class = Class { name: "a filter", methods: &[] };

const FUNCTIONS: Methods = &[
    ("game", game),
    ("without", |call, arguments| Ok(Datum::object(&WITHOUT, call.script_type(arguments)?.index))),
    ("maybe", |call, arguments| Ok(Datum::object(&MAYBE, call.script_type(arguments)?.index))),
    ("test", test),
];

fn game(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let loader = call.loader(arguments)?;
    let name = call.state.name(&arguments.take::<String>()?)?;
    if loader.game.borrow().is_some() {
        return Err("`tw.game` was called already; require the module that calls it".into());
    }
    loader.game.replace(Some(Game::new(name)));
    loader.note_layout(format_args!("game {name}"));
    Ok(Datum::object(&GAME, 0))
}

fn test(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    if call.loader(arguments)?.stage.get() != Stage::Tests {
        return Err("`tw.test` is for a file in `tests/`, or one whose name ends in `.test.luau`".into());
    }
    let test = (arguments.take()?, arguments.take()?);
    call.state.declared.borrow_mut().tests.push(test);
    Ok(Datum::Nil)
}

/// Gives scripts one of Tickwire's own components.
pub fn add_native(
    state: &State,
    name: &'static str,
    parts: [Members; 2],
    storage: Arc<dyn Storage>,
    replicable: Option<Arc<dyn Replicable>>,
) -> Outcome<Arc<ScriptType>> {
    state.add_type(|index| {
        Ok(ScriptType {
            storage: Some(storage),
            replicable,
            ..ScriptType::new(&state.vm, index, name, Role::Component, parts)?
        })
    })
}

fn marker<C: Component>(
    state: &State,
    name: &'static str,
    fields: Members,
    native: Native<C>,
) -> Outcome<(&'static str, Datum)> {
    Ok((name, add_native(state, name, [fields, Vec::new()], Arc::new(native), None)?.handle()))
}

fn markers(state: &State) -> Outcome<[(&'static str, Datum); 7]> {
    let whole = || Field::plain(FieldKind::U32);
    let modes = Field::compound(Form::Choice(["Predicted", "Interpolated", "Latest"].map(Into::into).into()));
    let share = Field::plain(FieldKind::F32).with_default(Data::Float(1.0));
    let room = Native {
        write: |it: &Room, parts| it.0.write(&mut parts[0]),
        read: |it| Room(from_lanes(&it[0])),
        position: None,
    };
    let priority = Native {
        write: |it: &Priority, parts| it.0.write(&mut parts[0]),
        read: |it| Priority(from_lanes(&it[0])),
        position: None,
    };
    let radius = Native {
        write: |it: &InterestRadius, parts| it.0.write(&mut parts[0]),
        read: |it| InterestRadius(from_lanes(&it[0])),
        position: None,
    };
    let always = Native { write: |_, _| (), read: |_| AlwaysRelevant, position: None };
    Ok([
        marker(state, "Owner", members([("player", whole())]), Native::<Owner>::of_wire())?,
        marker(state, "Show", members([("mode", modes)]), Native::<Show>::of_wire())?,
        marker(state, "Room", members([("id", whole())]), room)?,
        marker(state, "Priority", members([("share", share)]), priority)?,
        marker(state, "InterestRadius", members([("radius", Field::plain(FieldKind::F32))]), radius)?,
        marker(state, "AlwaysRelevant", Vec::new(), always)?,
        marker(state, "Static", Vec::new(), Native { write: |_, _| (), read: |_| Static, position: None })?,
    ])
}

pub fn make(state: &State) -> Outcome<Datum> {
    let functions = FUNCTIONS.iter().chain(fields::CONSTRUCTORS);
    let functions = functions.map(|(name, function)| (*name, Datum::Method(name, *function, 0.0)));
    Ok(Datum::record(functions.chain(markers(state)?).chain(physics::libraries(state)?)))
}
