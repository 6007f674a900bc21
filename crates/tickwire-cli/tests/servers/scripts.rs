//! Luau games over QUIC.

use crate::process::{Running, Served, eventually};
use std::fs;

const STARTER: &str = include_str!("../../../../games/luau/starter/game.luau");

#[test]
fn bots_with_no_game_of_their_own_play_the_servers() {
    let server = Served::start(&format!("--game {}/../../games/luau/shooter", env!("CARGO_MANIFEST_DIR")));
    let report = server.bots("--bots 3 --seconds 3 --set network.quic.latency_ms=40").report();
    assert!(report["game"] == "luau-shooter" && report["script"]["errors"] == 0, "{report}");
    assert!(report["shadows"]["matched"].as_u64() > Some(0), "{report}");
    assert_eq!(server.stop("-TERM")["script"]["errors"], 0);
}

#[test]
fn watching_keeps_the_world_through_new_rules_and_broken_ones_and_restarts_for_a_new_schema() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.luau");
    let save = |from: &str, to: &str| fs::write(&file, STARTER.replace(from, to)).unwrap();
    save("", "");
    let recording = folder.path().join("match").display().to_string();
    let game = folder.path().display();
    let server = Served::start(&format!(
        "--game {game} --watch --record {recording} --set metrics.listen=127.0.0.1:0"
    ));
    let bots = server.bots("--bots 2 --seconds 100");
    let says = |process: &Running, words: &str| {
        eventually(words, || process.read("log").contains(words).then_some(()))
    };
    server.await_metric("tickwire_players 2");

    save("local speed =", "if step.tick % 30 == 0 then print('second rules') end local speed =");
    server.logged("reloaded the rules, and kept the world");
    says(&server.process, "[server] second rules");
    says(&bots, "[client] second rules");

    save("local speed =", "local =");
    says(&server.process, "game.luau:23");
    says(&server.process, "the old rules go on");

    save("game:player(Mover)", "game:player(Mover, game:component('Hat', {})) print('third', 'rules')");
    server.logged("the game's schema or settings changed, so the match restarts");
    says(&bots, "third");
    server.await_metric("tickwire_players 2");
    bots.signal("-TERM");
    assert_eq!(bots.report()["bots"]["dropped"], 0);
    server.stop("-TERM");
    assert_eq!(Running::start(&format!("replay {recording}"), &[]).report()["ending"], "complete");
}
