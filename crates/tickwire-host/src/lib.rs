//! Internal to Tickwire: the commands and their settings. Use it through the `tickwire` crate.

mod admission;
mod agones;
mod arena;
mod arguments;
mod bots;
mod chart;
mod config;
mod failure;
mod files;
mod monitor;
mod output;
mod page;
mod replay;
mod serve;
mod signals;
mod summary;
mod verdict;
#[cfg(feature = "window")]
mod window;

use arguments::{Arguments, Command, Common};
use clap::{CommandFactory, FromArgMatches};
use config::Config;
use failure::Failure;
use std::process::ExitCode;
use tickwire_core::Game;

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
    match dispatch(Arguments::from_arg_matches(arguments).unwrap_or_else(|error| error.exit()), games) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("error: {failure}");
            failure.exit_code()
        }
    }
}

fn choose<'a>(games: &'a [Game], name: Option<&str>) -> Result<&'a Game, Failure> {
    let names: Vec<_> = games.iter().map(Game::name).collect();
    let wanted = name.or(names.first().copied()).unwrap_or_default();
    let unknown =
        || Failure::Usage(format!("there is no game named {wanted:?}; `--game` takes {}", names.join(", ")));
    games.iter().find(|game| game.name() == wanted).ok_or_else(unknown)
}

/// The game that the arguments name, with their settings. It starts the logs too.
fn prepare(games: &[Game], common: &Common, quiet: bool) -> Result<(Game, Config), Failure> {
    let game = choose(games, common.game.as_deref())?;
    let config = Config::load(game.settings().clone(), common.config.as_deref(), &common.set)?;
    let game = game.clone().configure(|settings| *settings = config.core.clone());
    game.check()?;
    output::start_logs(&config, quiet);
    Ok((game, config))
}

fn dispatch(Arguments { command }: Arguments, games: Vec<Game>) -> Result<(), Failure> {
    match command {
        Command::Arena(mut arguments) => {
            // With nothing chosen at all, a program of samples shows what it does on a bad network.
            if let (2.., Common { game: None, config: None, set, .. }) = (games.len(), &mut arguments.common)
                && set.is_empty()
            {
                set.push("network.loopback.preset=mobile".into());
            }
            let (game, config) = prepare(&games, &arguments.common, true)?;
            arena::run(game, &config, &arguments)
        }
        Command::Serve(arguments) => {
            let (game, config) = prepare(&games, &arguments.common, false)?;
            serve::run(&game, &config, arguments)
        }
        #[cfg(feature = "window")]
        Command::Play(arguments) => {
            let (game, config) = prepare(&games, &arguments.common, true)?;
            window::run(&game, &config, arguments.connect.as_deref(), arguments.bots.into())
        }
        Command::Bots(arguments) => {
            let (game, config) = prepare(&games, &arguments.common, true)?;
            bots::run(&game, &config, arguments)
        }
        Command::Replay(arguments) => {
            let recording = replay::open(&arguments.file)?;
            let recorded = games.iter().map(Game::name).find(|name| *name == recording.game());
            let game = choose(&games, arguments.common.game.as_deref().or(recorded))?;
            replay::run(game, recording, &arguments)
        }
    }
}
