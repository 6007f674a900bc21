//! `tickwire web`: builds a game and the page into a folder.

use crate::page::PAGE;
use crate::terminal::{Usage, word};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's crate, whose `main` calls `tickwire::run`; this folder by default
    folder: Option<PathBuf>,
    /// Put the server in the page too, so that one player needs no other
    #[arg(long)]
    with_server: bool,
    /// Let the page's inspector explain rollbacks and shots, for a larger download
    #[arg(long)]
    with_inspector: bool,
    /// Where to put the page; target/page in the game's folder by default
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Which program, in a crate that has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
}

/// An earlier page may be replaced, but nobody's own `index.html`.
fn check_free(out: &Path) -> Result<()> {
    ensure!(out.is_dir() || !out.exists(), Usage(format!("{} is not a folder", out.display())));
    let files = PAGE.iter().map(|(file, _)| *file).chain(["game.js"]);
    if !out.join("game_bg.wasm").exists()
        && let Some(file) = files.map(|file| out.join(file)).find(|file| file.exists())
    {
        let problem = format!("{} is not from an earlier build; give another `--out`", file.display());
        return Err(Usage(problem).into());
    }
    Ok(())
}

pub fn run(Arguments { folder, with_server, with_inspector, out, bin }: &Arguments) -> Result<String> {
    let within = |path: &str| folder.as_ref().map_or_else(|| path.into(), |folder| folder.join(path));
    let (manifest, out) = (within("Cargo.toml"), out.clone().unwrap_or_else(|| within("target/page")));
    let problem =
        format!("there is no {}; name a game's folder, or make one with `tickwire new`", manifest.display());
    ensure!(manifest.is_file(), Usage(problem));
    check_free(&out)?;

    let program = bin.as_ref().map(|name| format!("--bin={name}"));
    let server = with_server.then_some("--features=tickwire/page-server");
    let inspector = with_inspector.then_some("--features=tickwire/page-inspector");
    tickwire_wasm::build(
        &within("."),
        &program.as_deref().into_iter().chain(server).chain(inspector).collect::<Vec<_>>(),
        &out,
    )?;
    for (file, contents) in PAGE {
        let file = out.join(file);
        let written =
            fs::create_dir_all(file.parent().unwrap_or(&out)).and_then(|()| fs::write(&file, contents));
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }

    let manifest = folder.as_ref().map(|_| format!("--manifest-path {}", word(&manifest)));
    let run: Vec<_> = ["cargo run".into()].into_iter().chain(manifest).chain(program).collect();
    Ok(format!(
        "Built the page. Start the game's server, and open http://127.0.0.1:4000/:\n\n    {} -- serve --web {}",
        run.join(" "),
        word(&out)
    ))
}
