//! A server hands its source to clients, and keeps its own.

use crate::kit::*;
use std::time::Duration;
use tickwire::{MemoryTransport, Status, Transport};

const WALKING: &str =
    "game:predicted_system(function(step) for _, mover in step:query(Mover) do mover.x += 1 end end)";

fn stock_client() -> Client {
    Client::new(&luau::or_any_from_server(Game::new("stock"))).unwrap()
}

/// All that a server writes on the stream to a client with no game of its own.
fn stream_to_a_stock_client(game: &Game) -> String {
    let mut server = Server::new(game, [1; 32]).unwrap();
    let mut client = stock_client();
    let (near, mut to_client) = MemoryTransport::pair();
    let (mut to_server, far) = MemoryTransport::pair();
    client.connect(near, b"");
    server.accept(far);
    let mut all = Vec::new();
    for tick in 0..30 {
        let mut up = Vec::new();
        client.update(Duration::from_millis(tick * 16));
        to_client.read_stream(&mut up, usize::MAX);
        to_server.write_stream(&up);
        server.tick();
        let mut down = Vec::new();
        to_server.read_stream(&mut down, usize::MAX);
        to_client.write_stream(&down);
        all.extend(down);
    }
    String::from_utf8_lossy(&all).into()
}

#[test]
fn a_client_with_no_game_or_an_old_one_predicts_the_servers() {
    let stale = Client::new(&game("")).unwrap();
    let other = luau::from_modules([("game.luau", "return require('@tickwire').game('other')")]).unwrap();
    let other = Client::new(&luau::or_any_from_server(other)).unwrap();
    let mut playing = Arena::new(game(WALKING)).bots(0).latency_ms(80).start().unwrap();
    let players = [stock_client(), stale, other].map(|client| playing.add_client(client, b""));
    playing.advance(3.0);
    for player in players {
        let stats = playing.client(player).stats();
        assert!(stats.checks > 20 && stats.rollbacks == 0, "{player}: {stats:?}");
    }
}

#[test]
fn a_client_that_did_not_ask_for_any_game_runs_no_other() {
    let other = luau::from_modules([("game.luau", "return require('@tickwire').game('other')")]).unwrap();
    let mut playing = Arena::new(game(WALKING)).bots(0).start().unwrap();
    let players = [other, Game::new("test")].map(|game| playing.add_client(Client::new(&game).unwrap(), b""));
    playing.advance(1.0);
    for player in players {
        assert!(matches!(playing.client(player).status(), Status::Disconnected(_)));
    }
}

#[test]
fn the_servers_modules_never_leave_it() {
    let main = shared("require('./rules') -- shared words");
    let modules = [
        ("game.luau", &*main),
        ("rules/init.luau", "return require('@self/inner') -- words of the rules"),
        ("rules/inner.luau", "return 1 -- inner words"),
        ("client.luau", "return function() end -- the client's words"),
        ("server.luau", "require('./loot') return function() end -- a secret"),
        ("loot.luau", "return 1 -- a secret"),
        ("notes.luau", "return 1 -- a secret"),
    ];
    let stream = stream_to_a_stock_client(&luau::from_modules(modules).unwrap());
    assert_has(&stream, &["shared words", "words of the rules", "inner words", "the client's words"]);
    assert!(!stream.contains("secret") && !stream.contains("loot"));
}

#[test]
fn a_refused_client_is_sent_no_source() {
    let stream =
        stream_to_a_stock_client(&game("game:admit(function(it) it:reject('closed') end) -- shared words"));
    assert!(stream.contains("closed") && !stream.contains("shared words"));
}

#[test]
fn a_shared_module_cannot_require_one_of_the_servers() {
    for name in ["server", "combat.server", "server/loot", "rules/Server/loot"] {
        let main = shared(&format!("require('./{name}')"));
        let modules = [("game.luau", &*main), (&*format!("{name}.luau"), "return function() end")];
        assert_has(&refusal(luau::from_modules(modules)), &[name, "is the server's"]);
    }
}

#[test]
fn source_as_windows_editors_save_it_loads() {
    let source = format!(
        "\u{feff}{}",
        shared("local text = 'é'\r\nlocal n = 2\r\n^ 3\r\nassert(n == 8)\r\nerror(text)")
    );
    assert_has(&refusal(luau::from_modules([("game.luau", &*source)])), &["game.luau:5: é"]);
}
