//! Tickwire's client behind a C interface, for any engine. `include/tickwire.h` declares it.
//!
//! The stock `libtickwire` predicts any Luau game. A Rust game is predicted by its own copy of the library: a crate
//! with `crate-type = ["cdylib"]` that calls [`library!`].

// Only `api` and `memory` touch a caller's pointers. The rest is safe code.
#[allow(unsafe_code, reason = "C calls these, with pointers")]
mod api;
#[allow(unsafe_code, reason = "the game is in the crate that links this one")]
mod built_in;
mod error;
mod events;
mod handles;
mod logs;
#[allow(unsafe_code, reason = "a caller's buffers are bare pointers")]
mod memory;
mod named_types;
mod peer;
mod recovery;
mod session;
mod status;

#[doc(hidden)]
pub use {api::*, error::TickwireResult, events::*, handles::TickwireClient, status::*, tickwire::Game};
