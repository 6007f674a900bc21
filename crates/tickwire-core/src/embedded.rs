//! A server and its player in one process.

use crate::base::MemoryTransport;
use crate::client::Client;
use crate::game::Game;
use crate::model::GameError;
use crate::server::Server;
use std::time::Duration;

/// A server and one client, joined by a [`MemoryTransport`]. Every byte is coded as it is on a network,
/// so the game means the same here.
///
/// ```
/// use std::time::Duration;
/// use tickwire::{Embedded, Game};
///
/// let mut embedded = Embedded::new(&Game::new("alone"), [0; 32])?;
/// for frame in 0..10 {
///     embedded.update(Duration::from_secs(frame) / 60);
/// }
/// assert!(embedded.client.id().is_some());
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[doc(alias = "listen server", alias = "host mode")]
#[non_exhaustive]
pub struct Embedded {
    /// The server.
    pub server: Server,
    /// The local player.
    pub client: Client,
}

impl Embedded {
    /// Starts the game and joins it. `entropy` is as for [`Server::new`].
    pub fn new(game: &Game, entropy: [u8; 32]) -> Result<Self, GameError> {
        let mut server = Server::new(game, entropy)?;
        let mut client = Client::new(game)?;
        let (near, far) = MemoryTransport::pair();
        server.accept(far);
        client.connect(near, b"");
        Ok(Self { server, client })
    }

    /// Runs one frame of both. `now` is the time since any fixed start.
    pub fn update(&mut self, now: Duration) {
        self.server.update(now);
        self.client.update(now);
    }
}
