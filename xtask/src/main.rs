//! Builds and tests Tickwire for the browser.

mod page;
mod stock;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

#[derive(Parser)]
enum Task {
    /// Build the samples and the page into target/page, for `serve --web target/page`
    Web,
    /// Compile the TypeScript into the page that the tickwire program carries
    Page,
    /// Build the wasm that runs Luau games, which the tickwire program carries too
    Stock,
    /// Build what the npm package holds; `npm pack` runs this
    Npm,
    /// Check the TypeScript and the npm package, and play in headless Chromium and Firefox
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
    // Standard output belongs to the `npm pack` that may be running this.
    npm.stdout(io::stderr());
    run(npm.args(arguments.split(' ')).current_dir(root().join("web")), "install Node.js 20 or later")
}

/// Fills `web/dist`, leaving nothing of a source file that has gone.
fn compile_typescript() -> Result<()> {
    if !root().join("web/node_modules").exists() {
        // An outer npm's `--dry-run` or `--omit` would reach this one through the environment.
        npm("ci --loglevel=error --no-audit --no-fund --no-dry-run --include=dev")?;
    }
    _ = fs::remove_dir_all(root().join("web/dist"));
    npm("run --silent build")
}

/// The package has the wasm that follows any game by its schema.
fn build_npm_package() -> Result<()> {
    compile_typescript()?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(licence), root().join("web").join(licence))?;
    }
    let follower = ["--package=tickwire-web", "--example=follower"];
    tickwire_wasm::build(root(), &follower, &root().join("web/dist/src/follower"))
}

fn build_sample(name: &str, out: &Path) -> Result<()> {
    let mut selection = vec!["--package=tickwire-games", "--example", name];
    selection
        .extend((name == "samples").then_some("--features=tickwire/page-server,tickwire/page-inspector"));
    tickwire_wasm::build(root(), &selection, out)?;
    page::copy_to(out)
}

fn test_web() -> Result<()> {
    let built = root().join("target/web-test");
    _ = fs::remove_dir_all(&built);
    fs::create_dir_all(&built)?;
    // Its `prepack` script would do this, but would first build this program again with other features.
    build_npm_package()?;
    npm("pack --ignore-scripts --loglevel=error --pack-destination ../target/web-test")?;
    page::check_fresh()?;
    stock::check_fresh()?;
    npm("run --silent lint")?;
    for name in ["starter", "orbit", "samples"] {
        build_sample(name, &built.join(name))?;
    }
    // As `cargo test` does, so that nothing is compiled twice. ring's build script watches the variables
    // that `cargo run` gave this program, and would rebuild everything above it.
    let mut cargo = Command::new("cargo");
    let inherited = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    for name in inherited.filter(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        cargo.env_remove(name);
    }
    run(
        cargo.args(["build", "--profile=test", "--workspace", "--all-targets"]).current_dir(root()),
        "install Rust",
    )?;
    npm("test --silent")
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Web => {
            build_sample("samples", &root().join("target/page"))?;
            println!("built; serve it with: cargo run --release -- serve --web target/page");
            Ok(())
        }
        Task::Page => compile_typescript().and_then(|()| page::refresh()),
        Task::Stock => stock::refresh(),
        Task::Npm => build_npm_package(),
        Task::WebTest => test_web(),
    }
}
