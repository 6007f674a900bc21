//! Each way of failing or stopping is noticed, and named.

use crate::process::{Running, Served};

const METRICS: &str = "--set metrics.listen=127.0.0.1:0";

#[track_caller]
fn assert_says(error: String, words: &str) {
    assert!(error.contains(words), "{error}");
}

#[test]
fn another_game_a_full_server_a_taken_port_and_a_silent_one_are_named() {
    let server = Served::start("--set connection.max_players=1");
    assert_says(
        server.bots("--game pong --bots 1").error(1),
        "`game starter` where the client has `game pong`",
    );
    assert_says(server.bots("--bots 2 --seconds 2").error(1), "the server is full");
    assert_says(
        Running::start(&format!("serve --listen {}", server.address), &[]).error(1),
        "cannot listen on",
    );
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let arguments =
        format!("bots --connect {} --set network.quic.handshake_ms=300", silent.local_addr().unwrap());
    assert_says(Running::start(&arguments, &[]).error(1), "no answer from 127.0.0.1");
    assert_says(Running::start("bots --connect localhost", &[]).error(2), "a host and a port");
}

#[test]
fn connections_past_a_limit_are_refused() {
    for limit in ["max_connections", "max_per_address"] {
        let server = Served::start(&format!("--set network.quic.{limit}=2"));
        let error = server.bots("--bots 3 --seconds 2").error(1);
        assert!(error.contains("2 of 3 bots") && error.contains("too many connections"), "{error}");
        assert_eq!(server.stop("-TERM")["clients"]["refused"], 1);
    }
}

#[test]
fn a_log_that_cannot_be_written_does_not_stop_the_server() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let (mut command, folder) =
        (std::process::Command::new(env!("CARGO_BIN_EXE_tickwire")), tempfile::TempDir::new().unwrap());
    command.args(["serve", "--listen", "127.0.0.1:0", "--seconds", "0.2"]).env_remove("AGONES_SDK_HTTP_PORT");
    assert!(command.current_dir(&folder).stderr(writer).output().unwrap().status.success());
}

#[test]
fn a_signal_tells_the_players_and_prints_the_summary() {
    for signal in ["-TERM", "-INT"] {
        let server = Served::start(METRICS);
        let bots = server.bots("--bots 2 --seconds 100");
        server.await_metric("tickwire_players 2");
        assert_eq!(server.stop(signal)["clients"]["peak"], 2);
        assert_eq!(bots.report()["per_bot"][1]["status"], "the server is closing");
    }
}

#[test]
fn a_killed_server_is_noticed() {
    let server = Served::start(METRICS);
    let bots = server.bots("--bots 2 --seconds 100 --set connection.timeout_ms=3000");
    server.await_metric("tickwire_players 2");
    drop(server);
    assert_says(bots.error(1), "2 dropped: timed out");
}

#[test]
fn a_killed_client_is_noticed_and_everything_is_freed() {
    let server =
        Served::start(&format!("{METRICS} --set connection.timeout_ms=3000 --set connection.resume_ms=500"));
    let bots = server.bots("--bots 4 --seconds 100");
    server.await_metric("tickwire_entities 4");
    drop(bots);
    ["players", "entities", "connections"]
        .iter()
        .for_each(|name| server.await_metric(&format!("tickwire_{name} 0")));
    assert_eq!(server.logged("left")["reason"], "TimedOut");
}
