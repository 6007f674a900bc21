//! The name of a player.

use serde::{Deserialize, Serialize};
use std::fmt;
use tickwire_wire::Wire;

/// A player on one server. It is never reused, and survives a resumed connection.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ClientId(pub u32);

impl fmt::Display for ClientId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
