//! Internal to Tickwire: declarations, protocol, server and client. Use it through the `tickwire` crate.
//!
//! Nothing here does I/O or reads a clock. Time and entropy are arguments, and bytes pass through a
//! [`Transport`].

// The derived code names `::tickwire`.
extern crate tickwire_wire as tickwire;

mod agreement;
mod cadence;
mod client;
mod counters;
mod deliveries;
mod devices;
mod embedded;
mod explain;
mod game;
mod ids;
pub mod internal;
mod protocol;
mod random;
mod reason;
mod server;
mod setting;
pub mod settings;
mod simulated;
mod transport;
mod warm;

pub use agreement::first_disagreement;
pub use client::{Aids, Client, ClientStats, Event, RequestError, RequestId, Status};
pub use devices::Devices;
pub use embedded::Embedded;
pub use explain::{Cause, Difference, Nondeterminism, Rollback};
pub use game::*;
pub use glam;
pub use ids::{ClientId, Moment, Tick};
pub use random::Random;
pub use reason::Reason;
pub use server::{Profile, Server, ServerStats, Share, ShareKind, Timing, Traffic};
pub use setting::SettingsError;
pub use settings::Settings;
pub use simulated::{Conditions, Direction, Link};
pub use transport::{MemoryTransport, Transport};
