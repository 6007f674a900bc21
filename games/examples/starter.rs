//! The starter as a program of its own, as a user's game is.

fn main() -> std::process::ExitCode {
    tickwire::run(tickwire_games::starter::game())
}
