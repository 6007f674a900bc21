//! `starter` again, with no Rust types of its own. Its clients join the other's server, and the other's join its.

mod game;

fn main() -> Result<std::process::ExitCode, tickwire::GameError> {
    Ok(tickwire::run(game::game()?))
}
