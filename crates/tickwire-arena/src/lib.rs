//! Internal to Tickwire: a simulated network, bots and reports. Use it through the `tickwire` crate.

mod arena;
mod bot;
mod delay;
mod explanation;
mod explanation_builder;
mod grouping;
mod hazards;
mod measure;
mod network;
mod playing;
mod practice;
mod report;
mod routed;
mod seat;
mod shots;
mod text;

pub use arena::Arena;
pub use bot::{Bot, BotBehaviour, Brain, with_script_bot};
pub use explanation::*;
pub use grouping::{by_cause, by_type, kind_of};
pub use hazards::Hazards;
pub use measure::{SteadyRates, Timings, bot_report, figures_of, total_of};
pub use playing::Match;
pub use practice::Practice;
pub use report::*;
pub use routed::RoutedMatches;
pub use text::write_bots;
