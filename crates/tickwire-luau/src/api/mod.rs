//! What a running script can call: the methods of a step, a frame, a client and the rest. Each keeps its Rust name.

mod actions;
mod client;
mod kill_cams;
pub mod matches;
mod random;
mod seen;
mod server;
mod sketch;
mod step;
mod world;

pub use actions::actions;
pub use client::{frame, play_bot, run_frame_hooks};
pub use seen::{SEEN, with_seen};
pub use server::{RESOURCE, applicant, player, sight};
pub use step::step;

#[cfg(not(target_family = "wasm"))]
pub use client::client;
