//! What a Luau system pays to reach its components.

use cpu_time::ProcessTime;
use serde_json::{Value, json};
use tickwire::prelude::*;
use tickwire::{GameError, dynamic, luau};

const ENTITIES: usize = 10_000;
const ROUNDS: usize = 60;
const TICKS_A_ROUND: usize = 10;
const GARBAGE_TICKS: usize = 200;

/// Both Luau games have the same entities and the same plain tables, and differ only in their system.
const OPENING: &str = r#"
local tw = require("@tickwire")
local game = tw.game("moving")
local Mover = game:component("Mover", { position = tw.vector3(), velocity = tw.vector3() })
local Total = game:component("Total", { position = tw.vector3() })
local movers = {}

game:on_start(function(step)
    step:spawn(Total)
    for index = 1, ENTITIES do
        movers[index] = { position = vector.zero, velocity = vector.create(index % 7, 1, -2) }
        step:spawn(Mover.new(movers[index]))
    end
end)
"#;

const THROUGH_A_QUERY: &str = r#"
game:server_system(function(step)
    for _, mover in step:query(Mover) do
        mover.position += mover.velocity * step.dt
    end
end)
return game
"#;

/// It shows its last mover, so that its work can be checked.
const OVER_PLAIN_TABLES: &str = r#"
game:server_system(function(step)
    for _, mover in movers do
        mover.position += mover.velocity * step.dt
    end
    for _, total in step:query(Total) do
        total.position = movers[#movers].position
    end
end)
return game
"#;

#[derive(Wire, Clone)]
struct Mover {
    position: Vec3,
    velocity: Vec3,
}

fn velocity_of(index: usize) -> Vec3 {
    vec3((index % 7) as f32, 1.0, -2.0)
}

fn in_luau(system: &str) -> Result<Server, GameError> {
    let source = OPENING.replace("ENTITIES", &ENTITIES.to_string()) + system;
    Server::new(&luau::from_modules([("game.luau", &*source)])?, [0; 32])
}

fn in_rust() -> Result<Server, GameError> {
    let game = Game::new("moving").on_start(|step| {
        for index in 1..=ENTITIES {
            step.spawn((Mover { position: Vec3::ZERO, velocity: velocity_of(index) },));
        }
    });
    let game = game.server_system(|step| {
        for mover in &mut step.query::<&mut Mover>() {
            mover.position += mover.velocity * step.dt();
        }
    });
    Server::new(&game, [0; 32])
}

fn sorted(positions: impl Iterator<Item = Vec3>) -> Vec<Vec3> {
    let mut positions: Vec<_> = positions.collect();
    positions.sort_by(|a, b| a.x.total_cmp(&b.x));
    positions
}

/// Of every entity that has this component.
fn positions(server: &Server, component: &str) -> Option<Vec<Vec3>> {
    let component = luau::declared_type(server, component)?;
    let position = component.field::<Vec3>("position").ok()?;
    Some(sorted(
        dynamic::query(server.world(), &[&component]).into_iter().map(|entity| entity.get(&position)),
    ))
}

fn milliseconds_a_tick(server: &mut Server) -> f64 {
    let started = ProcessTime::now();
    for _ in 0..TICKS_A_ROUND {
        server.tick();
    }
    started.elapsed().as_secs_f64() * 1e3 / TICKS_A_ROUND as f64
}

/// What one tick allocates, in the VM's heap and in Rust's.
fn garbage_a_tick(server: &mut Server) -> usize {
    let region = stats_alloc::Region::new(crate::ALLOCATOR);
    let before = luau::used_memory(server).unwrap_or(0);
    server.tick();
    region.change().bytes_allocated + luau::used_memory(server).unwrap_or(0).saturating_sub(before)
}

pub fn run() -> Result<Value, GameError> {
    let mut servers = [in_luau(THROUGH_A_QUERY)?, in_luau(OVER_PLAIN_TABLES)?, in_rust()?];
    // They take turns, so that all three meet the same noise.
    let rounds: Vec<_> = (0..ROUNDS).map(|_| servers.each_mut().map(milliseconds_a_tick)).collect();
    let [query_ms, plain_tables_ms, rust_ms] = [0, 1, 2].map(|which| {
        let mut times: Vec<_> = rounds.iter().map(|round| round[which]).collect();
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });

    let [query, plain, rust] = &mut servers;
    let expected = sorted(rust.world().query::<&Mover>().iter().map(|mover| mover.position));
    let last = rust.world().query::<&Mover>().iter().last().map(|mover| vec![mover.position]);
    let has_moved = expected.len() == ENTITIES && expected.iter().all(|position| position.y > 1.0);
    let agree = positions(query, "Mover").as_ref() == Some(&expected) && positions(plain, "Total") == last;
    Ok(json!({
        "benchmark": "luau",
        "entities": ENTITIES,
        "query_ms": query_ms,
        "plain_tables_ms": plain_tables_ms,
        "rust_ms": rust_ms,
        "ratio": query_ms / plain_tables_ms,
        "garbage_bytes_a_tick": (0..GARBAGE_TICKS).map(|_| garbage_a_tick(query)).sum::<usize>() / GARBAGE_TICKS,
        "verified": has_moved && agree,
    }))
}
