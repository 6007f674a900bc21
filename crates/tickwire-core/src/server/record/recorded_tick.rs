//! What a recording holds of one tick.
//!
//! This is stored data, in postcard's form. Add variants at the end, and change nothing else without a
//! new version of the file's format.

use crate::base::{ClientId, Reason, Tick};
use serde::{Deserialize, Serialize};
use tickwire_wire::{Malformed, NetId};

/// A tick's commands, joins and leaves. One takes far more memory than it does bytes.
const MOST_EVENTS: u32 = 1 << 20;
/// Raised by each correction that changes what a tick does, so that an older recording replays by its own rules.
///
/// 1. Every `player` function applies, not only the last; and a claim is dropped when its character is replaced.
pub const REVISION: u32 = 1;

/// A reload, a tick, its inputs, its step, and a check on either side.
const MOST_COSTLY: usize = 6;

/// Everything that reached the simulation from outside, from the end of one tick to the end of the next.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct RecordedTick {
    pub(crate) events: Vec<RecordedEvent>,
    pub(crate) views: Vec<RecordedView>,
}

impl RecordedTick {
    /// Reads the first recorded tick from untrusted bytes, and returns the rest.
    pub fn read(bytes: &[u8]) -> Result<(Self, &[u8]), Malformed> {
        let count = postcard::take_from_bytes::<u32>(bytes).map_err(|_| Malformed)?.0;
        if count > MOST_EVENTS {
            return Err(Malformed);
        }
        let (recorded, rest) = postcard::take_from_bytes::<Self>(bytes).map_err(|_| Malformed)?;
        let is_costly = |it: &&RecordedEvent| {
            matches!(
                it,
                RecordedEvent::Tick
                    | RecordedEvent::Inputs(..)
                    | RecordedEvent::Step
                    | RecordedEvent::Check(..)
                    | RecordedEvent::Script(_)
            )
        };
        if recorded.events.iter().filter(is_costly).count() <= MOST_COSTLY {
            Ok((recorded, rest))
        } else {
            Err(Malformed)
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum RecordedEvent {
    /// The next tick begins.
    Tick,
    Join {
        id: ClientId,
        identity: String,
        seat: u32,
    },
    Leave(ClientId, Reason),
    Connected(ClientId, bool),
    Command {
        from: ClientId,
        channel: u32,
        request_number: u32,
        lanes: Vec<i32>,
        perception: Option<u64>,
    },
    /// What changed for each player, and the tick's claims: the player, its tick, the component and its lanes.
    Inputs(Vec<(ClientId, InputChange)>, Vec<(ClientId, Tick, u32, Vec<i32>)>),
    /// The systems run.
    Step,
    /// Code that is not the game's had the world.
    Outside,
    /// The world's digest, and a short one for each component, to name those that differ.
    Check(u64, Vec<u8>),
    /// The [`REVISION`] of the ticks that follow. Without it, 0.
    Revision(u32),
    /// The game's script has this source from the next tick on.
    Script(Vec<u8>),
    /// A spectator joins, with this identity.
    Spectate(ClientId, String),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum InputChange {
    Input(Vec<i32>),
    Guessed(bool),
    /// In nanoseconds.
    RoundTrip(u64),
}

/// Which view a system asked for: after how many of the tick's events, whose, and that of which command's
/// perception, if not of the input. So a changed system that asks in another order gets the same answers.
pub(crate) type RewindKey = (u32, ClientId, Option<u64>);

/// What systems asked of one rewound view.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct RecordedView {
    pub key: RewindKey,
    /// The moments claimed and used.
    pub moments: (u64, u64),
    pub ids: Vec<NetId>,
    /// Each entity and component, and its lanes unless it was missing. An entity that was not held is left out.
    pub poses: Vec<(NetId, u32, Option<Vec<i32>>)>,
}
