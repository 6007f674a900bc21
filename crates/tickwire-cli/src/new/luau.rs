//! `tickwire new --luau`.

use super::folder;
use crate::terminal::word;
use anyhow::Result;
use std::path::Path;

/// The name that the template has, so that it runs as it stands.
const TEMPLATE_NAME: &str = "coin-race";

macro_rules! template {
    ($($file:literal),+) => { [$(($file, include_str!(concat!("../../template/luau/", $file)))),+] };
}

/// `name` is a crate's name, so it needs no escaping.
pub fn write(folder: &Path, name: &str) -> Result<String> {
    let named =
        template!("README.md", "game.luau", "state.luau", "server.luau", "client.luau", "tests/race.luau")
            .map(|(file, text)| (file, text.replace(TEMPLATE_NAME, name)));
    let fixed = [
        (".gitignore", "tickwire.fingerprint\n"),
        (
            ".luaurc",
            "{\n\t\"languageMode\": \"strict\",\n\t\"aliases\": { \"tickwire\": \"./types/tickwire\" }\n}\n",
        ),
        ("types/tickwire.luau", tickwire_luau::DEFINITIONS),
    ];
    let files = named.iter().map(|(file, text)| (*file, &**text)).chain(fixed);
    folder::write_new(&files.map(|(file, text)| (folder.join(file), text.as_bytes())).collect::<Vec<_>>())?;
    // A bare name could be that of a sample.
    let is_sample = tickwire_games::all().iter().any(|sample| Path::new(sample.name()) == folder);
    let game = word(&if is_sample { Path::new(".").join(folder) } else { folder.into() });
    Ok(format!(
        "Wrote the game {name}. Its rules are in game.luau. Next:

    tickwire serve --game {game} --watch    # then open http://127.0.0.1:4000/, and edit as you play
    tickwire test --game {game}             # bots play it on a bad network"
    ))
}
