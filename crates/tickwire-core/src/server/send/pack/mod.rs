//! Last in a send: the `packer` lays a client's slots and their bits into datagrams. Where tiers or the budget do not
//! allow them all, the `chooser` picks. While the server keeps a profile, `audit` reads the result back.

mod audit;
mod chooser;
mod pacing;
mod packer;

pub use audit::{AuditedFeed, audit_datagram};
pub use chooser::SlotChooser;
pub use pacing::Pacing;
pub use packer::{FeedSource, Packer};
