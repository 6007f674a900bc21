//! `--watch`: loads a game again when its modules are saved.

use crate::arguments::Common;
use crate::failure::Failure;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::Duration;
use tickwire_core::Game;
use tickwire_luau::GameFolder;

/// It compares the files' text, since an editor may replace a file, and a mounted folder may tell of no change.
const POLL: Duration = Duration::from_millis(100);
/// An editor may empty a file before it writes it, or save several.
const SETTLING: Duration = Duration::from_millis(30);

pub struct Watcher(Receiver<Result<Game, String>>);

impl Watcher {
    /// It loads on a thread of its own, so that no tick waits for the compiler.
    pub fn start_if(
        is_wanted: bool,
        folder: Option<GameFolder>,
        common: &Common,
    ) -> Result<Option<Self>, Failure> {
        if !is_wanted {
            return Ok(None);
        }
        let mut folder =
            folder.ok_or_else(|| Failure::Usage("`--watch` is for a Luau game's folder or file".into()))?;
        let common = common.clone();
        let (loaded, games) = sync_channel(1);
        let watch = move || {
            loop {
                thread::sleep(POLL);
                if !folder.has_changed() {
                    continue;
                }
                thread::sleep(SETTLING);
                let game =
                    folder.load().map_err(Failure::from).and_then(|game| crate::configured(game, &common));
                if loaded.send(game.map(|it| it.0).map_err(|error| error.to_string())).is_err() {
                    return;
                }
            }
        };
        let started = thread::Builder::new().name("watcher".into()).stack_size(8 << 20).spawn(watch);
        started.map_err(|error| Failure::Run(format!("cannot watch the game: {error}")))?;
        Ok(Some(Self(games)))
    }

    /// The game as it has just been saved, or what is wrong with that, which it logs.
    pub fn poll(&self) -> Option<Result<Game, String>> {
        Some(self.0.try_recv().ok()?.inspect_err(|error| tracing::error!("{error}; the old rules go on")))
    }
}
