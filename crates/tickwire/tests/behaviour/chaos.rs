//! Every feature at once, on random links, with the guarantees checked on every frame.
//!
//! Rigid bodies and Luau have a `chaos` each among their own tests, and `matches` here has many matches.

mod game;
mod ledger;
mod matches;
mod mischief;
mod player;
mod tally;
mod trouble;

use crate::kit::*;
use ledger::Shared;
use player::Seat;
use tally::{Check, Excuse, Tally};
use tickwire::Random;
use trouble::{mend_links, play_seeds};

const PLAY_SECONDS: f64 = 6.0;
const MOST_SEATS: usize = 4;

struct Chaos {
    playing: Match,
    game: Game,
    ledger: Shared,
    seats: Vec<Seat>,
    random: Random,
}

impl Chaos {
    fn new(seed: u64) -> Self {
        let (random, ledger) = (Random::new(seed, 99), Shared::default());
        let game = game::game(&ledger, &random);
        let playing = Arena::new(game.clone()).seed(seed).bots(0).start().unwrap();
        Self { playing, game, ledger, seats: Vec::new(), random }
    }

    fn watch(&mut self, seconds: f64, is_playing: bool) {
        let Self { playing, ledger, seats, random, .. } = self;
        playing.watch(seconds, |seat, client| {
            seats[seat].check_frame(client, &mut ledger.lock());
            if is_playing {
                seats[seat].play(client, &mut ledger.lock(), random);
            }
            seats[seat].note_aim(client, &mut ledger.lock());
        });
        assert_eq!(playing.server().stats().traffic.strikes, 0, "an honest client was struck");
    }

    fn first_loose_end(&mut self) -> Option<String> {
        (0..self.seats.len()).find_map(|seat| {
            // The server and a client cannot both be borrowed from a match.
            let client = std::mem::replace(self.playing.client(seat), self.seats[seat].stand_in.take()?);
            let found = self.seats[seat].first_loose_end(self.playing.server(), &client, &self.ledger.lock());
            self.seats[seat].stand_in = Some(std::mem::replace(self.playing.client(seat), client));
            Some(format!("seat {seat}: {}", found?))
        })
    }

    fn play(mut self) -> Tally {
        (0..2).for_each(|_| self.add_seat());
        while self.playing.now().as_secs_f64() < PLAY_SECONDS {
            self.make_mischief();
            self.watch(self.random.range(0.0..0.12), true);
        }
        mend_links(&mut self.playing, self.seats.len(), &self.random);
        self.watch(1.5, false);
        self.playing.server().set_paused(true);
        self.playing.server().run(|step| self.ledger.lock().hold_still(step));
        // Commands wait while the world is held still, so it moves again if any is on its way.
        for _ in 0..120 {
            self.watch(0.5, false);
            if self.first_loose_end().is_none() {
                let mut ledger = self.ledger.lock();
                ledger
                    .tally
                    .count(Check::Converged, self.seats.iter().filter(|seat| seat.is_connected()).count());
                return ledger.tally.clone();
            }
            self.let_commands_in();
        }
        panic!("never settled: {}", self.first_loose_end().unwrap_or_default());
    }

    fn let_commands_in(&mut self) {
        if self.seats.iter().any(|seat| seat.awaits_server(&self.ledger.lock())) {
            self.playing.server().set_paused(false);
            self.watch(0.5, false);
            self.playing.server().set_paused(true);
            self.playing.server().run(|step| self.ledger.lock().hold_still(step));
        }
    }
}

#[test]
fn the_guarantees_hold_when_everything_happens_at_once() {
    let tallies = play_seeds(60, |seed| Chaos::new(seed).play());
    let cases = tallies.len();
    let mut total = Tally::default();
    tallies.into_iter().for_each(|tally| total.add(tally));
    println!("{total:?}");
    assert!(cases < 20 || total.has_judged_each(cases), "some check had little to judge: {total:?}");
}

#[test]
fn rare_troubles_that_seeds_have_found() {
    // A prediction ends while a budget keeps the shared feed behind the private one.
    Chaos::new(379).play();
    // The hello of one resume arrives after that of the next.
    Chaos::new(16_050).play();
    // An entity comes back into a kill-cam before its leaving is acknowledged.
    Chaos::new(22_002).play();
    // A command's view has states whose acknowledgements were all lost.
    for seed in [461, 2_024] {
        assert_eq!(Chaos::new(seed).play().set_aside.get(&Excuse::DiffersAfterSilence), None);
    }
}
