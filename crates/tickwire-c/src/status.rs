//! Where a client stands, and its statistics.

use std::time::Duration;
use tickwire::{Client, NetId, Status};

/// Where a client's connection stands.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TickwireState {
    /// It is joining, moving or reconnecting.
    #[default]
    Connecting,
    /// It is in the lobby or the queue.
    Waiting,
    /// It is in a match.
    Connected,
    /// It has ended for good.
    Disconnected,
}

/// A client as of its last update. What is not known yet is zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TickwireStatus {
    /// The size of this struct.
    pub size: u32,
    /// Where it stands.
    pub state: TickwireState,
    /// The player's id, while it is connected.
    pub player: u32,
    /// How much of the world has come, from 0 to 1.
    pub loaded: f32,
    /// The player's character.
    pub character: u64,
    /// The time since the server's first tick.
    pub server_seconds: f64,
    /// The time to the server and back.
    pub round_trip_ms: f64,
    /// The time from this player's input to the screen of another whose link is as good.
    pub delay_ms: f64,
    /// Bytes from the server, over all connections. So are the counts below.
    pub bytes_received: u64,
    /// Bytes to the server.
    pub bytes_sent: u64,
    /// Ticks whose input was sent.
    pub inputs_sent: u64,
    /// Those that the server had to guess.
    pub inputs_late: u64,
    /// States from the server that were compared with a prediction. It stays 0 where the library only interpolates.
    pub checks: u64,
    /// Those that differed.
    pub rollbacks: u64,
    /// Entities interpolated, summed over the updates.
    pub samples: u64,
    /// Those with no later state to blend to.
    pub starved: u64,
}

impl TickwireStatus {
    pub(crate) fn of(client: &Client, is_reconnecting: bool) -> Self {
        let stats = client.stats();
        let milliseconds = |time: Option<Duration>| time.unwrap_or_default().as_secs_f64() * 1e3;
        let character =
            client.character().and_then(|it| Some(client.view().get::<&NetId>(it).ok()?.to_bits()));
        let delay = client
            .delay()
            .map(|it| it.tick_wait + it.sending + it.network + it.margin + it.send_wait + it.buffer);
        Self {
            size: size_of::<Self>() as u32,
            state: match client.status() {
                Status::Connected => TickwireState::Connected,
                Status::Waiting => TickwireState::Waiting,
                Status::Disconnected(_) if !is_reconnecting => TickwireState::Disconnected,
                _ => TickwireState::Connecting,
            },
            player: client.id().map_or(0, |id| id.0),
            loaded: client.loaded(),
            character: character.unwrap_or(0),
            server_seconds: client.server_time().unwrap_or_default().as_secs_f64(),
            round_trip_ms: milliseconds(client.round_trip()),
            delay_ms: milliseconds(delay),
            bytes_received: stats.bytes_received,
            bytes_sent: stats.bytes_sent,
            inputs_sent: stats.inputs_sent,
            inputs_late: stats.inputs_late,
            checks: stats.checks,
            rollbacks: stats.rollbacks,
            samples: stats.samples,
            starved: stats.starved,
        }
    }
}
