//! What a player gives: actions, input, commands and requests.

use crate::error::TickwireResult::{BadArgument, Failed, WrongType};
use crate::error::{NOTHING, Outcome, TickwireResult};
use crate::handles::{TickwireClient, with_session};
use crate::memory::{self, Output};
use crate::session::Session;
use std::ffi::{c_char, c_void};
use std::time::Duration;
use tickwire::glam::vec2;
use tickwire::{Actions, SendError};
use tickwire_core::scripting::{ActionKind, action_names};
use tickwire_core::untyped::{Role, UntypedClient};

unsafe fn set_action(
    client: *mut TickwireClient,
    name: *const c_char,
    kind: ActionKind,
    set: impl FnOnce(&mut Actions, &str),
) -> TickwireResult {
    with_session(client, |session| {
        let name = unsafe { memory::text(name, "name") }?;
        if !session.has_game {
            return Err(NOTHING);
        }
        let actions = session.client.actions();
        if action_names(actions, kind).all(|known| known != name) {
            let known: Vec<_> = action_names(actions, kind).collect();
            let advice =
                ". A Rust game has actions only in its own copy of the library: elsewhere, set its input";
            let advice = if known.is_empty() { advice } else { "" };
            return Err(WrongType
                .because(format_args!("the game has no {kind:?} named {name:?}; it has {known:?}{advice}")));
        }
        set(actions, name);
        Ok(())
    })
}

fn send(session: &mut Session, r#type: u32, lanes: Vec<i32>, timeout: Option<Duration>) -> Outcome<u32> {
    let command = session.types.get(r#type)?;
    let channel = command.place(Role::Command)?;
    command.check(&lanes)?;
    session.client.command_lanes(channel, lanes, timeout).map_err(|error| match error {
        SendError::NotConnected => NOTHING,
        SendError::TooLarge { .. } => BadArgument.because(error),
        _ => Failed.because(error),
    })
}

/// Says whether one of the game's buttons is down. Going down is a press, however soon it comes up again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_set_button(
    client: *mut TickwireClient,
    name: *const c_char,
    down: bool,
) -> TickwireResult {
    unsafe { set_action(client, name, ActionKind::Button, |actions, name| actions.set_button(name, down)) }
}

/// Sets one of the game's axes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_set_axis(
    client: *mut TickwireClient,
    name: *const c_char,
    value: f32,
) -> TickwireResult {
    unsafe { set_action(client, name, ActionKind::Axis, |actions, name| actions.set_axis(name, value)) }
}

/// Sets one of the game's sticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_set_stick(
    client: *mut TickwireClient,
    name: *const c_char,
    x: f32,
    y: f32,
) -> TickwireResult {
    unsafe {
        set_action(client, name, ActionKind::Stick, |actions, name| actions.set_stick(name, vec2(x, y)))
    }
}

/// Hands over the input itself, in place of actions. It stands until the next call. Each call with a `press` field set
/// is one press.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_set_input(
    client: *mut TickwireClient,
    r#type: u32,
    value: *const c_void,
    size: usize,
) -> TickwireResult {
    with_session(client, |session| {
        let lanes = unsafe { memory::lanes(value, size) }?;
        let input = session.types.get(r#type)?;
        input.place(Role::Input)?;
        input.check(&lanes)?;
        session.client.set_input_lanes(lanes);
        Ok(())
    })
}

/// Sends a command with the next tick. It returns NOTHING if the player is in no match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_send(
    client: *mut TickwireClient,
    r#type: u32,
    value: *const c_void,
    size: usize,
) -> TickwireResult {
    with_session(client, |session| {
        send(session, r#type, unsafe { memory::lanes(value, size) }?, None).map(drop)
    })
}

/// As `tickwire_send`, for a command that is answered with a `reply_type`. Exactly one REPLY or REQUEST_FAILED event
/// follows, by the timeout at the latest, with the number that this writes to `request`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_request(
    client: *mut TickwireClient,
    r#type: u32,
    value: *const c_void,
    size: usize,
    reply_type: u32,
    timeout_seconds: f64,
    request: *mut u32,
) -> TickwireResult {
    with_session(client, |session| {
        let request = unsafe { Output::new(request, "request") }?;
        let lanes = unsafe { memory::lanes(value, size) }?;
        let timeout = super::duration(timeout_seconds, "timeout_seconds")?;
        let asked = session.types.get(r#type)?;
        let reply = &session.types.get(reply_type)?.schema.name;
        if asked.reply.as_ref() != Some(reply) {
            return Err(
                WrongType.because(format_args!("`{}` is not answered with a `{reply}`", asked.schema.name))
            );
        }
        request.set(send(session, r#type, lanes, Some(timeout))?);
        Ok(())
    })
}
