//! The view, input, messages and effects through a Bevy app.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use std::time::Duration;
use tickwire::d2::Body;
use tickwire::glam::Vec2;
use tickwire::{Embedded, NetId, Owner};
use tickwire_bevy::{Heard, Net, Played, Session, TickwirePlugin};
use tickwire_games::shooter::{self, Chat, Dashed, Kind, Say};

#[derive(Resource, Default)]
struct Log(Vec<String>);

fn listen(
    mut chat: MessageReader<Heard<Chat>>,
    mut dashes: MessageReader<Played<Dashed>>,
    mut log: ResMut<Log>,
) {
    log.0.extend(dashes.read().map(|_| "dashed".into()).chain(chat.read().map(|line| line.0.text.clone())));
}

#[test]
fn a_bevy_app_plays_the_shooter() {
    let (mut app, mut frames) = (App::new(), 0..);
    let session = Session::from(Embedded::new(&shooter::game(), [0; 32]).unwrap());
    let plugin = TickwirePlugin::default().component::<Kind>().message::<Chat>().effect::<Dashed>();
    app.add_plugins(plugin.transform(|body: &Body| (body.position.extend(0.0).into(), [0.0, 0.0, 0.0, 1.0])))
        .insert_non_send(session.with_clock(move || Duration::from_secs(frames.next().unwrap()) / 60))
        .init_resource::<Log>()
        .add_systems(Update, listen);
    let play = |app: &mut App| {
        (0..30).for_each(|_| app.update());
        let world = app.world_mut();
        let own = world.query_filtered::<&Transform, With<Net<Owner>>>().single(world).unwrap().translation;
        (
            own,
            world.query::<&Net<NetId>>().iter(world).count(),
            world.query::<&Net<Kind>>().iter(world).count(),
        )
    };
    let (start, entities, fighters) = play(&mut app);
    assert_eq!(fighters, 13);

    let act = |mut session: NonSendMut<Session>| {
        session.actions().set_stick("move", Vec2::X * 0.2);
        session.actions().tap("dash");
        session.command(Say("hello".into())).unwrap();
        let world = session.server.as_mut().unwrap().world_mut();
        let mut enemies =
            world.query_mut::<tickwire::hecs::Entity>().with::<&Kind>().without::<&Owner>().into_iter();
        let (first, second) = (enemies.next().unwrap(), enemies.next().unwrap());
        world.despawn(first).unwrap();
        world.remove_one::<Kind>(second).unwrap();
    };
    app.world_mut().run_system_cached(act).unwrap();
    let (end, entities_left, fighters) = play(&mut app);
    assert!(end.x > start.x + 0.5 && entities_left == entities - 1 && fighters == 11);
    assert_eq!(app.world().resource::<Log>().0, ["dashed", "hello"]);
}
