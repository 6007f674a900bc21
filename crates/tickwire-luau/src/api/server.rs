//! What only the server's functions can do: its systems and hooks, admission, and `visible_if`.

use super::step::{WORK_A_CHANGE, born};
use super::{random, seen, world};
use crate::arguments::{Arguments, Options, expect};
use crate::call::{Call, Context};
use crate::types::Role;
use crate::vm::{Class, Datum, Methods, Outcome, Table, Tag};
use hecs::{Entity, World};
use tickwire_core::scripting::{GLOBALS, parts_of, reply_to, request_number};
use tickwire_core::setting_keys::setting_entries;
use tickwire_core::untyped::UntypedType;
use tickwire_core::{Applicant, ClientId, Command, Player, Room, ServerStep, Sight, To, Value, Viewpoint};
use tickwire_wire::NetId;

pub static RESOURCE: Class = Class { name: "a resource", methods: &[] };
static SIGHT: Class = Class { name: "a sight", methods: &[world::METHODS, &[("resource", resource)]] };
static APPLICANT: Class = Class {
    name: "an applicant",
    methods: &[&[
        ("accept", |call, arguments| {
            let identity = arguments.take::<Option<String>>()?.unwrap_or_default();
            answer(call, identity, |applicant, identity| applicant.accept(identity))
        }),
        ("reject", |call, arguments| {
            answer(call, arguments.take()?, |applicant, reason| applicant.reject(reason))
        }),
    ]],
};

/// Of an identity, which is kept, logged and recorded, and of a reason.
const LONGEST_ANSWER: usize = 16 << 10;
const MOST_ROOMS: usize = 4_096;

pub const METHODS: Methods = &[
    ("spawn", |call, arguments| {
        let step = call.server(arguments).map_err(|error| error + "; elsewhere, use `spawn_from`")?;
        let mut bundle = call.bundle(step, call.components(&arguments.rest())?)?;
        born(call, step, step.spawn(bundle.build()))
    }),
    ("random", |call, arguments| call.server(arguments).map(|_| random::object())),
    ("is_send", |call, arguments| Ok(call.server(arguments)?.is_send().into())),
    ("setting", |call, arguments| {
        let mut settings = call.server(arguments)?.settings().clone();
        let key: String = arguments.take()?;
        let entry = setting_entries(&mut settings).into_iter().find(|entry| entry.key == key);
        call.state.vm.charge(1_000)?;
        Ok(entry.ok_or_else(|| format!("there is no setting `{key}`"))?.value.get().into())
    }),
    ("global_mut", |call, arguments| {
        call.server(arguments)?;
        let component = call.script_type(arguments)?;
        component.as_one_of(&[Role::Global])?;
        world::row(call, call.entity(GLOBALS), &component)
    }),
    ("resource", resource),
    ("players", |call, arguments| {
        let step = call.server(arguments)?;
        Ok(Datum::list(step.players().map(|it| player(it, step.world()))))
    }),
    ("player", |call, arguments| {
        let step = call.server(arguments)?;
        Ok(step.player(take_player(step, arguments)?).map(|it| player(it, step.world())).into())
    }),
    ("respawn", |call, arguments| {
        act(call, arguments, |step, arguments| {
            take_player(step, arguments).map(|player| step.respawn(player))
        })
    }),
    ("set_character", |call, arguments| {
        act(call, arguments, |step, arguments| {
            step.set_character(take_player(step, arguments)?, entity(call, arguments)?);
            Ok(())
        })
    }),
    ("control", |call, arguments| {
        act(call, arguments, |step, arguments| {
            step.control(entity(call, arguments)?, take_player(step, arguments)?);
            Ok(())
        })
    }),
    ("release", |call, arguments| {
        act(call, arguments, |step, arguments| entity(call, arguments).map(|it| step.release(it)))
    }),
    ("set_viewpoint", |call, arguments| {
        act(call, arguments, |step, arguments| set_viewpoint(call, step, arguments))
    }),
    ("set_rooms", |call, arguments| act(call, arguments, set_rooms)),
    ("kick", |call, arguments| {
        act(call, arguments, |step, arguments| {
            step.kick(take_player(step, arguments)?, arguments.take::<String>()?);
            Ok(())
        })
    }),
    ("count_claim", |call, arguments| {
        act(call, arguments, |step, arguments| {
            step.count_claim(take_player(step, arguments)?, arguments.take()?);
            Ok(())
        })
    }),
    ("send", |call, arguments| {
        act(call, arguments, |step, arguments| {
            let to = recipients(step, arguments.take()?)?;
            call.state.vm.charge(step.players().len())?;
            step.send(to, call.value(arguments, &[Role::Message])?).map_err(|error| error.to_string())
        })
    }),
    ("commands", commands),
    ("reply", |call, arguments| act(call, arguments, |step, arguments| reply(call, step, arguments))),
    ("claims", claims),
    ("rewind", |call, arguments| {
        let player = take_player(call.server(arguments)?, arguments)?;
        match seen::object(call, seen::Viewer::Input(player))? {
            Datum::Nil if !call.state.declared.borrow().is_input_perceived => {
                Err("`rewind` needs to know what the player saw; pass the input to `game:perceived`".into())
            }
            seen => Ok(seen),
        }
    }),
    ("rewind_command", |call, arguments| {
        call.server(arguments)?;
        let id = expect(arguments.take::<Table>()?.get("id").clone(), "a command's `id`")?;
        seen::object(call, seen::Viewer::Command(call.held::<Command<Value>>(id)?))
    }),
];

/// `world` has its character.
pub fn player(player: &Player, world: &World) -> Datum {
    let character = player.character.and_then(|character| world.get::<&NetId>(character).ok().map(|id| *id));
    Datum::record([
        ("id", player.id.0.into()),
        ("identity", player.identity.as_str().into()),
        ("seat", player.seat.into()),
        ("character", character.into()),
        ("connected", player.connected.into()),
        ("round_trip", player.round_trip.as_secs_f64().into()),
        ("input_guessed", player.input_guessed.into()),
        ("is_spectator", player.is_spectator.into()),
        ("rooms", Datum::list(player.rooms.iter().map(|room| room.0))),
    ])
}

pub fn sight(sight: &Sight<'_>) -> Datum {
    Datum::tagged(
        Tag::Object(&SIGHT, 0.0),
        [("player", player(sight.player, sight.world)), ("tick", sight.tick.0.into())],
    )
}

pub fn applicant(applicant: &Applicant) -> Datum {
    let token = String::from_utf8_lossy(applicant.token()).into_owned();
    let fields = [
        ("token", token.into()),
        ("players", applicant.players().into()),
        ("identity", applicant.identity().into()),
        ("address", applicant.address().map(|address| address.ip().to_canonical().to_string()).into()),
    ];
    Datum::tagged(Tag::Object(&APPLICANT, 0.0), fields)
}

fn answer(call: &Call<'_, '_>, words: String, give: impl FnOnce(Applicant, String)) -> Outcome<Datum> {
    if words.len() > LONGEST_ANSWER {
        return Err("an identity or a reason is at most 16 KiB".into());
    }
    let applicant = if let Context::Admission(applicant) = &call.context { applicant.take() } else { None };
    give(applicant.ok_or("an applicant is answered once, before `admit` returns")?, words);
    Ok(Datum::Nil)
}

fn act(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    work: impl FnOnce(&ServerStep<'_>, &mut Arguments) -> Outcome<()>,
) -> Outcome<Datum> {
    call.state.vm.charge(WORK_A_CHANGE)?;
    work(call.server(arguments)?, arguments).map(|()| Datum::Nil)
}

/// An entity is a number too, so Luau's types cannot tell the two apart. A player who has left is no error.
pub fn player_id(step: &ServerStep<'_>, id: ClientId) -> Outcome<ClientId> {
    if step.player(id).is_none() && step.entity(NetId::from_bits(id.0.into())).is_some() {
        return Err("that is an entity, not a player's id; `step:owner(entity)` gives its player".into());
    }
    Ok(id)
}

pub fn take_player(step: &ServerStep<'_>, arguments: &mut Arguments) -> Outcome<ClientId> {
    player_id(step, arguments.take()?)
}

fn entity(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Entity> {
    call.entity(arguments.take()?)
        .ok_or_else(|| format!("`{}` was given an entity that is not alive", arguments.method))
}

fn resource(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    if !matches!(call.context, Context::Sight(..)) {
        call.server(arguments)?;
    }
    let id = arguments.object(&RESOURCE)?;
    let (name, make) = {
        let declared = call.state.declared.borrow();
        if !declared.tests.is_empty() {
            return Err("a test cannot reach the server's resources; look at components".into());
        }
        declared.resources.get(id as usize).cloned().ok_or("that is not one of the game's resources")?
    };
    if !call.state.vm.has_kept(&name) {
        call.state.vm.call_and_keep(call, Call::NESTED, make, &name)?;
    }
    Ok(Datum::Kept(name))
}

fn set_viewpoint(call: &Call<'_, '_>, step: &ServerStep<'_>, arguments: &mut Arguments) -> Outcome<()> {
    let player = take_player(step, arguments)?;
    let viewpoint = match arguments.take()? {
        Datum::Nil => Viewpoint::Character,
        Datum::Vector(point) => Viewpoint::Point(point),
        other => {
            Viewpoint::Entity(call.entity(expect(other, "a viewpoint")?).ok_or("the viewpoint is not alive")?)
        }
    };
    step.set_viewpoint(player, viewpoint);
    Ok(())
}

fn set_rooms(step: &ServerStep<'_>, arguments: &mut Arguments) -> Outcome<()> {
    let player = take_player(step, arguments)?;
    let rooms = arguments.take::<Table>()?.items;
    if rooms.len() > MOST_ROOMS {
        return Err(format!("a player can be in {MOST_ROOMS} rooms"));
    }
    step.set_rooms(
        player,
        rooms.into_iter().map(|room| expect(room, "a room").map(Room)).collect::<Outcome<Vec<_>>>()?,
    );
    Ok(())
}

fn recipients(step: &ServerStep<'_>, to: Datum) -> Outcome<To> {
    let table = match to {
        Datum::Text(word) if word == "all" => return Ok(To::All),
        Datum::Table(table) => *table,
        other => {
            let choices = "a message goes to \"all\", a player's id, a list of those, `{ all_but = id }` or `{ room = id }`";
            return player_id(step, expect(other, "").map_err(|_| choices)?).map(To::from);
        }
    };
    if table.fields.is_empty() {
        return table
            .items
            .into_iter()
            .map(|id| player_id(step, expect(id, "a recipient")?))
            .collect::<Outcome<_>>()
            .map(To::Some);
    }
    if !matches!(table.get("seat"), Datum::Nil) {
        return Err("a message goes to a player's id; pass `player.id`".into());
    }
    let mut options = Options::new("send", table);
    let all_but =
        options.take::<Option<_>>("all_but")?.map(|id| player_id(step, id)).transpose()?.map(To::AllBut);
    let room = options.take::<Option<_>>("room")?.map(|room| To::Room(Room(room)));
    options.finish()?;
    all_but.xor(room).ok_or_else(|| "give `all_but` or `room`, not both".into())
}

/// Plain data, so that a request can wait in a resource for its reply.
fn commands(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let step = call.server(arguments)?;
    let of_type = call.script_type(arguments)?;
    let mut listed = Vec::new();
    for command in of_type.as_one_of(&[Role::Command, Role::Request])?.commands(step) {
        call.state.vm.charge(WORK_A_CHANGE + parts_of(&command.value)[0].len())?;
        listed.push(Datum::record([
            ("from", command.from.0.into()),
            ("value", of_type.to_table(parts_of(&command.value)).into()),
            ("name", of_type.name.into()),
            ("number", request_number(&command).into()),
            ("id", call.hold(command)?.into()),
        ]));
    }
    Ok(Datum::list(listed))
}

fn reply(call: &Call<'_, '_>, step: &ServerStep<'_>, arguments: &mut Arguments) -> Outcome<()> {
    let mut command = Options::new("a command", arguments.take()?);
    let name: String = command.take("name")?;
    let request =
        call.state.type_named(&name).ok_or_else(|| format!("the game has no type named `{name}`"))?;
    let key = request.as_one_of(&[Role::Request])?.key();
    let reply = call.value(arguments, &[Role::Reply])?;
    reply_to(step, command.take("from")?, key, command.take("number")?, reply)
        .map_err(|error| error.to_string())
}

fn claims(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let step = call.server(arguments)?;
    let component = call.script_type(arguments)?;
    call.store_rows()?;
    let claims = component.as_one_of(&[Role::Component])?.claims(step);
    Ok(Datum::list(claims.iter().map(|claim| crate::physics::claim(call, &component, claim))))
}
