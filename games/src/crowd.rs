//! The starter's players in a town of 10,000 entities, 2,048 of them walking.

use crate::look;
use crate::starter::{self, Mover, Stick};
use tickwire::prelude::*;

const ENTITIES: usize = 10_000;
const WALKERS: usize = 2_048;
const SIDE: f32 = 1_500.0;

/// The tick on which a walker next changes its mind. It never leaves the server.
pub struct Walker(Tick);

/// Seconds since the town woke.
#[derive(Wire, Clone, Default)]
pub struct TimeOfDay(#[wire(step = 1.0)] pub f32);

fn somewhere(step: &ServerStep) -> Vec2 {
    vec2(step.random().range(0.0..SIDE), step.random().range(0.0..SIDE))
}

fn populate(step: &ServerStep) {
    for index in 0..ENTITIES {
        let mover = Mover { position: somewhere(step), velocity: Vec2::ZERO };
        match index < WALKERS {
            true => step.spawn((mover, Walker(step.tick()))),
            false => step.spawn((mover,)),
        };
    }
}

fn stroll(step: &ServerStep) {
    for (mover, walker) in &mut step.query::<(&mut Mover, &mut Walker)>() {
        if step.tick() >= walker.0 {
            mover.velocity = step.random().direction() * step.random().range(1.0..4.0);
            walker.0 = Tick(step.tick().0 + (step.random().range(0.5..3.0) / step.dt()) as u64);
        }
        mover.position = (mover.position + mover.velocity * step.dt()).clamp(Vec2::ZERO, Vec2::splat(SIDE));
    }
    step.global_mut::<TimeOfDay>().0 += step.dt();
}

fn draw(frame: &mut Frame) {
    let Frame { view, sketch: Some(sketch), .. } = frame else { return };
    sketch.span = 440.0;
    for (mover, owner) in view.query_mut::<(&Mover, Option<&Owner>)>() {
        let is_idle = owner.is_none() && mover.velocity == Vec2::ZERO;
        let figure = Figure::Disc(if owner.is_some() { 4.0 } else { 2.0 });
        sketch.draw(mover.position, if is_idle { look::QUIET } else { look::colour(owner) }, figure);
        owner.inspect(|_| sketch.follow(mover.position));
    }
}

pub fn game() -> Game {
    Game::new("crowd")
        .on_join(|step, player| {
            let character = step.spawn((Mover { position: somewhere(step), velocity: Vec2::ZERO },));
            step.set_character(player.id, character);
        })
        .input::<Stick>()
        .stick("move")
        .button("dash")
        .sample(|actions| Stick { direction: actions.stick("move"), dash: actions.pressed("dash") })
        .predict::<Mover>()
        .interpolate::<Mover>()
        .global(TimeOfDay::default())
        .interest(|mover: &Mover| mover.position, 200.0)
        .on_start(populate)
        .predicted_system(starter::walk)
        .server_system(stroll)
        .present(draw)
        .bot(starter::wander)
}
