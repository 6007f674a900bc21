//! Runs the bots' frames on several threads. Between two ticks no bot can affect another, so the bytes are
//! the same as on one.

use super::{Match, Plan};
use crate::Hazards;
use crate::seat::Seat;
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::sync::Mutex;
use std::{cmp::Reverse, time::Duration};
use tickwire_core::auditing::Cadence;

/// `None` if the match is to have one thread, as it must if its frames need the server at hand.
pub fn start_pool(plan: &Plan) -> Option<ThreadPool> {
    let needs_server = plan.explains || plan.checks_determinism || plan.hazards != Hazards::default();
    let pool = || ThreadPoolBuilder::new().num_threads(plan.threads - 1).build().ok();
    (plan.threads > 1 && !needs_server).then(pool)?
}

impl Match {
    pub(super) fn advance_on_threads(&mut self, seconds: f64) {
        let end = self.clock.now() + Duration::from_secs_f64(seconds);
        loop {
            let until = self.next_tick.min(end);
            while let Some(mut next) = self.frames.peek_mut().filter(|next| next.0.0 < until) {
                let (Reverse((now, _)), seat) = (*next, &mut self.seats[next.0.1]);
                if now >= seat.stalled_until {
                    seat.note_traffic(&self.server);
                    seat.due.push(now);
                }
                next.0.0 += seat.frame;
            }
            self.run_due_frames();
            self.clock.set(until);
            if until == end {
                return;
            }
            self.run_tick();
        }
    }

    fn run_due_frames(&mut self) {
        let next = (self.server.current_tick().0 + 1, self.next_tick);
        let cadence = Cadence::of(self.game.settings());
        let (Some(helpers), seats) = (&self.helpers, Mutex::new(self.seats.iter_mut())) else { return };
        // They work from opposite ends, so that most bots stay in one core's cache from tick to tick.
        let run_frames = |is_helper: bool| {
            let take = || {
                seats
                    .lock()
                    .ok()
                    .and_then(|mut seats| if is_helper { seats.next_back() } else { seats.next() })
            };
            std::iter::from_fn(take).for_each(|seat: &mut Seat| {
                while !seat.due.is_empty() {
                    let now = seat.due.remove(0);
                    seat.update(now);
                    seat.play(now, next, cadence);
                }
            });
        };
        helpers.in_place_scope(|scope| {
            (0..helpers.current_num_threads()).for_each(|_| scope.spawn(|_| run_frames(true)));
            run_frames(false);
        });
    }
}
