//! A server and real clients in lockstep, one tick a send, with the server's share measured.

use crate::ALLOCATOR;
use cpu_time::ProcessTime;
use serde_json::{Value, json};
use std::{collections::VecDeque, time::Duration, time::Instant};
use tickwire::prelude::*;
use tickwire::{MemoryTransport, Random, Transport};

pub const WARM_UP: usize = 40;
/// Clients whose every decoded state is checked.
const CHECKED: usize = 8;

/// A client's end of a connection. It loses datagrams, and holds back its own for a number of frames.
pub struct Lagging {
    inner: MemoryTransport,
    /// By frame, oldest first.
    held: VecDeque<Vec<Vec<u8>>>,
    loss: f64,
    random: Random,
}

impl Lagging {
    /// One that loses nothing.
    pub fn new(inner: MemoryTransport, frames: usize) -> Self {
        Self { inner, held: vec![Vec::new(); frames].into(), loss: 0.0, random: Random::new(0, 0) }
    }
}

impl Transport for Lagging {
    fn send_datagram(&mut self, datagram: &[u8]) {
        match self.held.back_mut() {
            _ if self.random.chance(self.loss) => {}
            Some(frame) => frame.push(datagram.to_vec()),
            None => self.inner.send_datagram(datagram),
        }
    }

    fn receive_datagram(&mut self, datagram: &mut Vec<u8>) -> bool {
        while self.inner.receive_datagram(datagram) {
            if !self.random.chance(self.loss) {
                return true;
            }
        }
        false
    }

    fn write_stream(&mut self, bytes: &[u8]) -> usize {
        self.inner.write_stream(bytes)
    }

    /// A client reads its stream once a frame, before it sends, so this is where a frame begins.
    fn read_stream(&mut self, bytes: &mut Vec<u8>, most: usize) {
        if let Some(oldest) = self.held.pop_front() {
            oldest.iter().for_each(|datagram| self.inner.send_datagram(datagram));
            self.held.push_back(Vec::new());
        }
        self.inner.read_stream(bytes, most);
    }

    fn max_datagram(&self) -> usize {
        self.inner.max_datagram()
    }

    fn is_closed(&self) -> bool {
        self.inner.is_closed()
    }

    fn close(&mut self) {
        self.inner.close();
    }
}

#[derive(Default)]
struct Sample {
    server_ms: f64,
    client_ms: f64,
    allocations: usize,
    bytes: u64,
    held: usize,
}

pub struct Rig {
    pub server: Server,
    clients: Vec<Client>,
    rate: u32,
    is_threaded: bool,
    sends: u32,
    samples: Vec<Sample>,
    pub verified: bool,
}

fn live_bytes() -> isize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated as isize - stats.bytes_deallocated as isize
}

impl Rig {
    /// `ages` gives, for each client, how many sends old its newest acknowledged state is.
    pub fn new(
        game: Game,
        rate: u32,
        ages: impl ExactSizeIterator<Item = usize>,
        seed: u64,
        loss_ppm: u32,
    ) -> Self {
        let game = game.configure(|settings| {
            (settings.world.tick_rate, settings.replication.state_rate) = (rate.into(), rate.into());
            (settings.replication.bytes_per_second, settings.connection.max_players) = (0, ages.len() as u64);
        });
        let mut server = Server::new(&game, [0; 32]).expect("the benchmark's game is sound");
        let connect = |(index, age): (usize, usize)| {
            let (inner, far) = MemoryTransport::pair();
            let mut client = Client::new(&game).expect("so is its client");
            let loss = f64::from(loss_ppm) / 1e6;
            let random = Random::new(seed, index as u64);
            server.accept(far);
            client.connect(Lagging { loss, random, ..Lagging::new(inner, age - 1) }, b"");
            client.update(Duration::ZERO);
            client
        };
        let clients = ages.enumerate().map(connect).collect();
        Self {
            server,
            clients,
            rate,
            is_threaded: game.settings().replication.threads > 1,
            sends: 0,
            samples: Vec::new(),
            verified: true,
        }
    }

    /// Runs one send. `check` is given each checked client, with its number and the tick.
    pub fn send(&mut self, mut check: impl FnMut(usize, Tick, &Client) -> bool) {
        let bytes = self.server.stats().traffic.bytes_sent;
        let (before, real, started) = (ALLOCATOR.stats(), Instant::now(), ProcessTime::now());
        self.server.tick();
        let took = if self.is_threaded { real.elapsed() } else { started.elapsed() };
        let (server_ms, change) = (took.as_secs_f64() * 1e3, ALLOCATOR.stats() - before);
        self.sends += 1;

        let (now, started) = (Duration::from_secs(self.sends.into()) / self.rate, ProcessTime::now());
        self.clients.iter_mut().for_each(|client| client.update(now));
        let client_ms = started.elapsed().as_secs_f64() * 1e3 / self.clients.len() as f64;
        if self.sends as usize > WARM_UP {
            let held = self.clients.iter().map(|client| client.view().len() as usize).sum();
            let (allocations, bytes) =
                (change.allocations + change.reallocations, self.server.stats().traffic.bytes_sent - bytes);
            self.samples.push(Sample { server_ms, client_ms, allocations, bytes, held });
            for (index, client) in self.clients.iter().enumerate().take(CHECKED) {
                self.verified &=
                    client.stats().malformed == 0 && check(index, self.server.current_tick(), client);
            }
        }
    }

    pub fn figures(self, name: &str) -> Value {
        let Self { server, clients, samples, rate, verified, .. } = self;
        let (count, sends) = (clients.len() as f64, samples.len() as f64);
        let total = |part: fn(&Sample) -> f64| samples.iter().map(part).sum::<f64>();
        let rank = |part: fn(&Sample) -> f64, quantile: f64| {
            let mut values: Vec<f64> = samples.iter().map(part).collect();
            values.sort_by(f64::total_cmp);
            values[(sends * quantile).ceil() as usize - 1]
        };
        let (bytes, held) = (total(|sample| sample.bytes as f64), total(|sample| sample.held as f64));
        // What goes when the server does is what the server held: its world, and its connections' buffers too.
        drop(clients);
        let before = live_bytes();
        drop(server);
        let heap_mb = (before - live_bytes()) as f64 / f64::from(1 << 20);
        let round = |value: f64| (value * 1e3).round() / 1e3;
        json!({
            "benchmark": name,
            "clients": count as usize,
            "sends": samples.len(),
            "server_ms_per_send_p50": round(rank(|sample| sample.server_ms, 0.5)),
            "server_ms_per_send_mean": round(total(|sample| sample.server_ms) / sends),
            "server_ms_per_send_p99": round(rank(|sample| sample.server_ms, 0.99)),
            "client_ms_per_send_p50": round(rank(|sample| sample.client_ms, 0.5)),
            "bits_per_actor": round(bytes * 8.0 / held),
            "bytes_per_client_per_second": round(bytes / sends / count * f64::from(rate)),
            "mean_visible": round(held / sends / count),
            "allocations_per_send": round(total(|sample| sample.allocations as f64) / sends),
            "server_heap_mb": round(heap_mb),
            "verified": verified,
        })
    }
}

/// Whether a decoded value is within half a step of the truth, with room for `f32` rounding.
pub fn is_close(decoded: Vec3, truth: Vec3, step: f32) -> bool {
    (decoded - truth).abs().cmple(truth.abs() * 3e-7 + (step / 2.0 + 1e-5)).all()
}
