//! `tickwire new`: writes a small game.

mod folder;
mod luau;
mod name;

use crate::terminal::word;
use anyhow::Result;
use std::path::PathBuf;

/// The source of the Tickwire that this program was built from. It is empty if that came from crates.io.
const LIBRARY: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/library.rs"));
/// Where a game keeps that. Not `vendor`, which `cargo vendor` empties.
const LIBRARY_FOLDER: &str = "third-party";
/// The versions that Tickwire was tested with. Cargo drops those that the game does not use.
const LOCK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/Cargo.lock"));

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write it; the game is named after this folder
    folder: PathBuf,
    /// Write it in Luau, which needs no compiling
    #[arg(long)]
    luau: bool,
}

/// `name` is a crate's name, so it needs no escaping.
fn manifest(name: &str, has_library: bool) -> String {
    let (source, exclude) = if has_library {
        (format!("path = \"{LIBRARY_FOLDER}/tickwire\""), format!("exclude = [\"{LIBRARY_FOLDER}\"]\n"))
    } else {
        (format!("version = \"{}\"", env!("CARGO_PKG_VERSION")), String::new())
    };
    format!(
        include_str!("../../template/manifest.toml.in"),
        name = name,
        rust_version = env!("CARGO_PKG_RUST_VERSION"),
        source = source,
        exclude = exclude,
    )
}

fn readme(name: &str, has_library: bool) -> String {
    let mut text = format!(include_str!("../../template/README.md.in"), name = name);
    if has_library {
        text += &format!(
            "\n`{LIBRARY_FOLDER}/` is a copy of the Tickwire that wrote this game. Commit it with the rest.\n\
             To use another, change the `tickwire` line of `Cargo.toml` and delete the copy.\n"
        );
    }
    text
}

pub fn run(Arguments { folder, luau }: &Arguments) -> Result<String> {
    let name = name::of_game_in(folder)?;
    if *luau {
        return luau::write(folder, &name);
    }
    let has_library = !LIBRARY.is_empty();
    let manifest = manifest(&name, has_library);
    let readme = readme(&name, has_library);
    let game = [
        ("Cargo.toml", manifest.as_bytes()),
        ("Cargo.lock", LOCK),
        ("README.md", readme.as_bytes()),
        (".gitignore", b"/target\ntickwire.fingerprint\n"),
        ("src/main.rs", include_bytes!("../../template/main.rs")),
        ("src/tests.rs", include_bytes!("../../template/tests.rs")),
    ];
    let game = game.map(|(file, contents)| (folder.join(file), contents));
    let library = LIBRARY.iter().map(|(file, contents)| (folder.join(LIBRARY_FOLDER).join(file), *contents));
    folder::write_new(&game.into_iter().chain(library).collect::<Vec<_>>())?;
    Ok(format!(
        "Wrote the game {name}. Its rules are in src/main.rs. Next:

    cd {}
    cargo test           # bots play it on a bad network
    cargo run -- play    # play it in a window

And for a browser, at http://127.0.0.1:4000/:

    tickwire web
    cargo run -- serve --web target/page",
        word(folder)
    ))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_program_from_crates_io_names_its_own_version() {
        let manifest: toml::Table = super::manifest("tag", false).parse().unwrap();
        let tickwire = &manifest["dependencies"]["tickwire"];
        assert_eq!(tickwire["version"].as_str(), Some(env!("CARGO_PKG_VERSION")));
        assert_eq!(tickwire.get("path"), None);
    }
}
