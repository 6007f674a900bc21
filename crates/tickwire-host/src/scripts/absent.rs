//! What `scripts` is in a program without Luau.

use crate::Chosen;
use crate::arguments::Common;
use crate::failure::Failure;
use std::io::Read;
use std::path::PathBuf;
use tickwire_core::Game;
use tickwire_replay::Recording;

pub enum GameFolder {}

impl GameFolder {
    pub fn files(&self) -> Vec<PathBuf> {
        match *self {}
    }
}

pub enum Watcher {}

impl Watcher {
    pub fn start_if(is_wanted: bool, _: Option<GameFolder>, _: &Common) -> Result<Option<Self>, Failure> {
        if is_wanted { Err(Failure::Usage("`--watch` is for a Luau game".into())) } else { Ok(None) }
    }

    pub fn poll(&self) -> Option<Result<Game, String>> {
        match *self {}
    }
}

pub fn is_path(_: &str) -> bool {
    false
}

pub fn load(_: &str) -> Option<Result<Chosen, Failure>> {
    None
}

pub fn or_any_from_server(game: Game) -> Game {
    game
}

pub fn from_recording(_: &Recording<impl Read>) -> Result<Game, Failure> {
    Err(Failure::Usage("the recording is of a Luau game; replay it with the `tickwire` program".into()))
}
