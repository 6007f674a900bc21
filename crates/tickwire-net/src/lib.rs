//! Internal to Tickwire: QUIC, WebTransport, WebSocket and certificates. Use it through the `tickwire` crate.
//!
//! A `driver` thread runs `endpoint`s, each a `socket` with its `connection`s. A game's thread reaches a connection
//! as the `Transport` in `quic`. Only TCP and timed chores are on tokio's `runtime`.

mod acceptor;
mod arrivals;
mod bottleneck;
mod certificate;
mod congestion;
mod connection;
mod connector;
mod delivery;
mod driver;
mod endpoint;
mod error;
mod gate;
pub mod http;
mod listener;
mod quic;
mod runtime;
mod simulated_link;
mod socket;
mod trust;
mod watch_routes;
mod web;
mod websocket;
mod webtransport;

pub use certificate::{Certificate, Fingerprint};
pub use connector::Connector;
pub use driver::busy_time;
pub use error::NetError;
pub use gate::Limits;
pub use listener::{ListenOptions, Listener};
pub use runtime::flush;
pub use trust::Trust;
pub use watch_routes::WatchRoutes;
pub use web::WebOptions;

/// Secret bytes from the system, for `Server::new`. Panics if the system has none to give.
pub fn entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a source of random bytes");
    bytes
}
