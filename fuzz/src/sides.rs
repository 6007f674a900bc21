//! A client and a server, each with the far end of its connection in the fuzzer's hands.

use crate::game::{SECRET, play};
use crate::script::Step;
use std::time::Duration;
use tickwire::matches::{MatchRequest, Router};
use tickwire::{Client, Game, MemoryTransport, Server};
use tickwire_core::inspecting::Inspector;

pub trait Side {
    fn peer(&mut self) -> &mut MemoryTransport;
    fn pass(&mut self, ticks: u8);

    fn hear<'a>(&mut self, steps: impl IntoIterator<Item = &'a Step>) {
        for step in steps {
            match step.say(self.peer()) {
                0 => {}
                ticks => self.pass(ticks),
            }
        }
    }
}

pub struct ClientSide {
    client: Client,
    inspector: Inspector,
    peer: MemoryTransport,
    frame: u64,
    each_frame: fn(&mut Client, u64),
}

impl ClientSide {
    pub fn new(mut client: Client, each_frame: fn(&mut Client, u64)) -> Self {
        let (near, peer) = MemoryTransport::pair();
        client.connect(near, b"token");
        let mut inspector = Inspector::default();
        inspector.give_secret(SECRET);
        Self { client, inspector, peer, frame: 0, each_frame }
    }
}

impl ClientSide {
    pub fn join(&mut self, request: &MatchRequest) {
        let (near, peer) = MemoryTransport::pair();
        self.client.join(near, b"token", request);
        self.peer = peer;
    }
}

impl Side for ClientSide {
    fn peer(&mut self) -> &mut MemoryTransport {
        &mut self.peer
    }

    fn pass(&mut self, ticks: u8) {
        self.frame += u64::from(ticks);
        self.client.update(Duration::from_secs(self.frame) / 60);
        self.inspector.observe(&mut self.client);
        (self.each_frame)(&mut self.client, self.frame);
    }
}

/// It has an honest player too, whom nothing that the other says may disturb.
pub struct ServerSide {
    pub server: Server,
    peer: MemoryTransport,
    bystander: Client,
}

impl ServerSide {
    /// Enough to go round the history of sends, and few enough that stalls do not take all of the fuzzer's time.
    const MOST_TICKS: u64 = 130;

    pub fn new(game: &Game) -> Self {
        let (mut server, mut bystander) = (Server::new(game, [7; 32]).unwrap(), Client::new(game).unwrap());
        let ((near, far), (peer, suspect)) = (MemoryTransport::pair(), MemoryTransport::pair());
        bystander.connect(near, b"");
        bystander.update(Duration::ZERO);
        server.accept(far);
        server.accept(suspect);
        Self { server, peer, bystander }
    }
}

impl Side for ServerSide {
    fn peer(&mut self) -> &mut MemoryTransport {
        &mut self.peer
    }

    fn pass(&mut self, ticks: u8) {
        let now = self.server.current_tick().0;
        for tick in now + 1..=Self::MOST_TICKS.min(now + u64::from(ticks)) {
            self.server.tick();
            self.bystander.update(Duration::from_secs(tick) / 60);
            play(&mut self.bystander, tick);
            let strikes = self.bystander.id().and_then(|id| self.server.traffic(id)).map(|it| it.strikes);
            assert_eq!((strikes, self.bystander.stats().malformed), (Some(0), 0), "the bystander suffered");
        }
    }
}

/// A server of many matches.
pub struct RouterSide {
    router: Router,
    peer: MemoryTransport,
    tick: u64,
}

impl RouterSide {
    pub fn new(game: &Game) -> Self {
        let game = game.clone().option("mode", ["duel", "tag"]).configure(|settings| {
            settings.matches.max = 3;
            settings.matches.spectators = 1;
            settings.matches.queue_ms = 0;
        });
        let mut router = Router::new([game], [7; 32]).unwrap();
        let (peer, suspect) = MemoryTransport::pair();
        router.accept(suspect);
        Self { router, peer, tick: 0 }
    }
}

impl Side for RouterSide {
    fn peer(&mut self) -> &mut MemoryTransport {
        &mut self.peer
    }

    fn pass(&mut self, ticks: u8) {
        self.tick += u64::from(ticks);
        self.router.update(Duration::from_secs(self.tick) / 60);
        assert_eq!(self.router.stats().failed, 0, "a match panicked");
    }
}
