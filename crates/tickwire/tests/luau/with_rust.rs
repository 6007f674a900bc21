//! A Luau game is a `Game`, to which Rust can add.

use crate::kit::*;
use tickwire::dynamic;

#[derive(Wire, Clone, Default)]
struct Doubled(f64);

fn with_doubling(game: Game) -> Game {
    let mover = luau::declared_type(&game, "Mover").unwrap();
    let x = mover.field::<f64>("x").unwrap();
    game.global(Doubled::default()).server_system(move |step| {
        for entity in dynamic::query(step, &[&mover]) {
            step.global_mut::<Doubled>().0 = entity.get(&x) * 2.0;
        }
    })
}

fn setting_x(x: u32) -> Game {
    game(&format!(
        "game:server_system(function(step) for _, mover in step:query(Mover) do mover.x = {x} end end)"
    ))
}

#[test]
fn rust_systems_read_luau_components_and_outlast_a_reload() {
    let mut playing = Arena::new(with_doubling(setting_x(4))).start().unwrap();
    playing.advance(1.0);
    assert_eq!(playing.client(0).global::<Doubled>().unwrap().0, 8.0);
    playing.server().reload(&with_doubling(setting_x(5))).unwrap();
    playing.advance(1.0);
    assert_eq!(playing.client(0).global::<Doubled>().unwrap().0, 10.0);
    assert!(playing.finish().mistakes.is_empty());
}

#[test]
fn two_servers_of_one_game_share_no_state() {
    let lines = "local ticks = 0
        game:server_system(function(step) ticks += 1 for _, mover in step:query(Mover) do mover.x = ticks end end)";
    let game = game(lines);
    let [first, second] = [(); 2].map(|()| Arena::new(game.clone()).run(1.0).unwrap().world_digest);
    assert_eq!(first, second);
}

#[test]
fn visibility_is_decided_by_a_script_on_any_number_of_threads() {
    let lines = "game:visible_if(function(sight, entity) return (sight:owner(entity) or 0) % 2 == sight.player.id % 2 end)";
    let [alone, shared] = [1, 3].map(|threads| {
        let game = game(lines).configure(|settings| settings.replication.threads = threads);
        Arena::new(game).bots(40).run(1.0).unwrap()
    });
    assert!(
        alone.mistakes.is_empty() && alone.per_bot.iter().all(|bot| (20..=21).contains(&bot.entities)),
        "{alone:?}"
    );
    assert_eq!(alone.digest, shared.digest);
}

#[test]
fn an_inspector_learns_the_exact_cause_of_the_shooters_rollbacks() {
    use tickwire_core::inspecting::{Inspector, allow_inspection};
    let game = luau::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/luau/shooter")).unwrap();
    let game = game.server_system(|step| {
        for body in step
            .query::<&mut tickwire::d2::Body>()
            .with::<&Owner>()
            .iter()
            .filter(|_| step.tick().0 % 60 == 0)
        {
            body.position.y += 0.05;
        }
    });
    let mut playing =
        Arena::new(allow_inspection(game, "secret".into())).bots(4).latency_ms(60).start().unwrap();
    let mut inspector = Inspector::default();
    inspector.give_secret("secret");
    let mut rollbacks = Vec::new();
    playing.watch(5.0, |bot, client| {
        if bot == 0 {
            rollbacks.extend(inspector.observe(client).rollbacks);
        }
    });
    rollbacks.retain(|rollback| rollback.tick > Tick(60));
    assert!(!rollbacks.is_empty() && rollbacks.iter().all(|rollback| rollback.exact), "{rollbacks:?}");
}
