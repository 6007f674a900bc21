//! A server and clients in lockstep, with every packet passing through the test's hands.

use crate::kit::*;
use std::time::Duration;
use tickwire::{MemoryTransport, Transport};

/// What one side said in one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Said {
    pub datagrams: Vec<Vec<u8>>,
    pub stream: Vec<u8>,
}

impl Said {
    pub fn take(from: &mut MemoryTransport) -> Self {
        let (mut said, mut datagram) = (Self::default(), Vec::new());
        while from.receive_datagram(&mut datagram) {
            said.datagrams.push(datagram.clone());
        }
        from.read_stream(&mut said.stream, usize::MAX);
        said
    }

    pub fn give(&self, to: &mut MemoryTransport) {
        to.write_stream(&self.stream);
        self.datagrams.iter().for_each(|datagram| to.send_datagram(datagram));
    }
}

pub struct Line {
    pub client: Client,
    pub to_client: MemoryTransport,
    pub to_server: MemoryTransport,
}

pub struct Tap {
    pub server: Server,
    pub lines: Vec<Line>,
    pub ticks: u32,
}

impl Tap {
    pub fn new(game: &Game, clients: usize) -> Self {
        let mut server = Server::new(game, [7; 32]).unwrap();
        let line = |_| {
            let ((near, to_client), (to_server, far)) = (MemoryTransport::pair(), MemoryTransport::pair());
            let mut client = Client::new(game).unwrap();
            client.connect(near, b"");
            server.accept(far);
            Line { client, to_client, to_server }
        };
        let lines = (0..clients).map(line).collect();
        Self { server, lines, ticks: 0 }
    }

    /// One tick and one frame. `meddle` may change what is said to and by each client.
    pub fn tick_with(&mut self, mut meddle: impl FnMut(usize, Direction, &mut Said)) {
        self.server.tick();
        self.ticks += 1;
        for (index, Line { client, to_client, to_server }) in self.lines.iter_mut().enumerate() {
            let mut down = Said::take(to_server);
            meddle(index, Direction::Down, &mut down);
            down.give(to_client);
            client.update(Duration::from_secs(self.ticks.into()) / 60);
            let mut up = Said::take(to_client);
            meddle(index, Direction::Up, &mut up);
            up.give(to_server);
        }
    }

    pub fn run(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.tick_with(|_, _, _| ()));
    }

    /// Runs on, and returns all that went one way for the first client.
    pub fn record(&mut self, ticks: usize, way: Direction) -> Vec<Said> {
        let mut log = Vec::new();
        (0..ticks).for_each(|_| {
            self.tick_with(|who, direction, said| {
                log.extend((who == 0 && direction == way).then(|| said.clone()))
            })
        });
        log
    }

    pub fn spawn(&mut self, components: impl DynamicBundle) -> (Entity, NetId) {
        self.server.run(|step| {
            let entity = step.spawn(components);
            (entity, step.net_id(entity).unwrap())
        })
    }
}
