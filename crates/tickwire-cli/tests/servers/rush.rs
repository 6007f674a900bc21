//! More players at once than a server can carry.

use crate::process::{Running, eventually};
use std::net::UdpSocket;
use std::time::Duration;
use tickwire_games::starter;

/// What each player adds to a tick, however fast the machine. At 60 ticks a second, 33 take all of the time.
const COST: Duration = Duration::from_micros(500);

#[test]
fn a_rush_is_admitted_only_as_far_as_the_server_can_carry_it() {
    let folder = tempfile::tempdir().unwrap();
    let pin = folder.path().join("pin").display().to_string();
    let address = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let line = format!("tickwire serve --listen {address} --seconds 100 --set log.level=off");
    let settings =
        [format!("--set=network.quic.fingerprint_file={pin}"), "--set=serve.stop_when_empty_ms=500".into()];
    let arguments =
        tickwire_host::command_line().get_matches_from(line.split(' ').map(String::from).chain(settings));
    let game = starter::game().server_system(|step| std::thread::sleep(COST * step.players().count() as u32));
    std::thread::spawn(move || tickwire_host::run_one_of(vec![game], &arguments));
    eventually("the server to start", || std::fs::metadata(&pin).ok());

    let bots = format!("bots --connect {address} --set network.quic.pin_file={pin} --bots 120 --seconds 8");
    let report = Running::start(&bots, &[]).report_with_code(1);
    let admitted = report["bots"]["admitted"].as_u64().unwrap();
    assert!((8..=33).contains(&admitted), "{admitted} were admitted");
    for bot in report["per_bot"].as_array().unwrap() {
        let status = bot["status"].as_str().unwrap();
        assert!(status == "connected" || status.contains("too busy"), "{status}");
    }
}
