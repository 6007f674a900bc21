//! Wrong declarations, hooks and the order of systems.

use crate::kit::*;
use tickwire::{Embedded, GameError};

#[derive(Wire, Clone, Default)]
struct Text(String);

#[track_caller]
fn assert_refused(game: Game, words: &[&str]) {
    let error = Server::new(&game, [0; 32]).err().expect("the game was accepted").to_string();
    assert!(words.iter().all(|word| error.contains(word)), "{error}");
    assert!(Client::new(&game).is_err());
}

#[test]
fn a_wrong_declaration_is_refused_at_start_with_its_cure() {
    fn hurt(step: &Step) {
        step.query::<&mut A>().iter().for_each(|a| a.0 += 1);
    }
    assert_refused(still().predicted_system(hurt), &["hurt", "`A`", ".predict::<A>()"]);
    assert_refused(still().predicted_system(|step| _ = step.nearby::<A>()), &[".nearby::<"]);
    assert_refused(still().interpolate::<Text>(), &["`Text`", "component of its own"]);
    assert_refused(still().input::<Text>(), &["`Text`", "command"]);
    assert_refused(walking().input::<A>(), &["two inputs"]);
    assert_refused(walking().replicate::<Pad>(), &["forward_input"]);
    assert_refused(still().replicate::<Pad>(), &["`press`"]);
    assert_refused(walking().button("fire"), &[".sample("]);
    assert_refused(walking().sample(|_| A(0)), &["must return the input"]);
    assert_refused(still().own::<Mover>(), &["remove `.interpolate`"]);
    assert_refused(still().claimed::<A>(), &["`Cut`"]);
    assert_refused(still().perceived::<A>(), &["as the input or as a command"]);
    assert_refused(still().rate_limit::<A>(1.0), &["as a command"]);
    assert_refused(still().message::<A>().unreliable_message::<A>(), &["twice"]);
    assert_refused(still().interest(|mover: &Mover| mover.position, f32::NAN), &["radius"]);
}

#[test]
fn attributes_that_the_compiler_cannot_check_are_checked_at_start() {
    const NOTHING: f32 = 0.0;
    #[derive(Wire)]
    struct Flat {
        #[wire(step = NOTHING)]
        height: f32,
    }
    #[derive(Wire)]
    struct Wide(#[wire(range = 0..=300)] u8);
    #[derive(Wire)]
    struct Tree(Vec<Tree>);
    assert_refused(still().replicate::<Flat>(), &["Flat.height", "above zero"]);
    assert_refused(still().message::<Wide>(), &["Wide.0", "its type can hold"]);
    assert_refused(still().replicate::<Tree>(), &["holds itself"]);
}

#[test]
fn a_setting_out_of_range_is_refused_by_name() {
    let game = still().configure(|settings| settings.replication.state_rate = 90);
    assert!(matches!(game.check(), Err(GameError::Settings(error)) if error.key == "replication.state_rate"));
}

#[test]
fn hooks_and_systems_run_in_the_order_declared() {
    let (log, writer) = Log::pair();
    let writer = std::sync::Arc::new(writer);
    let [start, join, first, second, third, after, leave] =
        ["start", "join", "1", "2", "3", "after", "leave"].map(|word| {
            let writer = writer.clone();
            move || writer.extend([word])
        });
    let game = still()
        .after_step(move |_| after())
        .server_system(move |_| first())
        .predicted_system(move |step| (step.tick().0 > 0).then(&second).unwrap_or(()))
        .server_system(move |_| third())
        .on_start(move |_| start())
        .on_join(move |_, _| join())
        .on_leave(move |_, _, _| leave());
    let Embedded { mut server, mut client, .. } = Embedded::new(&game, [0; 32]).unwrap();
    client.update(Default::default());
    server.tick();
    client.disconnect();
    server.tick();
    assert_eq!(log.take(), ["start", "join", "1", "2", "3", "after", "leave", "1", "2", "3", "after"]);
}

#[test]
fn presentation_and_undeclared_components_stay_on_their_side() {
    #[derive(Clone, PartialEq, Debug)]
    struct Sprite(f32);
    #[derive(Clone)]
    struct Secret;
    struct Banner(ClientId);
    let game = walking()
        .present(|frame| frame.derive::<&Mover, _>(|mover| (Sprite(mover.position.x),)))
        .on_connected(|frame, id| _ = frame.view.spawn((Banner(id),)))
        .on_disconnected(|frame, _| {
            frame.view.query_mut::<&mut Banner>().into_iter().for_each(|it| it.0 = ClientId(0))
        });
    let mut playing = start(game, 1);
    let (shown, hidden) = (playing.spawn((at(3.0, 0.0), Secret)), playing.spawn((Secret,)));
    playing.advance(0.5);
    assert_eq!(playing.shown(0, shown), Some(Sprite(3.0)));
    assert!(playing.truth::<Sprite>(shown).is_none() && playing.shown::<Secret>(0, shown).is_none());
    assert!(playing.client(0).entity(hidden).is_none());
    let banners = |playing: &mut Match| {
        playing.client(0).view().query::<&Banner>().iter().map(|it| it.0).collect::<Vec<_>>()
    };
    assert_eq!(banners(&mut playing), [playing.id(0)]);
    playing.client(0).disconnect();
    playing.advance(0.1);
    assert_eq!(banners(&mut playing), [ClientId(0)]);
}

#[test]
fn world_wide_state_follows_the_seeded_random_stream() {
    let rolled = |seed| {
        let game = still().global(A(0)).configure(|settings| settings.world.seed = seed);
        let mut playing =
            start(game.on_start(|step| step.global_mut::<A>().0 = step.random().range(0..u32::MAX)), 1);
        playing.client(0).global::<A>().unwrap()
    };
    assert_eq!(rolled(1), rolled(1));
    assert_ne!(rolled(1), rolled(2));
}

/// Why a server of one game turns away a client of another.
fn mismatch(server: Game, client: &Game) -> String {
    let mut playing = Arena::new(server).bots(0).start().unwrap();
    playing.add_client(Client::new(client).unwrap(), b"");
    playing.advance(0.5);
    match playing.client(0).status() {
        tickwire::Status::Disconnected(Reason::Mismatch(difference)) => difference.clone(),
        other => panic!("{other:?}"),
    }
}

/// A game with a type named `Gears`, whose one field is `gear`.
macro_rules! with_gears {
    ($declare:ident, $(#[$attribute:meta])? $type:ty = $default:expr) => {{
        #[derive(Wire)]
        struct Gears {
            $(#[$attribute])?
            gear: $type,
        }
        impl Default for Gears {
            fn default() -> Self {
                Self { gear: $default }
            }
        }
        still().$declare::<Gears>()
    }};
}

#[test]
fn every_declaration_that_changes_bytes_or_a_tick_is_in_the_fingerprint() {
    const NEARLY: f32 = 0.01;
    let requests = || still().request::<Tick, A>().request::<Text, B>();
    let cases = [
        (with_gears!(input, u8 = 0), with_gears!(input, u8 = 3), "gear defaults to 3"),
        (still(), still().nearby::<A>(), "nearby"),
        (still().effect::<A>(), still().confirmed_effect::<A>(), "confirmed"),
        (requests().request::<Mover, A>(), requests().request::<Mover, B>(), "answered with B"),
        (
            with_gears!(predict, f32 = 0.0),
            with_gears!(
                predict,
                #[wire(tolerance = 0.5)]
                f32 = 0.0
            ),
            "tolerance of 0.5",
        ),
        (
            with_gears!(
                replicate,
                #[wire(step = 0.01)]
                f32 = 0.0
            ),
            with_gears!(
                replicate,
                #[wire(step = NEARLY)]
                f32 = 0.0
            ),
            "0.00999",
        ),
    ];
    for (server, client, words) in cases {
        let difference = mismatch(server, &client);
        assert!(difference.contains(words), "{difference}");
    }
}

#[test]
fn every_admission_function_applies_in_either_order() {
    let bans = |applicant: tickwire::Applicant| match applicant.token() {
        b"mallory" => applicant.reject("banned"),
        _ => applicant.accept(""),
    };
    let login = |applicant: tickwire::Applicant| match String::from_utf8_lossy(applicant.token()).into_owned()
    {
        name if name.is_empty() => applicant.reject("who?"),
        name => applicant.accept(name),
    };
    for game in [still().admit(bans).admit(login), still().admit(login).admit(bans)] {
        let mut playing = Arena::new(game.clone()).bots(0).start().unwrap();
        for token in ["mallory", "", "alice"] {
            playing.add_client(Client::new(&game).unwrap(), token.as_bytes());
        }
        playing.advance(0.5);
        for (player, reason) in [(0, "banned"), (1, "who?")] {
            let rejected = tickwire::Status::Disconnected(Reason::Rejected(reason.into()));
            assert_eq!(*playing.client(player).status(), rejected);
        }
        assert_eq!(playing.server().players().map(|it| it.identity.clone()).collect::<Vec<_>>(), ["alice"]);
    }
}

#[test]
fn a_second_player_function_adds_to_the_first() {
    let mut playing = start(still().player(|_| (A(1), B(1))).player(|_| (B(2), at(3.0, 0.0))), 1);
    let id = playing.character(0);
    assert_eq!((playing.truth(id), playing.truth(id)), (Some(A(1)), Some(B(2))));
}

#[test]
fn the_stricter_of_two_rate_limits_applies() {
    let mut playing = start(still().command::<A>().rate_limit::<A>(1.0).rate_limit::<A>(100.0), 1);
    (0..5).for_each(|_| playing.client(0).command(A(0)).unwrap());
    playing.advance(0.5);
    assert_eq!(playing.server().stats().traffic.commands_refused, 4);
}

#[test]
fn a_second_declaration_that_cannot_also_apply_is_refused() {
    let sampled = || walking().button("fire").sample(|_| FIRE);
    assert_refused(sampled().sample(|_| RIGHT), &["two `sample`"]);
    assert_refused(
        sampled().bind("fire", Binding::Click).bind("fire", Binding::RightClick),
        &["\"fire\" twice"],
    );
    assert_refused(still().global(A(1)).global(A(2)), &["`A`", "two initial values"]);
    assert_refused(still().resource(|| A(1)).resource(|| A(2)), &["A`", "two `resource`"]);
    let located = still().interest(|it: &Mover| it.position, 9.0);
    assert_refused(located.interest(|it: &Mover| it.velocity, 9.0), &["Mover`", "two positions"]);
    still().global(A(1)).global(A(1)).resource(B::default).resource(B::default).check().unwrap();
}

#[test]
fn the_rate_of_sends_follows_a_lower_tick_rate_unless_it_is_set_too() {
    let rate = |game: &Game| game.check().map(|()| game.settings().replication.state_rate);
    let slow = still().configure(|settings| settings.world.tick_rate = 10);
    assert_eq!(rate(&slow), Ok(10));
    assert_eq!(rate(&slow.clone().configure(|settings| settings.world.tick_rate = 60)), Ok(20));
    let both = |it: &mut tickwire::Settings| (it.world.tick_rate, it.replication.state_rate) = (60, 10);
    assert_eq!(rate(&slow.clone().configure(both)), Ok(10));
    assert!(rate(&slow.configure(|settings| settings.replication.state_rate = 15)).is_err());
}
