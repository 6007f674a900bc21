//! Why a game cannot start.

use crate::base::SettingsError;
use tickwire_wire::SchemaError;

/// Why a game cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// A declaration cannot work. Holds what is wrong and its cure.
    #[error("the game's declaration is wrong: {0}")]
    Declaration(String),
    /// A Luau game cannot be loaded. Holds the cause, after its module and line where it has those.
    #[error("{0}")]
    Script(String),
    /// A setting is out of range.
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

impl From<SchemaError> for GameError {
    fn from(error: SchemaError) -> Self {
        Self::Declaration(error.to_string())
    }
}
