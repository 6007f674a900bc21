use crate::BUILT_IN;
use crate::player::*;

#[test]
fn actions_move_the_player_at_once_and_an_effect_comes_once() {
    let mut player = Player::in_kinds();
    let character = player.status().character;
    let jumped = player.name(c"Jumped");
    unsafe {
        ok(tickwire_set_stick(player.client, c"move".as_ptr(), 1.0, 0.0));
        ok(tickwire_set_axis(player.client, c"boost".as_ptr(), 1.0));
        ok(tickwire_set_button(player.client, c"jump".as_ptr(), true));
    }
    player.play(0.05);
    assert_eq!(player.heard(Kind::Effect).len(), 1);
    player.play(1.0);
    let [jumps, x, y] = player.read::<[u32; 3]>(character, c"Mover").unwrap();
    assert!(jumps == 1 && (10.0..10.6).contains(&f32::from_bits(x)) && y == 0, "{}", f32::from_bits(x));
    let [effect] = player.heard(Kind::Effect)[..] else { panic!("{:?}", player.heard) };
    assert_eq!(
        (effect.event.r#type, effect.event.entity, &*effect.value),
        (jumped, character, &[1, 0, 0, 0][..])
    );
    let status = player.status();
    assert!(
        status.state == TickwireState::Connected && status.checks > 20 && status.rollbacks == 0,
        "{status:?}"
    );
}

#[test]
fn one_call_reads_every_entity() {
    let mut player = Player::host(TickwireHostOptions { bots: 5, ..host_options(Some(KINDS)) });
    player.play(2.0);
    let movers = player.read_all::<[u32; 3]>(c"Mover");
    assert_eq!(movers.len(), 6);
    for (entity, mover) in movers {
        assert_eq!(player.read(entity, c"Mover"), Some(mover));
        assert!(player.heard(Kind::Spawned).iter().any(|heard| heard.event.entity == entity));
    }
    assert_eq!(player.read_all::<[u32; 0]>(c"Profile").len(), 6);
    assert!(player.read::<u32>(TICKWIRE_GLOBALS, c"Clock").unwrap() > 100);
    assert_eq!(player.read::<u32>(12345, c"Clock"), None);
}

#[test]
fn only_named_types_have_events() {
    let mut player = Player::in_kinds();
    ok(player.send(c"Say", &text_value("unheard")));
    player.play(0.5);
    let glowing = player.name(c"Glowing");
    player.name(c"Chat");
    ok(player.send(c"Say", &text_value("héllo")));
    for order in [0u32, 1] {
        ok(player.send(c"Order", &order.to_le_bytes()));
        player.play(0.5);
    }
    assert!(player.heard(Kind::Message).iter().map(|heard| &heard.value).eq([&text_value("héllo")]));
    for kind in [Kind::Added, Kind::Removed] {
        let about: Vec<_> = player.heard(kind).iter().map(|it| (it.event.entity, it.event.r#type)).collect();
        assert_eq!(about, [(player.status().character, glowing)]);
    }
}

#[test]
fn each_request_has_one_outcome() {
    let mut player = Player::in_kinds();
    let numbers = [[2, 3], [1, -1]].map(|terms: [i32; 2]| {
        let mut number = 0;
        let add = player.name(c"Add");
        ok(unsafe {
            tickwire_request(
                player.client,
                add,
                terms.as_ptr().cast(),
                8,
                player.name(c"Total"),
                0.5,
                &mut number,
            )
        });
        number
    });
    player.play(1.0);
    let [reply] = player.heard(Kind::Reply)[..] else { panic!("{:?}", player.heard) };
    assert_eq!((reply.event.request, &*reply.value), (numbers[0], &[5, 0, 0, 0][..]));
    let [failure] = player.heard(Kind::RequestFailed)[..] else { panic!("{:?}", player.heard) };
    assert_eq!((failure.event.request, failure.event.reason), (numbers[1], TickwireReason::TimedOut));
}

#[test]
fn a_kick_is_final_and_says_why() {
    let mut player = Player::in_kinds();
    ok(player.send(c"Order", &3u32.to_le_bytes()));
    player.play(2.0);
    let [ending] = player.heard(Kind::Disconnected)[..] else { panic!("{:?}", player.heard) };
    assert_eq!((ending.event.reason, &*ending.text), (TickwireReason::Kicked, "kicked: as you asked"));
    assert_eq!(player.status().state, TickwireState::Disconnected);
    assert_eq!(player.send(c"Say", &text_value("")), Result::Nothing);
}

#[test]
fn it_gives_the_schema_and_what_the_script_prints() {
    let player = Player::in_kinds();
    assert!(player.heard(Kind::Log).iter().any(|heard| heard.text.contains("hello from the script")));
    let schema: serde_json::Value =
        serde_json::from_str(&player.text(TickwireText::Schema).unwrap()).unwrap();
    let add = serde_json::json!({ "name": "Add", "use": "command", "shape": "{a:i32,b:i32}", "size": 8, "reply": "Total" });
    assert!(schema["game"] == "kinds" && schema["types"].as_array().unwrap().contains(&add), "{schema}");
}

#[test]
fn a_copy_with_a_rust_game_hosts_and_predicts_it() {
    BUILT_IN.set(Some(tickwire_games::starter::game()));
    let mut player = Player::host(host_options(None));
    ok(unsafe { tickwire_set_stick(player.client, c"move".as_ptr(), 0.0, 1.0) });
    player.play(2.0);
    let status = player.status();
    assert!(player.read::<[f32; 4]>(status.character, c"Mover").unwrap()[1] > 10.0 && status.checks > 20);
}
