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
    assert_refused(still().predict::<Text>(), &["`Text`", "component of its own"]);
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
