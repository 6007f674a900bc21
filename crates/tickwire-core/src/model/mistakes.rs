//! Mistakes in a game that show only as its systems run, such as using what it never declared.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

const MOST_MISTAKES: usize = 64;

/// Each different mistake met so far, with its cure.
#[derive(Default)]
pub(crate) struct Mistakes {
    met: Mutex<Vec<String>>,
    is_logged: bool,
}

/// Unwinds out of a system that cannot go on.
struct Abandoned(String);

impl Mistakes {
    /// Logs each as an error, the first time that it is met.
    pub fn logged() -> Self {
        Self { is_logged: true, ..Self::default() }
    }

    fn met(&self) -> MutexGuard<'_, Vec<String>> {
        self.met.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn all(&self) -> Vec<String> {
        self.met().clone()
    }

    pub fn note(&self, mistake: String) {
        let mut met = self.met();
        if met.len() < MOST_MISTAKES && !met.contains(&mistake) {
            if self.is_logged {
                tracing::error!("{mistake}");
            }
            met.push(mistake);
        }
    }

    /// Notes a mistake, and leaves the running system for the enclosing [`survive`].
    #[track_caller]
    pub fn abandon(&self, mistake: String) -> ! {
        self.note(mistake.clone());
        if cfg!(panic = "abort") {
            panic!("{mistake}");
        }
        resume_unwind(Box::new(Abandoned(mistake)))
    }
}

/// Runs a game's code, and gives the mistake at which it was abandoned, if any. Its own panics pass through.
#[inline]
pub(crate) fn survive<R>(run: impl FnOnce() -> R) -> Result<R, String> {
    catch_unwind(AssertUnwindSafe(run)).map_err(|payload| match payload.downcast::<Abandoned>() {
        Ok(abandoned) => abandoned.0,
        Err(panic) => resume_unwind(panic),
    })
}
