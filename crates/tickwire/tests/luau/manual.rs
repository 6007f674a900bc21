//! The manual's Luau, run.

use crate::kit::*;

fn blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```luau\n").skip(1).filter_map(|rest| rest.split("```").next())
}

#[test]
fn the_opening_games_play() {
    for page in [
        include_str!("../../../../README.md"),
        include_str!("../../../../docs/luau.md"),
        include_str!("../../../../docs/rigid-bodies.md"),
    ] {
        let report = play(luau::from_modules([("game.luau", blocks(page).next().unwrap())]).unwrap(), 2.0);
        assert!(report.mistakes.is_empty() && report.figures.prediction.checks > 20);
    }
}

#[test]
fn the_roblox_tour_scores_tags_and_carries_taunts() {
    let page = include_str!("../../../../docs/roblox.md");
    let file =
        |name: &str| blocks(page).filter(|block| block.contains(&format!("-- {name}"))).collect::<String>();
    let modules = ["game.luau", "server.luau", "client.luau"].map(|name| (name, file(name)));
    let game = luau::from_modules(modules.iter().map(|(name, source)| (*name, &**source))).unwrap();
    let mut playing = Arena::new(game).bots(6).latency_ms(50).start().unwrap();
    playing.advance(1.0);
    playing.client(0).actions().set_button("taunt", true);
    playing.advance(5.0);
    let score = luau::declared_type(playing.server(), "Score").unwrap();
    let tags = score.field::<u32>("tags").unwrap();
    let scores = tickwire::dynamic::query(playing.server().world(), &[&score]);
    assert!(scores.into_iter().any(|entity| entity.get(&tags) > 0));
    let report = playing.finish();
    assert!(report.mistakes.is_empty() && report.figures.messages.delivered == 7, "{report:?}");
}

/// The tutorial's game as it stands after each of its first four steps.
fn tutorial_steps() -> Vec<String> {
    let mut blocks = blocks(include_str!("../../../../docs/tutorial.md"));
    let first = blocks.next().unwrap().to_string();
    let predicted = first.replace("game:server_system(run)\n", blocks.next().unwrap());
    let mut steps = vec![first, predicted];
    for block in blocks {
        steps.push(steps[steps.len() - 1].replace("return game", &format!("{block}\nreturn game")));
    }
    steps
}

/// The sum of the positions in a view.
fn drawn(client: &Client) -> Vec2 {
    let runner = luau::declared_type(client, "Runner").unwrap();
    let position = runner.field::<Vec2>("position").unwrap();
    tickwire::dynamic::query(client.view(), &[&runner]).into_iter().map(|it| it.get(&position)).sum()
}

#[test]
fn each_step_of_the_tutorial_plays_and_from_the_second_on_moves_at_once() {
    let moves_at_once = |source: &String| {
        let game = luau::from_modules([("game.luau", &**source)]).unwrap();
        let mut playing = Arena::new(game).bots(0).latency_ms(150).start().unwrap();
        let player = playing.add_player();
        playing.advance(2.0);
        playing.client(player).sketch();
        playing.client(player).actions().set_stick("move", Vec2::X);
        playing.client(player).actions().tap("fire");
        playing.advance(0.1);
        let has_moved = drawn(playing.client(player)).x > 0.0;
        playing.advance(0.5);
        assert!(drawn(playing.client(player)).x > 1.0);
        let report = playing.finish();
        assert!(report.converged && report.mistakes.is_empty(), "{report}");
        has_moved
    };
    assert_eq!(Vec::from_iter(tutorial_steps().iter().map(moves_at_once)), [false, true, true, true]);
}

#[test]
fn the_tutorials_shots_hit_a_moving_target_where_it_is_drawn() {
    let game = luau::from_modules([("game.luau", &**tutorial_steps().last().unwrap())]).unwrap();
    let mut playing = Arena::new(game).bots(0).latency_ms(150).start().unwrap();
    let [shooter, target] = [playing.add_player(), playing.add_player()];
    playing.advance(2.0);
    playing.client(target).actions().set_stick("move", Vec2::X);
    playing.advance(1.0);
    playing.client(target).actions().set_stick("move", Vec2::Y);
    playing.advance(0.5);
    for _ in 0..5 {
        let client = playing.client(shooter);
        // The shooter is at the origin.
        let aim = drawn(client).normalize();
        client.actions().set_stick("aim", aim);
        client.actions().tap("fire");
        playing.advance(0.3);
    }
    playing.advance(1.0);
    let score = luau::declared_type(playing.server(), "Score").unwrap();
    let tags = score.field::<u32>("tags").unwrap();
    let scores = tickwire::dynamic::query(playing.server().world(), &[&score]);
    assert_eq!(scores.into_iter().map(|entity| entity.get(&tags)).sum::<u32>(), 5);
}
