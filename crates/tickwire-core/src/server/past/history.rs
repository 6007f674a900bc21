//! The states of the last seconds, and who held what in each.

use super::spectators::HiddenFromSpectators;
use crate::base::{ClientId, Tick};
use crate::server::record::world_state::{Happening, HappeningKind, PlayerState, StateColumn, WorldState};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use tickwire_wire::NetId;

const MOST_BYTES: usize = 512 << 20;

/// What one player had, each in order.
#[derive(PartialEq)]
pub struct Held {
    pub entities: Vec<NetId>,
    /// Of the components that have an audience.
    pub components: Vec<(NetId, usize)>,
}

impl Held {
    fn bytes(&self) -> usize {
        size_of_val(&self.entities[..]) + size_of_val(&self.components[..])
    }
}

/// What has not changed is shared with the state before.
pub struct PastState {
    pub tick: Tick,
    /// As those of a [`WorldState`].
    pub columns: Vec<Arc<StateColumn>>,
    pub players: Vec<PlayerState>,
    pub effects: Vec<Happening>,
    pub hidden: HiddenFromSpectators,
    /// For each connected player.
    pub held: BTreeMap<ClientId, Arc<Held>>,
    /// About what it has that the state before does not.
    bytes: usize,
}

impl PastState {
    fn bytes_shared_with(&self, other: &Self) -> usize {
        let columns =
            self.columns.iter().zip(&other.columns).filter(|(own, others)| Arc::ptr_eq(own, others));
        let held =
            self.held.iter().filter(|(id, own)| other.held.get(id).is_some_and(|it| Arc::ptr_eq(own, it)));
        columns.map(|(column, _)| column.bytes()).chain(held.map(|(_, held)| held.bytes())).sum()
    }

    pub fn has(&self, id: NetId) -> bool {
        self.columns.iter().any(|column| column.get(id).is_some())
    }

    pub fn was_held(&self, player: ClientId, id: NetId) -> bool {
        self.held.get(&player).is_some_and(|held| held.entities.binary_search(&id).is_ok())
    }

    pub fn was_in_audience(&self, player: ClientId, id: NetId, component: usize) -> bool {
        self.held.get(&player).is_some_and(|held| held.components.binary_search(&(id, component)).is_ok())
    }

    pub fn player(&self, id: ClientId) -> Option<&PlayerState> {
        self.players.iter().find(|player| player.id == id)
    }
}

pub fn source_of(effect: &Happening) -> Option<NetId> {
    if let HappeningKind::Effect { source, .. } = effect.kind { Some(source) } else { None }
}

pub struct StateHistory {
    pub states: VecDeque<PastState>,
    kept_ticks: u64,
    bytes: usize,
    has_warned: bool,
}

impl StateHistory {
    pub fn new(kept_ticks: u64) -> Self {
        Self { states: VecDeque::new(), kept_ticks, bytes: 0, has_warned: false }
    }

    pub fn push(&mut self, state: &WorldState, hidden: HiddenFromSpectators) {
        let effects: Vec<_> = state.happenings.iter().filter(|it| source_of(it).is_some()).cloned().collect();
        let mut bytes = hidden.bytes() + size_of_val(&state.players[..]) + size_of_val(&effects[..]);
        bytes += effects.iter().map(|effect| size_of_val(&effect.lanes[..])).sum::<usize>();
        let mut columns = Vec::new();
        for (place, column) in state.columns.iter().enumerate() {
            let same = self.states.back().map(|last| &last.columns[place]).filter(|last| ***last == *column);
            if same.is_none() {
                bytes += column.bytes();
            }
            columns.push(same.cloned().unwrap_or_else(|| Arc::new(column.clone())));
        }
        let players = state.players.clone();
        let held = BTreeMap::new();
        self.states.push_back(PastState { tick: state.tick, columns, players, effects, hidden, held, bytes });
        self.bytes += bytes;
        if self.bytes > MOST_BYTES && !std::mem::replace(&mut self.has_warned, true) {
            tracing::error!(
                "the past is over 512 MiB, so its oldest seconds cannot be shown; lower `matches.spectator_delay_ms` or `rewind.kill_cam_ms`"
            );
        }
        let oldest = state.tick.back(self.kept_ticks);
        while let Some(gone) = self.states.pop_front_if(|it| it.tick < oldest || self.bytes > MOST_BYTES) {
            self.bytes -= gone.bytes;
            if let Some(next) = self.states.front_mut() {
                let inherited = next.bytes_shared_with(&gone);
                next.bytes += inherited;
                self.bytes += inherited;
            }
        }
    }

    /// For the newest state.
    pub fn note_interest(&mut self, interests: impl Iterator<Item = (ClientId, Held)>) {
        let Some(mut newest) = self.states.pop_back() else { return };
        for (player, mut held) in interests {
            held.entities.sort_unstable();
            held.components.sort_unstable();
            let same =
                self.states.back().and_then(|last| last.held.get(&player)).filter(|last| ***last == held);
            if same.is_none() {
                newest.bytes += held.bytes();
                self.bytes += held.bytes();
            }
            newest.held.insert(player, same.cloned().unwrap_or_else(|| Arc::new(held)));
        }
        self.states.push_back(newest);
    }

    /// The place of the last state that is no later than `tick`.
    pub fn place_by(&self, tick: Tick) -> Option<usize> {
        self.states.partition_point(|state| state.tick <= tick).checked_sub(1)
    }

    pub fn before(&self, state: &PastState) -> Option<&PastState> {
        Some(&self.states[self.place_by(state.tick)?.checked_sub(1)?])
    }

    pub fn at(&self, tick: Tick) -> Option<&PastState> {
        Some(&self.states[self.place_by(tick)?]).filter(|state| state.tick == tick)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_never_changes_is_counted_for_as_long_as_it_is_kept() {
        let mut column = StateColumn::default();
        column.push_with(NetId::default(), |lanes| lanes.extend(0..100));
        let mut state = WorldState { columns: vec![column], ..WorldState::default() };
        let mut history = StateHistory::new(3);
        let counts = [0, 1, 2, 3, 4, 5].map(|tick| {
            state.tick = Tick(tick);
            history.push(&state, HiddenFromSpectators::default());
            let held = Held { entities: vec![NetId::default()], components: Vec::new() };
            history.note_interest([(ClientId(1), held)].into_iter());
            history.bytes
        });
        assert!(counts[0] > 400 && counts == [counts[0]; 6], "{counts:?}");
    }
}
