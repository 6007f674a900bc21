//! Explanations and checks. They come last because most need both sides.
//!
//! A rollback's `cause` lies where the two sides' traces part, and a `rerun` of that tick with one thing changed at a
//! time tells which thing it was. `deliveries` and `shots` pair what one side did with what the other did,
//! `agreement` compares a view with the world, and `profile` says where bytes and time went. The `inspector` does
//! the like from a player's side of a real connection.

mod agreement;
mod cause;
mod deliveries;
mod explain;
mod inspector;
mod profile;
mod rerun;
mod shots;

pub use agreement::first_disagreement;
pub use deliveries::{Deliveries, DeliveryAudit};
pub use explain::DeterminismCheck;
pub use inspector::{Findings, Inspector, Pose, ServerSide};
pub use profile::{Profile, Share, ShareKind, Timing};
pub use shots::{ShotLog, note_shot};
