//! Results, their text, and stopping a panic at the boundary.

use std::any::Any;
use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. Those below zero are errors.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TickwireResult {
    /// It was done.
    Ok = 0,
    /// There is no such thing just now, or nobody to send to. Nothing was done.
    Nothing = 1,
    /// An argument is null, malformed or out of range.
    BadArgument = -1,
    /// The client is null, or has been freed.
    BadHandle = -2,
    /// The game has no such type or action, or has it with another shape or use.
    WrongType = -3,
    /// The buffer is too small. The `size` or `count` says what it needs, or else the event does.
    TooSmall = -4,
    /// It could not be done.
    Failed = -5,
    /// The game's rules or the library have a bug. The client can only be freed.
    Panicked = -6,
}

/// Any result but `Ok`.
pub struct Failure(TickwireResult, String);

pub type Outcome<T = ()> = Result<T, Failure>;

pub(crate) const NOTHING: Failure = Failure(TickwireResult::Nothing, String::new());

impl TickwireResult {
    pub(crate) fn because(self, cause: impl Display) -> Failure {
        Failure(self, cause.to_string())
    }
}

const ERROR_BYTES: usize = 4096;

thread_local! {
    /// It never moves, so a pointer that was taken before an error is not left dangling.
    static LAST_ERROR: Cell<[u8; ERROR_BYTES]> = const { Cell::new([0; ERROR_BYTES]) };
}

pub fn last_error() -> *const c_char {
    LAST_ERROR.with(|text| text.as_ptr().cast_const().cast())
}

fn set_last_error(cause: &str) {
    let cause = cause.replace('\0', "\\0");
    let length = cause.floor_char_boundary(ERROR_BYTES - 1);
    let mut text = [0; ERROR_BYTES];
    text[..length].copy_from_slice(&cause.as_bytes()[..length]);
    LAST_ERROR.set(text);
}

fn panic_text(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic")
}

/// The body of every function that C calls.
pub fn guard(call: impl FnOnce() -> Outcome) -> TickwireResult {
    let Failure(result, cause) = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => return TickwireResult::Ok,
        Ok(Err(failure)) => failure,
        Err(payload) => TickwireResult::Panicked.because(panic_text(&*payload)),
    };
    if result != TickwireResult::Nothing {
        set_last_error(&cause);
    }
    result
}
