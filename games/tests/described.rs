//! `starter` declared at run time is the same game as the derived one.

#[path = "../examples/described/game.rs"]
mod described;

use std::time::{Duration, Instant};
use tickwire::arena::Link;
use tickwire::net::{self, Connector, ListenOptions, Listener, Trust};
use tickwire::prelude::*;
use tickwire::replay::{Ending, Recorder, Recording};
use tickwire_games::starter;

fn pairs() -> [(Game, Game); 2] {
    [(starter::game(), described::game().unwrap()), (described::game().unwrap(), starter::game())]
}

#[test]
fn every_byte_and_every_rollback_is_the_same() {
    let [derived, described] = [starter::game(), described::game().unwrap()].map(|game| {
        let arena = Arena::new(game).bots(6).link(Link::preset("awful").unwrap());
        arena.hazards(|it| it.outage_ms = 400).explain().check_determinism().run(15.0).unwrap()
    });
    assert!(described.converged && described.prediction.rollbacks > 0, "{described}");
    // The first hashes the handshake too, and so the fingerprint.
    assert_eq!((&described.digest, &described.world_digest), (&derived.digest, &derived.world_digest));
    let [derived, described] = [derived, described].map(|report| {
        let explanation = report.explanation.unwrap();
        format!("{:?} {:?} {:?}", explanation.rollbacks, explanation.profile.down, report.determinism)
    });
    assert_eq!(derived, described);
}

#[test]
fn each_replays_the_others_recording() {
    for (index, (recorded, replayed)) in pairs().into_iter().enumerate() {
        let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("described-{index}"));
        let mut playing = Arena::new(recorded).bots(3).latency_ms(40).start().unwrap();
        let recorder = Recorder::start(playing.server(), std::fs::File::create(&path).unwrap()).unwrap();
        playing.advance(5.0);
        recorder.finish(playing.server()).unwrap();
        let recording = Recording::open(std::fs::File::open(path).unwrap()).unwrap();
        let outcome = recording.replay(&replayed).unwrap().finish().unwrap();
        assert_eq!((outcome.ending, outcome.world_digest), (Ending::Complete, playing.finish().world_digest));
    }
}

#[test]
fn each_joins_the_others_server_over_quic_and_predicts() {
    for (served, joining) in pairs() {
        let mut server = Server::new(&served, net::entropy()).unwrap();
        let mut listener = Listener::bind("127.0.0.1:0", ListenOptions::default()).unwrap();
        let mut client = Client::new(&joining).unwrap();
        let connector = Connector::new(Trust::Pin(listener.fingerprint())).unwrap();
        client.connect(connector.connect(&listener.address().to_string()), b"");
        client.actions().set_stick("move", Vec2::X);
        let start = Instant::now();
        while client.stats().checks - client.stats().rollbacks < 10 || client.sketch().centre.x < 3.0 {
            assert!(start.elapsed() < Duration::from_secs(60), "{:?}", client.status());
            listener.feed(&mut server);
            server.update(start.elapsed());
            client.update(start.elapsed());
            std::thread::sleep(Duration::from_millis(4));
        }
    }
}
