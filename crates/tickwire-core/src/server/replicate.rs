//! One send, from capture to datagrams.

use super::capture::Capture;
use super::courier::{Courier, Dispatch};
use super::crew::Crew;
use super::grid::Grid;
use super::history::NONE;
use super::origin::Sounding;
use super::press::Press;
use super::session::{Sessions, warmed};
use super::simulation::Simulation;
use super::tables::Tables;
use crate::ClientId;
use crate::cadence::Cadence;
use crate::game::Rules;

pub struct Replicator {
    pub capture: Capture,
    cadence: Cadence,
    grid: Grid,
    tables: Tables,
    press: Press,
    /// One for each thread.
    couriers: Vec<Courier>,
    effects: Vec<(u32, Sounding)>,
    last_sampled: ClientId,
}

impl Replicator {
    pub fn new(rules: &Rules, cadence: Cadence, crew: &Crew) -> Self {
        let (capture, couriers) = (Capture::new(rules, cadence), crew.equip());
        let (tables, (grid, press, effects, last_sampled)) =
            (Tables::new(&capture.shared), Default::default());
        Self { capture, cadence, grid, tables, press, couriers, effects, last_sampled }
    }

    /// Returns whether anything is left waiting on a stream.
    pub fn send(
        &mut self,
        rules: &Rules,
        simulation: &mut Simulation,
        sessions: &mut Sessions,
        crew: &Crew,
        paused: bool,
    ) -> bool {
        let Simulation { scene, authority, effects, tick, watch, .. } = simulation;
        // A source may have been despawned since the last capture, or spawned: look before and after this one.
        self.effects.clear();
        self.effects.extend(effects.drain(..).map(|effect| (self.capture.record(effect.source), effect)));
        self.capture.run(rules, &mut scene.world, self.cadence.send_by(*tick), crew);
        for (record, effect) in self.effects.iter_mut().filter(|(record, _)| *record == NONE) {
            *record = self.capture.record(effect.source);
        }
        watch.lap("capture");
        self.grid.build(&self.capture.spots, rules.reach.as_ref().map_or(1.0, |reach| reach.radius()));
        watch.lap("interest");
        let demands = self.couriers.iter().flat_map(|courier| &courier.shared_coder.demands);
        let pages = self.press.print(&self.capture.shared, demands, crew);
        self.couriers.iter_mut().for_each(Courier::begin_send);
        watch.lap("coding and packing");
        let (cadence, capture, grid, effects, offer) =
            (self.cadence, &self.capture, &self.grid, &self.effects, self.tables.newest.as_ref());
        let dispatch = Dispatch {
            rules,
            cadence,
            world: &scene.world,
            resources: &authority.resources,
            mistakes: &scene.mistakes,
            capture,
            grid,
            pages,
            effects,
            offer,
            tick: *tick,
            paused,
        };
        // There is one stopwatch, so a server that keeps a profile serves its clients on one thread.
        let couriers = if watch.clock.is_some() { &mut self.couriers[..1] } else { &mut self.couriers[..] };
        let clients = authority.players.values().filter(|player| player.connected).zip(warmed(sessions));
        std::mem::swap(watch, &mut couriers[0].watch);
        crew.share(couriers, clients, |courier, (player, session)| courier.serve(&dispatch, player, session));
        std::mem::swap(watch, &mut couriers[0].watch);
        if rules.settings.replication.learn {
            self.learn(sessions);
            watch.lap("learning codes");
        }
        self.couriers.iter_mut().fold(false, |any, courier| any | std::mem::take(&mut courier.has_backlog))
    }

    fn learn(&mut self, sessions: &Sessions) {
        self.tables.begin_send();
        let next = ClientId(self.last_sampled.0.wrapping_add(1));
        for (id, session) in sessions.range(next..).chain(sessions.range(..next)).cycle() {
            self.last_sampled = *id;
            // A client that is alone is sampled again, but a small world's few entities only once.
            let is_small = session.recipient.shared.held < 128 && sessions.len() < 8;
            if !self.tables.sample(&self.capture.shared, &session.recipient.shared) || is_small {
                break;
            }
        }
        self.tables.end_send(&self.capture.shared);
    }
}
