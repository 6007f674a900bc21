//! What goes on the reliable stream.

use super::rich::RichUpdate;
use crate::base::{Cadence, ClientId, Reason, Tick};
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

/// Raised by every change to the bytes on the wire. It is the first thing that a client says, and
/// `ServerFrame::Goodbye(Reason::Mismatch)` the first that a server can, so any two versions part cleanly.
pub const VERSION: u32 = 6;
pub const MAX_TOKEN_BYTES: usize = 8 << 10;

pub type ResumeToken = [u8; 16];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Resumption {
    pub token: ResumeToken,
    /// Counts up, since the hello of an attempt that the client has given up may arrive after the next one's.
    pub attempt: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hello {
    pub fingerprint: u64,
    pub token: Vec<u8>,
    pub resume: Option<Resumption>,
    /// The server rebuilds this client's view, so it must extrapolate for just as long, and bend just as quickly.
    pub extrapolation_ms: u16,
    pub bending_ms: u16,
    /// If the client can run a script: the hash of the source that it has, or 0.
    pub script: Option<u64>,
    /// Whether it would take the game's description, where it can have neither the game nor its script.
    pub follows: bool,
    /// A `MatchRequest`. What concerns matches crosses as JSON, so that a page's wasm has only to pass it on.
    pub request: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub id: ClientId,
    pub cadence: Cadence,
    pub tick: Tick,
    /// The number of the first state datagram.
    pub sequence: u64,
    pub mapped: u32,
    /// Sends in the server's history, and so the greatest age of a baseline.
    pub depth: u16,
    /// `rewind.allowance_ms`, which a client keeps its buffer within.
    pub allowance_ms: u16,
    pub resume: ResumeToken,
}

/// From a client.
#[derive(Debug, Serialize, Deserialize)]
pub enum ClientFrame<'a> {
    Version(u32),
    Hello(Hello),
    Goodbye,
    /// It has the code table that was last offered.
    TableTaken,
    /// At most eight commands.
    Commands(&'a [u8]),
    /// Answers the last `Ping`.
    Pong,
    /// Answers the oldest `Marker` that has had no answer.
    Receipt,
    /// Asks for another match, with a `MatchRequest`.
    Move(&'a str),
    /// Some of a tunnel's stream.
    Tunnelled {
        number: u8,
        bytes: &'a [u8],
    },
    /// An `InspectorRequest`.
    Inspect(&'a [u8]),
}

/// From the server.
#[derive(Debug, Serialize, Deserialize)]
pub enum ServerFrame<'a> {
    Goodbye(Reason),
    /// The server's declarations, for a client whose fingerprint differs.
    Manifest(Vec<String>),
    Welcome(Welcome),
    /// Everything that was in interest on joining had arrived by this tick.
    Ready(Tick),
    Table {
        name: u8,
        codes: &'a [u8],
    },
    Messages(&'a [u8]),
    /// The effects since the last send, which was on or before `tick`.
    Effects {
        tick: Tick,
        payloads: &'a [u8],
    },
    #[serde(borrow)]
    Rich(RichUpdate<'a>),
    /// A command passed its rate limit.
    Refused {
        channel: u32,
        request_number: u32,
    },
    /// Whether `replication.mapped` is now leaving entities out.
    Capped(bool),
    /// Asks for a `Pong` at once, to measure the stream's round trip.
    Ping,
    /// The source that clients run from this tick on. Before `Welcome`, the client answers with another `Hello`.
    Script {
        from: Tick,
        source: &'a [u8],
    },
    /// Part of a [`RichUpdate`] that is too long to make other frames wait for.
    Piece {
        is_last: bool,
        bytes: &'a [u8],
    },
    /// Asks for a `Receipt` at once, to learn how much of the stream has arrived.
    Marker,
    /// How much a client that is joining has been sent, in hundredths.
    Loading(u8),
    /// A router has chosen this one of its many matches, as a `MatchInfo`. From now on each datagram begins with the tag.
    Match {
        tag: u8,
        info: &'a str,
    },
    /// The `Lobby` of a client that waits, or nothing if that is as it was.
    Lobby(&'a str),
    /// The client has left its match. It says `Hello` again, and all that it said before that is dropped.
    Moving,
    MoveRefused(Reason),
    /// The game's declarations, for a client that `follows`. It answers with another `Hello`.
    Description(&'a [u8]),
    /// A tunnel opens, in place of any other. It shows a kill-cam through that player's eyes, or else a delayed match.
    TunnelOpens {
        number: u8,
        through: Option<ClientId>,
    },
    /// Some of its stream, which begins with a `Welcome`.
    Tunnelled(&'a [u8]),
    TunnelCloses,
    /// An `InspectorReport`.
    Inspection(&'a [u8]),
}

/// The hash of a manifest that a recording holds.
pub fn manifest_hash(manifest: &[String]) -> u64 {
    SipHasher13::new().hash(manifest.join("\n").as_bytes())
}

/// Each manifest comes with the name of its side.
pub fn manifest_difference((they, theirs): (&str, &[String]), (we, ours): (&str, &[String])) -> String {
    let at = theirs.iter().zip(ours).take_while(|(theirs, ours)| theirs == ours).count();
    let line = |lines: &[String]| lines.get(at).map_or("nothing more".into(), |line| format!("`{line}`"));
    format!("{they} has {} where {we} has {}", line(theirs), line(ours))
}
