//! Why a command stops early, and its exit code.

use std::process::ExitCode;
use tickwire_core::{GameError, SettingsError};
use tickwire_net::NetError;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The arguments or the settings are wrong.
    #[error("{0}")]
    Usage(String),
    /// A check, or the run itself, failed.
    #[error("{0}")]
    Run(String),
}

impl Failure {
    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}

impl From<SettingsError> for Failure {
    fn from(error: SettingsError) -> Self {
        Self::Usage(format!("the setting {error}"))
    }
}

impl From<GameError> for Failure {
    fn from(error: GameError) -> Self {
        match error {
            GameError::Settings(error) => error.into(),
            error => Self::Usage(error.to_string()),
        }
    }
}

impl From<NetError> for Failure {
    fn from(error: NetError) -> Self {
        match error {
            NetError::Settings(error) => error.into(),
            NetError::Certificate(problem) => Self::Usage(problem),
            error => Self::Run(error.to_string()),
        }
    }
}
