//! Internal to Tickwire: games written in Luau. Use it through the `tickwire` crate.
//!
//! A `program` is a game's modules, compiled. Each server and client runs one in an `instance` of its own, whose `vm`
//! is the only code that knows which Luau this is. While a program loads, `declare` turns its calls into the same
//! declarations that Rust makes, with `types` made of `form`s. After that the engine makes each `call` of a system, and
//! the script calls back into `api`, whose queries hand out `rows`.

#![allow(clippy::duplicate_mod, reason = "`physics/space` is compiled once for each number of dimensions")]

mod api;
mod arguments;
mod call;
mod declare;
mod entity;
#[cfg(not(target_family = "wasm"))]
mod folder;
mod form;
mod instance;
mod log;
mod physics;
mod program;
mod rows;
mod storage;
#[cfg(not(target_family = "wasm"))]
mod testing;
mod types;
mod vm;

#[cfg(not(target_family = "wasm"))]
pub use folder::{GameFolder, load};
#[cfg(not(target_family = "wasm"))]
pub use testing::{TestOutcome, run_tests};

use instance::Instance;
use program::Program;
use std::io::Read;
use std::sync::Arc;
use tickwire_core::scripting::{ScriptDeclarations, Scripted, Side};
use tickwire_core::{Game, GameError, Type};
use tickwire_replay::Recording;

/// The types of `@tickwire`, for an editor and a type checker.
pub const DEFINITIONS: &str = include_str!("tickwire.luau");

/// Makes a game from its modules, each with its path in the game's folder. One must be `game.luau`.
///
/// ```
/// # mod tickwire { pub use tickwire_core::GameError; pub use tickwire_luau as luau; }
/// let source = r#"return require("@tickwire").game("empty")"#;
/// assert_eq!(tickwire::luau::from_modules([("game.luau", source)])?.name(), "empty");
/// # Ok::<(), tickwire::GameError>(())
/// ```
pub fn from_modules<'a>(modules: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Game, GameError> {
    let modules: Vec<_> = modules.into_iter().collect();
    let mut read =
        |name: &str| Ok(modules.iter().find(|module| module.0 == name).map(|module| module.1.into()));
    checked_game(Program::build(program::SHARED_MODULE, &[], &mut read))
}

/// Lets a game's clients give it up for the Luau game of whatever server they join. They run that server's code, so
/// join only servers that you trust. A server with a Rust game is joined as before.
pub fn or_any_from_server(game: Game) -> Game {
    tickwire_arena::with_script_bot(game.taking_any_script(load_source), api::play_bot)
}

/// The type of this name that a Luau game declares, so that Rust can read and write its values. `holder` is the
/// `Game`, a `Server` or a `Client`.
pub fn declared_type(holder: &impl Scripted, name: &str) -> Option<Type> {
    let state = Instance::of(holder)?.state();
    state.type_named(name)?.declared.clone()
}

/// The Luau game that made a recording, from the source that the recording holds.
pub fn from_recording(recording: &Recording<impl Read>) -> Result<Game, GameError> {
    if recording.source().is_empty() {
        return Err(GameError::Script("the recording is not of a Luau game".into()));
    }
    load_source(recording.source(), Side::Server)
}

/// The bytes that the VM of a server or a client has now, garbage included.
pub fn used_memory(holder: &impl Scripted) -> Option<usize> {
    Some(Instance::of(holder)?.state().vm.used_memory())
}

/// Loads both sides, so that a fault in either is found at once.
fn checked_game(program: Result<Program, String>) -> Result<Game, GameError> {
    let program = Arc::new(program.map_err(GameError::Script)?);
    let game = declare::declare(&program, Side::Server)?;
    let of_client = declare::declare(&program, Side::Client)?;
    let in_entry = |error| match error {
        GameError::Declaration(problem) => GameError::Script(format!("{}: {problem}", program.entry)),
        other => other,
    };
    game.check().and_then(|()| of_client.check()).map_err(in_entry)?;
    Ok(game)
}

fn load_source(source: &[u8], side: Side) -> Result<Game, GameError> {
    declare::declare(&Arc::new(Program::from_bytes(source).map_err(GameError::Script)?), side)
}
