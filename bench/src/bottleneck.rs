//! A QUIC connection through a router whose link narrows for a while, and which queues what does not fit.

use serde_json::{Value, json};
use std::collections::VecDeque;
use std::error::Error;
use std::net::{SocketAddr, UdpSocket};
use std::thread;
use std::time::{Duration, Instant};
use tickwire::net::{Connector, ListenOptions, Listener, Trust};
use tickwire::prelude::*;

const MOVERS: usize = 1_500;
const LATENCY: Duration = Duration::from_millis(20);
/// The link is narrow between these two times, and the run ends at the third.
const NARROWS: f64 = 4.0;
const WIDENS: f64 = 14.0;
const ENDS: f64 = 20.0;
/// How long the sender has to notice, before the queue counts.
const SETTLING: f64 = 2.0;
/// The router holds this many seconds of the narrow link, as many homes' do.
const BUFFER_SECONDS: f64 = 1.0;
/// Rates are over this many seconds.
const WINDOW: f64 = 0.5;

#[derive(Wire, Clone, Default)]
struct Mover(#[wire(step = 0.01)] Vec3);

fn game() -> Game {
    let game = Game::new("bottleneck").interpolate::<Mover>();
    let game = game.on_start(|step| (0..MOVERS).for_each(|_| _ = step.spawn((Mover::default(),))));
    game.server_system(|step| {
        for mover in &mut step.query::<&mut Mover>() {
            mover.0 += step.random().direction().extend(0.0);
        }
    })
}

/// A packet on its way to the client.
struct Passage {
    arrived: f64,
    waited: f64,
    bytes: usize,
}

struct Router {
    socket: UdpSocket,
    server: SocketAddr,
    client: Option<SocketAddr>,
    narrow_rate: f64,
    /// When the link will have sent all that it has taken.
    busy_until: f64,
    down: VecDeque<(f64, Vec<u8>)>,
    up: VecDeque<(f64, Vec<u8>)>,
    passages: Vec<Passage>,
}

impl Router {
    fn queue_down(&mut self, now: f64, packet: &[u8]) {
        let is_narrow = (NARROWS..WIDENS).contains(&now);
        let waited = if is_narrow { (self.busy_until - now).max(0.0) } else { 0.0 };
        if waited < BUFFER_SECONDS {
            self.busy_until =
                now + waited + if is_narrow { packet.len() as f64 / self.narrow_rate } else { 0.0 };
            self.down.push_back((self.busy_until + LATENCY.as_secs_f64(), packet.to_vec()));
            self.passages.push(Passage { arrived: now, waited, bytes: packet.len() });
        }
    }

    fn poll(&mut self, now: f64) {
        let mut packet = [0; 2_048];
        while let Ok((length, from)) = self.socket.recv_from(&mut packet) {
            if from == self.server {
                self.queue_down(now, &packet[..length]);
            } else {
                self.client = Some(from);
                self.up.push_back((now + LATENCY.as_secs_f64(), packet[..length].to_vec()));
            }
        }
        for (queue, to) in [(&mut self.down, self.client), (&mut self.up, Some(self.server))] {
            while let Some((_, packet)) = queue.pop_front_if(|(due, _)| *due <= now) {
                _ = to.map(|to| self.socket.send_to(&packet, to));
            }
        }
    }

    fn between(&self, from: f64, to: f64) -> impl Iterator<Item = &Passage> {
        self.passages.iter().filter(move |passage| (from..to).contains(&passage.arrived))
    }

    fn rate(&self, from: f64, to: f64) -> f64 {
        self.between(from, to).map(|passage| passage.bytes).sum::<usize>() as f64 / (to - from)
    }
}

pub fn run(narrow_rate: u32) -> Result<Value, Box<dyn Error>> {
    let game = game();
    let mut server = Server::new(&game, [0; 32])?;
    let mut listener = Listener::bind("127.0.0.1:0", ListenOptions::default())?;
    let socket = UdpSocket::bind("127.0.0.1:0")?;
    socket.set_nonblocking(true)?;
    let mut client = Client::new(&game)?;
    let connector = Connector::new(Trust::Pin(listener.fingerprint()))?;
    client.connect(connector.connect(&socket.local_addr()?.to_string()), b"");
    let mut router = Router {
        socket,
        server: listener.address(),
        client: None,
        narrow_rate: narrow_rate.into(),
        busy_until: 0.0,
        down: VecDeque::new(),
        up: VecDeque::new(),
        passages: Vec::new(),
    };
    let start = Instant::now();
    while start.elapsed().as_secs_f64() < ENDS {
        router.poll(start.elapsed().as_secs_f64());
        listener.feed(&mut server);
        server.update(start.elapsed());
        client.update(start.elapsed());
        thread::sleep(Duration::from_millis(1));
    }

    let wide_rate = router.rate(NARROWS - 2.0, NARROWS);
    let mut waits: Vec<_> = router.between(NARROWS + SETTLING, WIDENS).map(|it| it.waited * 1e3).collect();
    waits.sort_by(f64::total_cmp);
    let first_waits = router.between(NARROWS, NARROWS + SETTLING).map(|it| it.waited * 1e3);
    let mut starts = (0..).map(|step| WIDENS + f64::from(step) * 0.05).take_while(|at| at + WINDOW < ENDS);
    let recovered = starts.find(|at| router.rate(*at, at + WINDOW) >= 0.9 * wide_rate);
    Ok(json!({
        "benchmark": "bottleneck",
        "wide_bytes_per_second": wide_rate.round(),
        "narrow_link_used": router.rate(NARROWS + SETTLING, WIDENS) / router.narrow_rate,
        "first_queue_ms": first_waits.fold(0.0, f64::max).round(),
        "queue_ms": {
            "p50": waits.get(waits.len() / 2).map(|wait| wait.round()),
            "p99": waits.get(waits.len() * 99 / 100).map(|wait| wait.round()),
        },
        "recovery_seconds": recovered.map(|at| at - WIDENS),
        "verified": wide_rate > router.narrow_rate * 1.5 && client.view().len() as usize == MOVERS,
    }))
}
