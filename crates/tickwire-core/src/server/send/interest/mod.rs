//! Second in a send: which entities each client holds.
//!
//! The `grid` finds what is near. The `viewer` has the rules: distance, rooms and the game's filter. `update` applies
//! them to a client's `set`, in which each entity has one of the `slots`, and `history` and `predictions` remember that
//! for the rewind.

mod departures;
mod grid;
mod history;
mod predictions;
mod set;
mod settled;
mod slots;
mod update;
mod viewer;

pub use grid::Grid;
pub use history::Visit;
pub use set::InterestSet;
pub use settled::SettledRuns;
pub use slots::{QUIET_SLOTS, Slot, Slots, Span, is_quiet};
pub use update::InterestUpdater;
pub use viewer::{Viewer, viewpoint_position};
