//! Internal to Tickwire: the client, and a local server, for JavaScript. Use it through the npm package,
//! which has the browser's transports and turns lanes into objects.

#![allow(missing_docs, reason = "web/src/core.ts describes these exports")]

#[cfg(feature = "console")]
mod console;
#[cfg(any(feature = "inspector", not(target_family = "wasm")))]
mod inspector;
mod picture;
mod player;
mod port;
mod status;

use std::{cell::RefCell, process::ExitCode};
use tickwire_core::Game;
use wasm_bindgen::prelude::*;

thread_local! {
    static GAMES: RefCell<Vec<Game>> = const { RefCell::new(Vec::new()) };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(text: &str);
}

/// Hands a game to the page. `main` runs as the wasm loads, so a game's own program needs no change.
pub fn run(game: Game) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
    #[cfg(feature = "console")]
    console::start();
    GAMES.with_borrow_mut(|games| games.push(game));
    ExitCode::SUCCESS
}

#[wasm_bindgen]
pub fn has_server() -> bool {
    cfg!(feature = "server")
}

#[wasm_bindgen]
pub fn games() -> Vec<String> {
    GAMES.with_borrow(|games| games.iter().map(|game| game.name().into()).collect())
}
