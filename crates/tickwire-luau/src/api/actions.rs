//! A game's buttons, axes and sticks: read in `sample`, and worked by a bot.

use crate::arguments::{Arguments, FromDatum};
use crate::call::{Call, Context};
use crate::vm::{Class, Datum, Outcome};
use tickwire_core::Actions;
use tickwire_core::scripting::ActionKind::{self, Axis, Button, Stick};
use tickwire_core::scripting::{action_names, actions_of, was_pressed_this_frame};

static ACTIONS: Class = Class {
    name: "the actions",
    methods: &[&[
        ("pressed", |call, arguments| {
            let pressed = if is_sampling(call) { Actions::pressed } else { was_pressed_this_frame };
            read(call, arguments, Button, |actions, name| pressed(actions, name).into())
        }),
        ("held", |call, arguments| {
            read(call, arguments, Button, |actions, name| {
                (actions.held(name) || !is_sampling(call) && was_pressed_this_frame(actions, name)).into()
            })
        }),
        ("axis", |call, arguments| read(call, arguments, Axis, |actions, name| actions.axis(name).into())),
        ("stick", |call, arguments| read(call, arguments, Stick, |actions, name| actions.stick(name).into())),
        ("set_button", |call, arguments| set(call, arguments, Button, Actions::set_button)),
        ("set_axis", |call, arguments| set(call, arguments, Axis, Actions::set_axis)),
        ("set_stick", |call, arguments| set(call, arguments, Stick, Actions::set_stick)),
        ("tap", |call, arguments| set(call, arguments, Button, |actions, name, _: Datum| actions.tap(name))),
    ]],
};

pub fn actions() -> Datum {
    Datum::object(&ACTIONS, 0)
}

fn is_sampling(call: &Call<'_, '_>) -> bool {
    matches!(call.context, Context::Sample(_))
}

/// The engine panics at a name that it does not have.
fn check_name(actions: &Actions, name: &str, kind: ActionKind) -> Outcome<()> {
    if action_names(actions, kind).any(|known| known == name) {
        return Ok(());
    }
    let known: Vec<_> = action_names(actions, kind).collect();
    Err(format!(
        "the game declares no {} named {name:?}; it has {known:?}",
        format!("{kind:?}").to_lowercase()
    ))
}

fn read(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    kind: ActionKind,
    read: impl Fn(&Actions, &str) -> Datum,
) -> Outcome<Datum> {
    let name: String = arguments.take()?;
    let read = |actions: &Actions| check_name(actions, &name, kind).map(|()| read(actions, &name));
    match call.context {
        Context::Sample(actions) => read(actions),
        _ => call.with_client(arguments, |client| read(actions_of(client)))?,
    }
}

fn set<T: FromDatum>(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    kind: ActionKind,
    set: fn(&mut Actions, &str, T),
) -> Outcome<Datum> {
    let name: String = arguments.take()?;
    let value = arguments.take()?;
    call.with_client(arguments, |client| {
        check_name(client.actions(), &name, kind)?;
        set(client.actions(), &name, value);
        Ok(Datum::Nil)
    })?
}
