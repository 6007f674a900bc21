//! A server and its bots in the player's own process, in real time.
#![allow(missing_docs, reason = "none of it is offered to users")]

use crate::Brain;
use std::time::Duration;
use tickwire_core::{Client, Game, GameError, MemoryTransport, Random, Server};

pub struct Practice {
    server: Server,
    bots: Vec<(Client, Brain)>,
}

impl Practice {
    /// The player's end of a connection comes from [`join`](Self::join).
    pub fn new(game: &Game, bots: usize, entropy: [u8; 32]) -> Result<Self, GameError> {
        let mut practice = Self { server: Server::new(game, entropy)?, bots: Vec::new() };
        for number in 0..bots {
            let mut client = Client::new(game)?;
            client.connect(practice.join(), b"");
            practice.bots.push((client, Brain::new(game, Random::new(entropy[0].into(), number as u64))));
        }
        Ok(practice)
    }

    pub fn join(&mut self) -> MemoryTransport {
        let (near, far) = MemoryTransport::pair();
        self.server.accept(far);
        near
    }

    pub fn server(&mut self) -> &mut Server {
        &mut self.server
    }

    pub fn update(&mut self, now: Duration) {
        self.server.update(now);
        for (client, brain) in &mut self.bots {
            client.update(now);
            brain.play(client, now);
        }
    }
}
