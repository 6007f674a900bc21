//! The tiles, in square chunks, and the props that are strewn over them.

use tickwire::glam::IVec2;
use tickwire::prelude::*;
use tickwire::{Random, Tracked};

/// Tiles along a chunk's side, and chunks along the world's.
pub const CHUNK: i32 = 32;
const CHUNKS: i32 = 16;
pub const PROPS: usize = 50_000;
/// Nothing stands this near the middle, where players start.
const CLEARING: i32 = 4;

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Grass,
    Earth,
    Stone,
    Ore,
}

#[derive(Wire, Clone)]
pub struct Chunk {
    pub corner: IVec2,
    pub tiles: Tracked<Vec<Tile>>,
}

#[derive(Wire, Clone)]
pub struct Prop {
    #[wire(step = 0.1)]
    pub position: Vec2,
    #[wire(range = 0..=3)]
    pub look: u8,
}

pub fn chunk_of(place: IVec2) -> IVec2 {
    place.div_euclid(IVec2::splat(CHUNK)) * CHUNK
}

fn index_of(place: IVec2) -> usize {
    (place.y.rem_euclid(CHUNK) * CHUNK + place.x.rem_euclid(CHUNK)) as usize
}

/// `None` beyond the land that this side has.
pub fn tile_at(chunks: &[(NetId, &Chunk)], place: IVec2) -> Option<Tile> {
    let (_, chunk) = chunks.iter().find(|(_, chunk)| chunk.corner == chunk_of(place))?;
    chunk.tiles.get(index_of(place)).copied()
}

impl Chunk {
    pub fn centre(&self) -> Vec2 {
        (self.corner + CHUNK / 2).as_vec2()
    }

    pub fn set(&mut self, place: IVec2, tile: Tile) {
        self.tiles[index_of(place)] = tile;
    }
}

/// Hills of earth with stone inside, where three waves add up.
fn natural_tile(place: IVec2) -> Tile {
    let wave = |along: Vec2| Vec2::from_angle(place.as_vec2().dot(along)).y;
    match wave(vec2(0.31, 0.07)) + wave(vec2(-0.11, 0.37)) + wave(vec2(0.23, 0.19)) {
        _ if place.abs().max_element() <= CLEARING => Tile::Grass,
        ..0.5 => Tile::Grass,
        ..1.3 => Tile::Earth,
        ..2.4 => Tile::Stone,
        _ => Tile::Ore,
    }
}

fn square(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |index| IVec2::new(index % side, index / side))
}

pub fn chunks() -> impl Iterator<Item = Chunk> {
    square(CHUNKS).map(|index| {
        let corner = (index - CHUNKS / 2) * CHUNK;
        let tiles: Vec<_> = square(CHUNK).map(|offset| natural_tile(corner + offset)).collect();
        Chunk { corner, tiles: tiles.into() }
    })
}

pub fn props(random: &Random) -> impl Iterator<Item = Prop> {
    let half = (CHUNK * CHUNKS / 2) as f32;
    (0..PROPS).map(move |_| Prop {
        position: vec2(random.range(-half..half), random.range(-half..half)),
        look: random.range(0..4),
    })
}
