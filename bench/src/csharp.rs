//! A frame of a C# client with 1,000 entities, beside a Rust client's, on one server over loopback.

use serde::Deserialize;
use serde_json::{Value, json};
use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use tickwire::dynamic;
use tickwire::glam::{Vec2, vec2};
use tickwire::net::{self, Connector, Fingerprint, ListenOptions, Listener, Trust};
use tickwire::{Client, Game, Server, luau};

const GAME: &str = include_str!("../csharp/game.luau");
const ENTITIES: usize = 1_000;
const ROUNDS: usize = 5;
/// These are also in `csharp/Program.cs`.
const FRAME: Duration = Duration::from_millis(16);
const WARM_FRAMES: u32 = 240;
const FRAMES: u32 = 240;

/// What one client did in its timed frames.
#[derive(Deserialize)]
struct Run {
    frame_ms: f64,
    /// The fewest that any frame read.
    entities: usize,
    checks: u64,
    /// On C#'s heap.
    allocated_bytes: u64,
}

fn rust_client(game: &Game, address: &str, fingerprint: Fingerprint) -> Result<Run, Box<dyn Error>> {
    let mut client = Client::new(game)?;
    client.connect(Connector::new(Trust::Pin(fingerprint))?.connect(address), b"");
    let mover = luau::declared_type(&client, "Mover").ok_or("the game has no Mover")?;
    let position = mover.field::<Vec2>("position")?;
    let start = Instant::now();
    let mut busy = Duration::ZERO;
    let mut fewest = usize::MAX;
    for frame in 0..WARM_FRAMES + FRAMES {
        std::thread::sleep(FRAME);
        let began = Instant::now();
        client.actions().set_stick("direction", vec2(1.0, 0.0));
        client.update(start.elapsed());
        let mut count = 0;
        let mut sum = Vec2::ZERO;
        for entity in dynamic::query(client.view(), &[&mover]) {
            count += 1;
            sum += entity.get(&position);
        }
        std::hint::black_box(sum);
        if frame >= WARM_FRAMES {
            busy += began.elapsed();
            fewest = fewest.min(count);
        }
    }
    let checks = client.stats().checks;
    client.disconnect();
    Ok(Run { frame_ms: (busy / FRAMES).as_secs_f64() * 1e3, entities: fewest, checks, allocated_bytes: 0 })
}

fn csharp_client(program: &Path, address: &str, fingerprint: Fingerprint) -> Result<Run, Box<dyn Error>> {
    let output = Command::new("dotnet").arg(program).args([address, &fingerprint.to_string()]).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn median_ms(runs: &[Run]) -> f64 {
    let mut times: Vec<_> = runs.iter().map(|run| run.frame_ms).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub fn run(program: &Path) -> Result<Value, Box<dyn Error>> {
    let game = luau::from_modules([("game.luau", GAME)])?;
    let mut server = Server::new(&game, net::entropy())?;
    let mut listener = Listener::bind("127.0.0.1:0", ListenOptions::default())?;
    let address = listener.address().to_string();
    let fingerprint = listener.fingerprint();
    let is_over = AtomicBool::new(false);
    let rounds: Result<(Vec<_>, Vec<_>), Box<dyn Error>> = std::thread::scope(|scope| {
        scope.spawn(|| {
            let start = Instant::now();
            while !is_over.load(Ordering::Relaxed) {
                listener.feed(&mut server);
                server.update(start.elapsed());
                std::thread::sleep(Duration::from_millis(2));
            }
        });
        let round = |_| {
            Ok((rust_client(&game, &address, fingerprint)?, csharp_client(program, &address, fingerprint)?))
        };
        let rounds = (0..ROUNDS).map(round).collect();
        is_over.store(true, Ordering::Relaxed);
        rounds
    });
    let (rust, csharp) = rounds?;
    Ok(json!({
        "rust_frame_ms": median_ms(&rust),
        "csharp_frame_ms": median_ms(&csharp),
        "ratio": median_ms(&csharp) / median_ms(&rust),
        "csharp_allocated_bytes": csharp.iter().map(|run| run.allocated_bytes).sum::<u64>(),
        "verified": rust.iter().chain(&csharp).all(|run| run.entities > ENTITIES && run.checks > 0),
    }))
}
