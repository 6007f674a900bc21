//! A router's matches and their players, in virtual time.

use crate::Brain;
use crate::network::{Clock, SimulatedConnection};
use crate::playing::Plan;
use crate::seat::Seat;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;
use tickwire_core::{Client, Direction, Game, GameError, MatchRequest, Random, Router, Transport};

/// A [`Router`] and its players on a simulated network, in virtual time. Players are numbered from zero in the order added.
///
/// ```
/// use tickwire::{matches::MatchRequest, prelude::*};
///
/// let game = Game::new("duel").configure(|settings| (settings.matches.max, settings.matches.players) = (10, 2));
/// let mut matches = Arena::new(game).bots(5).latency_ms(50).start_matches([])?;
/// let player = matches.add_player(&MatchRequest::lobby());
/// matches.advance(2.0);
/// assert_eq!(matches.client(player).lobby().unwrap().matches.len(), 3);
/// # Ok::<(), tickwire::GameError>(())
/// ```
pub struct RoutedMatches {
    game: Game,
    plan: Plan,
    clock: Clock,
    router: Router,
    next_update: Duration,
    seats: Vec<Seat>,
    frames: BinaryHeap<Reverse<(Duration, usize)>>,
    connections: u64,
}

impl RoutedMatches {
    pub(crate) fn new(
        game: Game,
        others: impl IntoIterator<Item = Game>,
        plan: Plan,
    ) -> Result<Self, GameError> {
        let random = Random::new(plan.link.seed, 1);
        let entropy = std::array::from_fn(|_| random.range(0..=u8::MAX));
        Ok(Self {
            router: Router::new([game.clone()].into_iter().chain(others), entropy)?,
            game,
            plan,
            clock: Clock::default(),
            next_update: Duration::ZERO,
            seats: Vec::new(),
            frames: BinaryHeap::new(),
            connections: 0,
        })
    }

    /// Joins a bot of the first game, and returns its number.
    pub fn add_bot(&mut self, request: &MatchRequest) -> usize {
        let player = self.add_player(request);
        self.seats[player].brain = Some(Brain::new(&self.game, self.plan.random(2, player)));
        player
    }

    /// Joins a player of the first game that does only what the test tells it to, and returns its number.
    pub fn add_player(&mut self, request: &MatchRequest) -> usize {
        let client = Client::new(&self.game).expect("a game that loads has a client");
        self.add_client(client, b"", request)
    }

    /// Joins any client, with a token, and returns its number.
    pub fn add_client(&mut self, client: Client, token: &[u8], request: &MatchRequest) -> usize {
        let player = self.seats.len();
        let now = self.clock.now();
        self.seats.push(Seat::new(client, SimulatedConnection::new(&self.plan.link_of(player), 0), now));
        let transport = self.replace_connection(player);
        self.seats[player].client.join(transport, token, request);
        let phase = self.plan.random(3, player).range(0.0..1.0);
        self.frames.push(Reverse((now + self.seats[player].frame.mul_f64(phase), player)));
        player
    }

    /// Gives a player a new connection, on which it resumes.
    pub fn resume(&mut self, player: usize) {
        let transport = self.replace_connection(player);
        self.seats[player].client.resume(transport);
    }

    fn replace_connection(&mut self, player: usize) -> impl Transport + use<> {
        self.connections += 1;
        let seat = &mut self.seats[player];
        seat.replace_connection(SimulatedConnection::new(&self.plan.link_of(player), self.connections));
        self.router.accept(seat.connection.end(Direction::Down, [&self.clock; 2]));
        seat.connection.end(Direction::Up, [&self.clock; 2])
    }

    /// Cuts one way of a player's link, or mends it.
    pub fn set_cut(&mut self, player: usize, direction: Direction, is_cut: bool) {
        self.seats[player].connection.pipe(direction).is_cut = is_cut;
    }

    /// The router, and through it each match's server.
    pub fn router(&mut self) -> &mut Router {
        &mut self.router
    }

    /// A player's client.
    pub fn client(&mut self, player: usize) -> &mut Client {
        &mut self.seats[player].client
    }

    /// Plays on for so many virtual seconds.
    pub fn advance(&mut self, seconds: f64) {
        self.watch(seconds, |_, _| ());
    }

    /// Plays on, calling `each_frame` with a player's number and client after each of its frames.
    pub fn watch(&mut self, seconds: f64, mut each_frame: impl FnMut(usize, &mut Client)) {
        let end = self.clock.now() + Duration::from_secs_f64(seconds);
        loop {
            let frame = self.frames.peek().map(|frame| frame.0).filter(|frame| frame.0 < self.next_update);
            let now = frame.map_or(self.next_update, |frame| frame.0).min(end);
            self.clock.set(now);
            if now == end {
                return;
            }
            let Some((_, player)) = frame else {
                self.next_update = self.router.update(now);
                continue;
            };
            let seat = &mut self.seats[player];
            self.frames.pop();
            self.frames.push(Reverse((now + seat.frame, player)));
            seat.update(now);
            if let Some(brain) = &mut seat.brain {
                brain.play(&mut seat.client, now);
            }
            each_frame(player, &mut seat.client);
        }
    }
}
