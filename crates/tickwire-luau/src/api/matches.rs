//! Many matches: what the server's functions can do about their own, and how a client finds another.

use super::step::WORK_A_CHANGE;
use crate::arguments::{Arguments, Options, expect};
use crate::call::Call;
use crate::vm::{Datum, Methods, Outcome, Table};
use std::collections::BTreeMap;
use tickwire_core::{Lobby, MatchInfo, MatchRequest};

/// A router may search every match for a move, and a lobby is read from text.
const WORK_A_SEARCH: usize = 100_000;
const LONGEST_WORDS: usize = 16 << 10;

pub const SERVER: Methods = &[
    ("option", |call, arguments| Ok(call.server(arguments)?.option(&arguments.take::<String>()?).into())),
    ("match_code", |call, arguments| Ok(call.server(arguments)?.match_code().into())),
    ("lock_match", |call, arguments| {
        call.server(arguments)?.lock_match(arguments.take()?);
        Ok(Datum::Nil)
    }),
    ("set_metadata", |call, arguments| {
        call.state.vm.charge(WORK_A_CHANGE)?;
        let step = call.server(arguments)?;
        Ok(step.set_metadata(&arguments.take::<String>()?, &arguments.take::<String>()?).into())
    }),
    ("move_players", |call, arguments| {
        call.state.vm.charge(WORK_A_SEARCH)?;
        let step = call.server(arguments)?;
        let players = arguments
            .take::<Table>()?
            .items
            .into_iter()
            .map(|id| super::server::player_id(step, expect(id, "a player")?));
        step.move_players(players.collect::<Outcome<Vec<_>>>()?, request(arguments)?);
        Ok(Datum::Nil)
    }),
    ("end_match", |call, arguments| {
        let step = call.server(arguments)?;
        let words: String = arguments.take()?;
        step.end_match(&words[..words.floor_char_boundary(LONGEST_WORDS)]);
        Ok(Datum::Nil)
    }),
];

pub const CLIENT: Methods = &[
    ("move_to", |call, arguments| {
        call.state.vm.charge(WORK_A_SEARCH)?;
        let request = request(arguments)?;
        call.with_client(arguments, |client| client.move_to(&request)).map(|()| Datum::Nil)
    }),
    ("current_match", |call, arguments| {
        call.state.vm.charge(WORK_A_CHANGE)?;
        call.with_client(arguments, |client| client.current_match().map(match_info).into())
    }),
    ("lobby", |call: &Call<'_, '_>, arguments| {
        call.state.vm.charge(WORK_A_SEARCH)?;
        call.with_client(arguments, |client| client.lobby().map(lobby).into())
    }),
];

/// From the next argument, which has the keys that a page gives. With none, it is a quick match.
pub fn request(arguments: &mut Arguments) -> Outcome<MatchRequest> {
    let mut given = Options::new("a match's request", arguments.take::<Option<Table>>()?.unwrap_or_default());
    let mut flag = |name| given.take::<Option<bool>>(name).map(|it| it == Some(true));
    let [lobby, private, create, spectate] =
        [flag("lobby")?, flag("private")?, flag("create")?, flag("spectate")?];
    let mut request = match (given.take::<Option<String>>("code")?, given.take::<Option<f64>>("skill")?) {
        _ if lobby => MatchRequest::lobby(),
        (Some(code), _) => MatchRequest::code(code),
        (None, Some(skill)) => MatchRequest::queue(skill as i32),
        _ if private => MatchRequest::private(),
        _ if create => MatchRequest::create(),
        _ => MatchRequest::quick(),
    };
    if spectate {
        request = request.spectate();
    }
    if let Some(game) = given.take::<Option<String>>("game")? {
        request = request.game(game);
    }
    for (name, value) in given.take::<Option<Table>>("options")?.unwrap_or_default().fields {
        request = request
            .option(expect::<String>(name, "an option's name")?, expect::<String>(value, "an option")?);
    }
    let size = given.take::<Option<u32>>("party_size")?.unwrap_or(0);
    if let Some(party) = given.take::<Option<String>>("party")? {
        request = request.party(party, size);
    }
    if let Some(ticket) = given.take::<Option<String>>("ticket")? {
        request = request.ticket(ticket);
    }
    given.finish().map(|()| request)
}

fn by_name<T>(values: BTreeMap<String, T>, convert: fn(T) -> Datum) -> Datum {
    let fields = values.into_iter().map(|(name, value)| (name.into(), convert(value))).collect();
    Table { fields, ..Table::default() }.into()
}

pub fn match_info(info: MatchInfo) -> Datum {
    Datum::record([
        ("code", info.code.into()),
        ("game", info.game.into()),
        ("options", by_name(info.options, Datum::from)),
        ("metadata", by_name(info.metadata, Datum::from)),
        ("players", info.players.into()),
        ("places", info.places.into()),
        ("spectators", info.spectators.into()),
        ("free_spectator_places", info.free_spectator_places.into()),
        ("locked", info.locked.into()),
        ("private", info.private.into()),
    ])
}

fn lobby(lobby: Lobby) -> Datum {
    Datum::record([
        ("games", by_name(lobby.games, |options| by_name(options, Datum::list))),
        ("matches", Datum::list(lobby.matches.into_iter().map(match_info))),
        ("queued", lobby.queued.into()),
    ])
}
