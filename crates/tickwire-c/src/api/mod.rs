//! The functions of `tickwire.h`, whose comments are made from theirs.
//!
//! Each is safe if every pointer but the client is null, or leads to what its comment says.
#![allow(
    clippy::missing_safety_doc,
    reason = "the rule is the same for all, and these comments go into the header"
)]

mod connecting;
mod frames;
mod input;
mod view;

pub use {connecting::*, frames::*, input::*, view::*};

use crate::error::Outcome;
use crate::error::TickwireResult::BadArgument;
use std::ffi::c_char;
use std::time::Duration;

/// The version of this header. A library of this version or a later one suits it.
pub const TICKWIRE_VERSION: u32 = 1;

/// The library's `TICKWIRE_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn tickwire_version() -> u32 {
    TICKWIRE_VERSION
}

/// The cause of this thread's last error. It is never null, and the thread's next error is written over it.
#[unsafe(no_mangle)]
pub extern "C" fn tickwire_last_error() -> *const c_char {
    crate::error::last_error()
}

fn duration(seconds: f64, name: &str) -> Outcome<Duration> {
    if !(0.0..=1e11).contains(&seconds) {
        return Err(BadArgument.because(format_args!("`{name}` is from 0 to 1e11, and not {seconds}")));
    }
    Ok(Duration::from_secs_f64(seconds))
}
