//! What a client counts.

use crate::base::counters;

counters! {
    /// What a client has done, over all of its connections.
    ClientStats {
        /// Bytes taken from the transport.
        bytes_received,
        /// Bytes handed to the transport.
        bytes_sent,
        /// Datagrams that did not decode.
        malformed,
        /// Ticks whose input was sampled and sent.
        inputs_sent,
        /// Ticks whose input the server says that it had to guess.
        inputs_late,
        /// New ticks predicted.
        steps,
        /// Ticks run again after a rollback.
        steps_replayed,
        /// Server states compared with a prediction.
        checks,
        /// Those that differed.
        rollbacks,
        /// Replays that only took rigid bodies into prediction, or out of it. They are not rollbacks.
        handovers,
        /// Entity-frames interpolated.
        samples,
        /// Those at the full rate with no later state to blend to.
        starved,
        /// Effects delivered on prediction, ahead of the server.
        effects_predicted,
        /// Those cancelled.
        effects_cancelled,
        /// Effects delivered on the server's word.
        effects_relayed,
        /// Predicted spawns.
        shadows_spawned,
        /// Those whose place the server's entity took.
        shadows_matched,
        /// Those that no state from the server had.
        shadows_expired,
        /// Guaranteed commands sent.
        commands_sent,
        /// Guaranteed messages and replies received.
        messages_received,
    }
}
