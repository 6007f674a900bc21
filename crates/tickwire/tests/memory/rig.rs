//! A server and clients with nothing between them that keeps a record, and the weighing of each.

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{alloc::System, time::Duration};
use tickwire::{Client, Event, Game, MemoryTransport, Random, Server, Transport};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The count is the whole process's, so one rig runs at a time.
static TURN: Mutex<()> = Mutex::new(());

/// Live bytes.
#[derive(Debug)]
pub struct Heaps {
    pub server: usize,
    pub clients: Vec<usize>,
}

/// The far ends of a client's transport and of the server's.
struct Line(MemoryTransport, MemoryTransport);

pub struct Rig {
    pub server: Server,
    /// By the first client.
    pub despawns_seen: u64,
    /// What each client does after its frame.
    pub play: fn(&mut Client, u64),
    seats: Vec<(Client, Option<Line>)>,
    loss: f64,
    random: Random,
    bytes: Vec<u8>,
    turn: MutexGuard<'static, ()>,
}

pub fn take_turn() -> MutexGuard<'static, ()> {
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Of the whole process.
#[cfg(feature = "luau")]
pub fn live_bytes() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

pub fn freed_with<T>(value: T) -> usize {
    let before = HEAP.stats().bytes_deallocated;
    drop(value);
    HEAP.stats().bytes_deallocated - before
}

impl Rig {
    pub fn new(game: &Game, clients: usize, loss: f64) -> Self {
        let turn = take_turn();
        let server = Server::new(game, [7; 32]).unwrap();
        let seats = (0..clients).map(|_| (Client::new(game).unwrap(), None)).collect();
        Self {
            server,
            despawns_seen: 0,
            play: crate::game::play,
            seats,
            loss,
            random: Random::new(2, 0),
            bytes: Vec::new(),
            turn,
        }
    }

    pub fn client(&self, seat: usize) -> &Client {
        &self.seats[seat].0
    }

    fn rewire(&mut self, seat: usize) -> MemoryTransport {
        let ((near, to_client), (to_server, far)) = (MemoryTransport::pair(), MemoryTransport::pair());
        self.server.accept(far);
        self.seats[seat].1 = Some(Line(to_client, to_server));
        near
    }

    pub fn connect(&mut self, seat: usize) {
        let transport = self.rewire(seat);
        self.seats[seat].0.connect(transport, b"");
    }

    pub fn resume(&mut self, seat: usize) {
        let transport = self.rewire(seat);
        self.seats[seat].0.resume(transport);
    }

    pub fn leave(&mut self, seat: usize) {
        self.seats[seat].0.disconnect();
        self.carry(seat);
        self.abandon(seat);
    }

    /// Closes the line without a word.
    pub fn abandon(&mut self, seat: usize) {
        self.seats[seat].1 = None;
    }

    /// Puts bytes on the stream as if the client had.
    pub fn inject(&mut self, seat: usize, bytes: &[u8]) {
        self.seats[seat].1.as_mut().unwrap().1.write_stream(bytes);
    }

    fn carry(&mut self, seat: usize) {
        let Self { seats, bytes, random, loss, .. } = self;
        let Some(Line(to_client, to_server)) = &mut seats[seat].1 else { return };
        let mut pass = |from: &mut MemoryTransport, to: &mut MemoryTransport| {
            bytes.clear();
            from.read_stream(bytes, usize::MAX);
            to.write_stream(bytes);
            while from.receive_datagram(bytes) {
                (!random.chance(*loss)).then(|| to.send_datagram(bytes));
            }
        };
        pass(to_server, to_client);
        pass(to_client, to_server);
    }

    pub fn tick(&mut self) {
        self.server.tick();
        let tick = self.server.current_tick().0;
        for seat in 0..self.seats.len() {
            if self.seats[seat].1.is_some() {
                self.carry(seat);
                self.seats[seat].0.update(Duration::from_secs(tick) / 60);
                (self.play)(&mut self.seats[seat].0, tick);
            }
        }
        let despawns = self.client(0).events().iter().filter(|event| matches!(event, Event::Despawned(..)));
        self.despawns_seen += despawns.count() as u64;
    }

    /// A side's heap is what dropping it frees. The lines go last, so their buffers count for neither.
    pub fn weigh(self) -> Heaps {
        let (clients, lines): (Vec<_>, Vec<_>) = self.seats.into_iter().unzip();
        let heaps =
            Heaps { server: freed_with(self.server), clients: clients.into_iter().map(freed_with).collect() };
        drop((lines, self.turn));
        heaps
    }
}
