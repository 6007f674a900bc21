//! Two teams in first person, on rigid bodies: a level from glTF, stairs, a lift, a door, crates, grenades, a jeep and kill-cams.

mod bot;
mod combat;
mod draw;
mod machines;
mod movement;
mod rounds;
mod state;
mod world;

pub use state::*;
pub use world::{Kinds, WORLD, World};

use tickwire::d3::PhysicsDeclarations;
use tickwire::d3::rigid::RigidDeclarations;
use tickwire::prelude::*;

fn sample(actions: &Actions) -> Controls {
    Controls {
        walk: actions.stick("move"),
        look: actions.stick("look"),
        crouch: actions.held("crouch"),
        jump: actions.pressed("jump"),
        fire: actions.pressed("fire"),
        throw: actions.pressed("grenade"),
        board: actions.pressed("jeep"),
    }
}

fn advance(step: &Step) {
    let collisions = WORLD.physics.step(step);
    machines::open_door(step, &collisions);
}

pub fn game() -> Game {
    Game::new("squad")
        .rigid_bodies(&WORLD.physics)
        .configure(|settings| settings.rewind.kill_cam_ms = 3_000)
        .targets(&combat::TARGETS)
        .replicate::<Soldier>()
        .predict::<Tilt>()
        .interpolate::<Tilt>()
        .predict::<Weapons>()
        .own::<Weapons>()
        .predict::<Respawn>()
        .own::<Respawn>()
        .predict::<Grenade>()
        .predict::<Door>()
        .global(Score::default())
        .input::<Controls>()
        .perceived::<Controls>()
        .stick("move")
        .stick("look")
        .bind("look", Binding::Look)
        .button("fire")
        .bind("fire", Binding::Click)
        .button("grenade")
        .bind("grenade", Binding::Key("KeyG"))
        .button("jump")
        .bind("jump", Binding::Key("Space"))
        .button("crouch")
        .bind("crouch", Binding::Key("KeyC"))
        .button("jeep")
        .bind("jeep", Binding::Key("KeyE"))
        .sample(sample)
        .effect::<Fired>()
        .effect::<HitMarker>()
        .confirmed_effect::<Exploded>()
        .on_start(world::furnish)
        .on_join(movement::spawn_soldier)
        .predicted_system(combat::pull_triggers)
        .client_system(combat::mark_hits)
        .server_system(combat::resolve_shots)
        .server_system(combat::resolve_blasts)
        .predicted_system(combat::explode)
        .predicted_system(movement::respawn)
        .predicted_system(movement::board)
        .predicted_system(movement::steer)
        .predicted_system(machines::run)
        .predicted_system(advance)
        .server_system(combat::revive)
        .server_system(combat::skip_kill_cams)
        .server_system(world::recover)
        .server_system(rounds::judge)
        .present(draw::draw)
        .bot(bot::play)
}
