//! A test's router, with its many matches.

use super::{MOST_PLAYERS, arena_of, bench, look, seconds};
use crate::api::{self, matches::match_info, matches::request};
use crate::arguments::Arguments;
use crate::call::{Call, Context};
use crate::vm::{Class, Datum, Outcome, Tag};
use std::cell::RefCell;
use tickwire_arena::RoutedMatches;
use tickwire_core::Client;

static MATCHES: Class = Class {
    name: "a server of many matches",
    methods: &[&[
        ("add_bot", |call, arguments| {
            let request = request(arguments)?;
            add(call, arguments, |matches| matches.add_bot(&request))
        }),
        ("add_player", |call, arguments| {
            let request = request(arguments)?;
            let token = arguments.take::<Option<String>>()?.unwrap_or_default();
            let client = Client::new(&bench(call)?.game).map_err(|error| error.to_string())?;
            add(call, arguments, |matches| matches.add_client(client, token.as_bytes(), &request))
        }),
        ("advance", |call, arguments| {
            let seconds = seconds(arguments)?;
            with_matches(call, arguments, |matches, _| {
                // A match takes its errors with it when it ends.
                for _ in 0..(seconds * 4.0).ceil() as u32 {
                    matches.advance(seconds / (seconds * 4.0).ceil());
                    check(matches)?;
                }
                Ok(Datum::Nil)
            })
        }),
        ("list", |call, arguments| {
            with_matches(call, arguments, |matches, _| {
                Ok(Datum::list(matches.router().matches().into_iter().map(match_info)))
            })
        }),
        ("run", |call, arguments| {
            let code: String = arguments.take()?;
            let function = arguments.take()?;
            with_matches(call, arguments, |matches, _| {
                let server = matches.router().server(&code).ok_or("no match has that code")?;
                server.run(|step| look(call, Context::Server(step), function, api::step(step)))
            })
        }),
        ("client", |call, arguments| {
            let player = arguments.take::<u32>()? as usize;
            let function = arguments.take()?;
            with_matches(call, arguments, |matches, players| {
                if !(1..=*players).contains(&player) {
                    return Err(format!("there are players 1 to {players}"));
                }
                let client = matches.client(player - 1);
                let given = api::client(client);
                look(call, Context::Client(RefCell::new(client)), function, given)
            })
        }),
    ]],
};

pub fn start(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let bench = bench(call)?;
    let (arena, bots) = arena_of(bench, arguments)?;
    let mut routers = bench.routers.borrow_mut();
    routers.push((arena.start_matches([]).map_err(|error| error.to_string())?, bots));
    Ok(Datum::tagged(Tag::Object(&MATCHES, (routers.len() - 1) as f64), []))
}

/// A mistake in any match fails the test.
pub fn check(matches: &mut RoutedMatches) -> Outcome<()> {
    let router = matches.router();
    let mistake =
        router.matches().iter().find_map(|info| router.server(&info.code)?.mistakes().into_iter().next());
    match mistake {
        Some(problem) => Err(format!("a match went wrong: {problem}")),
        None if router.stats().failed > 0 => Err("a match failed; the log says why".into()),
        None => Ok(()),
    }
}

fn with_matches(
    call: &Call<'_, '_>,
    arguments: &Arguments,
    work: impl FnOnce(&mut RoutedMatches, &mut usize) -> Outcome<Datum>,
) -> Outcome<Datum> {
    let mut routers = bench(call)?.routers.borrow_mut();
    let (matches, players) =
        routers.get_mut(arguments.this as usize).ok_or("those matches are another test's")?;
    work(matches, players)
}

fn add(
    call: &Call<'_, '_>,
    arguments: &Arguments,
    add: impl FnOnce(&mut RoutedMatches) -> usize,
) -> Outcome<Datum> {
    with_matches(call, arguments, |matches, players| {
        if *players == MOST_PLAYERS {
            return Err(format!("a test's server may have {MOST_PLAYERS} players"));
        }
        *players = add(matches) + 1;
        Ok((*players).into())
    })
}
