//! A top-down shooter: walls, a predicted dash, missiles as shadows, rewound hitscan, wandering enemies,
//! private ammunition, names, chat and a scoreboard.

mod bot;
mod combat;
mod draw;
mod movement;
mod social;
mod state;

pub use state::*;

use tickwire::d2::{Body, PhysicsDeclarations};
use tickwire::prelude::*;

const ENEMIES: usize = 12;

fn sample(actions: &Actions) -> Controls {
    let aim = actions.stick("aim");
    let (dash, fire, launch) = (actions.pressed("dash"), actions.pressed("fire"), actions.pressed("launch"));
    Controls { walk: actions.stick("move"), aim: aim.y.atan2(aim.x), dash, fire, launch }
}

pub fn game() -> Game {
    Game::new("shooter")
        .bodies()
        .targets(&combat::TARGETS)
        .replicate::<Kind>()
        .replicate::<Health>()
        .replicate::<Name>()
        .predict::<Missile>()
        .predict::<Dash>()
        .own::<Dash>()
        .predict::<Ammunition>()
        .own::<Ammunition>()
        .predict::<Respawn>()
        .own::<Respawn>()
        .global(Scoreboard::default())
        .interest(|body: &Body| body.position, 60.0)
        .input::<Controls>()
        .perceived::<Controls>()
        .stick("move")
        .stick("aim")
        .button("dash")
        .button("fire")
        .button("launch")
        .sample(sample)
        .effect::<Dashed>()
        .effect::<Fired>()
        .effect::<HitMarker>()
        .confirmed_effect::<Exploded>()
        .command::<Say>()
        .rate_limit::<Say>(2.0)
        .message::<Chat>()
        .on_start(|step| (0..ENEMIES).for_each(|_| movement::spawn_enemy(step)))
        .on_join(|step, player| {
            movement::spawn_player(step, player, social::name_of(player));
            social::enrol(step, player);
        })
        .on_leave(|step, player, _| _ = step.global_mut::<Scoreboard>().0.remove(&player.id))
        .predicted_system(combat::pull_triggers)
        .client_system(combat::mark_hits)
        .server_system(combat::resolve_shots)
        .server_system(movement::wander)
        .predicted_system(movement::steer)
        .predicted_system(movement::advance)
        .server_system(combat::resolve_blasts)
        .predicted_system(combat::explode)
        .predicted_system(movement::respawn)
        .server_system(combat::revive)
        .server_system(social::relay_chat)
        .present(draw::draw)
        .bot(bot::play)
}
