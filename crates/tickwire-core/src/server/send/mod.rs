//! A send: the world's state, as each client may see it, into datagrams.
//!
//! Its stages are `capture`, `interest`, `stream`, `encode` and `pack`, in that order. The [`Replicator`] does what is
//! the same for all, and a `client_sender` takes each client through the rest.

mod budget;
mod capture;
mod client_sender;
mod client_state;
mod encode;
mod interest;
mod pack;
mod stream;

pub use capture::SendHistory;
pub use client_state::{Destination, SendState};
pub use interest::{InterestSet, Slot, Span, Visit};
pub use stream::{MessageWriter, OutgoingMessage};

use crate::base::{Cadence, ClientId, Tick, WorkerPool};
use crate::game::Rules;
use crate::instrumentation::Stopwatch;
use crate::model::Scene;
use crate::server::simulation::PendingEffect;
use capture::{Capture, NONE};
use client_sender::{ClientSender, SendContext};
use encode::{BulkEncoder, TableLearner};
use hecs::{Entity, World};
use interest::Grid;

pub struct Replicator {
    pub capture: Capture,
    cadence: Cadence,
    grid: Grid,
    tables: TableLearner,
    bulk: BulkEncoder,
    /// One for each thread.
    senders: Vec<ClientSender>,
    effects: Vec<(u32, PendingEffect)>,
    /// The last client whose slots the tables learnt from.
    pub last_sampled: ClientId,
}

/// The parts of the simulation that a send reads, and its effects, which it takes.
pub struct SendSource<'a> {
    pub scene: &'a mut Scene,
    pub resources: &'a (World, Entity),
    pub effects: &'a mut Vec<PendingEffect>,
    pub stopwatch: &'a mut Stopwatch,
    pub tick: Tick,
    pub paused: bool,
}

impl Replicator {
    pub fn new(rules: &Rules, cadence: Cadence, pool: &WorkerPool) -> Self {
        let capture = Capture::new(rules, cadence);
        Self {
            tables: TableLearner::new(&capture.shared),
            capture,
            cadence,
            grid: Grid::default(),
            bulk: BulkEncoder::default(),
            senders: pool.per_thread(),
            effects: Vec::new(),
            last_sampled: ClientId::default(),
        }
    }

    /// Returns whether anything is left waiting on a stream.
    pub fn send<'a>(
        &mut self,
        rules: &Rules,
        source: SendSource<'_>,
        clients: impl Iterator<Item = Destination<'a>> + Send,
        pool: &WorkerPool,
    ) -> bool {
        let SendSource { scene, resources, effects, stopwatch, tick, paused } = source;
        // A source may have been despawned since the last capture, or spawned: look before and after this one.
        self.effects.clear();
        self.effects.extend(effects.drain(..).map(|effect| (self.capture.record(effect.source), effect)));
        self.capture.run(rules, scene, self.cadence.send_by(tick), pool);
        for (record, effect) in self.effects.iter_mut().filter(|(record, _)| *record == NONE) {
            *record = self.capture.record(effect.source);
        }
        stopwatch.lap("capture");

        self.grid.update(&self.capture.placements, rules.reach.as_ref().map_or(1.0, |reach| reach.radius()));
        stopwatch.lap("interest");

        let demands = self.senders.iter().flat_map(|sender| &sender.shared_cache.demands);
        let pages = self.bulk.encode(&self.capture.shared, demands, pool);
        for sender in &mut self.senders {
            sender.begin_send();
        }
        stopwatch.lap("coding and packing");

        let context = SendContext {
            rules,
            cadence: self.cadence,
            world: &scene.world,
            resources,
            mistakes: &scene.mistakes,
            capture: &self.capture,
            grid: &self.grid,
            pages,
            effects: &self.effects,
            newest_table: self.tables.newest.as_ref(),
            tick,
            paused,
        };
        // There is one stopwatch, so a server that keeps a profile serves its clients on one thread.
        let senders = if stopwatch.clock.is_some() { &mut self.senders[..1] } else { &mut self.senders[..] };
        std::mem::swap(stopwatch, &mut senders[0].stopwatch);
        pool.share(senders, clients, |sender, mut client| sender.send(&context, &mut client));
        std::mem::swap(stopwatch, &mut senders[0].stopwatch);

        let mut has_backlog = false;
        for sender in &mut self.senders {
            has_backlog |= std::mem::take(&mut sender.has_backlog);
        }
        has_backlog
    }

    /// Learns code tables from the send just made. `clients` are all `count` of them, from the one after `last_sampled`.
    pub fn learn<'a>(
        &mut self,
        clients: impl Iterator<Item = (ClientId, &'a SendState)> + Clone,
        count: usize,
    ) {
        self.tables.begin_send(count);
        for (id, state) in clients.cycle() {
            self.last_sampled = id;
            let slots = &state.interest.shared;
            // A client that is alone is sampled again, but a small world's few entities only once.
            let unsettled: usize = slots.settled.gaps(0..slots.slots.len()).map(|gap| gap.len()).sum();
            let is_small = slots.held.min(unsettled) < 128 && count < 8;
            if !self.tables.sample(&self.capture.shared, slots) || is_small {
                break;
            }
        }
        self.tables.end_send(&self.capture.shared);
    }
}
