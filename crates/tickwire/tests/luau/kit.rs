//! A small game for a test to add its own lines to.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};
pub use tickwire::arena::{Match, Report};
use tickwire::dynamic;
pub use tickwire::prelude::*;
pub use tickwire::{GameError, luau};

/// All on the first line, so that a test's own lines keep their numbers.
const OPENING: &str = "local tw = require('@tickwire'); local game = tw.game('test'); \
    local Mover = game:component('Mover', { x = tw.f64() }); local Pad = game:input('Pad', { run = tw.number() }); \
    game:player(Mover); game:predict(Mover); game:interpolate(Mover); ";

pub fn shared(lines: &str) -> String {
    format!("{OPENING}{lines}\nreturn game")
}

pub fn try_game(lines: &str) -> Result<Game, GameError> {
    luau::from_modules([("game.luau", &*shared(lines))])
}

#[track_caller]
pub fn game(lines: &str) -> Game {
    try_game(lines).unwrap()
}

#[track_caller]
pub fn refusal(result: Result<Game, GameError>) -> String {
    result.err().expect("the game loaded").to_string()
}

pub fn play(game: Game, seconds: f64) -> Report {
    let mut playing = Arena::new(game).bots(1).latency_ms(20).start().unwrap();
    playing.advance(seconds);
    playing.finish()
}

/// The one error that a match of this game has.
#[track_caller]
pub fn error_in_play(lines: &str) -> String {
    let report = play(game(lines), 0.5);
    assert!(report.script.errors > 0 && report.mistakes.len() == 1, "{lines}: {:?}", report.mistakes);
    report.mistakes[0].clone()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{text:?} lacks some of {parts:?}");
}

/// `Mover.x` of the first entity on the server.
pub fn server_x(playing: &mut Match) -> f64 {
    let mover = luau::declared_type(playing.server(), "Mover").unwrap();
    let x = mover.field::<f64>("x").unwrap();
    dynamic::query(playing.server().world(), &[&mover]).into_iter().next().unwrap().get(&x)
}

/// A file in memory.
#[derive(Clone, Default)]
pub struct Bytes(Arc<Mutex<Vec<u8>>>);

impl Bytes {
    pub fn to_vec(&self) -> Vec<u8> {
        self.0.lock().unwrap().clone()
    }
}

impl Write for Bytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Write::write(&mut *self.0.lock().unwrap(), bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
