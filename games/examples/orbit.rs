//! A game that is all trigonometry, to show that a wasm client and a native server agree bit for bit.

use tickwire::prelude::*;

#[derive(Wire, Clone, Default)]
struct Ship {
    #[wire(step = 0.01)]
    position: Vec2,
    #[wire(angle, step = 0.01)]
    heading: f32,
}

#[derive(Wire, Clone, Default)]
struct Helm(#[wire(step = 0.01, range = -1.0..=1.0)] Vec2);

fn fly(step: &Step) {
    for (ship, helm) in &mut step.query::<(&mut Ship, &Helm)>() {
        let forward = Vec2::from_angle(ship.heading + (1.0 - helm.0.x * 2.0) * step.dt());
        ship.position +=
            (Quat::from_rotation_x(ship.position.x) * forward.extend(0.0)).truncate() * 5.0 * step.dt();
        ship.heading = forward.to_angle();
    }
}

fn main() -> std::process::ExitCode {
    let game = Game::new("orbit").player(|_| (Ship::default(),)).input::<Helm>().stick("steer");
    let game = game.sample(|actions| Helm(actions.stick("steer"))).predict::<Ship>().interpolate::<Ship>();
    tickwire::run(game.predicted_system(fly))
}
