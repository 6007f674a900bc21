//! Many matches in one `serve`.

use crate::process::{Running, Served, eventually};
use std::fs;

#[test]
fn two_games_share_a_port_and_threads_and_each_match_replays() {
    let folder = tempfile::tempdir().unwrap();
    let settings =
        "--set matches.max=10 --set matches.players=3 --set network.quic.threads=3 --set serve.threads=2";
    let server = Served::with_admin(&format!(
        "--game shooter --game pong {settings} --record {}",
        folder.path().display()
    ));
    let bots = [("shooter", 8), ("pong", 2)]
        .map(|(game, count)| server.bots(&format!("--game {game} --bots {count} --seconds 100")));
    server.await_metric(r#"tickwire_game_players{game="shooter"} 8"#);
    server.await_metric(r#"tickwire_game_players{game="pong"} 2"#);
    server.await_metric(r#"tickwire_game_matches{game="shooter"} 3"#);
    eventually("some play", || (server.metric("tickwire_ticks_total") > 500.0).then_some(()));
    let summary = server.stop("-TERM");
    assert_eq!(summary["matches"], serde_json::json!({ "peak": 4, "started": 4, "failed": 0 }));
    assert!(summary["clients"]["peak"] == 10 && summary["traffic"]["strikes"] == 0, "{summary}");
    assert!(bots.map(Running::report).iter().all(|report| report["bots"]["dropped"] == 0));
    let replay = |file: fs::DirEntry| {
        Running::start(&format!("replay {}", file.path().display()), &[]).report()["ending"].clone()
    };
    assert_eq!(folder.path().read_dir().unwrap().flatten().map(replay).collect::<Vec<_>>(), ["complete"; 4]);
}

#[test]
fn an_endless_script_ends_its_own_match_with_a_recording() {
    let folder = tempfile::tempdir().unwrap();
    let endless = "game:option('mode', { 'calm', 'endless' })
        game:server_system(function(step) while step:option('mode') == 'endless' and step.tick > 30 do end end)
        return game";
    let source = include_str!("../../../../games/luau/starter/game.luau").replace("return game", endless);
    fs::write(folder.path().join("game.luau"), source).unwrap();
    let game = folder.path().display();
    let server = Served::with_admin(&format!("--game {game} --set matches.max=5 --record {game}/recordings"));
    let calm = server.bots("--bots 2 --seconds 100");
    server.await_metric("tickwire_players 2");
    assert!(
        server.bots("--bots 1 --seconds 100 --option mode=endless").error(1).contains("the match failed")
    );
    let cause = server.logged("the match failed")["cause"].to_string();
    assert!(cause.contains("game.luau:30"), "{cause}");
    server.await_metric("tickwire_matches_failed_total 1");
    assert_eq!(server.stop("-TERM")["matches"]["failed"], 1);
    assert_eq!(calm.report()["bots"]["dropped"], 0);
    assert_eq!(folder.path().join("recordings").read_dir().unwrap().count(), 2);
}

#[test]
fn a_server_that_is_told_to_drain_stops_after_its_last_match() {
    let server = Served::with_admin("--set matches.max=5 --set matches.empty_ms=100");
    let playing = server.bots("--bots 2 --seconds 100");
    server.await_metric("tickwire_players 2");
    server.process.signal("-USR1");
    server.await_metric("tickwire_admitting 0");
    assert!(server.bots("--bots 1").error(1).contains("0 of 1 bots were admitted"));
    server.await_metric("tickwire_players 2");
    playing.signal("-INT");
    assert_eq!(server.process.report()["matches"]["started"], 1);
}

#[test]
fn several_games_need_several_matches() {
    assert!(Running::start("serve --game pong --game brawl", &[]).error(2).contains("`matches.max` above 1"));
    assert!(Running::start("arena --game pong --game brawl", &[]).error(2).contains("only `serve`"));
}
