//! Running a frame, and reading what it brought.

use crate::error::TickwireResult::{BadArgument, Failed, WrongType};
use crate::error::{NOTHING, Outcome, TickwireResult};
use crate::events::TickwireEvent;
use crate::handles::{TickwireClient, with_session};
use crate::memory::{self, Output};
use crate::session::Session;
use crate::status::TickwireStatus;
use serde_json::json;
use std::ffi::{c_char, c_void};
use tickwire::Client;
use tickwire_core::scripting::Scripted;
use tickwire_core::untyped::{Declared, JsonMatches, UntypedClient};
use tickwire_wire::Shape;

/// What `tickwire_text` can give.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum TickwireText {
    /// That of the event last taken.
    Event,
    /// The game's name, and each type's name, use, shape and size, as JSON.
    Schema,
    /// The match that the player is in, with its code, as JSON.
    Match,
    /// The matches that it could join, as JSON, while it is waiting.
    Lobby,
    /// Where a hosted server listens.
    Address,
    /// What that server's guests connect with.
    Fingerprint,
}

fn schema(client: &Client) -> String {
    let describe = |it: Declared<'_>| {
        json!({
            "name": it.schema.name,
            "use": format!("{:?}", it.role).to_lowercase(),
            "shape": Shape::of(it.schema).to_string(),
            "size": it.schema.is_fixed().then(|| it.schema.lanes * 4),
            "reply": it.reply.map(|reply| &reply.name),
        })
    };
    json!({ "game": client.game_name(), "types": client.declared().map(describe).collect::<Vec<_>>() })
        .to_string()
}

fn text(session: &Session, which: u32) -> Outcome<String> {
    use TickwireText::*;
    let known =
        [Event, Schema, Match, Lobby, Address, Fingerprint].into_iter().find(|it| *it as u32 == which);
    let listener =
        || session.peer.listener().ok_or_else(|| Failed.because("this client has no server that listens"));
    let [current_match, lobby] = session.client.whereabouts_json();
    Ok(match known.ok_or_else(|| BadArgument.because(format_args!("{which} is no TickwireText")))? {
        Event => session.events.text()?.into(),
        Schema if session.has_game => schema(&session.client),
        Match if !current_match.is_empty() => current_match.into(),
        Lobby if !lobby.is_empty() => lobby.into(),
        Schema | Match | Lobby => return Err(NOTHING),
        Address => listener()?.address().to_string(),
        Fingerprint => listener()?.fingerprint().to_string(),
    })
}

/// Runs one frame: reads the network, predicts, and brings the view to `seconds`, which is the time since any fixed
/// start, and does not go back. It replaces the events of the last one.
#[unsafe(no_mangle)]
pub extern "C" fn tickwire_update(client: *mut TickwireClient, seconds: f64) -> TickwireResult {
    with_session(client, |session| session.update(super::duration(seconds, "seconds")?))
}

/// Takes the last update's next event, or returns NOTHING. An event with a `type` comes only if you have named that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_next_event(
    client: *mut TickwireClient,
    event: *mut TickwireEvent,
) -> TickwireResult {
    with_session(client, |session| {
        let event = unsafe { Output::of_struct(event, "event") }?;
        event.set(session.events.take()?);
        Ok(())
    })
}

/// Copies the value of the event last taken, which must be of `type`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_event_value(
    client: *mut TickwireClient,
    r#type: u32,
    buffer: *mut c_void,
    capacity: usize,
) -> TickwireResult {
    with_session(client, |session| {
        let (own_type, lanes) = session.events.value()?;
        let name = &session.types.get(r#type)?.schema.name;
        if own_type != r#type {
            return Err(WrongType.because(format_args!("the event holds no `{name}`")));
        }
        unsafe { memory::fill(bytemuck::cast_slice(lanes), buffer, capacity, std::ptr::null_mut()) }
    })
}

/// Gives where the client stands, and its statistics.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_status(
    client: *mut TickwireClient,
    status: *mut TickwireStatus,
) -> TickwireResult {
    with_session(client, |session| {
        let status = unsafe { Output::of_struct(status, "status") }?;
        status.set(TickwireStatus::of(&session.client, session.recovery.is_trying()));
        Ok(())
    })
}

/// Copies a TickwireText, or returns NOTHING. `size` may be null; it counts the final NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_text(
    client: *mut TickwireClient,
    which: u32,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> TickwireResult {
    with_session(client, |session| {
        let text = text(session, which)? + "\0";
        unsafe { memory::fill(text.as_bytes(), buffer.cast(), capacity, size) }
    })
}
