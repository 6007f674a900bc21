//! What a program gets wrong is an error with a cause.

use crate::BUILT_IN;
use crate::player::*;
use tickwire_c::TickwireResult::{BadArgument, BadHandle, Failed, Panicked, TooSmall, WrongType};

#[test]
fn a_null_or_freed_client_is_an_error_even_after_another_is_made() {
    let freed = Player::in_kinds().client;
    let _another = Player::in_kinds();
    fails(tickwire_update(null_mut(), 0.0), BadHandle, "null");
    fails(tickwire_update(freed, 0.0), BadHandle, "freed");
    fails(tickwire_free(freed), BadHandle, "freed");
}

#[test]
fn bad_options_name_their_field() {
    let connect = |options: TickwireConnectOptions, words| {
        let mut client = std::ptr::dangling_mut();
        fails(unsafe { tickwire_connect(&options, &mut client) }, BadArgument, words);
        assert!(client.is_null());
    };
    let good = || connect_options(c"");
    connect(TickwireConnectOptions { size: 0, ..good() }, "`size`");
    connect(TickwireConnectOptions { address: null(), ..good() }, "`address` is null");
    connect(TickwireConnectOptions { token: c"\xff".as_ptr(), ..good() }, "`token` is not UTF-8");
    connect(TickwireConnectOptions { fingerprint: c"abc".as_ptr(), ..good() }, "`fingerprint`");
    connect(TickwireConnectOptions { match_request: c"{\"cod\":1}".as_ptr(), ..good() }, "`cod`");
    connect(TickwireConnectOptions { simulated_link: c"dsl".as_ptr(), ..good() }, "wifi");
    let host = |options: TickwireHostOptions| unsafe { tickwire_host(&options, &mut null_mut()) };
    fails(host(host_options(None)), BadArgument, "has none");
    fails(host(host_options(Some(c"nowhere"))), Failed, "nowhere");
    fails(host(TickwireHostOptions { bots: 256, ..host_options(Some(KINDS)) }), BadArgument, "255");
}

#[test]
fn a_wrong_type_says_what_the_game_has() {
    let player = Player::in_kinds();
    let client = player.client;
    let read_all =
        |number, size| unsafe { tickwire_read_all(client, number, null_mut(), null_mut(), size, 0, &mut 0) };
    fails(unsafe { tickwire_type(client, c"Moved".as_ptr(), null(), &mut 0) }, WrongType, "\"Mover\"");
    fails(
        unsafe { tickwire_type(client, c"Clock".as_ptr(), c"f32".as_ptr(), &mut 0) },
        WrongType,
        "{ticks:u32}",
    );
    fails(read_all(0, 0), WrongType, "tickwire_type");
    fails(read_all(player.name(c"Mover"), 16), WrongType, "12 bytes");
    fails(read_all(player.name(c"Profile"), 16), WrongType, "varies");
    fails(read_all(player.name(c"Chat"), 0), WrongType, "no component");
    fails(player.send(c"Chat", &text_value("")), WrongType, "no command");
    fails(unsafe { tickwire_set_axis(client, c"move".as_ptr(), 0.0) }, WrongType, "\"boost\"");
    fails(
        unsafe { tickwire_set_input(client, player.name(c"Mover"), [0; 3].as_ptr().cast(), 12) },
        WrongType,
        "no input",
    );
    let add = player.name(c"Add");
    fails(
        unsafe { tickwire_request(client, add, [0; 2].as_ptr().cast(), 8, add, 1.0, &mut 0) },
        WrongType,
        "not answered",
    );
}

#[test]
fn bad_buffers_and_numbers_are_refused() {
    let player = Player::in_kinds();
    let client = player.client;
    let mover = player.name(c"Mover");
    let mut count = 0;
    fails(
        unsafe { tickwire_read_all(client, mover, null_mut(), null_mut(), 12, 0, &mut count) },
        TooSmall,
        "room for 0",
    );
    assert_eq!(count, 1);
    fails(
        unsafe { tickwire_read_all(client, mover, &mut 0, null_mut(), 12, 1, &mut count) },
        BadArgument,
        "`values`",
    );
    fails(unsafe { tickwire_next_event(client, null_mut()) }, BadArgument, "`event`");
    fails(unsafe { tickwire_status(client, &mut TickwireStatus::default()) }, BadArgument, "`size`");
    fails(unsafe { tickwire_text(client, 99, null_mut(), 0, null_mut()) }, BadArgument, "99");
    fails(player.send(c"Say", &[200, 0, 0, 0]), WrongType, "ends within the text");
    fails(player.send(c"Say", &text_value(&"long".repeat(50_000))), BadArgument, "limit");
    fails(player.send(c"Order", &[9, 0, 0, 0]), WrongType, "variant");
    for seconds in [f64::NAN, -1.0, f64::INFINITY, player.seconds - 2.0] {
        fails(tickwire_update(client, seconds), BadArgument, "`seconds`");
    }
}

#[test]
fn random_bytes_as_any_command_or_input_cause_no_panic() {
    let mut player = Player::in_kinds();
    let random = tickwire::Random::new(1, 0);
    let mut sent = 0;
    for round in 0..20_000 {
        let odd = [0, 0, 0, 0, 1, 1, 2, -1, i32::MAX, i32::MIN, f32::INFINITY.to_bits() as i32];
        let lanes: Vec<_> = (0..random.range(0..26)).map(|_| *random.pick(&odd).unwrap()).collect();
        let name = [c"Say", c"Drop", c"Rename", c"Add"][round % 4];
        let as_input = unsafe {
            tickwire_set_input(player.client, player.name(c"Pad"), lanes.as_ptr().cast(), lanes.len() * 4)
        };
        let as_command = player.send(name, bytemuck::cast_slice(&lanes));
        assert!(as_input != Panicked && as_command != Panicked, "{}", last_error());
        if as_command == Result::Ok {
            sent += 1;
            player.play(0.1);
        }
    }
    assert!(
        sent > 100 && player.status().state == TickwireState::Connected,
        "{sent} {:?}",
        player.heard.last()
    );
}

#[test]
fn a_panic_in_the_rules_stays_inside_and_spoils_only_its_client() {
    let mut other = Player::in_kinds();
    BUILT_IN.set(Some(tickwire::Game::new("broken").present(|_| panic!("a bug in the rules"))));
    let broken = Player::host(host_options(None));
    fails(tickwire_update(broken.client, 0.0), Panicked, "a bug in the rules");
    fails(tickwire_update(broken.client, 1.0), Panicked, "earlier");
    ok(tickwire_free(broken.client));
    other.play(0.1);
}

#[test]
fn threads_take_turns_with_a_client_and_keep_their_own_errors() {
    let mut player = Player::in_kinds();
    let handle = player.client.addr();
    let mover = player.name(c"Mover");
    let reader = std::thread::spawn(move || {
        let client = std::ptr::without_provenance_mut(handle);
        while unsafe { tickwire_read_all(client, mover, &mut 0, null_mut(), 0, 1, &mut 0) } == Result::Ok {
            std::thread::yield_now();
        }
        last_error()
    });
    player.play(1.0);
    drop(player);
    assert!(reader.join().unwrap().contains("freed") && last_error().starts_with("it takes"));
}
