//! What a link has lately lost, and so how often an input must be repeated to get through.

use crate::base::Cadence;
use crate::model::AckWindow;

/// After a loss, each tick has its own datagram for this long, and inputs have time to be repeated for this long.
const LOSSY_MS: u64 = 10_000;
const WARY_MS: u64 = 30_000;
/// A new connection is wary for this long.
const FIRST_MS: u64 = 1_500;
/// A datagram is counted once so many later ones have come, since it may only have been overtaken.
const PATIENCE: u64 = 3;
/// The share of the counts that each datagram leaves.
const KEPT: f64 = 0.998;
/// Above this chance that a loss is followed by another, losses come in bursts.
const BURSTY: f64 = 0.28;

/// It goes by the state datagrams, which are numbered, and by the inputs that the server says were late.
/// Times are in ticks.
#[derive(Default)]
pub struct LossMonitor {
    /// The last datagram counted, and whether it was lost.
    counted: Option<(u64, bool)>,
    losses: f64,
    /// Those that came straight after another.
    repeated_losses: f64,
    last_lost: Option<f64>,
    has_late_input: bool,
    lossy_until: f64,
    wary_until: f64,
}

impl LossMonitor {
    pub fn note_late_input(&mut self) {
        self.has_late_input = true;
    }

    pub fn update(&mut self, cadence: Cadence, now: f64, acks: AckWindow) {
        if self.counted.is_none() {
            self.wary_until = now + cadence.ticks(FIRST_MS) as f64;
        }
        let (counted, was_lost) = self.counted.get_or_insert((acks.newest, false));
        let second = cadence.tick_rate as f64;
        let mut has_loss = std::mem::take(&mut self.has_late_input);
        // Every repeat of it was lost too, unless a jump in the link's delay has just upset both ways.
        if has_loss && self.last_lost.is_some_and(|last| (0.5..10.0).contains(&((now - last) / second))) {
            self.repeated_losses += 1.0;
        }
        for sequence in
            (*counted + 1).max(acks.newest.saturating_sub(64))..=acks.newest.saturating_sub(PATIENCE)
        {
            let is_lost = acks.has(sequence) == Some(false);
            self.losses = self.losses * KEPT + f64::from(is_lost);
            self.repeated_losses = self.repeated_losses * KEPT + f64::from(is_lost && *was_lost);
            has_loss |= is_lost;
            self.last_lost = is_lost.then_some(now).or(self.last_lost);
            *counted = sequence;
            *was_lost = is_lost;
        }
        if has_loss {
            self.lossy_until = now + cadence.ticks(LOSSY_MS) as f64;
            self.wary_until = now + cadence.ticks(WARY_MS) as f64;
        }
    }

    pub fn is_lossy(&self, now: f64) -> bool {
        now < self.lossy_until
    }

    /// How many more datagrams should have the time to bring an input, after the first.
    pub fn repeats(&self, now: f64) -> u64 {
        if now >= self.wary_until {
            0
        } else if self.repeated_losses > BURSTY * (self.losses + 3.0) {
            4
        } else {
            2
        }
    }
}
