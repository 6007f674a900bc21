//! What `homestead` must show in the arena.

use tickwire::arena::Link;
use tickwire::prelude::*;
use tickwire_games::homestead::land::{self, Chunk, Prop};
use tickwire_games::homestead::{self, Marker, Pack, Team};

#[test]
fn settlers_change_the_land_and_see_only_their_teams_markers() {
    let mut playing =
        Arena::new(homestead::game()).link(Link::preset("wifi").unwrap()).bots(4).start().unwrap();
    let mut markers = 0;
    let mut most_stacks = 0;
    playing.watch(12.0, |_, client| {
        for (team, pack) in &mut client.view().query::<(&Team, &Pack)>() {
            most_stacks = most_stacks.max(pack.0.len());
            for marker in &mut client.view().query::<&Marker>() {
                assert_eq!(marker.team, team.0);
                markers += 1;
            }
        }
    });
    assert!(markers > 1_000 && most_stacks > 0);
    assert!((300..900).contains(&playing.client(0).view().query::<&Prop>().iter().count()));

    let world = playing.server().world();
    assert_eq!(world.query::<&Prop>().iter().count(), land::PROPS);
    let is_changed = |natural: Chunk| {
        world
            .query::<&Chunk>()
            .iter()
            .any(|chunk| chunk.corner == natural.corner && chunk.tiles != natural.tiles)
    };
    assert!(land::chunks().any(is_changed));
    let report = playing.finish();
    assert!(report.converged && report.prediction.rollbacks * 10 < report.prediction.checks, "{report}");
}

#[test]
fn a_settler_alone_fills_its_pack_with_no_rollback() {
    let mut playing = Arena::new(homestead::game()).latency_ms(50).bots(0).start().unwrap();
    playing.add_player();
    playing.advance(2.0);
    let mut dug = 0;
    for turn in 0..16 {
        let way = Vec2::from_angle(turn as f32);
        playing.client(0).set_input(homestead::Controls { walk: way, ..Default::default() });
        playing.advance(1.0);
        playing.client(0).set_input(homestead::Controls { aim: way, dig: true, ..Default::default() });
        playing.advance(0.3);
        playing.client(0).set_input(homestead::Controls::default());
        playing.advance(0.3);
        dug = playing
            .client(0)
            .view()
            .query::<&Pack>()
            .iter()
            .flat_map(|pack| &pack.0)
            .map(|it| it.count)
            .sum();
    }
    let report = playing.finish();
    assert!(dug >= 3 && report.prediction.rollbacks == 0, "{dug}: {report}");
}
