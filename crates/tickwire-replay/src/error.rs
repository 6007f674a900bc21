//! Why a recording cannot be made or played.

use tickwire_core::GameError;

/// Why a recording cannot be made or played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The server has run a tick already.
    #[error("a recording must start before the server's first tick")]
    TooLate,
    /// The file does not begin as a recording does.
    #[error("it is not a Tickwire recording")]
    NotARecording,
    /// A later Tickwire wrote it. Holds its format's version.
    #[error("it is in format {0}, which this Tickwire does not know; use a newer one")]
    Version(u32),
    /// The file ends before it has said what game it is of.
    #[error("it was cut short within its header")]
    NoHeader,
    /// Some of it is not as it was written. Holds the offset of the first such block.
    #[error("it is corrupt: the block at byte {0} is damaged")]
    Corrupt(u64),
    /// It is of another game, or of other declarations. Holds the first difference.
    #[error("it is from another game: {0}")]
    OtherGame(String),
    /// It was started in the middle of its match, so it can be watched but not run again.
    #[error("it began in the middle of its match, so it can only be watched")]
    OnlyForWatching,
    /// It is in format 1, or ends before its first state.
    #[error("it holds no state to watch; a file in format 1 can only be replayed")]
    NoState,
    /// The game has changed so that a recorded value makes no sense to it. Holds the field, and how.
    #[error("the game has changed too much to show it: {0}")]
    Conflict(String),
    /// The game cannot start.
    #[error(transparent)]
    Game(#[from] GameError),
}
