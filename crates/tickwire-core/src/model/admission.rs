//! A client that asks to join.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

/// An identity, or the reason for refusing.
type Verdict = Result<String, String>;
pub(crate) type Answer = Arc<OnceLock<Verdict>>;

/// A client that asks to join. Answer at once, or move it to another thread and answer when a login
/// service has. Dropping it rejects the client, as does `connection.timeout_ms` without an answer.
///
/// ```
/// use tickwire::prelude::*;
///
/// let game = Game::new("club").admit(|applicant| match applicant.token() {
///     b"open sesame" => applicant.accept("Ali"),
///     _ => applicant.reject("wrong password"),
/// });
/// game.check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[doc(alias = "authentication", alias = "connection approval")]
#[derive(Debug)]
pub struct Applicant {
    pub(crate) token: Vec<u8>,
    pub(crate) players: usize,
    pub(crate) identity: String,
    pub(crate) address: Option<SocketAddr>,
    pub(crate) answer: Answer,
}

impl Applicant {
    /// What the client passed to `connect`: at most 8 KiB, and not to be trusted.
    pub fn token(&self) -> &[u8] {
        &self.token
    }

    /// How many players there were when it asked.
    pub fn players(&self) -> usize {
        self.players
    }

    /// Where it connects from. There is none in the arena, or within one process.
    pub fn address(&self) -> Option<SocketAddr> {
        self.address
    }

    /// The identity that its ticket, its last match or an earlier admission function gave it, or nothing.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    /// Lets it in, if there is still room and every other admission function accepts too. Systems read the
    /// identity from its [`Player`](crate::Player). An empty one leaves it the identity that it has.
    pub fn accept(self, identity: impl Into<String>) {
        let identity = identity.into();
        _ = self.answer.set(Ok(if identity.is_empty() { self.identity.clone() } else { identity }));
    }

    /// Turns it away. The client receives the reason.
    pub fn reject(self, reason: impl Into<String>) {
        _ = self.answer.set(Err(reason.into()));
    }
}

impl Drop for Applicant {
    fn drop(&mut self) {
        self.answer.get_or_init(|| Err("the server gave no answer".into()));
    }
}
