//! Writes down what reaches the simulation from outside, so that `playback` can do it all again.

use super::recorded_tick::{InputChange, RecordedEvent, RecordedTick, RecordedView, RewindKey};
use crate::base::{ClientId, Tick};
use crate::model::{CommandPerception, Player};
use crate::systems::{PREDICTED_POSE, PoseSource, ReceivedClaim, Rewinder, Seen, Unseen};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;
use tickwire_wire::NetId;

/// Where recorded ticks go.
pub type JournalSink = Box<dyn FnMut(&RecordedTick) + Send>;

#[derive(Default)]
struct Views {
    all: Vec<RecordedView>,
    places: FxHashMap<RewindKey, usize>,
    /// Each view's place, with an entity and a component that it has a pose for.
    posed: FxHashSet<(usize, NetId, usize)>,
}

pub struct Journal {
    sink: JournalSink,
    events: Vec<RecordedEvent>,
    views: RefCell<Views>,
    /// Each player's input, whether it was guessed, and its round trip, as last written.
    written: BTreeMap<ClientId, (Vec<i32>, Option<bool>, Duration)>,
    /// The tick at which the world is next checked.
    pub next_check: Tick,
}

impl Journal {
    pub fn new(sink: JournalSink) -> Self {
        Self {
            sink,
            events: Vec::new(),
            views: RefCell::default(),
            written: BTreeMap::new(),
            next_check: Tick(0),
        }
    }

    pub(crate) fn note(&mut self, event: RecordedEvent) {
        if let RecordedEvent::Leave(id, _) = &event {
            self.written.remove(id);
        }
        if !matches!((&event, self.events.last()), (RecordedEvent::Outside, Some(RecordedEvent::Outside))) {
            self.events.push(event);
        }
    }

    pub fn note_inputs<'a>(
        &mut self,
        players: impl Iterator<Item = (&'a Player, &'a [i32])>,
        claims: &[ReceivedClaim],
    ) {
        let mut changes = Vec::new();
        for (&Player { id, input_guessed, round_trip, .. }, input) in players {
            let written = self.written.entry(id).or_default();
            if written.0 != input {
                input.clone_into(&mut written.0);
                changes.push((id, InputChange::Input(input.to_vec())));
            }
            if written.1.replace(input_guessed) != Some(input_guessed) {
                changes.push((id, InputChange::Guessed(input_guessed)));
            }
            if std::mem::replace(&mut written.2, round_trip) != round_trip {
                changes.push((id, InputChange::RoundTrip(round_trip.as_nanos() as u64)));
            }
        }
        let claims =
            claims.iter().map(|claim| (claim.from, claim.tick, claim.component as u32, claim.lanes.clone()));
        self.events.push(RecordedEvent::Inputs(changes, claims.collect()));
    }

    /// `rewinder`, with each of its answers written down.
    pub fn journaled<'a>(&'a self, rewinder: &'a dyn Rewinder) -> impl Rewinder + 'a {
        JournaledRewinder(rewinder, self)
    }

    pub fn end_tick(&mut self) {
        (self.sink)(&RecordedTick { events: std::mem::take(&mut self.events), views: self.views.take().all });
    }
}

impl Drop for Journal {
    /// A system that panics leaves a tick unfinished, and that is the one worth having.
    fn drop(&mut self) {
        if !self.events.is_empty() {
            self.end_tick();
        }
    }
}

struct JournaledRewinder<'a>(&'a dyn Rewinder, &'a Journal);

impl Rewinder for JournaledRewinder<'_> {
    fn rewind(
        &self,
        player: ClientId,
        perception: Option<CommandPerception>,
        tick: Tick,
    ) -> Option<Seen<'_>> {
        let seen = self.0.rewind(player, perception, tick)?;
        let Journal { views, events, .. } = self.1;
        let key = (events.len() as u32, player, perception.map(CommandPerception::key));
        let Views { all, places, .. } = &mut *views.borrow_mut();
        let place = *places.entry(key).or_insert_with(|| {
            all.push(RecordedView { key, moments: (seen.claimed.0, seen.used.0), ..RecordedView::default() });
            all.len() - 1
        });
        Some(Seen { poses: Box::new(JournaledPoses { poses: seen.poses, views, place }), ..seen })
    }
}

struct JournaledPoses<'a> {
    poses: Box<dyn PoseSource + 'a>,
    views: &'a RefCell<Views>,
    place: usize,
}

impl JournaledPoses<'_> {
    fn note(&self, id: NetId, component: usize, lanes: Option<&Vec<i32>>) {
        let views = &mut *self.views.borrow_mut();
        if views.posed.insert((self.place, id, component)) {
            views.all[self.place].poses.push((id, component as u32, lanes.cloned()));
        }
    }
}

impl PoseSource for JournaledPoses<'_> {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        let outcome = self.poses.pose(id, component, lanes);
        if outcome != Err(Unseen::NotHeld) {
            self.note(id, component, outcome.ok().map(|()| &*lanes));
        }
        outcome
    }

    fn predicted_pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> bool {
        let is_predicted = self.poses.predicted_pose(id, component, lanes);
        if is_predicted {
            self.note(id, component + PREDICTED_POSE, Some(lanes));
        }
        is_predicted
    }

    fn ids(&self) -> Vec<NetId> {
        let ids = self.poses.ids();
        self.views.borrow_mut().all[self.place].ids.clone_from(&ids);
        ids
    }
}
