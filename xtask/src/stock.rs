//! The wasm that runs Luau games in the stock page. It is committed, so that users need no wasm target.
//!
//! No two machines build quite the same bytes, so what is checked is a hash of the source that it was built from.

use crate::root;
use anyhow::{Result, ensure};
use flate2::{Compression, write::GzEncoder};
use siphasher::sip::SipHasher13;
use std::env;
use std::fs::{self, DirEntry};
use std::hash::Hasher;
use std::io::{self, Write};
use std::path::PathBuf;
use walkdir::WalkDir;

const COMMITTED: &str = "crates/tickwire-cli/stock";
const STAMP: &str = "source-hash.txt";
/// All that decides what a client does.
const CRATES: [&str; 6] = ["core", "derive", "luau", "physics", "web", "wire"];

fn source_hash() -> Result<String> {
    let mut hasher = SipHasher13::new();
    for name in CRATES {
        for entry in WalkDir::new(root().join(format!("crates/tickwire-{name}/src"))).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                // Comments change nothing, and each build adds most of a megabyte to the history.
                let text = fs::read_to_string(entry.path())?;
                let code = text
                    .lines()
                    .map(str::trim)
                    .filter(|line| !line.starts_with("//") && !line.starts_with("--"));
                code.for_each(|line| hasher.write(line.as_bytes()));
            }
        }
    }
    Ok(format!("{:016x}\n", hasher.finish()))
}

pub fn refresh() -> Result<()> {
    let built = root().join("target/stock");
    let committed = root().join(COMMITTED);
    // The builder's own folders would otherwise be in its panic messages.
    let cargo_home =
        env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = cargo_home.unwrap_or_default().join("registry/src").read_dir()?;
    let remap =
        |entry: io::Result<DirEntry>| Ok(format!("'--remap-path-prefix={}/='", entry?.path().display()));
    let remaps = registries.map(remap).collect::<Result<Vec<_>>>()?;
    let flags = format!("--config=target.wasm32-unknown-unknown.rustflags=[{}]", remaps.join(","));
    tickwire_wasm::build(
        root(),
        &["--package=tickwire-games", "--example=stock", "--features=luau", &flags],
        &built,
    )?;
    let mut compressed = GzEncoder::new(Vec::new(), Compression::best());
    compressed.write_all(&fs::read(built.join("game_bg.wasm"))?)?;
    fs::write(committed.join("game_bg.wasm.gz"), compressed.finish()?)?;
    fs::copy(built.join("game.js"), committed.join("game.js"))?;
    Ok(fs::write(committed.join(STAMP), source_hash()?)?)
}

pub fn check_fresh() -> Result<()> {
    let is_fresh = fs::read_to_string(root().join(COMMITTED).join(STAMP))?.trim() == source_hash()?.trim();
    ensure!(is_fresh, "{COMMITTED} was built from other source; run `cargo xtask stock`");
    Ok(())
}
