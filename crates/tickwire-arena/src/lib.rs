//! Internal to Tickwire: a simulated network, bots and reports. Use it through the `tickwire` crate.

mod arena;
mod bot;
mod network;
mod playing;
mod practice;
mod report;
mod shots;
mod text;

pub use arena::Arena;
pub use bot::{Bot, BotBehaviour, Brain};
pub use playing::Match;
pub use practice::Practice;
pub use report::*;
pub use text::write_bots;
