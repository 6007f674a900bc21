//! Luau games on the command line: loading one, `--watch`, and `test`.

mod test;
mod watcher;

pub use test::test;
pub use tickwire_luau::{GameFolder, or_any_from_server};
pub use watcher::Watcher;

use crate::Chosen;
use crate::failure::Failure;
use std::io::Read;
use std::path::Path;
use tickwire_core::Game;
use tickwire_replay::Recording;

/// Whether a name is that of a Luau game's folder too.
pub fn is_path(name: &str) -> bool {
    Path::new(name).join("game.luau").exists()
}

/// `None` if it does not look like a path at all.
pub fn load(path: &str) -> Option<Result<Chosen, Failure>> {
    let open = || {
        let mut folder = GameFolder::open(path.as_ref())?;
        Ok(Chosen { game: folder.load()?, folder: Some(folder) })
    };
    (Path::new(path).exists() || path.contains(['/', '\\', '.'])).then(open)
}

pub fn from_recording(recording: &Recording<impl Read>) -> Result<Game, Failure> {
    tickwire_luau::from_recording(recording)
        .map_err(|error| Failure::Run(format!("the recorded game does not load: {error}")))
}
