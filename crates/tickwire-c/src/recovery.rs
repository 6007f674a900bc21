//! Whether, and when, a player whose connection has ended tries another.

use std::time::Duration;
use tickwire::Reason;

const PATIENCE: Duration = Duration::from_secs(30);
const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub enum Attempt {
    /// As the same player.
    Resume,
    /// As a new one, in a match that has started again.
    Rejoin,
}

#[derive(Default)]
pub enum Recovery {
    /// It has never played, or has given up.
    #[default]
    Off,
    Ready,
    Trying {
        attempt: Attempt,
        /// `None` while an attempt is under way.
        next: Option<Duration>,
        deadline: Duration,
    },
}

impl Recovery {
    pub fn is_trying(&self) -> bool {
        matches!(self, Self::Trying { .. })
    }

    pub fn on_ending(&mut self, reason: &Reason, now: Duration) {
        let next = Some(now + BETWEEN_ATTEMPTS);
        let begin = |attempt| Self::Trying { attempt, next, deadline: now + PATIENCE };
        let may_pass = reason.is_resumable()
            || matches!(reason, Reason::Unreachable(_) | Reason::Busy | Reason::Restarting);
        *self = match *self {
            Self::Ready if reason.is_resumable() => begin(Attempt::Resume),
            Self::Ready if *reason == Reason::Restarting => begin(Attempt::Rejoin),
            Self::Trying { attempt, deadline, .. } if may_pass && now < deadline => {
                Self::Trying { attempt, next, deadline }
            }
            _ => Self::Off,
        };
    }

    pub fn take_due(&mut self, now: Duration) -> Option<Attempt> {
        let Self::Trying { attempt, next, .. } = self else { return None };
        next.take_if(|next| *next <= now).map(|_| *attempt)
    }
}
