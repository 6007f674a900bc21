//! Stops a script that runs too long, or nests too deeply.

use luau::{ExecutionInterruptContext, InterruptAction, InterruptHandler, PatternInterruptContext};
use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;
use web_time::Instant;

/// The machine's own stack that one call may take. Luau's limit of 200 nested native calls would overflow an
/// unoptimised build's.
const MOST_STACK_BYTES: usize = 640 << 10;
/// Work is counted, so that a replay stops where its match did. But one step can be slow, as when it copies a vast
/// string, so there is a limit in time too.
const MOST_TIME: Duration = Duration::from_secs(4);
const STEPS_BETWEEN_CLOCKS: u32 = 32;
/// The most that one reading of the clock counts for, so that a process that was suspended stops no script.
const LONGEST_GAP: Duration = Duration::from_millis(500);

/// What is left to the running call.
#[derive(Default)]
pub struct Budget {
    work_left: Cell<i64>,
    steps: Cell<u32>,
    stack_start: Cell<usize>,
    is_timed: Cell<bool>,
    last_reading: Cell<Option<Instant>>,
    time_taken: Cell<Duration>,
}

#[inline(always)]
fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

impl Budget {
    pub fn start(&self, work: u64, is_timed: bool) {
        self.work_left.set(work as i64);
        self.steps.set(0);
        self.stack_start.set(stack_address());
        self.is_timed.set(is_timed);
        self.last_reading.set(None);
        self.time_taken.set(Duration::ZERO);
    }

    /// `None` once it has been overspent.
    pub fn work_left(&self) -> Option<u64> {
        u64::try_from(self.work_left.get()).ok()
    }

    /// Once this has failed it always does, so that `pcall` cannot carry on.
    #[inline]
    pub fn charge(&self, work: usize) -> Result<(), &'static str> {
        let left = self.work_left.get().saturating_sub(i64::try_from(work).unwrap_or(i64::MAX));
        self.work_left.set(left);
        if left < 0 {
            Err("the script was stopped for doing too much work; is a loop endless?")
        } else {
            Ok(())
        }
    }

    #[inline]
    fn step(&self) -> Result<(), &'static str> {
        self.charge(1)?;
        if self.stack_start.get().abs_diff(stack_address()) > MOST_STACK_BYTES {
            return Err("stack overflow: calls nest too deeply");
        }
        self.steps.set(self.steps.get().wrapping_add(1));
        if self.steps.get().is_multiple_of(STEPS_BETWEEN_CLOCKS) && self.is_timed.get() {
            return self.read_clock();
        }
        Ok(())
    }

    #[cold]
    fn read_clock(&self) -> Result<(), &'static str> {
        let now = Instant::now();
        let gap = self.last_reading.replace(Some(now)).map_or(Duration::ZERO, |last| now - last);
        self.time_taken.set(self.time_taken.get() + gap.min(LONGEST_GAP));
        self.charge(if self.time_taken.get() > MOST_TIME { usize::MAX } else { 0 })
    }
}

/// Luau interrupts at each call, return and turn of a loop, and now and then in a pattern match.
pub struct Interrupts(pub Rc<Budget>);

impl InterruptHandler for Interrupts {
    #[inline]
    fn execution(&self, _: ExecutionInterruptContext<'_>) -> luau::Result<InterruptAction> {
        self.0.step().map(|()| InterruptAction::Continue).map_err(luau::Error::runtime)
    }

    fn pattern(&self, _: PatternInterruptContext<'_>) -> luau::Result<()> {
        self.0.step().map_err(luau::Error::runtime)
    }
}
