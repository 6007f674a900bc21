//! Turns what a player does between ticks into one input a tick.

use crate::game::Rules;
use crate::model::Actions;

/// Presses of one field that can wait for a tick of their own.
const MOST_WAITING: u8 = 16;

pub struct InputSampler {
    pub actions: Actions,
    /// The input last handed over directly, which takes the place of the actions.
    pub direct: Option<Vec<i32>>,
    /// By press lane: presses not yet sampled.
    waiting: Vec<u8>,
}

impl InputSampler {
    pub fn new(rules: &Rules) -> Self {
        Self { actions: rules.actions.clone(), direct: None, waiting: vec![0; rules.presses.len()] }
    }

    /// For a new connection: keeps held values, and drops earlier presses.
    pub fn forget_presses(&mut self) {
        self.waiting.fill(0);
        self.actions.forget_taps();
    }

    pub fn set(&mut self, rules: &Rules, input: Vec<i32>) {
        for (waiting, lane) in self.waiting.iter_mut().zip(&rules.presses) {
            *waiting = (*waiting + u8::from(input[*lane] != 0)).min(MOST_WAITING);
        }
        self.direct = Some(input);
    }

    /// This tick's input, finite, clamped and rounded.
    pub fn sample(&mut self, rules: &Rules) -> Vec<i32> {
        let sampled = || rules.sample.as_ref().map(|sample| sample.1(&self.actions));
        let mut input = self.direct.clone().or_else(sampled).unwrap_or_else(|| rules.neutral_input.clone());
        for (waiting, lane) in self.waiting.iter_mut().zip(&rules.presses) {
            input[*lane] = (*waiting > 0 || self.direct.is_none() && input[*lane] != 0).into();
            *waiting = waiting.saturating_sub(1);
        }
        self.actions.end_tick();
        let schema = &rules.components[rules.input].schema;
        schema.make_finite(&mut input);
        schema.settle(&mut input);
        input
    }
}
