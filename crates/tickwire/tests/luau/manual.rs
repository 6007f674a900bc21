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
