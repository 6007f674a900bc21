//! The picture.

use super::land::{CHUNK, Chunk, Prop, Tile};
use super::{Controls, Marker, Pack, Settler, Team, reached};
use crate::look;
use tickwire::glam::IVec2;
use tickwire::prelude::*;

const GRASS: u32 = 0x27452fff;
const PROP_COLOURS: [u32; 4] = [0x3f7a46ff, 0x5c9a4fff, 0xe8d66bff, 0xd98bb4ff];
const TEAM_COLOURS: [u32; 2] = [look::OWN, look::OTHER];

fn colour_of(tile: Tile) -> u32 {
    match tile {
        Tile::Grass => GRASS,
        Tile::Earth => 0x7a5a3cff,
        Tile::Stone => 0x8b929cff,
        Tile::Ore => 0xe0b040ff,
    }
}

fn block(sketch: &mut Sketch, corner: IVec2, size: IVec2, colour: u32) {
    // A little over, so that no seam shows between two.
    let half = size.as_vec2() / 2.0;
    sketch.draw(corner.as_vec2() + half, colour, Figure::Block { half: half + 0.02, angle: 0.0 });
}

/// Each run of equal tiles in a row is one block.
fn draw_hills(sketch: &mut Sketch, chunk: &Chunk) {
    for (y, row) in (0..).zip(chunk.tiles.chunks(CHUNK as usize)) {
        let mut x = 0;
        for run in row.chunk_by(Tile::eq) {
            if run[0] != Tile::Grass {
                block(
                    sketch,
                    chunk.corner + IVec2::new(x, y),
                    IVec2::new(run.len() as i32, 1),
                    colour_of(run[0]),
                );
            }
            x += run.len() as i32;
        }
    }
}

pub fn draw(frame: &mut Frame) {
    let Frame { view, sketch: Some(sketch), .. } = frame else { return };
    sketch.span = 26.0;
    for chunk in view.query_mut::<&Chunk>() {
        block(sketch, chunk.corner, IVec2::splat(CHUNK), GRASS);
    }
    for prop in view.query_mut::<&Prop>() {
        sketch.draw(prop.position, PROP_COLOURS[usize::from(prop.look)], Figure::Disc(0.15));
    }
    for chunk in view.query_mut::<&Chunk>() {
        draw_hills(sketch, chunk);
    }
    for marker in view.query_mut::<&Marker>() {
        let top = marker.position + Vec2::Y * 1.4;
        sketch.draw(marker.position, look::TEXT, Figure::Line { to: top, width: 0.1 });
        sketch.draw(top, TEAM_COLOURS[marker.team as usize % 2], Figure::Disc(0.3));
    }
    for (settler, team) in view.query_mut::<(&Settler, &Team)>() {
        sketch.draw(settler.position, TEAM_COLOURS[team.0 as usize % 2], Figure::Disc(0.4));
    }
    for (settler, pack, controls) in view.query_mut::<(&Settler, &Pack, &Controls)>() {
        sketch.follow(settler.position);
        block(sketch, reached(settler, controls), IVec2::ONE, 0xffffff40);
        sketch.notes.extend(pack.0.iter().map(|stack| format!("{} {:?}", stack.count, stack.tile)));
    }
}
