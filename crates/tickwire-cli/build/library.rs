//! Finds the source of the `tickwire` and `tickwire-c` crates, and of the crates of ours that they need.

use crate::{Files, gather, manifest};
use anyhow::Result;
use std::path::Path;

const NOT_NEEDED_TO_BUILD: [&str; 8] =
    ["Cargo.toml", "Cargo.toml.orig", "Cargo.lock", "README.md", "benches", "examples", "target", "tests"];

/// A folder for each crate, or nothing if a game should take Tickwire from crates.io.
///
/// The crates lie beside this one in a checkout, in cargo's copy of a git repository, and among unpacked
/// packages.
pub fn files(here: &Path) -> Result<Files> {
    let beside = here.parent().unwrap_or(here);
    let mut files = Files::new();
    if beside.file_name().is_some_and(|name| name.to_string_lossy().starts_with("index.crates.io-")) {
        return Ok(files);
    }
    let mut wanted = vec!["tickwire".to_string(), "tickwire-c".to_string()];
    while let Some(name) = wanted.pop() {
        let manifest_name = format!("{name}/Cargo.toml");
        if files.contains_key(&manifest_name) {
            continue;
        }
        let folders = [format!("{name}-{}", env!("CARGO_PKG_VERSION")), name.clone()];
        let Some(folder) = folders.iter().map(|it| beside.join(it)).find(|it| it.join("Cargo.toml").exists())
        else {
            println!("cargo::warning={name} is not beside tickwire-cli, so new games will use crates.io");
            return Ok(Files::new());
        };
        files.insert(manifest_name, manifest::standalone(&folder, &mut wanted)?.into_bytes());
        for entry in folder.read_dir()? {
            let inner = entry?.file_name().to_string_lossy().into_owned();
            if !inner.starts_with('.') && !NOT_NEEDED_TO_BUILD.contains(&inner.as_str()) {
                gather(&folder.join(&inner), &format!("{name}/{inner}"), &mut files)?;
            }
        }
    }
    Ok(files)
}
