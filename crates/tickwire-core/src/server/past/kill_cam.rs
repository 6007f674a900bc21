//! One kill-cam, from its start to its end.
//!
//! A player sees its own entities ahead of the server, and all others behind it. So each state that is shown joins two:
//! the followed player's entities at one tick, and the rest as they were its lag before that.

use super::history::{PastState, StateHistory, source_of};
use super::sieve::Sieve;
use crate::base::{ClientId, Tick};
use crate::game::Rules;
use crate::server::Server;
use crate::server::record::world_state::{Happening, PlayerState, Relevance, StateColumn, WorldState};
use crate::server::state_showing::StateShower;
use crate::systems::KillCam;
use std::collections::BTreeMap;
use std::sync::Arc;
use tickwire_wire::{NetId, Wire, from_lanes};

pub const MOST_LAG_MS: u64 = 1_000;
/// How long past the moment of asking one runs, unless it is given a length.
const AFTERMATH_MS: u64 = 500;

/// Which of the two moments an entity is taken from.
#[derive(Clone, Copy, PartialEq)]
enum Timeline {
    Own,
    Others,
}

/// The states that one shown state is made of.
struct Moments<'a> {
    own: &'a PastState,
    /// Others are this far from the first of these to the second.
    others: [&'a PastState; 2],
    fraction: f64,
}

pub struct KillCamShowing {
    viewer: ClientId,
    wanted: KillCam,
    shower: StateShower,
    /// In ticks.
    lag: f64,
    last_tick: Tick,
    /// The entities of the state last shown.
    shown: BTreeMap<NetId, Timeline>,
    /// The last state whose effects have been taken for the others.
    others_until: Tick,
}

/// How far behind its own entities a player sees the others, in ticks.
fn lag_of(live: &Server, player: ClientId) -> Option<f64> {
    let connection = live.connections.get(&player)?;
    let cadence = live.cadence;
    let lag = if live.rules.input_perceived {
        live.simulation.tick.0 as f64 - connection.inputs.perception.moment.ticks()
    } else {
        let between_sends = cadence.tick_rate as f64 / cadence.state_rate as f64;
        connection.acknowledgements.round_trip.ticks(cadence) + between_sends + 1.0
    };
    Some(lag.clamp(0.0, cadence.ticks(MOST_LAG_MS) as f64))
}

impl KillCamShowing {
    /// There is none unless both players are connected, and the followed one has been sent something.
    pub fn start(
        live: &mut Server,
        viewer: ClientId,
        wanted: KillCam,
        history: &StateHistory,
        showing_rules: &Arc<Rules>,
    ) -> Option<Self> {
        let now = live.simulation.tick;
        let ticks = |seconds: f64| (seconds.min(3_600.0) * live.cadence.tick_rate as f64).round() as u64;
        let lag = lag_of(live, wanted.followed)?;
        let followed =
            history.states.iter().rev().take_while(|state| state.held.contains_key(&wanted.followed));
        let earliest = followed.last()?.tick + lag.ceil() as u64;
        let ago = ticks(wanted.seconds_ago).min(live.cadence.ticks(live.rules.settings.rewind.kill_cam_ms));
        let first_tick = Some(now.back(ago).max(earliest)).filter(|first| *first <= now)?;
        let last_tick = match wanted.lasting {
            Some(seconds) => first_tick + ticks(seconds),
            None => now + live.cadence.ticks(AFTERMATH_MS),
        };
        let mut shower = StateShower::starting_at(showing_rules, first_tick);
        shower.seat(viewer, live.connections.get_mut(&viewer)?.open_tunnel(Some(wanted.followed)));
        live.carry_tunnel(viewer);
        let others_until = first_tick.back(lag.ceil() as u64);
        Some(Self { viewer, wanted, shower, lag, last_tick, shown: BTreeMap::new(), others_until })
    }

    /// Gives `None` once it is over.
    pub fn tick(&mut self, live: &Server, history: &StateHistory) -> Option<()> {
        let tick = self.shower.server.current_tick() + 1;
        if tick > self.last_tick || !live.has_tunnel(self.viewer) || self.shower.server.connections.is_empty()
        {
            return None;
        }
        if live.cadence.is_send(tick) {
            let state = self.compose(&live.rules, history, &self.moments(history, tick)?)?;
            self.shower.show(state, Some(self.wanted.followed));
        }
        self.shower.server.tick();
        Some(())
    }

    fn moments<'a>(&self, history: &'a StateHistory, tick: Tick) -> Option<Moments<'a>> {
        let lagging = tick.0 as f64 - self.lag;
        let place = history.place_by(Tick(lagging as u64))?;
        let before = &history.states[place];
        let after = history.states.get(place + 1).unwrap_or(before);
        let fraction = (lagging - before.tick.0 as f64) / after.tick.since(before.tick).max(1) as f64;
        Some(Moments { own: history.at(tick)?, others: [before, after], fraction })
    }

    fn compose(
        &mut self,
        rules: &Rules,
        history: &StateHistory,
        moments: &Moments<'_>,
    ) -> Option<WorldState> {
        let followed = moments.own.player(self.wanted.followed)?;
        let sieve = Sieve { rules, wanted: &self.wanted, viewer: self.viewer };
        let shown = choose_entities(&sieve, moments, followed)?;
        let mut columns: Vec<_> =
            (0..rules.components.len()).map(|it| join_column(&sieve, moments, &shown, it)).collect();
        // Interest has been decided already.
        let mut relevance = StateColumn::default();
        for id in shown.keys() {
            relevance.push_with(*id, |lanes| {
                Relevance { is_always_relevant: true, ..Relevance::default() }.write(lanes)
            });
        }
        columns.push(relevance);
        let happenings = self.effects(&sieve, history, moments, &shown);
        let rooms =
            followed.rooms.iter().copied().filter(|room| sieve.passes_room(moments.own, *room)).collect();
        let players = vec![PlayerState { rooms, ..followed.clone() }];
        self.shown = shown;
        self.others_until = moments.others[0].tick;
        Some(WorldState { tick: moments.own.tick, columns, players, happenings })
    }

    fn effects(
        &self,
        sieve: &Sieve<'_>,
        history: &StateHistory,
        moments: &Moments<'_>,
        shown: &BTreeMap<NetId, Timeline>,
    ) -> Vec<Happening> {
        let others = history.states.iter().rev().skip_while(|it| it.tick > moments.others[0].tick);
        let others = others.take_while(|it| it.tick > self.others_until);
        let mut effects = Vec::new();
        for (state, timeline) in others.map(|it| (it, Timeline::Others)).chain([(moments.own, Timeline::Own)])
        {
            let is_shown = |source| {
                if state.has(source) {
                    shown.get(&source) == Some(&timeline)
                } else if history.before(state).is_some_and(|before| before.has(source)) {
                    self.shown.get(&source) == Some(&timeline)
                } else {
                    // One that was never replicated is judged by its place and its room, as in live play.
                    timeline == Timeline::Others && sieve.is_unfiltered()
                }
            };
            effects.extend(state.effects.iter().filter(|it| source_of(it).is_some_and(is_shown)).cloned());
        }
        effects
    }
}

fn choose_entities(
    sieve: &Sieve<'_>,
    moments: &Moments<'_>,
    followed: &PlayerState,
) -> Option<BTreeMap<NetId, Timeline>> {
    let Moments { own, others: [others, _], .. } = *moments;
    let is_owned = |state: &PastState, id| {
        state.columns[sieve.rules.owner].get(id).map(from_lanes::<ClientId>) == Some(followed.id)
    };
    let mut chosen = BTreeMap::new();
    for &id in others.held.get(&followed.id)?.entities.iter() {
        let has_seen_it_go = is_owned(others, id) && !own.has(id);
        if !is_owned(own, id) && !has_seen_it_go && sieve.passes_entity(others, id) {
            chosen.insert(id, Timeline::Others);
        }
    }
    for &id in own.held.get(&followed.id)?.entities.iter() {
        if is_owned(own, id) && (Some(id) == followed.character || sieve.passes_entity(own, id)) {
            chosen.insert(id, Timeline::Own);
        }
    }
    Some(chosen)
}

fn join_column(
    sieve: &Sieve<'_>,
    moments: &Moments<'_>,
    shown: &BTreeMap<NetId, Timeline>,
    component: usize,
) -> StateColumn {
    let component_type = &sieve.rules.components[component];
    let mut column = StateColumn::default();
    for (&id, &timeline) in shown {
        let is_own = timeline == Timeline::Own;
        let state = if is_own { moments.own } else { moments.others[0] };
        let Some(value) = state.columns[component].get(id) else { continue };
        if !sieve.passes_component(state, id, component, is_own) {
            continue;
        }
        // Blending towards where it went on leaving would give that place away.
        let next = moments.others[1];
        let stays = || next.was_held(sieve.wanted.followed, id) && sieve.passes_entity(next, id);
        let later =
            next.columns[component].get(id).filter(|_| !is_own && component_type.interpolated && stays());
        column.push_with(id, |lanes| {
            let start = lanes.len();
            lanes.extend(value);
            if let Some(later) = later.filter(|later| later.len() == value.len()) {
                component_type.schema.blend(&mut lanes[start..], later, moments.fraction);
            }
        });
    }
    column
}
