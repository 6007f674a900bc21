//! Explanations and checks. They come last because most need both sides.
//!
//! A rollback's `cause` lies where the two sides' traces part, and a `rerun` of that tick with one thing changed at a
//! time tells which thing it was. `deliveries` and `shots` pair what one side did with what the other did,
//! `agreement` compares a view with the world, and `profile` says where bytes and time went.

mod agreement;
mod cause;
mod deliveries;
mod explain;
mod profile;
mod rerun;
mod shots;

pub use agreement::first_disagreement;
pub use deliveries::{Deliveries, DeliveryAudit};
pub use explain::DeterminismCheck;
pub use profile::{Profile, Share, ShareKind, Timing};
pub use shots::{ShotLog, note_shot};
