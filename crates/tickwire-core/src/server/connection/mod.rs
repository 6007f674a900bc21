//! First in a tick: what arrives from each client, none of which is trusted.
//!
//! A new connection is a `handshake` until the game admits it. A player's `reader` then sorts its bytes: inputs into
//! the `input_queue`, `acknowledgements` of state, and commands past their `rate_limits`.

mod acknowledgements;
mod buffered_transport;
mod closing;
mod handshake;
mod input_queue;
mod player_registry;
mod rate_limits;
mod reader;
mod referral;
mod round_trip;
mod screen_reports;
mod stats;

pub use acknowledgements::{AckListener, Acknowledgements};
pub use buffered_transport::BufferedTransport;
pub use closing::ClosingConnections;
pub use handshake::{Handshake, check_version};
pub use input_queue::InputQueue;
pub use player_registry::PlayerRegistry;
pub use rate_limits::RateLimits;
pub use reader::{ClientReader, LONGEST_FRAME, ReadContext, ReadOutput, ReadTargets};
pub use referral::{BannedIdentities, Credentials, Place, Referral};
pub use screen_reports::ScreenReports;
pub use stats::{ServerStats, Traffic};
