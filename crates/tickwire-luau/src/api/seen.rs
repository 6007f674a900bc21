//! The world as one player saw it.

use super::world;
use crate::call::{Call, Context};
use crate::vm::{Class, Datum, Outcome, Tag};
use std::rc::Rc;
use tickwire_core::{ClientId, Command, Seen, Value};

pub static SEEN: Class = Class {
    name: "a player's view",
    methods: &[&[
        ("get", |call, arguments| {
            let id = arguments.take()?;
            let component = call.script_type(arguments)?;
            let replicable = component.replicable()?;
            with_seen(call, arguments.this, |seen| {
                Ok(replicable.seen(seen, id).map(|parts| component.to_table(&parts)).into())
            })
        }),
        ("all", |call, arguments| {
            let component = call.script_type(arguments)?;
            let replicable = component.replicable()?;
            call.with_world(|world| call.state.vm.charge(world.len() as usize))?;
            with_seen(call, arguments.this, |seen| {
                world::entries(call, &component, replicable.all_seen(seen))
            })
        }),
    ]],
};

/// A `Seen` borrows its step, so a script holds the way to make it again.
pub enum Viewer {
    Input(ClientId),
    Command(Rc<Command<Value>>),
    ThisClient,
}

fn look<R>(call: &Call<'_, '_>, viewer: &Viewer, work: impl FnOnce(&Seen<'_>) -> R) -> Option<R> {
    match (&call.context, viewer) {
        (Context::Server(step), Viewer::Input(player)) => step.rewind(*player).as_ref().map(work),
        (Context::Server(step), Viewer::Command(command)) => step.rewind_command(command).as_ref().map(work),
        (Context::ClientSystem(step), _) => Some(work(step.seen())),
        (Context::Bot(bot), _) => bot.borrow().seen().as_ref().map(work),
        (Context::Client(client), _) => client.borrow().seen().as_ref().map(work),
        _ => None,
    }
}

/// Nil if there is nothing to rewind to.
pub fn object(call: &Call<'_, '_>, viewer: Viewer) -> Outcome<Datum> {
    let describe = |seen: &Seen<'_>| {
        [
            ("player", seen.player().0.into()),
            ("moment", seen.moment().ticks().into()),
            ("claimed", seen.claimed().ticks().into()),
        ]
    };
    let Some(fields) = look(call, &viewer, describe) else { return Ok(Datum::Nil) };
    Ok(Datum::tagged(Tag::Object(&SEEN, call.hold(viewer)?), fields))
}

pub fn with_seen<R>(call: &Call<'_, '_>, id: f64, work: impl FnOnce(&Seen<'_>) -> Outcome<R>) -> Outcome<R> {
    look(call, &*call.held(id)?, work).unwrap_or_else(|| Err("that view has gone".into()))
}
