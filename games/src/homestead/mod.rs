//! A world of tiles that players dig and build, among 50,000 props. Each has a predicted pack of what it has dug,
//! and can plant a marker that only its team sees.

mod draw;
pub mod land;

use land::{CHUNK, Chunk, Prop, Tile, chunk_of, tile_at};
use tickwire::glam::IVec2;
use tickwire::prelude::*;
use tickwire::{Audience, InterestRadius, Static};

const SPEED: f32 = 6.0;
const ARM: f32 = 1.5;
/// Ticks between two strokes. By then a client has heard what the last one did to the land.
const STROKE_TICKS: u8 = 24;
const STACK: u8 = 9;
const MOST_STACKS: usize = 12;

#[derive(Wire, Clone, Default)]
pub struct Settler {
    #[wire(step = 0.01, rate = velocity)]
    pub position: Vec2,
    #[wire(step = 0.1)]
    pub velocity: Vec2,
}

#[derive(Wire, Clone, Copy)]
pub struct Team(pub u32);

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Stack {
    pub tile: Tile,
    #[wire(range = 0..=9)]
    pub count: u8,
}

#[derive(Wire, Clone, Default)]
pub struct Pack(pub Vec<Stack>);

#[derive(Wire, Clone, Default)]
pub struct Hands {
    rest: u8,
    /// What this tick's stroke makes of a tile.
    stroke: Option<(IVec2, Tile)>,
}

#[derive(Wire, Clone)]
pub struct Marker {
    pub team: u32,
    #[wire(step = 0.5)]
    pub position: Vec2,
}

#[derive(Wire, Clone, Default)]
pub struct Controls {
    #[wire(step = 0.05, range = -1.0..=1.0)]
    pub walk: Vec2,
    #[wire(step = 0.05, range = -1.0..=1.0)]
    pub aim: Vec2,
    pub dig: bool,
    pub build: bool,
    #[wire(press)]
    pub mark: bool,
}

impl Pack {
    fn put(&mut self, tile: Tile) -> bool {
        if let Some(stack) = self.0.iter_mut().find(|stack| stack.tile == tile && stack.count < STACK) {
            stack.count += 1;
        } else if self.0.len() < MOST_STACKS {
            self.0.push(Stack { tile, count: 1 });
        } else {
            return false;
        }
        true
    }

    fn take(&mut self) -> Option<Tile> {
        let stack = self.0.last_mut()?;
        let tile = stack.tile;
        stack.count -= 1;
        self.0.pop_if(|stack| stack.count == 0);
        Some(tile)
    }
}

fn reached(settler: &Settler, controls: &Controls) -> IVec2 {
    (settler.position + controls.aim.normalize_or(Vec2::X) * ARM).floor().as_ivec2()
}

fn walk_and_work(step: &Step) {
    step.read_nearby(|chunks: &[(NetId, &Chunk)]| {
        let is_open = |point: Vec2| tile_at(chunks, point.floor().as_ivec2()) == Some(Tile::Grass);
        for (settler, hands, pack, controls) in
            &mut step.query::<(&mut Settler, &mut Hands, &mut Pack, &Controls)>()
        {
            let wish = controls.walk.clamp_length_max(1.0) * SPEED;
            let from = settler.position;
            // One who has been walled in can walk out.
            let is_free = |velocity: &Vec2| is_open(from + *velocity * step.dt()) || !is_open(from);
            settler.velocity =
                [wish, wish * Vec2::X, wish * Vec2::Y].into_iter().find(is_free).unwrap_or_default();
            settler.position += settler.velocity * step.dt();

            let place = reached(settler, controls);
            hands.rest = hands.rest.saturating_sub(1);
            let made = match tile_at(chunks, place).filter(|_| hands.rest == 0) {
                Some(Tile::Grass) if controls.build => pack.take(),
                Some(Tile::Grass) | None => None,
                Some(tile) => (controls.dig && pack.put(tile)).then_some(Tile::Grass),
            };
            hands.stroke = made.map(|tile| (place, tile));
            if made.is_some() {
                hands.rest = STROKE_TICKS;
            }
        }
    });
}

fn change_land(step: &ServerStep) {
    for (place, tile) in step.query::<&Hands>().iter().filter_map(|hands| hands.stroke) {
        if let Some(chunk) = step.query::<&mut Chunk>().iter().find(|chunk| chunk.corner == chunk_of(place)) {
            chunk.set(place, tile);
        }
    }
}

fn plant_markers(step: &ServerStep) {
    for (entity, settler, team, controls) in &mut step.query::<(Entity, &Settler, &Team, &Controls)>() {
        if controls.mark {
            step.insert(entity, (Marker { team: team.0, position: settler.position },));
        }
    }
}

fn settle(step: &ServerStep) {
    for chunk in land::chunks() {
        step.spawn((chunk, InterestRadius(CHUNK as f32 * 2.0)));
    }
    for prop in land::props(step.random()) {
        step.spawn((prop, InterestRadius(30.0), Static));
    }
}

fn toil(bot: &mut Bot) {
    if bot.every(1.5) {
        let way = bot.random().direction();
        let builds = bot.random().chance(0.3);
        *bot.memory() = Controls {
            walk: way,
            aim: if builds { -way } else { way },
            dig: !builds,
            build: builds,
            mark: false,
        };
    }
    let mark = bot.every(5.0);
    let controls = Controls { mark, ..bot.memory::<Controls>().clone() };
    bot.set_input(controls);
}

pub fn game() -> Game {
    let team_of = |player: &Player| player.seat as u32 % 2;
    Game::new("homestead")
        .player(move |player| {
            let position = vec2(if team_of(player) == 0 { -2.5 } else { 2.5 }, 0.5);
            (
                Settler { position, ..Settler::default() },
                Team(team_of(player)),
                Hands::default(),
                Pack::default(),
            )
        })
        .on_join(move |step, player| step.set_rooms(player.id, [Room(team_of(player))]))
        .on_start(settle)
        .input::<Controls>()
        .predict::<Settler>()
        .interpolate::<Settler>()
        .replicate::<Team>()
        .predict::<Hands>()
        .own::<Hands>()
        .predict::<Pack>()
        .own::<Pack>()
        .nearby::<Chunk>()
        .replicate::<Prop>()
        .visible_to::<Marker>(Audience::room_of(|marker: &Marker| Room(marker.team)))
        .interest(|settler: &Settler| settler.position, 300.0)
        .interest(Chunk::centre, 300.0)
        .interest(|prop: &Prop| prop.position, 300.0)
        .predicted_system(walk_and_work)
        .server_system(change_land)
        .server_system(plant_markers)
        .stick("walk")
        .stick("aim")
        .button("dig")
        .button("build")
        .button("mark")
        .bind("aim", Binding::Pointer)
        .bind("dig", Binding::Click)
        .bind("build", Binding::RightClick)
        .bind("mark", Binding::Key("KeyM"))
        .sample(|actions| Controls {
            walk: actions.stick("walk"),
            aim: actions.stick("aim").normalize_or_zero(),
            dig: actions.held("dig"),
            build: actions.held("build"),
            mark: actions.pressed("mark"),
        })
        .present(draw::draw)
        .bot(toil)
}
