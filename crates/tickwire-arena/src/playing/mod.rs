//! A match in progress.

mod ending;
#[cfg(not(target_family = "wasm"))]
mod threads;

use crate::delay::DelayTotals;
use crate::explanation_builder::ExplanationBuilder;
use crate::hazards::{HazardChanges, HazardSchedule};
use crate::measure::Timings;
use crate::network::{Clock, SimulatedConnection};
use crate::seat::Seat;
use crate::{Brain, Determinism, Hazards};
use siphasher::sip::SipHasher13;
use std::time::{Duration, Instant};
use std::{cmp::Reverse, collections::BinaryHeap, hash::Hasher};
use tickwire_core::auditing::{Cadence, DeliveryAudit, ShotLog};
use tickwire_core::{Client, Direction, Game, GameError, Link, Random, Reason, Server, Status, Transport};

/// All that an arena decides of a match but its game and its bots.
#[derive(Clone, Default)]
pub(crate) struct Plan {
    pub link: Link,
    pub links: Vec<Link>,
    pub hazards: Hazards,
    pub threads: usize,
    pub explains: bool,
    pub checks_determinism: bool,
}

impl Plan {
    pub fn random(&self, purpose: u64, player: usize) -> Random {
        Random::new(self.link.seed, (purpose << 32) + player as u64)
    }

    pub fn link_of(&self, player: usize) -> Link {
        let mut own = self.links.get(player % self.links.len().max(1)).unwrap_or(&self.link).clone();
        own.seed = self.link.seed;
        own
    }
}

/// A match in progress, in virtual time. Players are numbered from zero in the order added.
///
/// ```
/// use tickwire::prelude::*;
///
/// let mut playing = Arena::new(Game::new("lobby")).bots(0).latency_ms(50).start()?;
/// let player = playing.add_player();
/// playing.advance(0.05);
/// assert!(playing.client(player).id().is_none());
/// playing.advance(0.5);
/// assert!(playing.client(player).id().is_some());
/// # Ok::<(), tickwire::GameError>(())
/// ```
pub struct Match {
    game: Game,
    plan: Plan,
    clock: Clock,
    server: Server,
    next_tick: Duration,
    seats: Vec<Seat>,
    frames: BinaryHeap<Reverse<(Duration, usize)>>,
    connections: u64,
    /// The bytes of connections that have been replaced.
    delivered: SipHasher13,
    tick_times: Timings,
    delays: DelayTotals,
    audit: DeliveryAudit,
    explanation_builder: Option<ExplanationBuilder>,
    determinism: Option<Determinism>,
    /// False once play is over, and the match only waits for what is in flight.
    in_play: bool,
    #[cfg(not(target_family = "wasm"))]
    helpers: Option<rayon_core::ThreadPool>,
}

impl Match {
    pub(crate) fn new(game: Game, plan: Plan) -> Result<Self, GameError> {
        let random = Random::new(plan.link.seed, 1);
        let mut server = Server::new(&game, std::array::from_fn(|_| random.range(0..=u8::MAX)))?;
        if plan.explains {
            let start = Instant::now();
            server.start_explaining();
            server.start_profile(move || start.elapsed());
        }
        let mut audit = DeliveryAudit::default();
        audit.hear_server(&mut server);
        Ok(Self {
            #[cfg(not(target_family = "wasm"))]
            helpers: threads::start_pool(&plan),
            explanation_builder: plan.explains.then(ExplanationBuilder::default),
            determinism: plan.checks_determinism.then(Determinism::default),
            game,
            plan,
            clock: Clock::default(),
            server,
            next_tick: Duration::ZERO,
            seats: Vec::new(),
            frames: BinaryHeap::new(),
            connections: 0,
            delivered: SipHasher13::new(),
            tick_times: Timings::default(),
            delays: DelayTotals::default(),
            audit,
            in_play: true,
        })
    }

    /// Joins a bot, and returns its number.
    pub fn add_bot(&mut self) -> usize {
        let (player, hazards) = (self.add_player(), self.plan.hazards.clone());
        self.seats[player].brain = Some(Brain::new(&self.game, self.plan.random(2, player)));
        if hazards != Hazards::default() {
            let (random, most) = (self.plan.random(4, player), hazards.drift_ppm as i32);
            self.set_drift(player, random.range(-most..=most));
            self.seats[player].hazards = Some(HazardSchedule::new(&hazards, random, self.clock.now()));
        }
        player
    }

    /// Joins a player that does only what the test tells it to, and returns its number.
    pub fn add_player(&mut self) -> usize {
        let client = Client::new(&self.game).expect("a game that loads has a client");
        self.add_client(client, b"")
    }

    /// Joins any client, with a token, and returns its number.
    pub fn add_client(&mut self, mut client: Client, token: &[u8]) -> usize {
        let player = self.seats.len();
        let now = self.clock.now();
        let own = self.plan.link_of(player);
        (self.plan.explains || self.plan.checks_determinism).then(|| client.start_explaining());
        self.audit.hear_client(player, &mut client);
        self.seats.push(Seat::new(client, SimulatedConnection::new(&own, 0), now));
        self.reconnect(player, token);
        let phase = self.plan.random(3, player).range(0.0..1.0);
        self.frames.push(Reverse((now + self.seats[player].frame.mul_f64(phase), player)));
        player
    }

    /// Gives a player a new connection, on which it joins afresh.
    pub fn reconnect(&mut self, player: usize, token: &[u8]) {
        let transport = self.replace_connection(player);
        self.seats[player].client.connect(transport, token);
    }

    /// Gives a player a new connection, on which it resumes.
    pub fn resume(&mut self, player: usize) {
        let transport = self.replace_connection(player);
        self.seats[player].client.resume(transport);
    }

    fn replace_connection(&mut self, player: usize) -> impl Transport + use<> {
        self.connections += 1;
        let seat = &mut self.seats[player];
        let link = seat.connection.pipe(Direction::Down).conditions.link.clone();
        let earlier = seat.replace_connection(SimulatedConnection::new(&link, self.connections));
        hash_delivered(&earlier, &mut self.delivered);
        // An outage is the path's, and outlasts a connection.
        let is_out = seat.hazards.is_some() && earlier.pipe(Direction::Down).is_cut;
        seat.connection.pipes().for_each(|mut pipe| pipe.is_cut = is_out);
        self.server.accept(seat.connection.end(Direction::Down, [&self.clock; 2]));
        seat.connection.end(Direction::Up, [&self.clock, &seat.present])
    }

    /// Changes a player's link, both ways, for the packets sent from now on.
    pub fn set_link(&mut self, player: usize, change: impl Fn(&mut Link)) {
        self.seats[player].connection.pipes().for_each(|mut pipe| change(&mut pipe.conditions.link));
    }

    /// Cuts one way of a player's link, or mends it. Datagrams sent meanwhile are lost; the stream waits.
    pub fn set_cut(&mut self, player: usize, direction: Direction, is_cut: bool) {
        self.seats[player].connection.pipe(direction).is_cut = is_cut;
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
        #[cfg(not(target_family = "wasm"))]
        if self.helpers.is_some() && self.in_play {
            return self.advance_on_threads(seconds);
        }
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
                    self.apply_hazards(player, now);
                    if now >= self.seats[player].stalled_until {
                        self.run_frame(player, now);
                        each_frame(player, &mut self.seats[player].client);
                    }
                }
                None => self.run_tick(),
            }
        }
    }

    /// Ends each input whose tick the next player's view has come to. A lone player watches itself.
    fn follow_inputs(&mut self) {
        for player in 0..self.seats.len() {
            let watcher = (player + 1) % self.seats.len();
            while let Some(tick) = self.seats[player].delays.oldest_tick()
                && let Some(showing) = self.seats[watcher].delays.showing(tick)
            {
                self.seats[player].delays.arrive(showing, &mut self.delays);
            }
        }
    }

    fn run_tick(&mut self) {
        self.follow_inputs();
        for (player, seat) in self.seats.iter_mut().enumerate() {
            self.audit.hear_client(player, &mut seat.client);
        }
        let (started, now) = (Instant::now(), self.clock.now());
        self.next_tick = self.server.update(now);
        let took = started.elapsed();
        self.audit.hear_server(&mut self.server);
        self.in_play.then(|| self.tick_times.record(took));
        if let Some(explanation_builder) = &mut self.explanation_builder {
            let players = self.server.players().filter(|player| player.connected).count();
            explanation_builder.note_tick(
                now.as_secs_f64(),
                took,
                players,
                self.server.stats().traffic.inputs_late,
            );
        }
        for note in self.server.take_shots() {
            if let Some(seat) = self.seats.iter_mut().find(|seat| seat.client.id() == Some(note.player)) {
                seat.shot_matcher.by_server.push(note);
            }
        }
    }

    /// Lets a bot's hazards happen, and has it come back from a drop as a player would.
    fn apply_hazards(&mut self, player: usize, now: Duration) {
        let seat = &mut self.seats[player];
        let Some(hazards) = &mut seat.hazards else { return };
        let (HazardChanges { outage, stall, away }, is_away) =
            (if self.in_play { hazards.advance(now) } else { HazardChanges::default() }, hazards.is_away());
        outage
            .into_iter()
            .for_each(|is_cut| seat.connection.pipes().for_each(|mut pipe| pipe.is_cut = is_cut));
        seat.stalled_until =
            stall.map_or(seat.stalled_until, |is_stalled| if is_stalled { Duration::MAX } else { now });
        match (away, seat.client.status()) {
            (Some(true), _) => seat.client.disconnect(),
            (Some(false), _) | (None, Status::Disconnected(Reason::NothingToResume)) if !is_away => {
                self.reconnect(player, b"")
            }
            (None, Status::Disconnected(reason)) if reason.is_resumable() && !is_away => self.resume(player),
            _ => {}
        }
    }

    fn run_frame(&mut self, player: usize, now: Duration) {
        let seat = &mut self.seats[player];
        let before = seat.client.stats();
        seat.note_traffic(&self.server);
        seat.update(now);
        if let Some(explanation_builder) = &mut self.explanation_builder {
            explanation_builder.note_frame(now.as_secs_f64(), seat.client.stats() - before);
            self.server
                .explain(&seat.client)
                .into_iter()
                .for_each(|rollback| explanation_builder.note_rollback(player, rollback));
        }
        if self.in_play {
            if let Some(Determinism { ticks_checked, fault: fault @ None }) = &mut self.determinism {
                *fault = seat
                    .determinism
                    .run(&mut seat.client)
                    .map(|ticks| *ticks_checked += ticks)
                    .err()
                    .map(|fault| *fault);
            }
            seat.play(
                now,
                (self.server.current_tick().0 + 1, self.next_tick),
                Cadence::of(self.game.settings()),
            );
        }
    }
}

fn hash_delivered(connection: &SimulatedConnection, hasher: &mut SipHasher13) {
    connection.pipes().for_each(|pipe| hasher.write(&pipe.delivered.finish().to_le_bytes()));
}
