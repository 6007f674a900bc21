//! A mistake in a game that cannot be found at start is reported, and the match goes on.

use crate::kit::*;

struct Missing;

fn pressers(step: &Step) -> Vec<Entity> {
    step.query::<(Entity, &Pad)>().iter().filter(|it| it.1.fire).map(|it| it.0).collect()
}

/// Has `mistake` run on each press.
fn on_server(mistake: fn(&ServerStep, Entity)) -> Game {
    walking().server_system(move |step| pressers(step).into_iter().for_each(|entity| mistake(step, entity)))
}

fn predicted(mistake: fn(&Step, Entity)) -> Game {
    walking()
        .predicted_system(move |step| pressers(step).into_iter().for_each(|entity| mistake(step, entity)))
}

#[test]
fn a_server_survives_what_its_game_forgot_to_declare_and_names_the_cure() {
    let hidden_by_a_resource = walking().on_start(|step| _ = step.spawn((A(1),))).visible_if(|sight, _| {
        sight.resource::<Missing>();
        true
    });
    let cases = [
        (predicted(|step, entity| step.effect(entity, A(1))), ".effect::<A>()"),
        (predicted(|step, entity| step.insert(entity, (A(1),))), ".predict::<A>()"),
        (predicted(|step, _| _ = step.nearby::<A>()), ".nearby::<"),
        (on_server(|step, entity| step.effect(entity, A(1))), ".effect::<A>()"),
        (on_server(|step, _| _ = step.commands::<A>()), ".command"),
        (on_server(|step, _| step.global_mut::<A>().0 = 1), ".global("),
        (on_server(|step, _| _ = step.resource::<Missing>()), ".resource("),
        (walking().on_join(|step, _| _ = step.resource::<Missing>()), ".resource("),
        (
            on_server(|step, _| _ = (step.resource::<A>(), step.resource::<A>())).resource(A::default),
            "twice at once",
        ),
        (hidden_by_a_resource, ".resource("),
    ];
    for (game, cure) in cases {
        let mut playing = start(game, 1);
        for _ in 0..3 {
            playing.client(0).set_input(Pad { fire: true, ..RIGHT });
            playing.advance(0.5);
        }
        let id = playing.character(0);
        assert!(playing.truth::<Mover>(id).unwrap().position.x > 7.0, "{cure}");
        let report = playing.finish();
        assert!(report.mistakes.len() == 1 && report.mistakes[0].contains(cure), "{:?}", report.mistakes);
        assert!(report.to_string().contains(cure));
    }
}

#[test]
fn such_a_mistake_in_on_start_refuses_the_start() {
    let game = still().on_start(|step| _ = step.resource::<Missing>());
    let error = Server::new(&game, [0; 32]).err().unwrap().to_string();
    assert!(error.contains("on_start") && error.contains(".resource("), "{error}");
}
