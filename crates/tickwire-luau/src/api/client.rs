//! What a client's functions can do: a frame draws the view, and a client or a bot acts too.

use super::{actions, matches, random, seen, sketch, world};
use crate::arguments::Arguments;
use crate::call::{Call, Context};
use crate::declare::random_input;
use crate::instance::{Instance, State};
use crate::types::Role;
use crate::vm::{Class, Datum, Methods, Outcome, Tag};
use hecs::Entity;
use std::cell::RefCell;
use std::time::Duration;
use tickwire_arena::Bot;
use tickwire_core::scripting::{last_heard, parts_of, request_id_number};
use tickwire_core::{Client, Effect, Event, Frame, Inbound, SendError, Type, Value};
use tickwire_wire::NetId;

static FRAME: Class = Class { name: "a frame", methods: &[world::METHODS, DELIVERIES] };
static CLIENT: Class =
    Class { name: "a client", methods: &[world::METHODS, DELIVERIES, METHODS, matches::CLIENT] };

/// How often a bot that the game has not described changes its input.
const RANDOM_INPUT_SECONDS: f64 = 0.3;
const REQUEST_SECONDS: f64 = 5.0;

const DELIVERIES: Methods = &[
    ("messages", |call, arguments| {
        let of_type = call.script_type(arguments)?;
        let messages =
            delivered(call, of_type.as_one_of(&[Role::Message])?, |it, inbound| it.messages(inbound))?;
        Ok(Datum::list(messages.iter().map(|message| of_type.to_table(parts_of(message)))))
    }),
    ("effects", |call, arguments| effects(call, arguments, |it, inbound| it.effects(inbound))),
    ("cancelled_effects", |call, arguments| {
        effects(call, arguments, |it, inbound| it.cancelled_effects(inbound))
    }),
    ("memory", |call, _| {
        let name = "client's memory";
        if !call.state.vm.has_kept(name) {
            call.state.vm.keep(name, Datum::record([]))?;
        }
        Ok(Datum::Kept(name.into()))
    }),
];

const METHODS: Methods = &[
    ("actions", |_, _| Ok(actions())),
    ("set_input", |call, arguments| {
        let input = call.state.declared.borrow().input.clone().ok_or("the game has no input")?;
        let value = input.value(input.complete(arguments.take()?)?, &[Role::Input])?;
        call.with_client(arguments, |client| client.set_input(value)).map(|()| Datum::Nil)
    }),
    ("command", |call, arguments| {
        let command = call.value(arguments, &[Role::Command])?;
        was_sent(call.with_client(arguments, |client| client.command(command))?)
    }),
    ("request", request),
    ("replies", replies),
    ("claim", |call, arguments| {
        let value = call.value(arguments, &[Role::Component])?;
        let component = value.value_type().clone();
        call.with_client(arguments, |client| component.claim(client, |held| *held = value).into())
    }),
    ("mine", |call, arguments| {
        let component = call.script_type(arguments)?;
        for entity in
            call.with_client(arguments, |client| client.character().into_iter().chain(client.driven()))?
        {
            if let row @ Datum::Row(_) = world::row(call, Some(entity), &component)? {
                return Ok(row);
            }
        }
        Ok(Datum::Nil)
    }),
    ("driven", |call, arguments| {
        let driven = call.with_client(arguments, |client| client.driven())?;
        Ok(Datum::list(driven.into_iter().filter_map(|entity| call.net_id(entity))))
    }),
    ("events", |call, arguments| {
        call.with_client(arguments, |client| Datum::list(client.events().iter().map(|it| event(client, it))))
    }),
    ("seen", |call, _| seen::object(call, seen::Viewer::ThisClient)),
    ("last_heard", |call, arguments| {
        let id = arguments.take()?;
        let component = call.script_type(arguments)?;
        let key = component.replicable()?.key();
        let heard = call.with_client(arguments, |client| last_heard(client, key, id))?;
        Ok(heard
            .map(|(tick, lanes)| {
                Datum::record([
                    ("tick", tick.0.into()),
                    ("value", component.to_table(&[lanes, Vec::new()]).into()),
                ])
            })
            .into())
    }),
    ("disconnect", |call, arguments| call.with_client(arguments, Client::disconnect).map(|()| Datum::Nil)),
    ("every", |call, arguments| match &call.context {
        Context::Bot(bot) => Ok(bot.borrow().every(arguments.take()?).into()),
        _ => Err("`every` is for a bot".into()),
    }),
    ("random", |_, _| Ok(random::object())),
];

fn id_in(view: &hecs::World, entity: Option<Entity>) -> Datum {
    entity.and_then(|entity| view.get::<&NetId>(entity).ok().map(|id| *id)).into()
}

pub fn frame(frame: &Frame<'_>) -> Datum {
    let fields = [
        ("elapsed", frame.elapsed.as_secs_f64().into()),
        ("id", frame.id().map(|id| id.0).into()),
        ("character", id_in(frame.view, frame.character())),
        ("kill_cam", frame.kill_cam().map(|id| id.0).into()),
        ("sketch", frame.sketch.as_ref().map(|_| sketch::object()).into()),
    ];
    Datum::tagged(Tag::Object(&FRAME, 0.0), fields)
}

pub fn client(client: &Client) -> Datum {
    let fields = [
        ("id", client.id().map(|id| id.0).into()),
        ("character", id_in(client.view(), client.character())),
        ("kill_cam", client.kill_cam().map(|id| id.0).into()),
        ("tick", client.tick().map(|tick| tick.0).into()),
        ("moment", client.moment().map(|moment| moment.ticks()).into()),
        ("round_trip", client.round_trip().map(|time| time.as_secs_f64()).into()),
        ("server_time", client.server_time().map(|time| time.as_secs_f64()).into()),
        ("loaded", f64::from(client.loaded()).into()),
        ("rollbacks", client.stats().rollbacks.into()),
    ];
    Datum::tagged(Tag::Object(&CLIENT, 0.0), fields)
}

pub fn run_frame_hooks(state: &State, of_player: &mut Client) {
    let hooks = state.declared.borrow().frame_hooks.clone();
    for hook in hooks {
        let arguments = vec![client(of_player)];
        state.notify(hook, Context::Client(RefCell::new(of_player)), arguments);
    }
}

pub fn play_bot(bot: &mut Bot<'_>) {
    let Some(instance) = Instance::of(&**bot).and_then(|instance| instance.state().instance.upgrade()) else {
        return;
    };
    let state = instance.state();
    // One bot asks for the picture, so that a run with no screen finds the errors in it.
    if state.declared.borrow().has_present && bot.id() == Some(tickwire_core::ClientId(1)) {
        bot.sketch();
    }
    let function = state.declared.borrow().bot;
    if let Some(function) = function {
        let arguments = vec![client(bot)];
        state.notify(function, Context::Bot(RefCell::new(bot)), arguments);
    } else if let Some(input) = &state.declared.borrow().input
        && bot.every(RANDOM_INPUT_SECONDS)
        && let Ok(value) =
            input.complete(random_input(input, bot.random())).and_then(|it| input.value(it, &[Role::Input]))
    {
        bot.set_input(value);
    }
}

fn delivered<R>(call: &Call<'_, '_>, of_type: &Type, read: fn(&Type, Inbound<'_>) -> R) -> Outcome<R> {
    match &call.context {
        Context::Frame(frame) => Ok(read(of_type, (&**frame.borrow()).into())),
        Context::Bot(bot) => Ok(read(of_type, (&***bot.borrow()).into())),
        Context::Client(client) => Ok(read(of_type, (&**client.borrow()).into())),
        _ => Err("messages and effects last only for their frame".into()),
    }
}

fn effects(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    read: fn(&Type, Inbound<'_>) -> Vec<Effect<Value>>,
) -> Outcome<Datum> {
    let of_type = call.script_type(arguments)?;
    let effects = delivered(call, of_type.as_one_of(&[Role::Effect])?, read)?;
    let describe = |effect: &Effect<Value>| {
        let value = of_type.to_table(parts_of(&effect.value));
        Datum::record([
            ("value", value.into()),
            ("source", effect.source.into()),
            ("tick", effect.tick.0.into()),
        ])
    };
    Ok(Datum::list(effects.iter().map(describe)))
}

/// What the link causes is false, and what the script causes is an error.
pub fn was_sent(outcome: Result<(), SendError>) -> Outcome<Datum> {
    match outcome {
        Err(error @ (SendError::Undeclared { .. } | SendError::TooLarge { .. })) => Err(error.to_string()),
        other => Ok(other.is_ok().into()),
    }
}

fn request(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let request = call.value(arguments, &[Role::Request])?;
    let seconds = arguments.take::<Option<f64>>()?.unwrap_or(REQUEST_SECONDS);
    let timeout =
        Duration::try_from_secs_f64(seconds.min(3_600.0)).map_err(|_| "a timeout is some seconds")?;
    match call.with_client(arguments, |client| client.request(request, timeout))? {
        Ok(id) => Ok(request_id_number(id).into()),
        Err(error) => was_sent(Err(error)).map(|_| Datum::Nil),
    }
}

fn replies(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let of_type = call.script_type(arguments)?;
    let declared = of_type.as_one_of(&[Role::Reply])?;
    if !call.state.declared.borrow().answers.contains(&of_type.index) {
        return Err(format!("no request is answered with `{}`", of_type.name));
    }
    let replies = call.with_client(arguments, |client| declared.replies(client))?;
    Ok(Datum::list(replies.into_iter().map(|(id, outcome)| {
        let outcome = match outcome {
            Ok(reply) => ("value", of_type.to_table(parts_of(&reply)).into()),
            Err(error) => ("error", error.to_string().into()),
        };
        Datum::record([("id", request_id_number(id).into()), outcome])
    })))
}

fn event(client: &Client, event: &Event) -> Datum {
    let of = |entity: &Entity| ("entity", id_in(client.view(), Some(*entity)));
    let (kind, fields) = match event {
        Event::Connected(id) => ("Connected", vec![("player", id.0.into())]),
        Event::WorldReady => ("WorldReady", Vec::new()),
        Event::Disconnected(reason) => ("Disconnected", vec![("reason", reason.to_string().into())]),
        Event::Spawned(_, id) => ("Spawned", vec![("entity", (*id).into())]),
        Event::Despawned(_, id) => ("Despawned", vec![("entity", (*id).into())]),
        Event::Added(entity, name) => ("Added", vec![of(entity), ("name", (*name).into())]),
        Event::Removed(entity, name) => ("Removed", vec![of(entity), ("name", (*name).into())]),
        Event::CommandRefused(name) => ("CommandRefused", vec![("name", name.as_str().into())]),
        Event::Capped(is_capped) => ("Capped", vec![("capped", (*is_capped).into())]),
        Event::Moving => ("Moving", Vec::new()),
        Event::MoveRefused(reason) => ("MoveRefused", vec![("reason", reason.to_string().into())]),
        Event::KillCam(through) => ("KillCam", vec![("player", through.map(|id| id.0).into())]),
        _ => ("Other", Vec::new()),
    };
    Datum::record([("kind", kind.into())].into_iter().chain(fields))
}
