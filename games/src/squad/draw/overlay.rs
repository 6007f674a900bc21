//! The crosshair, the player's health and the score, in front of the picture.

use super::super::rounds::KILLS_TO_WIN;
use super::super::state::*;
use super::team_colour;
use tickwire::prelude::*;

const WHITE: u32 = 0xffffffff;
const BACKING: u32 = 0x0d1220a0;

/// It fills from `start`, along x.
fn bar(sketch: &mut Sketch, start: Vec2, length: f32, share: f32, colour: u32) {
    for (length, colour) in [(length, BACKING), (length * share, colour)] {
        sketch.draw(start, colour, Figure::Line { to: start + Vec2::X * length, width: 0.5 });
    }
}

pub fn draw(frame: &mut Frame, has_crosshair: bool, hit: f32) {
    let score = frame.global::<Score>().unwrap_or_default();
    let own = frame.character();
    let is_kill_cam = frame.kill_cam().is_some();
    let Frame { view, sketch: Some(sketch), .. } = frame else { return };
    if is_kill_cam {
        sketch.draw(Vec2::NEG_Y * 13.0, BACKING, Figure::Block { half: vec2(9.0, 1.0), angle: 0.0 });
        sketch.draw(Vec2::NEG_Y * 13.0, WHITE, Figure::Label("Kill-cam. Jump to skip".into()));
    }
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().filter(|_| has_crosshair) {
        sketch.draw(way * 0.25, WHITE, Figure::Line { to: way * 0.7, width: 0.1 });
        let slant = way + way.perp();
        sketch.draw(slant * 0.5, 0xff5d7300 | (hit * 255.0) as u32, Figure::Line { to: slant, width: 0.14 });
    }
    sketch.draw(Vec2::Y * 18.5, BACKING, Figure::Block { half: vec2(2.2, 0.7), angle: 0.0 });
    sketch.draw(Vec2::Y * 18.5, WHITE, Figure::Label(format!("{} : {}", score.kills[0], score.kills[1])));
    for (team, side) in [(Team::Blue, -1.0), (Team::Red, 1.0)] {
        let share = f32::from(score.kills[team as usize]) / f32::from(KILLS_TO_WIN);
        bar(sketch, vec2(side * 2.5, 18.5), side * 8.0, share, team_colour(team));
    }
    if let Some((soldier, weapons)) = own.and_then(|own| view.query_one_mut::<(&Soldier, &Weapons)>(own).ok())
    {
        let share = f32::from(soldier.health) / f32::from(FULL_HEALTH);
        bar(sketch, vec2(-5.0, -15.5), 10.0, share, team_colour(soldier.team));
        for grenade in 0..weapons.grenades {
            sketch.draw(vec2(5.9 + f32::from(grenade) * 0.9, -15.5), WHITE, Figure::Disc(0.3));
        }
    }
}
