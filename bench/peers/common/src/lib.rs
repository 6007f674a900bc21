//! What the peer harnesses share: clock, interest grid, link model, quantisation and report line.

use std::collections::VecDeque;
use workload::{Actor, POSITION_STEP, SCENARIOS, SEND_HZ, Scenario, VELOCITY_STEP, YAW_STEP};

pub const SEED: u64 = 1;

/// `<scenario> [mode] [sends]`, and the knobs read from the environment.
pub struct Args {
    pub scenario: Scenario,
    pub mode: String,
    pub sends: usize,
    pub warmup: usize,
    /// Chance that a packet is lost, each way.
    pub loss: f64,
    /// Extra sends that pass before an acknowledgement reaches the server.
    pub ack_delay: usize,
}

pub fn env<T: std::str::FromStr>(name: &str) -> Option<T> {
    let text = std::env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} is not a number")))
}

impl Args {
    pub fn parse() -> Self {
        let mut args = std::env::args().skip(1);
        let name = args.next().expect("usage: <scenario> [mode] [sends]");
        let mut scenario = *SCENARIOS.iter().find(|s| s.name == name).expect("unknown scenario");
        scenario.clients = env("CLIENTS").unwrap_or(scenario.clients);
        Self {
            scenario,
            mode: args.next().unwrap_or("default".into()),
            sends: args.next().map_or(100, |n| n.parse().expect("sends is not a number")),
            warmup: env("WARMUP").unwrap_or(40),
            loss: env("LOSS").unwrap_or(0.0),
            ack_delay: env("ACK_DELAY").unwrap_or(0),
        }
    }
}

/// CPU time of this thread, in milliseconds.
pub fn cpu_ms() -> f64 {
    let mut t = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `t` is a valid timespec.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut t) };
    t.tv_sec as f64 * 1e3 + t.tv_nsec as f64 / 1e6
}

pub fn timed(work: impl FnOnce()) -> f64 {
    let start = cpu_ms();
    work();
    cpu_ms() - start
}

fn peak_rss_mb() -> f64 {
    // SAFETY: all zeroes is a valid rusage, and the pointer is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
    usage.ru_maxrss as f64 / 1024.0
}

/// A uniform grid that says which actors entered and left each client's circle.
pub struct Grid {
    scenario: Scenario,
    cells: Vec<Vec<(f32, f32, u32)>>,
    width: usize,
    marks: Vec<u64>,
    stamp: u64,
    scratch: Vec<u32>,
    pub visible: Vec<Vec<u32>>,
    /// `(client, actor, entered)` since the last update.
    pub changes: Vec<(usize, usize, bool)>,
}

impl Grid {
    pub fn new(scenario: &Scenario) -> Self {
        let width = scenario.radius.map_or(0, |r| (scenario.side / r) as usize + 1);
        let all = if width == 0 { (0..scenario.actors as u32).collect() } else { vec![] };
        Self {
            scenario: *scenario,
            cells: vec![vec![]; width * width],
            width,
            marks: vec![0; scenario.actors],
            stamp: 0,
            scratch: vec![],
            visible: vec![all; scenario.clients],
            changes: vec![],
        }
    }

    pub fn update(&mut self, actors: &[Actor]) {
        let Some(radius) = self.scenario.radius else { return };
        let cell = |v: f32| (v / radius) as usize;
        self.changes.clear();
        self.cells.iter_mut().for_each(Vec::clear);
        for (i, actor) in actors.iter().enumerate() {
            let [x, _, z] = actor.position;
            self.cells[cell(z) * self.width + cell(x)].push((x, z, i as u32));
        }
        for (client, held) in self.visible.iter_mut().enumerate() {
            let [x, _, z] = actors[client].position;
            self.stamp += 2;
            held.iter().for_each(|&i| self.marks[i as usize] = self.stamp);
            self.scratch.clear();
            for row in cell(z).saturating_sub(1)..(cell(z) + 2).min(self.width) {
                for column in cell(x).saturating_sub(1)..(cell(x) + 2).min(self.width) {
                    for &(ax, az, i) in &self.cells[row * self.width + column] {
                        if (ax - x) * (ax - x) + (az - z) * (az - z) <= radius * radius {
                            if self.marks[i as usize] != self.stamp {
                                self.changes.push((client, i as usize, true));
                            }
                            self.marks[i as usize] = self.stamp + 1;
                            self.scratch.push(i);
                        }
                    }
                }
            }
            let left = held.iter().filter(|&&i| self.marks[i as usize] == self.stamp);
            self.changes.extend(left.map(|&i| (client, i as usize, false)));
            std::mem::swap(held, &mut self.scratch);
        }
    }

    pub fn mean_visible(&self) -> f64 {
        self.visible.iter().map(Vec::len).sum::<usize>() as f64 / self.visible.len() as f64
    }
}

/// Seeded packet loss.
pub struct Loss {
    pub chance: f64,
    state: u64,
}

impl Loss {
    pub fn new(chance: f64) -> Self {
        Self { chance, state: 0x2545_F491_4F6C_DD1D }
    }

    pub fn drops(&mut self) -> bool {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        ((self.state >> 11) as f64 / (1u64 << 53) as f64) < self.chance
    }
}

/// An ordered queue whose items come out at a given send; a late item holds up those behind it.
pub struct Pipe<T>(VecDeque<(usize, T)>);

impl<T> Default for Pipe<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Pipe<T> {
    pub fn push(&mut self, due: usize, item: T) {
        self.0.push_back((due, item));
    }

    pub fn pop(&mut self, now: usize) -> Option<T> {
        (self.0.front()?.0 <= now).then(|| self.0.pop_front().unwrap().1)
    }
}

/// An actor in whole quantisation steps.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct Quantised {
    pub position: [u32; 3],
    pub velocity: [i8; 3],
    pub yaw: u16,
    pub health: u16,
    pub state: u8,
}

impl Quantised {
    pub fn new(actor: &Actor) -> Self {
        Self {
            position: actor.position.map(|v| (v / POSITION_STEP + 0.5) as u32),
            velocity: actor.velocity.map(|v| (v / VELOCITY_STEP + 128.5) as u8).map(|v| (v ^ 128) as i8),
            yaw: (actor.yaw / YAW_STEP + 0.5) as u16,
            health: actor.health,
            state: actor.state,
        }
    }

    pub fn actor(&self) -> Actor {
        Actor {
            position: self.position.map(|v| v as f32 * POSITION_STEP),
            velocity: self.velocity.map(|v| v as f32 * VELOCITY_STEP),
            yaw: self.yaw as f32 * YAW_STEP,
            health: self.health,
            state: self.state,
        }
    }

    /// Bit-packs the actor, leaving out height and climb on the ground. Returns the bits and their bytes.
    pub fn pack(&self, ground_bits: u32) -> (u128, usize) {
        let (mut bits, mut used) = (0u128, 0);
        let mut put = |value: u32, width: u32| {
            bits |= (value as u128) << used;
            used += width;
        };
        put(self.state as u32, 2);
        put(self.yaw as u32, 10);
        put(self.health as u32, 10);
        for axis in [0, 2] {
            put(self.position[axis], ground_bits);
            put(self.velocity[axis] as u8 as u32, 8);
        }
        if self.state == 3 {
            put(self.position[1], 8);
            put(self.velocity[1] as u8 as u32, 8);
        }
        (bits, used.div_ceil(8) as usize)
    }

    pub fn packed_len(first_byte: u8, ground_bits: u32) -> usize {
        (38 + 2 * ground_bits + if first_byte & 3 == 3 { 16 } else { 0 }).div_ceil(8) as usize
    }

    pub fn unpack(mut bits: u128, ground_bits: u32) -> Self {
        let mut take = |width: u32| {
            let value = bits as u32 & ((1 << width) - 1);
            bits >>= width;
            value
        };
        let mut q = Self { state: take(2) as u8, yaw: take(10) as u16, health: take(10) as u16, ..Self::default() };
        for (axis, width) in [(0, ground_bits), (2, ground_bits), (1, 8)] {
            q.position[axis] = take(width);
            q.velocity[axis] = take(8) as i8;
        }
        q
    }
}

/// Bits that x or z needs in this scenario.
pub fn ground_bits(scenario: &Scenario) -> u32 {
    ((scenario.side / POSITION_STEP) as u32 + 1).ilog2() + 1
}

/// Whether a client's copy is within half a step of the truth, with room for `f32` rounding.
pub fn close(copy: &Actor, truth: &Actor) -> bool {
    let near = |a: f32, b: f32, step: f32| (a - b).abs() <= step * 0.5 + 1e-5 + b.abs() * 3e-7;
    (0..3).all(|k| {
        near(copy.position[k], truth.position[k], POSITION_STEP)
            && near(copy.velocity[k], truth.velocity[k], VELOCITY_STEP)
    }) && near(copy.yaw, truth.yaw, YAW_STEP)
        && (copy.health, copy.state) == (truth.health, truth.state)
}

/// What one send cost. Times are milliseconds of thread CPU.
#[derive(Default, Clone, Copy)]
pub struct Sample {
    /// The library: acknowledgements in, payloads out.
    pub server: f64,
    /// The part of `server` spent on what the clients sent.
    pub receive: f64,
    pub copy_in: f64,
    pub grid: f64,
    /// Passing the grid's changes to the library's visibility API.
    pub feed: f64,
    pub clients: f64,
    pub bytes: usize,
    pub messages: usize,
    pub up_bytes: usize,
    pub visible: f64,
    /// Client copies looked at after this send, and how many were missing or out of date.
    pub checked: usize,
    pub stale: usize,
}

/// Prints the JSON line. `samples` starts with the warm-up sends.
pub fn report(peer: &str, version: &str, args: &Args, samples: &[Sample], verified: bool) {
    let measured = &samples[args.warmup..][..args.sends];
    let rank = |f: fn(&Sample) -> f64, q: f64| {
        let mut values: Vec<f64> = measured.iter().map(f).collect();
        values.sort_by(f64::total_cmp);
        values[((values.len() as f64 * q).ceil() as usize).max(1) - 1]
    };
    let mean = |f: fn(&Sample) -> f64| measured.iter().map(f).sum::<f64>() / measured.len() as f64;
    let per_client_second = SEND_HZ as f64 / args.scenario.clients as f64;
    let numbers = [
        ("server_ms_per_send_p50", rank(|s| s.server, 0.5)),
        ("server_ms_per_send_p99", rank(|s| s.server, 0.99)),
        ("server_ms_per_send_min", rank(|s| s.server, 0.0)),
        ("of_which_receive_ms", rank(|s| s.receive, 0.5)),
        ("copy_in_ms_per_send", rank(|s| s.copy_in, 0.5)),
        ("interest_ms_per_send", rank(|s| s.grid, 0.5)),
        ("visibility_feed_ms_per_send", rank(|s| s.feed, 0.5)),
        ("client_ms_per_send", rank(|s| s.clients, 0.5) / args.scenario.clients as f64),
        ("bytes_per_client_per_second", mean(|s| s.bytes as f64) * per_client_second),
        ("messages_per_client_per_second", mean(|s| s.messages as f64) * per_client_second),
        ("up_bytes_per_client_per_second", mean(|s| s.up_bytes as f64) * per_client_second),
        ("mean_visible", mean(|s| s.visible)),
        ("stale_fraction", mean(|s| s.stale as f64) / mean(|s| s.checked as f64).max(1.0)),
        ("peak_rss_mb", peak_rss_mb()),
    ];
    let numbers: String = numbers.iter().map(|(key, value)| format!("\"{key}\":{value:.3},")).collect();
    let Args { scenario, mode, sends, warmup, loss, ack_delay } = args;
    println!(
        "{{\"peer\":\"{peer}\",\"version\":\"{version}\",\"mode\":\"{mode}\",\"scenario\":\"{}\",\"clients\":{},\
         \"sends\":{sends},\"warmup\":{warmup},\"loss\":{loss},\"ack_delay\":{ack_delay},{numbers}\
         \"rss_includes_clients\":true,\"verified\":{verified}}}",
        scenario.name, scenario.clients
    );
}
