//! The whole of a predicted, interpolated, interest-managed game.

use tickwire::prelude::*;

#[derive(Wire, Clone, Default)]
pub struct Mover {
    #[wire(step = 0.01, rate = velocity)]
    pub position: Vec2,
    #[wire(step = 0.1)]
    pub velocity: Vec2,
}

#[derive(Wire, Clone, Default)]
pub struct Stick {
    #[wire(step = 0.01, range = -1.0..=1.0)]
    pub direction: Vec2,
    #[wire(press)] // reaches the server once, and is never repeated to fill a gap
    pub dash: bool,
}

pub fn walk(step: &Step) {
    for (mover, stick) in &mut step.query::<(&mut Mover, &Stick)>() {
        mover.velocity = stick.direction.clamp_length_max(1.0) * if stick.dash { 90.0 } else { 7.0 };
        mover.position += mover.velocity * step.dt();
    }
}

pub fn wander(bot: &mut Bot) {
    if bot.every(0.4) {
        let direction = bot.random().direction();
        bot.actions().set_stick("move", direction);
    }
    if bot.every(1.5) {
        bot.actions().tap("dash");
    }
}

fn draw(frame: &mut Frame) {
    let Frame { view, sketch: Some(sketch), .. } = frame else { return };
    for (mover, owner) in view.query_mut::<(&Mover, Option<&Owner>)>() {
        sketch.draw(mover.position, if owner.is_some() { 0x4fd1ffff } else { 0xffb454ff }, Figure::Disc(0.6));
        owner.inspect(|_| sketch.follow(mover.position));
    }
}

pub fn game() -> Game {
    Game::new("starter")
        .player(|_| (Mover::default(),))
        .input::<Stick>()
        .stick("move")
        .button("dash")
        .sample(|actions| Stick { direction: actions.stick("move"), dash: actions.pressed("dash") })
        .predict::<Mover>()
        .interpolate::<Mover>()
        .interest(|mover: &Mover| mover.position, 200.0)
        .predicted_system(walk)
        .present(draw)
        .bot(wander)
}
