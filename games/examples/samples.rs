//! Every sample in one wasm file, for the page.

fn main() {
    #[cfg(target_family = "wasm")]
    tickwire_games::all().into_iter().for_each(|game| _ = tickwire::run(game));
}
