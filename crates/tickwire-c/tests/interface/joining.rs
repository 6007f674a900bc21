//! Over QUIC, on loopback.

use crate::player::*;
use std::time::{Duration, Instant};
use tickwire::net::{ListenOptions, Listener};
use tickwire::{ClientId, Game, KillCam, Server};

#[track_caller]
fn play_until(player: &mut Player, mut serve: impl FnMut(), is_done: impl Fn(&Player) -> bool) {
    let start = Instant::now();
    while !is_done(player) {
        assert!(start.elapsed() < Duration::from_secs(60), "{:?}", player.heard);
        serve();
        player.frame();
        std::thread::sleep(Duration::from_millis(8));
    }
}

struct Dedicated {
    server: Server,
    listener: Listener,
}

impl Dedicated {
    fn new(game: &Game) -> Self {
        let listener = Listener::bind("127.0.0.1:0", ListenOptions::default()).unwrap();
        Self { server: Server::new(game, [0; 32]).unwrap(), listener }
    }

    fn player(&self) -> Player {
        Player::connect(&self.listener.address().to_string(), &self.listener.fingerprint().to_string(), c"")
    }

    fn tick(&mut self) {
        self.listener.feed(&mut self.server);
        self.server.tick();
    }
}

fn listening_host() -> Player {
    Player::host(TickwireHostOptions { listen: c"127.0.0.1:0".as_ptr(), ..host_options(Some(KINDS)) })
}

fn guest_of(host: &Player, token: &CStr) -> Player {
    Player::connect(
        &host.text(TickwireText::Address).unwrap(),
        &host.text(TickwireText::Fingerprint).unwrap(),
        token,
    )
}

#[test]
fn the_stock_library_learns_a_luau_game_and_predicts_it() {
    let mut host = listening_host();
    let mut guest = guest_of(&host, c"");
    let mover = guest.name(c"Mover");
    let mut stale = 0;
    ok(unsafe { tickwire_type(guest.client, c"Chat".as_ptr(), c"{words:text}".as_ptr(), &mut stale) });
    assert_eq!(unsafe { tickwire_set_stick(guest.client, c"move".as_ptr(), 1.0, 0.0) }, Result::Nothing);
    assert_eq!(guest.text(TickwireText::Schema), None);
    play_until(&mut guest, || host.frame(), |guest| guest.status().checks > 10);
    assert_eq!((guest.name(c"Mover"), guest.read_all::<[u32; 3]>(c"Mover").len()), (mover, 2));
    assert!(guest.heard(Kind::Log).iter().any(|heard| heard.text.contains("`Chat` is {text:text}")));

    drop(host);
    play_until(&mut guest, || {}, |guest| guest.status().state == TickwireState::Disconnected);
    assert_eq!(guest.heard(Kind::Disconnected)[0].event.reason, TickwireReason::Closing);
}

#[test]
fn the_game_sees_the_token() {
    let mut host = listening_host();
    let mut guest = guest_of(&host, c"stranger");
    play_until(&mut guest, || host.frame(), |guest| guest.status().state == TickwireState::Disconnected);
    assert_eq!(guest.heard(Kind::Disconnected)[0].text, "not admitted: no strangers");
}

#[test]
fn the_stock_library_interpolates_a_rust_game() {
    let mut dedicated = Dedicated::new(&tickwire_games::starter::game());
    let mut player = dedicated.player();
    play_until(&mut player, || dedicated.tick(), |player| player.status().character != 0);
    let stick = [1.0f32, 0.0, 0.0];
    ok(unsafe { tickwire_set_input(player.client, player.name(c"Stick"), stick.as_ptr().cast(), 12) });
    play_until(
        &mut player,
        || dedicated.tick(),
        |player| player.read_all::<[f32; 4]>(c"Mover")[0].1[0] > 3.0,
    );
    assert_eq!(player.status().checks, 0);
    fails(
        unsafe { tickwire_set_button(player.client, c"dash".as_ptr(), true) },
        Result::WrongType,
        "set its input",
    );
}

#[test]
fn a_kill_cam_has_an_event_for_each_end() {
    let game = tickwire_games::starter::game().configure(|settings| settings.rewind.kill_cam_ms = 1_000);
    let mut dedicated = Dedicated::new(&game);
    let mut killer = dedicated.player();
    play_until(&mut killer, || dedicated.tick(), |killer| killer.status().character != 0);
    let followed = killer.status();
    let mut victim = dedicated.player();
    let mut tick = |dedicated: &mut Dedicated| {
        dedicated.tick();
        killer.frame();
    };
    play_until(&mut victim, || tick(&mut dedicated), |victim| victim.status().character != 0);
    let own = victim.status();
    for _ in 0..60 {
        tick(&mut dedicated);
        victim.frame();
    }

    let kill_cam = KillCam::through(ClientId(followed.player), 0.5).lasting(60.0);
    dedicated.server.run(|step| step.show_kill_cam(ClientId(own.player), kill_cam));
    play_until(&mut victim, || tick(&mut dedicated), |victim| !victim.heard(Kind::KillCamBegan).is_empty());
    assert_eq!(victim.heard(Kind::KillCamBegan)[0].event.entity, followed.character);
    dedicated.server.run(|step| step.end_kill_cam(ClientId(own.player)));
    play_until(&mut victim, || tick(&mut dedicated), |victim| !victim.heard(Kind::KillCamEnded).is_empty());
    assert_eq!(victim.status().character, own.character);
}

#[test]
fn a_player_that_times_out_resumes_as_itself() {
    let mut dedicated = Dedicated::new(&tickwire::luau::load("tests/game").unwrap());
    let mut player = dedicated.player();
    play_until(&mut player, || dedicated.tick(), |player| player.status().checks > 0);
    let before = player.status();
    while player.heard(Kind::Reconnecting).is_empty() {
        player.frame();
    }
    assert_eq!(player.status().state, TickwireState::Connecting);
    play_until(&mut player, || dedicated.tick(), |player| player.status().checks > before.checks + 10);
    assert_eq!((player.status().player, player.status().character), (before.player, before.character));
    assert!(player.heard(Kind::Connected).len() == 2 && player.heard(Kind::Disconnected).is_empty());
}

#[test]
fn a_player_joins_again_when_the_match_restarts_with_other_types() {
    let mut dedicated = Dedicated::new(&tickwire::luau::load("tests/game").unwrap());
    let mut player = dedicated.player();
    play_until(&mut player, || dedicated.tick(), |player| player.heard(Kind::WorldReady).len() == 1);
    let mover = player.name(c"Mover");
    dedicated.server.close_to_restart();
    dedicated.server =
        Server::new(&tickwire::luau::load("../../games/luau/rounds").unwrap(), [0; 32]).unwrap();
    play_until(&mut player, || dedicated.tick(), |player| player.heard(Kind::WorldReady).len() == 2);
    assert_eq!(player.read_all::<[f32; 4]>(c"Runner").len(), 1);
    fails(
        unsafe { tickwire_read(player.client, 1, mover, null_mut(), 0, null_mut()) },
        Result::WrongType,
        "no type named",
    );
}

#[test]
fn two_shapes_may_share_a_name_and_the_one_that_fits_is_used() {
    let mut host = listening_host();
    let mut guest = guest_of(&host, c"");
    let [_, fitting] = [c"{words:text}", c"{text:text}"].map(|shape| {
        let mut number = 0;
        ok(unsafe { tickwire_type(guest.client, c"Chat".as_ptr(), shape.as_ptr(), &mut number) });
        number
    });
    play_until(&mut guest, || host.frame(), |guest| guest.status().checks > 0);
    ok(guest.send(c"Say", &text_value("hi")));
    play_until(&mut guest, || host.frame(), |guest| !guest.heard(Kind::Message).is_empty());
    assert_eq!((guest.heard(Kind::Message)[0].event.r#type, guest.name(c"Chat")), (fitting, fitting));
    assert!(guest.heard(Kind::Log).iter().all(|heard| !heard.text.contains("Chat")));
}
