use tickwire::GameError;
use tickwire::dynamic::{self, DynamicDeclarations, FieldKind, FieldType, Types, Use};
use tickwire::prelude::*;

pub fn game() -> Result<Game, GameError> {
    let vector = || FieldType::new(FieldKind::Vec2);
    let mut types = Types::new();
    let mover = types.component(
        "Mover",
        FieldType::fields([
            ("position", vector().step(0.01).rate("velocity")),
            ("velocity", vector().step(0.1)),
        ]),
    )?;
    let stick = types.component(
        "Stick",
        FieldType::fields([
            ("direction", vector().step(0.01).range(-1.0..=1.0)),
            ("dash", FieldType::new(FieldKind::Bool).press()),
        ]),
    )?;
    let position = mover.field::<Vec2>("position")?;
    let velocity = mover.field::<Vec2>("velocity")?;
    let direction = stick.field::<Vec2>("direction")?;
    let dash = stick.field::<bool>("dash")?;

    let at_rest = mover.value();
    let game = Game::new("starter")
        .declare(&stick, [Use::Input])
        .declare(&mover, [Use::Predict, Use::Interpolate])
        .player_with(move |_, character| _ = at_rest.clone().add_to(character))
        .interest_in(&position, 200.0)
        .stick("move")
        .button("dash")
        .bot(tickwire_games::starter::wander);

    let sample = {
        let direction = direction.clone();
        let dash = dash.clone();
        move |actions: &Actions, input: &mut dynamic::Value| {
            input.set(&direction, actions.stick("move"));
            input.set(&dash, actions.pressed("dash"));
        }
    };
    let game = game.sample_into(&stick, sample);

    let draw = {
        let mover = mover.clone();
        let position = position.clone();
        move |frame: &mut Frame| {
            let character = frame.character();
            let Frame { view, sketch: Some(sketch), .. } = frame else { return };
            for player in dynamic::query(&**view, &[&mover]) {
                let is_own = character == Some(player.entity());
                sketch.draw(
                    player.get(&position),
                    if is_own { 0x4fd1ffff } else { 0xffb454ff },
                    Figure::Disc(0.6),
                );
                if is_own {
                    sketch.follow(player.get(&position));
                }
            }
        }
    };
    let walk = move |step: &Step| {
        for player in dynamic::query(step, &[&mover, &stick]) {
            let speed = if player.get(&dash) { 90.0 } else { 7.0 };
            player.set(&velocity, player.get(&direction).clamp_length_max(1.0) * speed);
            player.set(&position, player.get(&position) + player.get(&velocity) * step.dt());
        }
    };
    Ok(game.predicted_system(walk).present(draw))
}
