//! The wasm that runs Luau games in the stock page. It is committed, so that users need no wasm target.
//!
//! No two machines build quite the same bytes, so what is checked is a hash of the source that it was built from.

use crate::{root, run};
use anyhow::{Result, ensure};
use flate2::{Compression, write::GzEncoder};
use siphasher::sip::SipHasher13;
use std::env;
use std::fs::{self, DirEntry};
use std::hash::Hasher;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use walkdir::WalkDir;

const COMMITTED: &str = "crates/tickwire-cli/stock";
const STAMP: &str = "source-hash.txt";
/// All that decides what a client does.
const CRATES: [&str; 6] = ["core", "derive", "luau", "physics", "web", "wire"];
/// The smaller build gives up some speed for its size, though not in the VM.
const FLAT: [&str; 3] = [
    "--no-default-features",
    "--config=profile.web.opt-level='z'",
    "--config=profile.web.package.luau-vm.opt-level='s'",
];
/// With the features that Rust's wasm target uses. In order of name, like functions lie together, and compress better.
const SHRINKING: [&str; 11] = [
    "-Oz",
    "--low-memory-unused",
    "--zero-filled-memory",
    "--reorder-functions-by-name",
    "--strip-debug",
    "--enable-bulk-memory",
    "--enable-multivalue",
    "--enable-mutable-globals",
    "--enable-nontrapping-float-to-int",
    "--enable-reference-types",
    "--enable-sign-ext",
];

fn source_hash() -> Result<String> {
    let mut hasher = SipHasher13::new();
    for name in CRATES {
        for entry in WalkDir::new(root().join(format!("crates/tickwire-{name}/src"))).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                // Comments change nothing, and each build adds megabytes to the history.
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

/// The builder's own folders would otherwise be in the panic messages.
fn path_remapping() -> Result<String> {
    let cargo_home =
        env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = cargo_home.unwrap_or_default().join("registry/src").read_dir()?;
    let remap =
        |entry: io::Result<DirEntry>| Ok(format!("'--remap-path-prefix={}/='", entry?.path().display()));
    let remaps = registries.map(remap).collect::<Result<Vec<_>>>()?;
    Ok(format!("--config=target.wasm32-unknown-unknown.rustflags=[{}]", remaps.join(",")))
}

fn build(name: &str, options: &[&str]) -> Result<()> {
    let built = root().join("target/stock").join(name);
    let committed = root().join(COMMITTED).join(name);
    let remapping = path_remapping()?;
    let selection = [&["--package=tickwire-luau", "--example=stock", &remapping], options].concat();
    tickwire_wasm::build_keeping_names(root(), &selection, &built, true)?;
    let wasm = built.join("game_bg.wasm");
    run(
        Command::new("wasm-opt").args(SHRINKING).arg(&wasm).arg("-o").arg(&wasm),
        "install a recent binaryen",
    )?;
    let mut compressed = GzEncoder::new(Vec::new(), Compression::best());
    compressed.write_all(&fs::read(wasm)?)?;
    fs::write(committed.join("game_bg.wasm.gz"), compressed.finish()?)?;
    fs::copy(built.join("game.js"), committed.join("game.js"))?;
    Ok(())
}

pub fn refresh() -> Result<()> {
    let hash = source_hash()?;
    build("flat", &FLAT)?;
    build("full", &["--features=tickwire-web/inspector"])?;
    Ok(fs::write(root().join(COMMITTED).join(STAMP), hash)?)
}

pub fn check_fresh() -> Result<()> {
    let is_fresh = fs::read_to_string(root().join(COMMITTED).join(STAMP))?.trim() == source_hash()?.trim();
    ensure!(is_fresh, "{COMMITTED} was built from other source; run `cargo xtask stock`");
    Ok(())
}
