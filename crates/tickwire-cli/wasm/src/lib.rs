//! Internal to Tickwire: compiles a game for the browser. Use it through `tickwire web`.
//!
//! It is a crate of its own so that `npm pack` can use it without compiling the whole program.

use anyhow::{Context, Result, bail, ensure};
use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

const TARGET: &str = "wasm32-unknown-unknown";
/// A Rust installation to use for wasm, where the usual one lacks the target.
const TOOLCHAIN: &str = "TICKWIRE_WASM_TOOLCHAIN";
/// Given on the command line, so that a game's own crate needs no profile for it.
const PROFILE: [&str; 9] = [
    "inherits='release'",
    "opt-level='s'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "strip='debuginfo'",
    // These are most of a small game's download. The game's own code and its physics keep their speed.
    "package.tickwire-core.opt-level='z'",
    "package.tickwire-web.opt-level='z'",
    "package.tickwire-wire.opt-level='z'",
];

/// Runs one of Rust's programs in `folder`, whose `rust-toolchain.toml` then counts, and gives its output.
fn output_of(name: &str, arguments: &[&str], folder: &Path) -> Result<Vec<u8>> {
    let mut command = Command::new(name);
    if let Some(toolchain) = env::var_os(TOOLCHAIN) {
        let (bin, usual) = (Path::new(&toolchain).join("bin"), env::var_os("PATH").unwrap_or_default());
        command = Command::new(bin.join(name));
        command.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&usual)))?);
    }
    let output = command.args(arguments).current_dir(folder).stderr(Stdio::inherit()).output();
    let output =
        output.with_context(|| format!("cannot run {}; is Rust there?", command.get_program().display()))?;
    ensure!(output.status.success(), "{name} failed, as it says above");
    Ok(output.stdout)
}

/// Gives the path of the one program that `selection`, arguments for cargo, chooses.
fn compile(folder: &Path, selection: &[&str]) -> Result<String> {
    let libraries = output_of("rustc", &["--print", "target-libdir", "--target", TARGET], folder)?;
    let has_target = Path::new(String::from_utf8(libraries)?.trim()).exists();
    ensure!(has_target, "Rust's wasm target is missing; install it with `rustup target add {TARGET}`");

    let profile = PROFILE.map(|setting| format!("--config=profile.web.{setting}"));
    let mut arguments = vec!["build", "--profile=web", "--target", TARGET];
    arguments.push("--message-format=json-render-diagnostics");
    arguments.extend(profile.iter().map(String::as_str).chain(selection.iter().copied()));
    let output = output_of("cargo", &arguments, folder).context("the game did not build for wasm")?;
    let messages = serde_json::Deserializer::from_slice(&output).into_iter::<serde_json::Value>().flatten();
    let programs: Vec<_> = messages.filter(|message| message["executable"].is_string()).collect();
    match &programs[..] {
        [] => bail!("the crate has no program; give it a `main` that calls `tickwire::run`"),
        [program] => Ok(program["executable"].as_str().unwrap_or_default().into()),
        several => {
            let names: Vec<_> = several.iter().filter_map(|it| it["target"]["name"].as_str()).collect();
            bail!("there are several programs ({}); choose one with `--bin`", names.join(", "))
        }
    }
}

/// Builds one program, and writes `game.js` and `game_bg.wasm` into `out`.
pub fn build(folder: &Path, selection: &[&str], out: &Path) -> Result<()> {
    build_keeping_names(folder, selection, out, false)
}

/// The same, with the functions' names left in if asked.
pub fn build_keeping_names(folder: &Path, selection: &[&str], out: &Path, keeps: bool) -> Result<()> {
    let program = compile(folder, selection)?;
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(&program).out_name("game").web(true)?.omit_default_module_path(false);
    bindings.remove_name_section(!keeps).remove_producers_section(true);
    let unfit =
        || format!("{program} is no game for this Tickwire's page; does its `main` call `tickwire::run`?");
    let mut module = bindings.generate_output().with_context(unfit)?;
    ensure!(module.js().contains("function games("), unfit());
    module.emit(out).with_context(|| format!("cannot write into {}", out.display()))
}
