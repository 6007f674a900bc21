//! One player's inputs: buffered as they arrive, and applied exactly one a tick.
//!
//! Input is acknowledged by its `newest` tick, which each send's summary carries back to the client's `input::window`.

use crate::base::{Moment, Tick};
use crate::game::Rules;
use crate::model::Perception;
use crate::protocol::TickInput;
use std::collections::VecDeque;
use tickwire_wire::NetId;

/// Ticks with a press that came too late, and can wait for a tick to carry it.
const MOST_LATE_PRESSES: usize = 16;

pub struct InputQueue {
    /// What the systems see this tick.
    pub current: TickInput,
    /// What the player saw as it gave that.
    pub perception: Perception,
    /// The claims of every input taken this tick, each with its own tick, character and component.
    pub claims: Vec<(Tick, NetId, usize, Vec<i32>)>,
    /// The tick on which `current` arrived.
    pub arrived: Tick,
    /// The newest tick received, or zero. A datagram has every unacknowledged press, so none before it is missing.
    pub newest: Tick,
    /// The last tick that was guessed.
    pub last_late: Option<Tick>,
    /// Until this tick, the client has said that silence means no change.
    pub standing_until: Tick,
    first: Tick,
    /// The last tick for which that was relied on.
    last_standing: Tick,
    /// Ticks that it then turned out to be wrong for.
    pub wrongly_repeated: u64,
    /// Each with the tick that it arrived on.
    waiting: VecDeque<(TickInput, Tick)>,
    late_presses: VecDeque<(TickInput, Tick)>,
    /// The input whose tick a late press has taken.
    displaced: Option<Vec<i32>>,
    /// Ticks guessed since anything arrived.
    guesses: u64,
}

impl InputQueue {
    pub fn new(rules: &Rules) -> Self {
        Self {
            current: TickInput { input: rules.neutral_input.clone(), ..TickInput::default() },
            perception: Perception::default(),
            claims: Vec::new(),
            arrived: Tick(0),
            newest: Tick(0),
            last_late: None,
            standing_until: Tick(0),
            last_standing: Tick(0),
            wrongly_repeated: 0,
            first: Tick::MAX,
            waiting: VecDeque::new(),
            late_presses: VecDeque::new(),
            displaced: None,
            guesses: 0,
        }
    }

    /// Takes an entry newer than any before it.
    pub fn receive(&mut self, entry: TickInput, tick: Tick) {
        self.newest = entry.tick;
        self.first = self.first.min(entry.tick);
        self.waiting.push_back((entry, tick));
    }

    /// Moves to `tick`. Returns whether its input had to be guessed, once the client has begun to send.
    pub fn advance(&mut self, rules: &Rules, tick: Tick, hold_ticks: u64) -> Option<bool> {
        if let Some(input) = self.displaced.take() {
            self.current.input = input;
        }
        let mut on_time = false;
        while let Some((mut entry, arrived)) = self.waiting.pop_front_if(|(entry, _)| entry.tick <= tick) {
            on_time = entry.tick == tick;
            if entry.tick <= self.last_standing && !entry.repeats(rules, &self.current.input) {
                self.wrongly_repeated += self.last_standing.since(entry.tick) + 1;
                self.last_late = Some(std::mem::take(&mut self.last_standing));
            }
            let claims =
                entry.claims.drain(..).filter(|_| entry.tick + rules.settings.world.tick_rate >= tick);
            self.claims
                .extend(claims.map(|(component, lanes)| (entry.tick, entry.character, component, lanes)));
            if !on_time && entry.has_press(rules) && self.late_presses.len() < MOST_LATE_PRESSES {
                self.late_presses.push_back((entry.clone(), arrived));
            }
            // A late input is still the best guess there is.
            self.current = entry;
            self.arrived = arrived;
            self.guesses = 0;
        }
        let is_standing = !on_time && tick <= self.standing_until && self.waiting.is_empty();
        if !on_time {
            for lane in &rules.presses {
                self.current.input[*lane] = 0;
            }
        }
        if is_standing {
            self.last_standing = tick;
        } else if !on_time {
            self.guesses += 1;
            self.last_late = (tick >= self.first).then_some(tick);
            if self.guesses > hold_ticks {
                self.current.input.clone_from(&rules.neutral_input);
            }
        }
        // The player's view has moved on since the input that stands in.
        let behind = tick.since(self.current.tick).min(hold_ticks);
        self.perception = self.current.perception;
        self.perception.moment = Moment(self.perception.moment.0.saturating_add(behind * Moment::PER_TICK));
        if !self.current.has_press(rules)
            && let Some((late, arrived)) = self.late_presses.pop_front()
        {
            // All of it, since a shot means nothing without its aim and its moment.
            self.displaced = Some(std::mem::replace(&mut self.current.input, late.input));
            self.perception = late.perception;
            self.arrived = arrived;
        }
        (tick >= self.first).then_some(!on_time && !is_standing)
    }
}
