//! What a server counts.

use crate::base::counters;

counters! {
    /// What passed between the server and one connection, or all of them.
    Traffic {
        /// Bytes handed to the transport, in datagrams and on the stream.
        bytes_sent,
        /// Those of them on the stream.
        stream_bytes_sent,
        /// Bytes taken from the transport.
        bytes_received,
        /// Ticks since the client's first input.
        input_ticks,
        /// Those whose input the server had to guess.
        inputs_late,
        /// Guaranteed messages and replies sent.
        messages_sent,
        /// Effects sent.
        effects_sent,
        /// Guaranteed commands received, refused or not.
        commands_received,
        /// Commands refused by a rate limit.
        commands_refused,
        /// Unreliable messages that the budget had no room for, and unreliable commands past the rate.
        unreliable_dropped,
        /// Movement and hit claims judged.
        claims_made,
        /// Those rejected.
        claims_rejected,
        /// Malformed packets.
        strikes,
        /// Sends at which `replication.mapped` left entities out.
        sends_capped,
        /// Sends at which the budget or the transport left entities waiting.
        sends_over_budget,
    }
}

/// What a server has done since it started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct ServerStats {
    /// Ticks run.
    pub ticks: u64,
    /// Ticks' worth of time given up because the server fell behind.
    pub ticks_skipped: u64,
    /// The most players connected at once.
    pub peak_players: u64,
    /// Connections that ended before admission.
    pub refused: u64,
    /// Times that a rich component grew too large to send.
    pub oversized: u64,
    /// The sum over every connection.
    pub traffic: Traffic,
}
