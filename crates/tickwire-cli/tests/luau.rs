//! Luau games on the command line.

use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use tempfile::{TempDir, tempdir};

fn tickwire(folder: impl AsRef<Path>, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tickwire"));
    command.args(arguments.split(' ')).current_dir(folder).output().unwrap()
}

#[track_caller]
fn report(output: &Output, code: i32) -> Value {
    let [out, log] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert_eq!(output.status.code(), Some(code), "{out}\n{log}");
    serde_json::from_str(&out).unwrap()
}

#[track_caller]
fn assert_says(output: &Output, code: i32, words: &str) {
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(code) && log.contains(words), "{output:?}");
}

#[track_caller]
fn assert_tests_pass(game: &str) {
    let report = report(&tickwire(env!("CARGO_MANIFEST_DIR"), &format!("test --json --game {game}")), 0);
    assert!(report["passed"].as_u64() > Some(0));
}

/// A folder that holds the new game `race`.
fn new_game() -> TempDir {
    let home = tempdir().unwrap();
    assert!(tickwire(&home, "new --luau race").status.success());
    home
}

fn edit(file: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(from));
    fs::write(file, text.replace(from, to)).unwrap();
}

#[test]
fn every_kind_of_field_and_attribute_works() {
    assert_tests_pass("tests/games/fields");
}

#[test]
fn messages_commands_and_effects_work() {
    assert_tests_pass("tests/games/talk");
}

#[test]
fn admission_ownership_and_interest_work() {
    assert_tests_pass("tests/games/players");
}

#[test]
fn bodies_casts_and_claims_work() {
    assert_tests_pass("tests/games/physics");
}

#[test]
fn the_samples_pass_their_own_tests() {
    assert_tests_pass("../../games/luau/shooter");
    assert_tests_pass("../../games/luau/playground");
    assert_tests_pass("../../games/luau/rounds");
}

#[test]
fn a_new_game_passes_its_tests_until_it_is_broken() {
    let home = new_game();
    let folder = home.path().join("race");
    assert_eq!(report(&tickwire(&folder, "test --json"), 0)["passed"], 2);
    assert_says(&tickwire(&home, "new --luau race"), 2, "already");
    assert_says(&tickwire(&folder, "test nothing-like-it"), 2, "no test's name");

    edit(&folder.join("game.luau"), "SPEED = 7", "SPEED = 0");
    let report = report(&tickwire(&folder, "test --json moves"), 1);
    let failure = report["tests"][0]["failure"].as_str().unwrap();
    assert!(failure.starts_with("tests/race.luau:") && failure.contains("has not moved"), "{report}");
}

#[test]
fn an_error_in_a_script_fails_the_arena_and_is_logged_once() {
    let home = new_game();
    edit(&home.path().join("race/server.luau"), "score.coins += 1", "score.coins += nil");
    let output = tickwire(&home, "arena --game race --bots 3 --seconds 10 --json");
    assert!(report(&output, 1)["script"]["errors"].as_u64() > Some(20));
    assert!(
        (1..=2).contains(&String::from_utf8_lossy(&output.stderr).matches("server.luau:").count()),
        "{output:?}"
    );
}

#[test]
fn a_recording_replays_without_its_folder_and_notices_other_rules() {
    let home = new_game();
    let played = report(&tickwire(&home, "arena --game race --bots 2 --seconds 3 --record match --json"), 0);
    edit(&home.path().join("race/game.luau"), "SPEED = 7", "SPEED = 8");
    assert!(report(&tickwire(&home, "replay match --game race --json"), 1)["first_difference"].is_number());
    fs::remove_dir_all(home.path().join("race")).unwrap();
    assert_eq!(report(&tickwire(&home, "replay match --json"), 0)["world_digest"], played["world_digest"]);
}

#[test]
fn one_file_is_a_game_with_bots_that_move() {
    let arguments = "arena --game ../../games/luau/starter/game.luau --bots 2 --seconds 3 --json";
    let report = report(&tickwire(env!("CARGO_MANIFEST_DIR"), arguments), 0);
    assert!(report["bytes_per_client_per_second"].as_f64() > Some(200.0) && report["converged"] == true);
}

#[test]
fn what_is_not_a_game_is_refused_with_its_cause() {
    let home = new_game();
    assert_says(&tickwire(&home, "arena --game ./absent"), 2, "cannot open ./absent");
    assert_says(&tickwire(&home, "arena --game race/tests"), 2, "has no game.luau");
    assert_says(&tickwire(&home, "arena --game race --record race/state.luau"), 2, "--record");
    assert_says(&tickwire(&home, "serve --game starter --watch"), 2, "for a Luau game");
    fs::write(home.path().join("race/state.luau"), b"\xff\xfe-\0-\0").unwrap();
    assert_says(&tickwire(&home, "arena --game race"), 2, "state.luau is not UTF-8");

    #[cfg(unix)]
    {
        fs::rename(home.path().join("race/state.luau"), home.path().join("outside.luau")).unwrap();
        std::os::unix::fs::symlink("../outside.luau", home.path().join("race/state.luau")).unwrap();
        assert_says(&tickwire(&home, "arena --game race"), 2, "outside the game's folder");
    }
}
