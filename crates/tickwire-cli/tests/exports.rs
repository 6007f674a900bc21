//! `export`, and what `watch` refuses.

use serde_json::{Value, json};
use std::process::{Command, Output};
use tempfile::TempDir;

const GAME: &str = r#"
local tw = require("@tickwire")
local game = tw.game("signs")
local Sign = game:component("Sign", {
	at = tw.vector2({ step = 0.01, tolerance = math.huge }),
	colour = tw.enum({ "Red", "Blue" }),
	height = tw.optional(tw.number()),
	scores = tw.list(tw.i32()),
	words = tw.string(),
})
local Clock = game:global("Clock", { ticks = tw.u32() })
game:replicate(Sign)
game:on_start(function(step)
	step:spawn(Sign.new({ at = vector.create(-1.1, 2), colour = "Blue", scores = { -1, 2 }, words = "=1+1,\"é\"\n<b>" }))
end)
game:server_system(function(step)
	step:global_mut(Clock).ticks += 1
end)
return game
"#;

fn tickwire(folder: &TempDir, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_tickwire"))
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

fn printed(folder: &TempDir, arguments: &str) -> String {
    let output = tickwire(folder, arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn refused(folder: &TempDir, arguments: &str, code: i32, words: &str) {
    let output = tickwire(folder, arguments);
    assert!(
        output.status.code() == Some(code) && String::from_utf8_lossy(&output.stderr).contains(words),
        "{output:?}"
    );
}

/// A folder with the recording, and no game.
fn recorded() -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("game.luau"), GAME).unwrap();
    printed(&folder, "arena --game game.luau --bots 1 --seconds 3 --record match");
    std::fs::remove_file(folder.path().join("game.luau")).unwrap();
    folder
}

#[test]
fn json_lines_have_a_row_for_each_entity_and_send() {
    let folder = recorded();
    let rows = |arguments| -> Vec<Value> {
        printed(&folder, arguments).lines().map(|it| it.parse().unwrap()).collect()
    };
    let clocks = rows("export match --component Clock");
    assert!(
        clocks.len() >= 60
            && clocks.iter().all(|row| row["tick"] == row["Clock"]["ticks"] && row.get("Sign").is_none())
    );
    let all = rows("export match");
    let signs: Vec<_> = all.iter().filter(|row| row.get("Sign").is_some()).collect();
    let sign = json!({ "at": { "x": -1.1, "y": 2.0 }, "colour": "Blue", "height": null, "scores": [-1, 2], "words": "=1+1,\"é\"\n<b>" });
    assert!(
        signs.len() == clocks.len() && signs.iter().all(|row| row["Sign"] == sign && row["entity"].is_u64()),
        "{}",
        signs[0]
    );
}

#[test]
fn in_a_table_text_stays_text() {
    let table = printed(&recorded(), "export match --component Sign --format csv");
    assert!(
        table.starts_with(
            "tick,entity,Sign.at.x,Sign.at.y,Sign.colour,Sign.height,Sign.scores,Sign.words\n3,"
        ),
        "{table}"
    );
    assert!(table.ends_with(",-1.1,2.0,Blue,,\"[-1,2]\",\"'=1+1,\"\"é\"\"\n<b>\"\n"), "{table}");
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let folder = recorded();
    refused(&folder, "export match --component Sing", 2, "\"Sign\"");
    let file = std::fs::read(folder.path().join("match")).unwrap();
    let cut = &file[..file.len() * 3 / 4];
    std::fs::write(folder.path().join("cut"), cut).unwrap();
    std::fs::write(folder.path().join("damaged"), [cut, &[0; 4096]].concat()).unwrap();
    std::fs::write(
        folder.path().join("old"),
        include_bytes!("../../tickwire/tests/recordings/format-1.tickwire"),
    )
    .unwrap();
    refused(&folder, "export cut", 0, "not whole");
    refused(&folder, "export old", 1, "format 1");
    for command in ["export", "watch --listen 127.0.0.1:0"] {
        refused(&folder, &format!("{command} damaged"), 1, "--until-damage");
    }
    assert_eq!(printed(&folder, "export damaged --until-damage"), printed(&folder, "export cut"));
    printed(&folder, "arena --game starter --bots 1 --seconds 1 --record rust");
    refused(&folder, "watch rust --listen 127.0.0.1:0", 2, "--web");
}
