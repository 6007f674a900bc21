//! The starter inside a Bevy app. With `DefaultPlugins`, give each new `Net<NetId>` a sprite or a mesh.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use tickwire::glam::{Quat, Vec2};
use tickwire::{Embedded, GameError, Owner};
use tickwire_bevy::{Net, Session, TickwirePlugin, TickwireUpdate};
use tickwire_games::starter::{self, Mover};

fn steer(mut session: NonSendMut<Session>) {
    session.actions().set_stick("move", Vec2::X);
}

fn report(own: Query<&Transform, With<Net<Owner>>>) {
    own.iter().for_each(|transform| println!("at {}", transform.translation));
}

fn main() -> Result<(), GameError> {
    let mut app = App::new();
    app.add_plugins(
        TickwirePlugin::default()
            .transform(|mover: &Mover| (mover.position.extend(0.0).into(), Quat::IDENTITY.into())),
    )
    .insert_non_send(Session::from(Embedded::new(&starter::game(), [0; 32])?))
    .add_systems(PreUpdate, steer.before(TickwireUpdate))
    .add_systems(Update, report);
    for _ in 0..60 {
        app.update();
        std::thread::sleep(std::time::Duration::from_millis(16));
    }
    Ok(())
}
