//! `serve` and `bots` as separate processes, on loopback.

#![cfg(unix)]

mod admin;
mod agones;
mod browsers;
mod certificates;
mod endings;
mod links;
mod matches;
mod process;
mod rush;
mod scripts;
mod strangers;
mod tickets;

use process::Served;

#[test]
fn shooter_bots_play_over_a_bad_link_beneath_quic() {
    let server = Served::start("--game shooter");
    let link = "--set network.quic.latency_ms=40 --set network.quic.loss_ppm=30000";
    let report = server.bots(&format!("--game shooter --bots 32 --seconds 5 {link}")).report();
    assert!(report["bots"]["admitted"] == 32 && report["bots"]["dropped"] == 0, "{report}");
    assert!(
        report["shadows"]["matched"].as_u64() > Some(0) && report["messages"]["delivered"].as_u64() > Some(0),
        "{report}"
    );
    let summary = server.stop("-TERM");
    assert!(summary["clients"]["peak"] == 32 && summary["traffic"]["strikes"] == 0, "{summary}");
    let keys = ["/tick_ms/p50", "/tick_ms/p99", "/ticks/run", "/ticks/skipped", "/cpu_seconds"];
    assert!(keys.iter().all(|key| summary.pointer(key).unwrap().is_number()));
}

#[test]
fn a_simulated_link_that_loses_everything_lets_nothing_through() {
    let server = Served::start("--set network.quic.loss_ppm=1000000");
    assert!(server.bots("--bots 1 --set network.quic.handshake_ms=500").error(1).contains("no answer"));
}

#[test]
fn host_names_and_ipv6_work() {
    let has_ipv6 = std::net::UdpSocket::bind("[::1]:0").is_ok();
    for host in ["localhost"].into_iter().chain(has_ipv6.then_some("[::1]")) {
        let mut server = Served::start(&format!("--listen {host}:0"));
        server.address = format!("{host}:{}", server.address.rsplit(':').next().unwrap());
        assert_eq!(server.bots("--bots 2 --seconds 0.5").report()["bots"]["admitted"], 2);
    }
}

#[test]
fn metrics_and_health_are_served_when_asked_for() {
    let server = Served::start("--set metrics.listen=127.0.0.1:0");
    let _bots = server.bots("--bots 3 --seconds 60");
    server.await_metric("tickwire_players 3");
    assert!(server.get("/metrics").contains("# TYPE tickwire_bytes_sent_total counter"));
    assert!(
        server.get("/health").starts_with("HTTP/1.1 200") && server.get("/other").starts_with("HTTP/1.1 404")
    );
}

#[test]
fn a_match_over_quic_replays_to_the_same_world_and_a_killed_one_up_to_the_cut() {
    let folder = tempfile::tempdir().unwrap();
    for ending in ["complete", "cut_short"] {
        let file = folder.path().join(ending).display().to_string();
        let server = Served::start(&format!("--game shooter --record {file}"));
        let bots = server.bots("--game shooter --bots 4 --seconds 2 --set network.quic.preset=wifi").report();
        assert!(bots["shots"]["seen_hits"].as_u64() > Some(0), "{bots}");
        // Dropping it kills it.
        let summary = Some(server).filter(|_| ending == "complete").map(|server| server.stop("-TERM"));
        let outcome = process::Running::start(&format!("replay {file}"), &[]).report();
        assert!(outcome["ending"] == ending && outcome["checks"].as_u64() > Some(60), "{outcome}");
        assert!(
            summary.is_none_or(|summary| summary["world_digest"] == outcome["world_digest"]),
            "{outcome}"
        );
    }
}
