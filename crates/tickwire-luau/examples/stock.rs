//! The stock page's wasm. It has no game of its own, and runs the Luau game of the server that it joins.

fn main() -> std::process::ExitCode {
    tickwire_web::run(tickwire_luau::or_any_from_server(tickwire::Game::new("luau")))
}
