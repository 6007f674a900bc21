//! Opening a recording of a sample, and seeking in it.

use crate::ALLOCATOR;
use serde_json::{Value, json};
use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::time::Instant;
use tickwire::replay::Recording;
use tickwire::{Random, Tick};

const SEEKS: usize = 1_000;

fn heap_bytes() -> isize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated as isize - stats.bytes_deallocated as isize
}

pub fn run(path: &Path) -> Result<Value, Box<dyn Error>> {
    let games = tickwire_games::all();
    let heap_before = heap_bytes();
    let began = Instant::now();
    let recording = Recording::open(BufReader::new(File::open(path)?))?;
    let tick_rate = recording.settings().world.tick_rate;
    let game = games.iter().find(|game| game.name() == recording.game()).ok_or("it is of no sample")?;
    let mut viewer = recording.watch(game)?;
    let open_ms = began.elapsed().as_secs_f64() * 1e3;
    let ticks = viewer.ticks().start().0..=viewer.ticks().end().0;
    let random = Random::new(1, 0);
    let mut times = Vec::with_capacity(SEEKS);
    let mut most_heap = 0;
    let mut is_verified = true;
    for _ in 0..SEEKS {
        let wanted = random.range(ticks.clone());
        let began = Instant::now();
        viewer.seek(Tick(wanted))?;
        times.push(began.elapsed().as_secs_f64() * 1e3);
        most_heap = most_heap.max(heap_bytes() - heap_before);
        is_verified &= (wanted.saturating_sub(tick_rate)..=wanted).contains(&viewer.tick().0);
    }
    times.sort_by(f64::total_cmp);
    Ok(json!({
        "seconds": (ticks.end() - ticks.start()) / tick_rate,
        "file_bytes": path.metadata()?.len(),
        "open_ms": open_ms,
        "median_seek_ms": times[SEEKS / 2],
        "slowest_seek_ms": times[SEEKS - 1],
        "heap_bytes": most_heap,
        "verified": is_verified,
    }))
}
