//! A game's own Luau tests, which play matches in the arena.

mod matches;

use crate::api;
use crate::arguments::Arguments;
use crate::call::{Call, Context};
use crate::declare::{apply_settings, declare_with_tests};
use crate::folder::GameFolder;
use crate::instance::Instance;
use crate::vm::{CallOptions, Class, Datum, FunctionId, Mode, Outcome, Table, Tag};
use serde::Serialize;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use tickwire_arena::{Arena, Match, RoutedMatches};
use tickwire_core::scripting::Side;
use tickwire_core::setting_keys::{Entries, setting_entries};
use tickwire_core::{Client, Direction, Game, GameError, Link};

/// A test's own Luau, which leaves out that of its matches.
const WORK_A_TEST: u64 = 200_000_000;
const MOST_PLAYERS: usize = 1_000;
const MOST_MATCHES: usize = 1_000;
const MOST_SECONDS: f64 = 86_400.0;
const DEEPEST_FOLDER: usize = 16;

/// What one test came to.
#[derive(Serialize)]
pub struct TestOutcome {
    /// As `tw.test` was given it.
    pub name: String,
    /// Its module and line.
    pub place: String,
    /// Why it failed, if it did.
    pub failure: Option<String>,
}

/// What the running test has to work with.
pub struct TestBench {
    game: Game,
    matches: RefCell<Vec<Rc<TestMatch>>>,
    /// Each with its number of players.
    routers: RefCell<Vec<(RoutedMatches, usize)>>,
}

/// With its number of players. It is `None` once it has finished.
struct TestMatch(RefCell<Option<(Match, usize)>>);

static ARENA: Class =
    Class { name: "the arena", methods: &[&[("start", start), ("start_matches", matches::start)]] };
static MATCH: Class = Class {
    name: "a match",
    methods: &[&[
        ("add_bot", |call, arguments| add(call, arguments, Match::add_bot)),
        ("add_player", |call, arguments| {
            let token = arguments.take::<Option<String>>()?.unwrap_or_default();
            let client = Client::new(&bench(call)?.game).map_err(|error| error.to_string())?;
            add(call, arguments, |playing| playing.add_client(client, token.as_bytes()))
        }),
        ("advance", |call, arguments| {
            let seconds = seconds(arguments)?;
            with_match(call, arguments, |playing, _| {
                playing.advance(seconds);
                Ok(Datum::Nil)
            })
        }),
        ("watch", watch),
        ("run", |call, arguments| {
            let function = arguments.take()?;
            with_match(call, arguments, |playing, _| {
                playing.server().run(|step| look(call, Context::Server(step), function, api::step(step)))
            })
        }),
        ("client", |call, arguments| {
            with_player(call, arguments, |playing, player, arguments| {
                let client = playing.client(player);
                let given = api::client(client);
                look(call, Context::Client(RefCell::new(client)), arguments.take()?, given)
            })
        }),
        ("set_link", |call, arguments| {
            with_player(call, arguments, |playing, player, arguments| {
                let link = link_of(arguments.take()?)?;
                playing.set_link(player, |ours| *ours = link.clone());
                Ok(Datum::Nil)
            })
        }),
        ("set_cut", |call, arguments| {
            with_player(call, arguments, |playing, player, arguments| {
                let is_cut = arguments.take()?;
                for direction in [Direction::Down, Direction::Up] {
                    playing.set_cut(player, direction, is_cut);
                }
                Ok(Datum::Nil)
            })
        }),
        ("finish", finish),
    ]],
};

fn bench<'a>(call: &Call<'a, '_>) -> Outcome<&'a TestBench> {
    let Context::Test(bench) = call.context else {
        return Err("a match cannot be worked from within `run` or `client`".into());
    };
    Ok(bench)
}

fn seconds(arguments: &mut Arguments) -> Outcome<f64> {
    let seconds = Some(arguments.take()?).filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("`{}` takes from 0 to {MOST_SECONDS} seconds", arguments.method))
}

/// Plays on, calling a function after each of one player's frames.
fn watch(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    with_player(call, arguments, |playing, watched, arguments| {
        let seconds = seconds(arguments)?;
        let function = arguments.take()?;
        let mut outcome = Ok(Datum::Nil);
        playing.watch(seconds, |player, client| {
            if player == watched && outcome.is_ok() {
                let given = api::client(client);
                outcome = look(call, Context::Client(RefCell::new(client)), function, given);
            }
        });
        outcome.map(|_| Datum::Nil)
    })
}

/// A preset's name, or the settings of a link.
fn link_of(given: Datum) -> Outcome<Link> {
    match given {
        Datum::Nil => Ok(Link::default()),
        Datum::Text(name) => {
            Link::preset(&name).ok_or_else(|| format!("a preset is one of {}", Link::PRESETS.join(", ")))
        }
        other => {
            let mut link = Link::default();
            apply_settings(&mut link.entries("link"), "link.", crate::arguments::expect(other, "a link")?)?;
            Ok(link)
        }
    }
}

/// With its number of bots.
fn arena_of(bench: &TestBench, arguments: &mut Arguments) -> Outcome<(Arena, usize)> {
    let mut options = arguments.options()?;
    let bots = options.take::<Option<u32>>("bots")?.unwrap_or(0) as usize;
    let link = link_of(options.take("link")?)?;
    let mut settings = bench.game.settings().clone();
    apply_settings(
        &mut setting_entries(&mut settings),
        "",
        options.take::<Option<Table>>("settings")?.unwrap_or_default(),
    )?;
    let mut arena = Arena::new(bench.game.clone().configure(|ours| *ours = settings)).bots(bots).link(link);
    if options.take::<Option<bool>>("check_determinism")? == Some(true) {
        arena = arena.check_determinism();
    }
    options.finish()?;
    if bots > MOST_PLAYERS || bench.matches.borrow().len() + bench.routers.borrow().len() == MOST_MATCHES {
        return Err(format!("a test may have {MOST_MATCHES} matches, of {MOST_PLAYERS} players each"));
    }
    Ok((arena, bots))
}

fn start(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let bench = bench(call)?;
    let (arena, bots) = arena_of(bench, arguments)?;
    let mut matches = bench.matches.borrow_mut();
    let playing = arena.start().map_err(|error| error.to_string())?;
    matches.push(Rc::new(TestMatch(RefCell::new(Some((playing, bots))))));
    Ok(Datum::tagged(Tag::Object(&MATCH, (matches.len() - 1) as f64), []))
}

fn find_match(call: &Call<'_, '_>, id: f64) -> Outcome<Rc<TestMatch>> {
    bench(call)?
        .matches
        .borrow()
        .get(id as usize)
        .cloned()
        .ok_or_else(|| "that match is another test's".into())
}

fn with_match<R>(
    call: &Call<'_, '_>,
    arguments: &Arguments,
    work: impl FnOnce(&mut Match, &mut usize) -> Outcome<R>,
) -> Outcome<R> {
    let found = find_match(call, arguments.this)?;
    let mut playing = found.0.borrow_mut();
    let (playing, players) = playing.as_mut().ok_or("that match has finished")?;
    work(playing, players)
}

fn with_player(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    work: impl FnOnce(&mut Match, usize, &mut Arguments) -> Outcome<Datum>,
) -> Outcome<Datum> {
    let player = arguments.take::<u32>()? as usize;
    let found = find_match(call, arguments.this)?;
    let mut playing = found.0.borrow_mut();
    let (playing, players) = playing.as_mut().ok_or("that match has finished")?;
    if !(1..=*players).contains(&player) {
        return Err(format!("the match has players 1 to {players}"));
    }
    work(playing, player - 1, arguments)
}

fn add(call: &Call<'_, '_>, arguments: &Arguments, add: impl FnOnce(&mut Match) -> usize) -> Outcome<Datum> {
    with_match(call, arguments, |playing, players| {
        if *players == MOST_PLAYERS {
            return Err(format!("a match may have {MOST_PLAYERS} players"));
        }
        *players = add(playing) + 1;
        Ok((*players).into())
    })
}

/// Runs a function of the test's on the server or on a client. What it returns is a copy.
fn look<'a>(
    call: &'a Call<'_, '_>,
    context: Context<'a, '_>,
    function: FunctionId,
    given: Datum,
) -> Outcome<Datum> {
    let inner = Call::new(call.state, context, None);
    let result = inner.call_back(function, vec![given]);
    inner.store_rows().and(result)
}

fn from_json(json: serde_json::Value) -> Datum {
    use serde_json::Value::{Array, Bool, Null, Number, Object, String};
    match json {
        Null => Datum::Nil,
        Bool(is_true) => is_true.into(),
        Number(number) => number.as_f64().into(),
        String(text) => text.into(),
        Array(items) => Datum::list(items.into_iter().map(from_json)),
        Object(fields) => Table {
            fields: fields.into_iter().map(|(key, value)| (key.into(), from_json(value))).collect(),
            ..Table::default()
        }
        .into(),
    }
}

impl TestMatch {
    /// A mistake anywhere in it fails the test.
    fn finish(&self) -> Outcome<Option<Datum>> {
        let Some((playing, _)) = self.0.take() else { return Ok(None) };
        let report = playing.finish();
        let fault =
            report.determinism.as_ref().and_then(|check| check.fault.as_ref()).map(ToString::to_string);
        if let Some(problem) = report.mistakes.first().cloned().or(fault) {
            return Err(format!("the match went wrong: {problem}"));
        }
        Ok(serde_json::to_value(&report).ok().map(from_json))
    }
}

fn finish(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    find_match(call, arguments.this)?.finish()?.ok_or_else(|| "that match has finished".into())
}

fn test_modules(folder: &GameFolder) -> Result<Vec<String>, GameError> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut modules = Vec::new();
    for entry in walkdir::WalkDir::new(&folder.root)
        .max_depth(DEEPEST_FOLDER)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_visible)
    {
        let entry = entry.map_err(|error| GameError::Script(format!("cannot look for tests: {error}")))?;
        let parts = entry.path().strip_prefix(&folder.root).into_iter().flatten();
        let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        if name.ends_with(".test.luau") || name.starts_with("tests/") && name.ends_with(".luau") {
            modules.push(name);
        }
    }
    Ok(modules)
}

/// Plays `game` in each test of its `folder` whose name has `filter` in it.
pub fn run_tests(folder: &mut GameFolder, game: &Game, filter: &str) -> Result<Vec<TestOutcome>, GameError> {
    let modules = test_modules(folder)?;
    let modules: Vec<_> = modules.iter().map(String::as_str).collect();
    let program = Arc::new(folder.program(&modules).map_err(GameError::Script)?);
    let with_tests = declare_with_tests(&program, Side::Server, &modules)?;
    let Some(state) = Instance::of(&with_tests).map(Instance::state) else { return Ok(Vec::new()) };
    let mut outcomes = Vec::new();
    let tests = state.declared.borrow().tests.clone();
    for (name, function) in tests.into_iter().filter(|test| test.0.contains(filter)) {
        let bench =
            TestBench { game: game.clone(), matches: RefCell::default(), routers: RefCell::default() };
        let call = Call::new(&state, Context::Test(&bench), None);
        let options = CallOptions { mode: Mode::Free, work: WORK_A_TEST, is_timed: false };
        let outcome = state.vm.call(&call, options, function, vec![Datum::object(&ARENA, 0)]);
        // A script's error in a match is the likelier cause of a failed assertion, so it comes first.
        let played = bench.matches.borrow().iter().try_for_each(|playing| playing.finish().map(drop));
        let played =
            played.and(bench.routers.borrow_mut().iter_mut().try_for_each(|it| matches::check(&mut it.0)));
        outcomes.push(TestOutcome {
            name,
            place: state.vm.locate(function).1,
            failure: played.and(outcome).err(),
        });
    }
    Ok(outcomes)
}
