//! A client's status, as `web/src/session.ts` reads it.

use serde::Serialize;
use std::time::Duration;
use tickwire_core::{Client, Event, Reason, Status};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct DelayMs {
    tick_wait: f64,
    sending: f64,
    network: f64,
    margin: f64,
    send_wait: f64,
    buffer: f64,
}

#[derive(Serialize)]
struct Ending {
    text: String,
    resumable: bool,
    expired: bool,
    temporary: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayerStatus {
    id: Option<u32>,
    ending: Option<Ending>,
    /// Why a move was refused, in the frame that learnt so.
    refusal: Option<String>,
    loaded: f64,
    kill_cam: Option<u32>,
    round_trip_ms: Option<f64>,
    delay_ms: Option<DelayMs>,
    bytes_received: u64,
    bytes_sent: u64,
    checks: u64,
    rollbacks: u64,
    late_inputs: u64,
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

impl PlayerStatus {
    pub fn of(client: &Client) -> Self {
        let stats = client.stats();
        let reason = if let Status::Disconnected(reason) = client.status() { Some(reason) } else { None };
        Self {
            id: client.id().map(|id| id.0),
            ending: reason.map(|reason| Ending {
                text: reason.to_string(),
                resumable: reason.is_resumable(),
                expired: *reason == Reason::NothingToResume,
                temporary: matches!(
                    reason,
                    Reason::Closing | Reason::Restarting | Reason::Busy | Reason::Full
                ),
            }),
            refusal: client.events().iter().find_map(|event| match event {
                Event::MoveRefused(reason) => Some(reason.to_string()),
                _ => None,
            }),
            loaded: client.loaded().into(),
            kill_cam: client.kill_cam().map(|id| id.0),
            round_trip_ms: client.round_trip().map(milliseconds),
            delay_ms: client.delay().map(|it| DelayMs {
                tick_wait: milliseconds(it.tick_wait),
                sending: milliseconds(it.sending),
                network: milliseconds(it.network),
                margin: milliseconds(it.margin),
                send_wait: milliseconds(it.send_wait),
                buffer: milliseconds(it.buffer),
            }),
            bytes_received: stats.bytes_received,
            bytes_sent: stats.bytes_sent,
            checks: stats.checks,
            rollbacks: stats.rollbacks,
            late_inputs: stats.inputs_late,
        }
    }
}
