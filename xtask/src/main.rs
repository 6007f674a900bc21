//! Builds and tests Tickwire for the browser.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const TARGET: &str = "wasm32-unknown-unknown";
/// A Rust installation to use for wasm, where the usual one lacks the target.
const TOOLCHAIN: &str = "TICKWIRE_WASM_TOOLCHAIN";

#[derive(Parser)]
enum Task {
    /// Build a game and the page into a folder, for `serve --web FOLDER`
    Web {
        /// The folder of a game's own crate; the samples by default
        #[arg(long = "crate", value_name = "FOLDER")]
        game: Option<PathBuf>,
        /// Put the server in the wasm too, so that one player needs no other; the samples have it
        #[arg(long)]
        with_server: bool,
        /// Where to put it; target/page by default
        #[arg(long, value_name = "FOLDER")]
        out: Option<PathBuf>,
    },
    /// Check the TypeScript, and play in headless Chromium
    WebTest,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

fn run(command: &mut Command, cure: &str) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}; {cure}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

fn npm(arguments: &str) -> Result<()> {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    run(npm.args(arguments.split(' ')).current_dir(root().join("web")), "install Node.js 20 or later")
}

fn wasm_tool(name: &str) -> Result<Command> {
    let (mut command, usual) = (Command::new(name), env::var_os("PATH").unwrap_or_default());
    if let Some(toolchain) = env::var_os(TOOLCHAIN) {
        let bin = Path::new(&toolchain).join("bin");
        command = Command::new(bin.join(name));
        command.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&usual)))?);
    }
    Ok(command)
}

/// Builds one program for wasm, and writes `game.js` and `game_bg.wasm` into `out`.
fn wasm(folder: &Path, selection: &str, out: &Path) -> Result<()> {
    let libraries =
        wasm_tool("rustc")?.args(["--print", "target-libdir", "--target", TARGET]).output()?.stdout;
    ensure!(
        Path::new(String::from_utf8(libraries)?.trim()).exists(),
        "install the target: rustup target add {TARGET}"
    );
    let mut cargo = wasm_tool("cargo")?;
    // Given here, so that a game's own crate needs no profile for it.
    let profile = [
        "inherits='release'",
        "opt-level='s'",
        "lto=true",
        "codegen-units=1",
        "panic='abort'",
        "strip='debuginfo'",
    ];
    profile.iter().for_each(|setting| _ = cargo.arg("--config").arg(format!("profile.web.{setting}")));
    cargo.args([
        "build",
        "--profile",
        "web",
        "--target",
        TARGET,
        "--message-format",
        "json-render-diagnostics",
    ]);
    let built =
        cargo.args(selection.split_whitespace()).current_dir(folder).stderr(Stdio::inherit()).output()?;
    ensure!(built.status.success(), "the game did not build for wasm");
    let messages =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>().flatten();
    let program = messages.filter_map(|message| Some(message["executable"].as_str()?.to_string())).last();
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings
        .input_path(program.context("the crate has no program whose `main` calls `tickwire::run`")?)
        .out_name("game");
    bindings
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(out)
}

/// Builds the npm package, with the wasm that follows any game by its schema.
fn package() -> Result<()> {
    if !root().join("web/node_modules").exists() {
        npm("ci --no-audit --no-fund")?;
    }
    npm("run --silent build")?;
    wasm(root(), "--package tickwire-web --example follower", &root().join("web/dist/src/follower"))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        match entry.file_type()?.is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name()))?,
            false => _ = fs::copy(entry.path(), to.join(entry.file_name()))?,
        }
    }
    Ok(())
}

fn page(folder: &Path, selection: &str, out: &Path) -> Result<()> {
    wasm(folder, selection, out)?;
    copy(&root().join("web/dist"), out)?;
    copy(&root().join("web/static"), out)
}

fn main() -> Result<()> {
    let task = Task::parse();
    package()?;
    let server = |wanted: bool| if wanted { "--features tickwire/page-server" } else { "" };
    let sample = |name: &str, out: &Path| {
        page(root(), &format!("--package tickwire-games --example {name} {}", server(name == "samples")), out)
    };
    match task {
        Task::Web { game, with_server, out } => {
            let out = out.unwrap_or_else(|| root().join("target/page"));
            game.map_or_else(|| sample("samples", &out), |folder| page(&folder, server(with_server), &out))?;
            println!("built; serve it with: serve --web {}", out.display());
        }
        Task::WebTest => {
            npm("run --silent lint")?;
            for name in ["starter", "orbit", "samples"] {
                sample(name, &root().join("target/web-test").join(name))?;
            }
            // As `cargo test` does, so that nothing is compiled twice.
            run(
                Command::new("cargo").args(["build", "--workspace", "--all-targets"]).current_dir(root()),
                "install Rust",
            )?;
            npm("test --silent")?;
        }
    }
    Ok(())
}
