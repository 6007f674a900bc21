//! Garbage, half-open connections and a narrow link, against the test's own server.

use crate::process::{Served, eventually};
use std::net::UdpSocket;
use std::time::{Duration, Instant};
use tickwire::net::{Connector, Trust};
use tickwire::{Random, Transport};

#[test]
fn garbage_and_half_open_connections_leave_the_players_alone() {
    let server = Served::start(
        "--set metrics.listen=127.0.0.1:0 --set network.quic.handshake_ms=2000 --set network.quic.max_handshakes=16",
    );
    let bots = server.bots("--bots 4 --seconds 100");
    server.await_metric("tickwire_players 4");

    // Real first packets, caught on a socket of our own and passed on, whose answers nobody reads.
    let (relay, random) = (UdpSocket::bind("127.0.0.1:0").unwrap(), Random::new(1, 0));
    let connector =
        Connector::new(Trust::Pin(std::fs::read_to_string(server.pin_file()).unwrap().parse().unwrap()))
            .unwrap();
    let (sender, mut packet) = (UdpSocket::bind("127.0.0.1:0").unwrap(), [0; 1_500]);
    for _ in 0..100 {
        connector
            .clone()
            .timeout(Duration::from_millis(200))
            .connect(&relay.local_addr().unwrap().to_string());
        let length = relay.recv(&mut packet).unwrap();
        sender.send_to(&packet[..length], &server.address).unwrap();
        for _ in 0..20 {
            packet.iter_mut().skip(random.range(0..40)).for_each(|byte| *byte = random.range(0..=255));
            sender.send_to(&packet[..random.range(0..1_500)], &server.address).unwrap();
        }
    }
    // Whole connections that say nothing, and that talk nonsense.
    let _silent: Vec<_> = (0..4).map(|_| connector.connect(&server.address)).collect();
    let mut babbler = connector.clone().timeout(Duration::from_secs(30)).connect(&server.address);
    eventually("the babbler to be cut off", || {
        babbler.write_stream(&[0xff; 64]);
        babbler.read_stream(&mut Vec::new(), 1_024);
        babbler.is_closed().then_some(())
    });
    assert_eq!(babbler.failure(), None);

    server.await_metric("tickwire_connections 4");
    bots.signal("-INT");
    assert_eq!(bots.report()["bots"]["dropped"], 0);
    assert_eq!(server.stop("-TERM")["clients"]["peak"], 4);
}

#[test]
fn on_a_link_narrower_than_the_state_messages_arrive_and_state_stays_fresh() {
    use tickwire::prelude::*;
    use tickwire_games::shooter::{self, Chat, Say};
    let server = Served::start("--game shooter --set replication.state_rate=60");
    let _others = server.bots("--game shooter --bots 24 --seconds 100");
    let mut link = tickwire::arena::Link::default();
    (link.latency_ms, link.bytes_per_second) = (20, 8_000);
    let connector =
        Connector::new(Trust::Pin(std::fs::read_to_string(server.pin_file()).unwrap().parse().unwrap()))
            .unwrap();
    let (mut client, start) = (Client::new(&shooter::game()).unwrap(), Instant::now());
    client.connect(connector.over(link).connect(&server.address), b"");
    let (mut said, mut heard, mut ages) = (0, 0, Vec::new());
    eventually("eight lines to come back", || {
        client.update(start.elapsed());
        heard += client.messages::<Chat>().filter(|chat| chat.text == "narrow").count();
        if heard == said
            && start.elapsed().as_secs() > said as u64 + 1
            && client.command(Say("narrow".into())).is_ok()
        {
            said += 1;
        }
        ages.extend(client.tick().zip(client.moment()).map(|(ahead, shown)| ahead.0 as f64 - shown.ticks()));
        (heard == 8).then_some(())
    });
    // A queue of stale state would put the view further and further behind the input.
    ages.sort_by(f64::total_cmp);
    assert!(ages[ages.len() / 2] < 60.0, "{} ticks", ages[ages.len() / 2]);
    assert!(server.stop("-TERM")["traffic"]["sends_over_budget"].as_u64() > Some(100));
}
