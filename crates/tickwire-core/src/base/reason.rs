//! Why a connection ended.

use serde::{Deserialize, Serialize};

/// Why a connection ended, or was never admitted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// The two sides declare different games. Holds the first difference.
    #[error("the server runs a different game: {0}")]
    Mismatch(String),
    /// The client chose to go.
    #[error("the player left")]
    Left,
    /// The server or the match has no place left, or has too many handshakes under way.
    #[error("the server is full")]
    Full,
    /// The game's admission function said no. Holds its reason.
    #[error("not admitted: {0}")]
    Rejected(String),
    /// The game removed the player. Holds its reason.
    #[error("kicked: {0}")]
    Kicked(String),
    /// The server admits nobody at present, as when it is overloaded.
    #[error("the server is too busy to admit anyone")]
    Busy,
    /// The transport could not be opened. Holds the cause.
    #[error("could not connect: {0}")]
    Unreachable(String),
    /// The server is stopping.
    #[error("the server is closing")]
    Closing,
    /// Nothing was heard for `connection.timeout_ms`.
    #[error("timed out")]
    TimedOut,
    /// The transport closed without a word.
    #[error("the connection was lost")]
    Lost,
    /// The peer sent too much that does not decode.
    #[error("too many malformed packets")]
    Malformed,
    /// The client sent far more than a client needs to.
    #[error("sent too much, too fast")]
    Flooding,
    /// More guaranteed data waited for the client than a connection may hold.
    #[error("fell too far behind in reading messages")]
    TooSlow,
    /// The grace period is over, or the token is not this server's.
    #[error("there is no session to resume")]
    NothingToResume,
    /// The same player resumed on another connection.
    #[error("resumed on another connection")]
    Replaced,
    /// The server is starting its match again, since its script now declares other types. Join it afresh.
    #[error("the match is restarting, since the game's schema changed")]
    Restarting,
    /// The player went to another match, or back to the lobby, on the same connection.
    #[error("moved to another match")]
    Moved,
    /// The game or an operator ended the match. Holds their words.
    #[error("the match has ended: {0}")]
    MatchEnded(String),
    /// The game's code panicked or would not stop. The server's log says where.
    #[error("the match failed")]
    MatchFailed,
    /// There is no match such as was asked for. Holds why.
    #[error("no match: {0}")]
    NoMatch(String),
}

impl Reason {
    /// Whether the player is kept for `connection.resume_ms`.
    pub fn is_resumable(&self) -> bool {
        matches!(self, Self::TimedOut | Self::Lost)
    }
}
