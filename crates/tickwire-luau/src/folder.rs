//! A game's modules on disk, and noticing that they have changed.

use crate::program::{Program, SHARED_MODULE, check_length, is_binary};
use crate::vm::Outcome;
use base64::prelude::*;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use tickwire_core::scripting::MAX_SOURCE_BYTES;
use tickwire_core::{Game, GameError};

/// Loads a Luau game from its folder, or from one file. [`Server::reload`](tickwire_core::Server::reload) takes it
/// again once it has changed.
///
/// The result is a [`Game`] like any other, and Rust can add to it.
pub fn load(path: impl AsRef<Path>) -> Result<Game, GameError> {
    GameFolder::open(path.as_ref())?.load()
}

/// Where a game is.
pub struct GameFolder {
    pub(crate) root: PathBuf,
    entry: String,
    /// Each module that the last load looked for, and what it found.
    looked_for: Vec<(String, Outcome<Option<String>>)>,
}

fn read_module(root: &Path, name: &str) -> Outcome<Option<String>> {
    let unreadable = |error: std::io::Error| format!("cannot read {name}: {error}");
    let path = match root.join(name).canonicalize() {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        path => path.map_err(unreadable)?,
    };
    if !path.starts_with(root) {
        return Err(format!("{name} is a link to something outside the game's folder"));
    } else if !path.is_file() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(unreadable)?;
    file.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_length(name, bytes.len())?;
    if is_binary(name) {
        return Ok(Some(BASE64_STANDARD.encode(bytes)));
    }
    String::from_utf8(bytes).map(Some).map_err(|_| format!("{name} is not UTF-8 text; save it as UTF-8"))
}

impl GameFolder {
    /// `path` is a folder with a `game.luau`, or a file that returns a game.
    pub fn open(path: &Path) -> Result<Self, GameError> {
        let whole = path.canonicalize();
        let whole =
            whole.map_err(|error| GameError::Script(format!("cannot open {}: {error}", path.display())))?;
        let (root, entry) = match (whole.parent(), whole.file_name()) {
            (Some(folder), Some(file)) if !whole.is_dir() => (folder.into(), file.to_string_lossy().into()),
            _ if whole.join(SHARED_MODULE).exists() => (whole, SHARED_MODULE.into()),
            _ => return Err(GameError::Script(format!("{} has no {SHARED_MODULE}", path.display()))),
        };
        Ok(Self { root, entry, looked_for: Vec::new() })
    }

    /// Reads the modules as they are now.
    pub fn load(&mut self) -> Result<Game, GameError> {
        crate::checked_game(self.program(&[]))
    }

    pub(crate) fn program(&mut self, extra: &[&str]) -> Outcome<Program> {
        self.looked_for.clear();
        Program::build(&self.entry, extra, &mut |name| {
            let found = read_module(&self.root, name);
            self.looked_for.push((name.into(), found.clone()));
            found
        })
    }

    /// Whether a module differs from when this was last called, or the game last loaded.
    pub fn has_changed(&mut self) -> bool {
        let mut has_changed = false;
        for (name, found) in &mut self.looked_for {
            let now = read_module(&self.root, name);
            has_changed |= now != *found;
            *found = now;
        }
        has_changed
    }

    /// The files of the last load.
    pub fn files(&self) -> Vec<PathBuf> {
        self.looked_for.iter().map(|(name, _)| self.root.join(name)).collect()
    }
}
