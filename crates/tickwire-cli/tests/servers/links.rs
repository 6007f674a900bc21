//! Players stay in the game through a hitch, on a long path, and while they load.

use crate::process::{Running, Served, eventually};
use std::net::{SocketAddr, UdpSocket};
use std::thread::sleep;
use std::time::{Duration, Instant};
use tickwire::net::{Connector, Trust};
use tickwire::{Client, Status};

const METRICS: &str = "--set metrics.listen=127.0.0.1:0";

/// Waits for 120 ticks in which nearly all of so many players' inputs are on time.
fn await_punctual_inputs(server: &Served, players: f64) {
    let counts =
        || ["input_ticks", "inputs_late"].map(|name| server.metric(&format!("tickwire_{name}_total")));
    let mut before = counts();
    eventually("inputs to be on time", || {
        assert_eq!(server.metric("tickwire_players"), players);
        let now = counts();
        let inputs = now[0] - before[0];
        let late = now[1] - before[1];
        if inputs < 120.0 * players {
            return None;
        }
        before = now;
        (late < inputs / 20.0).then_some(())
    });
}

#[test]
fn players_carry_on_after_the_server_is_paused() {
    let server = Served::start(&format!("--game shooter {METRICS}"));
    let bots = server.bots("--game shooter --bots 8 --seconds 200");
    server.await_metric("tickwire_players 8");
    for seconds in [1, 3, 7] {
        await_punctual_inputs(&server, 8.0);
        server.process.signal("-STOP");
        sleep(Duration::from_secs(seconds));
        server.process.signal("-CONT");
    }
    await_punctual_inputs(&server, 8.0);
    bots.signal("-INT");
    assert_eq!(bots.report()["bots"]["dropped"], 0);
}

#[test]
fn players_carry_on_after_they_are_paused() {
    let server = Served::start(&format!("--game shooter {METRICS}"));
    let bots = server.bots("--game shooter --bots 8 --seconds 200");
    server.await_metric("tickwire_players 8");
    await_punctual_inputs(&server, 8.0);
    bots.signal("-STOP");
    sleep(Duration::from_secs(5));
    bots.signal("-CONT");
    await_punctual_inputs(&server, 8.0);
    bots.signal("-INT");
    assert_eq!(bots.report()["bots"]["dropped"], 0);
}

#[test]
fn a_long_lossy_path_admits_and_keeps_every_player() {
    let server = Served::start(&format!("--game shooter {METRICS}"));
    let link = "--set network.quic.latency_ms=250 --set network.quic.loss_ppm=30000";
    let bots = server.bots(&format!("--game shooter --bots 8 --seconds 200 {link}"));
    server.await_metric("tickwire_players 8");
    // Long enough for losses to have shrunk the congestion window as far as it goes.
    sleep(Duration::from_secs(15));
    await_punctual_inputs(&server, 8.0);
    bots.signal("-INT");
    assert_eq!(bots.report()["bots"]["dropped"], 0);
}

#[test]
fn a_client_may_load_for_a_long_time_after_it_calls_connect() {
    // Past the server's wait for a handshake, and past its wait for a hello.
    let server = Served::start("--set network.quic.handshake_ms=3000 --set connection.timeout_ms=3000");
    let pin = std::fs::read_to_string(server.pin_file()).unwrap().parse().unwrap();
    // The latency keeps the handshake from ending before an early frame.
    let mut link = tickwire::arena::Link::default();
    link.latency_ms = 50;
    let connector = Connector::new(Trust::Pin(pin)).unwrap().over(link);
    let start = Instant::now();
    let mut clients = [false, true].map(|has_early_frame| {
        let mut client = Client::new(&tickwire_games::starter::game()).unwrap();
        client.connect(connector.connect(&server.address), b"");
        if has_early_frame {
            client.update(start.elapsed());
        }
        client
    });
    sleep(Duration::from_secs(12));
    eventually("both to be admitted", || {
        for client in &mut clients {
            client.update(start.elapsed());
            assert!(!matches!(client.status(), Status::Disconnected(_)), "{:?}", client.status());
        }
        clients.iter().all(|client| client.character().is_some()).then_some(())
    });
}

/// Passes packets both ways, but loses the client's for a while after the server's first.
fn relay(server: SocketAddr, outage: Duration) -> SocketAddr {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = socket.local_addr().unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    std::thread::spawn(move || {
        let mut packet = [0; 2_048];
        let mut client = address;
        let mut answered = None;
        while let Ok((length, from)) = socket.recv_from(&mut packet) {
            if from == server {
                answered.get_or_insert_with(Instant::now);
                _ = socket.send_to(&packet[..length], client);
            } else if answered.is_none_or(|answered: Instant| answered.elapsed() > outage) {
                client = from;
                _ = socket.send_to(&packet[..length], server);
            }
        }
    });
    address
}

#[test]
fn a_handshake_whose_last_packets_are_lost_is_begun_again() {
    let server = Served::start("--set network.quic.handshake_ms=2000");
    let relay = relay(server.address.parse().unwrap(), Duration::from_secs(3));
    let pin = server.pin_file().display().to_string();
    let bots = format!("bots --bots 1 --seconds 1 --connect {relay} --set network.quic.pin_file={pin}");
    assert_eq!(Running::start(&bots, &[]).report()["bots"]["admitted"], 1);
}
