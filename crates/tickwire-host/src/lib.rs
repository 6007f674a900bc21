//! Internal to Tickwire: the commands and their settings. Use it through the `tickwire` crate.

mod arena;
mod arguments;
mod bots;
mod chart;
mod config;
mod export;
mod failure;
mod files;
mod output;
mod page;
mod replay;
#[cfg_attr(not(feature = "luau"), path = "scripts/absent.rs")]
mod scripts;
mod serve;
mod signals;
mod types;
mod verdict;
mod watch;
#[cfg(feature = "window")]
mod window;

use arguments::{Arguments, Command, Common};
use clap::{CommandFactory, FromArgMatches};
use config::Config;
use failure::Failure;
use scripts::Watcher;
use std::io::Read;
use std::process::ExitCode;
use tickwire_core::Game;
use tickwire_replay::Recording;

/// Files by their names.
pub type Page = Vec<(&'static str, &'static [u8])>;
/// Gives the page for a Luau game, from the source that clients are sent, or `None` if that may change.
pub type StockPage = fn(Option<&[u8]>) -> Page;

/// Runs the command that the program's arguments name, on a game. Return its result from `main`.
///
/// The exit code is 0 when all is well, 1 when a check or the run failed, and 2 for wrong usage or settings.
pub fn run(game: Game) -> ExitCode {
    run_one_of(vec![game], &command_line().get_matches())
}

/// The commands that every game has, to which a program may add its own.
pub fn command_line() -> clap::Command {
    Arguments::command()
}

/// Runs one of those commands, with `--game` to choose among several games. The first is the default.
pub fn run_one_of(games: Vec<Game>, arguments: &clap::ArgMatches) -> ExitCode {
    run_with_page(games, |_| Page::new(), arguments)
}

/// The same, where `serve` offers `stock_page` for a Luau game.
pub fn run_with_page(games: Vec<Game>, stock_page: StockPage, arguments: &clap::ArgMatches) -> ExitCode {
    let arguments = Arguments::from_arg_matches(arguments).unwrap_or_else(|error| error.exit());
    match dispatch(arguments, &games, stock_page) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("error: {failure}");
            failure.exit_code()
        }
    }
}

/// One of the program's own by name, or else a Luau game by its path.
fn choose(games: &[Game], name: Option<&str>) -> Result<Chosen, Failure> {
    let names: Vec<_> = games.iter().map(Game::name).collect();
    let wanted = name.or(names.first().copied()).unwrap_or_default();
    if let Some(game) = games.iter().find(|game| game.name() == wanted) {
        if name.is_some() && scripts::is_path(wanted) {
            eprintln!("note: {wanted:?} is this program's own game; for the folder, write ./{wanted}");
        }
        return Ok(Chosen { game: game.clone(), folder: None });
    }
    scripts::load(wanted).unwrap_or_else(|| {
        let or_luau = if cfg!(feature = "luau") { ", or a Luau game's folder" } else { "" };
        Err(Failure::Usage(format!(
            "there is no game named {wanted:?}; `--game` takes {}{or_luau}",
            names.join(", ")
        )))
    })
}

fn configured(game: Game, common: &Common) -> Result<(Game, Config), Failure> {
    let config = Config::load(game.settings().clone(), common.config.as_deref(), &common.set)?;
    let game = game.configure(|settings| *settings = config.core.clone());
    game.check()?;
    Ok((game, config))
}

/// The game that the arguments name, with their settings. It starts the logs too.
fn prepare(games: &[Game], common: &Common, quiet: bool) -> Result<(Chosen, Config), Failure> {
    prepare_one(games, common.only_game()?, common, quiet)
}

fn prepare_one(
    games: &[Game],
    name: Option<&str>,
    common: &Common,
    quiet: bool,
) -> Result<(Chosen, Config), Failure> {
    let Chosen { game, folder } = choose(games, name)?;
    let (game, config) = configured(game, common)?;
    output::start_logs(&config, quiet);
    Ok((Chosen { game, folder }, config))
}

/// A client with a Luau game takes the server's, and so does a program of samples that was not told which to play.
fn joining(chosen: Chosen, games: &[Game], common: &Common) -> Game {
    let is_open = chosen.folder.is_some() || common.game.is_empty() && games.len() > 1;
    if is_open { scripts::or_any_from_server(chosen.game) } else { chosen.game }
}

/// The one that the arguments name, or else the recording's own.
fn game_of(recording: &Recording<impl Read>, games: &[Game], common: &Common) -> Result<Game, Failure> {
    let recorded = games.iter().map(Game::name).find(|name| *name == recording.game());
    match (common.only_game()?, recording.source()) {
        (None, [_, ..]) => scripts::from_recording(recording),
        (name, _) => Ok(choose(games, name.or(recorded))?.game),
    }
}

fn dispatch(Arguments { command }: Arguments, games: &[Game], stock_page: StockPage) -> Result<(), Failure> {
    match command {
        Command::Arena(mut arguments) => {
            // With nothing chosen at all, a program of samples shows what it does on a bad network.
            if let (2.., Common { game, config: None, set, .. }) = (games.len(), &mut arguments.common)
                && game.is_empty()
                && set.is_empty()
            {
                set.push("network.loopback.preset=mobile".into());
            }
            let (chosen, config) = prepare(games, &arguments.common, true)?;
            chosen.check_outputs(&[
                ("--record", arguments.record.as_deref()),
                ("--report", arguments.report.as_deref()),
            ])?;
            arena::run(chosen.game, &config, &arguments)
        }
        Command::Serve(arguments) => {
            let common = &arguments.common;
            let (first, config) = prepare_one(games, common.game.first().map(String::as_str), common, false)?;
            let mut all = vec![first];
            for name in common.game.iter().skip(1) {
                all.push(prepare_one(games, Some(name), common, false)?.0);
            }
            let has_folder = all.iter().any(|chosen| chosen.folder.is_some());
            let mut served = Vec::new();
            for chosen in all {
                chosen.check_outputs(&[("--record", arguments.record.as_deref())])?;
                let is_watched = arguments.watch && (chosen.folder.is_some() || !has_folder);
                served.push((chosen.game, Watcher::start_if(is_watched, chosen.folder, common)?));
            }
            serve::run(served, &config, arguments, stock_page)
        }
        #[cfg(feature = "window")]
        Command::Play(arguments) => {
            let (chosen, config) = prepare(games, &arguments.common, true)?;
            if let Some(address) = arguments.connect {
                return window::join(
                    &joining(chosen, games, &arguments.common),
                    &config,
                    address,
                    arguments.wanted.request(0),
                );
            }
            let watcher = Watcher::start_if(arguments.watch, chosen.folder, &arguments.common)?;
            window::practise(&chosen.game, arguments.bots.into(), watcher)
        }
        Command::Bots(arguments) => {
            let (chosen, config) = prepare(games, &arguments.common, true)?;
            bots::run(&joining(chosen, games, &arguments.common), &config, arguments)
        }
        Command::Replay(arguments) => {
            let recording = replay::open("replay", &arguments.file)?;
            replay::run(&game_of(&recording, games, &arguments.common)?, recording, &arguments)
        }
        Command::Watch(arguments) => {
            let recording = replay::open_to("watch", &arguments.recorded)?;
            let (game, config) =
                configured(game_of(&recording, games, &arguments.common)?, &arguments.common)?;
            output::start_logs(&config, false);
            watch::run(&game, recording, &config, arguments, stock_page)
        }
        Command::Export(arguments) => export::run(&arguments),
        Command::Types(arguments) => {
            types::print(&choose(games, arguments.game.as_deref())?.game, arguments.language)
        }
        #[cfg(feature = "luau")]
        Command::Test(mut arguments) => {
            if arguments.common.game.is_empty() {
                arguments.common.game.push(".".into());
            }
            let (chosen, _) = prepare(games, &arguments.common, true)?;
            scripts::test(chosen, &arguments)
        }
    }
}

struct Chosen {
    game: Game,
    /// If it is a Luau game on disk.
    folder: Option<scripts::GameFolder>,
}

impl Chosen {
    /// Refuses to write over one of its modules.
    fn check_outputs(&self, outputs: &[files::Named<'_>]) -> Result<(), Failure> {
        let modules = self.folder.iter().flat_map(scripts::GameFolder::files).collect::<Vec<_>>();
        files::check_distinct(
            &modules.iter().map(|module| ("--game", Some(&**module))).collect::<Vec<_>>(),
            outputs,
        )
    }
}
