//! Internal to Tickwire: QUIC, WebTransport and WebSocket on tokio, and certificates. Use it through the `tickwire` crate.

mod arrivals;
mod bottleneck;
mod certificate;
mod congestion;
mod connector;
mod delivery;
mod error;
mod gate;
pub mod http;
mod listener;
mod quic;
mod runtime;
mod socket;
mod trust;
mod web;
mod websocket;

pub use certificate::{Certificate, Fingerprint};
pub use connector::Connector;
pub use error::NetError;
pub use gate::Limits;
pub use listener::{ListenOptions, Listener};
pub use runtime::{busy_time, flush};
pub use trust::Trust;
pub use web::WebOptions;

/// Secret bytes from the system, for `Server::new`. Panics if the system has none to give.
pub fn entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a source of random bytes");
    bytes
}
