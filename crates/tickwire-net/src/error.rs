//! Why a listener or a connector could not be made.

/// Why a listener or a connector could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    /// The address is taken, is not this machine's, or is no address.
    #[error("cannot listen on {address}: {cause}")]
    Listen {
        /// As it was given.
        address: String,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A certificate, a key or a fingerprint cannot be used. Holds which, and why.
    #[error("{0}")]
    Certificate(String),
    /// A limit, or a setting of the simulated link, is out of range.
    #[error(transparent)]
    Settings(#[from] tickwire_core::SettingsError),
}
