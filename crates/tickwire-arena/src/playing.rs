//! A match in progress.

use crate::network::{Clock, Wire};
use crate::report::{BotReport, Figures, Steady, Timings};
use crate::shots::Referee;
use crate::{Brain, Report};
use siphasher::sip::SipHasher13;
use std::time::{Duration, Instant};
use std::{cmp::Reverse, collections::BinaryHeap, hash::Hasher};
use tickwire_core::{
    Client, ClientId, Game, GameError, Random, Server, Status, Traffic, Transport, first_disagreement,
};
use tickwire_core::{Direction, Link};
use tickwire_wire::NetId;

/// How long the world is held still, at most, for every view to come to it.
const MOST_STILL_SECONDS: u32 = 60;

struct Seat {
    client: Client,
    brain: Option<Brain>,
    wire: Wire,
    joined: Duration,
    frame: Duration,
    /// How fast its clock runs, and its own time at the virtual time of its last frame.
    speed: f64,
    clock: (Duration, Duration),
    stalled_until: Duration,
    steady: Steady,
    referee: Referee,
    /// What the server counted on its earlier connections, and on its last.
    traffic: (Traffic, Traffic),
}

/// A match in progress, in virtual time. Players are numbered from zero in the order added.
pub struct Match {
    game: Game,
    link: Link,
    clock: Clock,
    server: Server,
    next_tick: Duration,
    seats: Vec<Seat>,
    frames: BinaryHeap<Reverse<(Duration, usize)>>,
    connections: u64,
    /// The bytes of connections that have been replaced.
    delivered: SipHasher13,
    tick_times: Timings,
    /// False once play is over, and the match only waits for what is in flight.
    in_play: bool,
}

impl Match {
    pub(crate) fn new(game: Game, link: Link) -> Result<Self, GameError> {
        let random = Random::new(link.seed, 1);
        let server = Server::new(&game, std::array::from_fn(|_| random.range(0..=u8::MAX)))?;
        let (clock, next_tick, seats, frames, connections, delivered, tick_times) = Default::default();
        Ok(Self {
            game,
            link,
            clock,
            server,
            next_tick,
            seats,
            frames,
            connections,
            delivered,
            tick_times,
            in_play: true,
        })
    }

    /// Joins a bot, and returns its number.
    pub fn add_bot(&mut self) -> usize {
        let player = self.add_player();
        self.seats[player].brain =
            Some(Brain::new(&self.game, Random::new(self.link.seed, (2 << 32) + player as u64)));
        player
    }

    /// Joins a player that does only what the test tells it to, and returns its number.
    pub fn add_player(&mut self) -> usize {
        let client = Client::new(&self.game).expect("the server was made from this game");
        self.add_client(client, b"")
    }

    /// Joins any client, with a token, and returns its number.
    pub fn add_client(&mut self, client: Client, token: &[u8]) -> usize {
        let (player, now, frame) = (self.seats.len(), self.clock.now(), Duration::from_secs(1) / 60);
        let (brain, stalled_until, steady, referee, traffic) = Default::default();
        let (wire, speed, clock) = (Wire::new(&self.link, 0), 1.0, (Duration::ZERO, now));
        self.seats.push(Seat {
            client,
            brain,
            wire,
            joined: now,
            frame,
            speed,
            clock,
            stalled_until,
            steady,
            referee,
            traffic,
        });
        self.reconnect(player, token);
        let phase = Random::new(self.link.seed, (3 << 32) + player as u64).range(0.0..1.0);
        self.frames.push(Reverse((now + frame.mul_f64(phase), player)));
        player
    }

    /// Gives a player a new connection, on which it joins afresh.
    pub fn reconnect(&mut self, player: usize, token: &[u8]) {
        let transport = self.rewire(player);
        self.seats[player].client.connect(transport, token);
    }

    /// Gives a player a new connection, on which it resumes.
    pub fn resume(&mut self, player: usize) {
        let transport = self.rewire(player);
        self.seats[player].client.resume(transport);
    }

    fn rewire(&mut self, player: usize) -> impl Transport + use<> {
        self.connections += 1;
        let seat = &mut self.seats[player];
        let link = seat.wire.pipe(Direction::Down).conditions.link.clone();
        hash_delivered(
            &std::mem::replace(&mut seat.wire, Wire::new(&link, self.connections)),
            &mut self.delivered,
        );
        seat.traffic.0 += std::mem::take(&mut seat.traffic.1);
        self.server.accept(seat.wire.end(Direction::Down, &self.clock));
        seat.wire.end(Direction::Up, &self.clock)
    }

    /// Changes a player's link, both ways, for the packets sent from now on.
    pub fn set_link(&mut self, player: usize, change: impl Fn(&mut Link)) {
        self.seats[player].wire.pipes().for_each(|mut pipe| change(&mut pipe.conditions.link));
    }

    /// Cuts one way of a player's link, or mends it. Datagrams sent meanwhile are lost; the stream waits.
    pub fn set_cut(&mut self, player: usize, direction: Direction, is_cut: bool) {
        self.seats[player].wire.pipe(direction).is_cut = is_cut;
    }

    /// Sets a player's frames a second, which are 60 at first.
    pub fn set_frame_rate(&mut self, player: usize, frames_per_second: u32) {
        self.seats[player].frame = Duration::from_secs(1) / frames_per_second.max(1);
    }

    /// Has a player's clock run fast, or slow, by so many parts in a million.
    pub fn set_drift(&mut self, player: usize, ppm: i32) {
        self.seats[player].speed = (1.0 + f64::from(ppm) / 1e6).max(0.0);
    }

    /// Has a player run no frame for a while, as in a hidden tab.
    pub fn stall(&mut self, player: usize, seconds: f64) {
        self.seats[player].stalled_until = self.clock.now() + Duration::from_secs_f64(seconds);
    }

    /// Has the server run no tick for a while.
    pub fn stall_server(&mut self, seconds: f64) {
        self.next_tick = self.clock.now() + Duration::from_secs_f64(seconds);
    }

    /// The server.
    pub fn server(&mut self) -> &mut Server {
        &mut self.server
    }

    /// A player's client.
    pub fn client(&mut self, player: usize) -> &mut Client {
        &mut self.seats[player].client
    }

    /// The virtual time since the start.
    pub fn now(&self) -> Duration {
        self.clock.now()
    }

    /// Plays on for so many virtual seconds.
    pub fn advance(&mut self, seconds: f64) {
        self.watch(seconds, |_, _| ());
    }

    /// Plays on, calling `each_frame` with a player's number and client after each of its frames.
    pub fn watch(&mut self, seconds: f64, mut each_frame: impl FnMut(usize, &mut Client)) {
        let end = self.clock.now() + Duration::from_secs_f64(seconds);
        loop {
            let frame = self.frames.peek().map(|frame| frame.0).filter(|frame| frame.0 < self.next_tick);
            self.clock.set(frame.map_or(self.next_tick, |frame| frame.0).min(end));
            match frame {
                _ if self.clock.now() == end => return,
                Some((now, player)) => {
                    self.frames.pop();
                    self.frames.push(Reverse((now + self.seats[player].frame, player)));
                    if now >= self.seats[player].stalled_until {
                        self.run_frame(player, now, &mut each_frame);
                    }
                }
                None => self.run_tick(),
            }
        }
    }

    fn run_tick(&mut self) {
        let started = Instant::now();
        self.next_tick = self.server.update(self.clock.now());
        if self.in_play {
            self.tick_times.record(started.elapsed());
        }
        for note in self.server.take_shot_notes() {
            let seat = self.seats.iter_mut().find(|seat| seat.client.id() == Some(note.player));
            seat.into_iter().for_each(|seat| seat.referee.by_server.push(note.clone()));
        }
    }

    fn run_frame(&mut self, player: usize, now: Duration, each_frame: &mut impl FnMut(usize, &mut Client)) {
        let (seat, rate) = (&mut self.seats[player], self.game.settings().world.tick_rate);
        seat.clock = (seat.clock.0 + (now - seat.clock.1).mul_f64(seat.speed), now);
        seat.client.update(seat.clock.0);
        seat.traffic.1 = traffic(&self.server, seat.client.id()).unwrap_or(seat.traffic.1);
        if self.in_play {
            let tick = self.server.current_tick().0;
            let server_ticks = tick as f64 + 1.0 - (self.next_tick - now).as_secs_f64() * rate as f64;
            let latency_ms = seat.wire.pipe(Direction::Down).conditions.link.latency_ms as f64;
            let delay_ms = seat
                .client
                .moment()
                .map(|shown| (server_ticks - shown.ticks()) * 1e3 / rate as f64 - latency_ms);
            seat.steady.note((now - seat.joined).as_secs_f64(), &seat.client.stats(), delay_ms);
            seat.referee.by_client.extend(seat.client.take_shot_notes());
            seat.referee.judge(tick.saturating_sub(rate), rate);
            seat.brain.iter_mut().for_each(|brain| brain.play(&mut seat.client, seat.clock.0));
        }
        each_frame(player, &mut seat.client);
    }

    /// Ends play, holds the world still until every view has come to it, and reports.
    pub fn finish(mut self) -> Report {
        let (seconds, last_tick) = (self.clock.now().as_secs_f64(), self.server.current_tick().0);
        let played: Vec<_> =
            self.seats.iter().map(|seat| (seat.client.stats(), self.traffic_of(seat))).collect();
        let (world_digest, entities) = (self.server.digest(), self.server.world().len());
        self.in_play = false;
        self.server.set_paused(true);
        let disagreements = self.hold_still();

        let mut per_bot = Vec::new();
        for (bot, (played, disagreement)) in played.iter().zip(disagreements).enumerate() {
            let traffic = self.traffic_of(&self.seats[bot]);
            let Seat { client, referee, steady, wire, .. } = &mut self.seats[bot];
            referee.judge(last_tick, self.game.settings().world.tick_rate);
            hash_delivered(wire, &mut self.delivered);
            let figures = Figures::of(
                (&played.0, &played.1),
                (&client.stats(), &traffic),
                steady,
                referee.shots.clone(),
            );
            per_bot.push(BotReport::of(bot, client, disagreement, figures));
        }
        self.delivered.write(&world_digest.to_le_bytes());
        Report {
            game: self.game.name().into(),
            seconds,
            digest: format!("{:016x}", self.delivered.finish()),
            world_digest: format!("{world_digest:016x}"),
            converged: per_bot.iter().all(|bot| bot.disagreement.is_none()),
            tick_ms: self.tick_times.percentiles(),
            entities,
            figures: Figures::total(&per_bot),
            per_bot,
        }
    }

    fn traffic_of(&self, seat: &Seat) -> Traffic {
        let mut total = seat.traffic.0;
        total += traffic(&self.server, seat.client.id()).unwrap_or(seat.traffic.1);
        total
    }

    /// Returns what still differs for each player. One that has chosen to leave has nothing to agree on.
    fn hold_still(&mut self) -> Vec<Option<String>> {
        let has_left =
            |seat: &Seat| *seat.client.status() == Status::Disconnected(tickwire_core::Reason::Left);
        let mut open: Vec<_> = self.seats.iter().map(|seat| (!has_left(seat)).then(String::new)).collect();
        self.advance(0.5 + (self.link.latency_ms + self.link.jitter_ms) as f64 * 3e-3);
        for _ in 0..MOST_STILL_SECONDS * 2 {
            self.advance(0.5);
            for (seat, open) in self.seats.iter().zip(&mut open).filter(|(_, open)| open.is_some()) {
                *open = first_disagreement(&self.server, &seat.client);
            }
            let is_waiting = |(seat, open): (&Seat, &Option<String>)| {
                let (client, server) = (seat.client.stats(), self.traffic_of(seat));
                let in_flight = client.messages_received < server.messages_sent
                    || server.commands_received < client.commands_sent
                    || client.effects_predicted - client.effects_cancelled + client.effects_relayed
                        < server.effects_sent;
                !matches!(seat.client.status(), Status::Disconnected(_)) && (open.is_some() || in_flight)
            };
            if !self.seats.iter().zip(&open).any(is_waiting) {
                break;
            }
        }
        open
    }
}

fn traffic(server: &Server, player: Option<ClientId>) -> Option<Traffic> {
    server.traffic(player?)
}

fn hash_delivered(wire: &Wire, hasher: &mut SipHasher13) {
    wire.pipes().for_each(|pipe| hasher.write(&pipe.delivered.finish().to_le_bytes()));
}

impl BotReport {
    #[doc(hidden)]
    pub fn of(bot: usize, client: &Client, disagreement: Option<String>, figures: Figures) -> Self {
        let status = match client.status() {
            Status::Connected => "connected".into(),
            Status::Disconnected(reason) => reason.to_string(),
            _ => "not yet admitted".into(),
        };
        Self { bot, status, entities: client.view().query::<&NetId>().iter().count(), disagreement, figures }
    }
}
