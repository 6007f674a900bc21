//! The `tickwire` program, which starts a new game, builds it for the browser and runs the samples.

mod new;
mod page;
mod terminal;
#[cfg(feature = "web")]
mod web;

use clap::{FromArgMatches, Subcommand};
use std::process::ExitCode;

/// An arena's bots make many small allocations, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The commands that a game's own program does not have.
#[derive(Subcommand)]
enum Tool {
    /// Write a small game to start from, in Rust or in Luau
    #[command(display_order = 100)]
    New(new::Arguments),
    /// Build a game for the browser, into a folder for `serve --web`
    #[cfg(feature = "web")]
    #[command(display_order = 101)]
    Web(web::Arguments),
}

fn main() -> ExitCode {
    let about = "Starts a Tickwire game, builds it for the browser, and runs the samples";
    let matches = Tool::augment_subcommands(tickwire_host::command_line()).about(about).get_matches();
    if !matches.subcommand_name().is_some_and(Tool::has_subcommand) {
        return tickwire_host::run_with_page(tickwire_games::all(), page::with_luau, &matches);
    }
    terminal::finish(match Tool::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) {
        Tool::New(arguments) => new::run(&arguments),
        #[cfg(feature = "web")]
        Tool::Web(arguments) => web::run(&arguments),
    })
}
