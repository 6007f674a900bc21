//! The states that a client has received, entity by entity.

use super::recoveries::Recoveries;
use super::track::{StoredState, Track};
use crate::base::{Cadence, SendNumber, Tick};
use crate::game::Rules;
use crate::model::ComponentSet;
use crate::protocol::{Feed, FeedFormat, NO_VERSION, rich_version};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::{BTreeSet, VecDeque};
use tickwire_wire::{NetId, same};

/// A rich component's values, each from a tick on. `None` says that it is gone.
pub struct RichTrack {
    pub component: usize,
    pub values: VecDeque<(Tick, Option<Vec<i32>>)>,
}

/// What prediction has made of an entity.
#[derive(Clone, Copy, Default)]
pub struct PredictionStatus {
    /// Prediction has had it, and it has not been handed back to interpolation.
    pub is_predicted: bool,
    /// The last send whose whole state said to predict it.
    pub confirmed: SendNumber,
    /// The tick of its predicted spawn, while the server has not yet answered for that.
    pub shadow: Option<Tick>,
    /// The send whose whole state ended the prediction, until it has been handed back.
    pub ended: Option<SendNumber>,
}

#[derive(Default)]
pub struct RemoteEntity {
    pub id: NetId,
    pub shared: Track,
    /// As anyone who predicts it sees it, and as its owner does.
    pub private: Option<Box<[Track; 2]>>,
    pub rich: Vec<RichTrack>,
    pub recoveries: Recoveries,
    pub prediction: PredictionStatus,
    /// Whether it has changed since prediction, and the view, last took it in.
    pub touched: bool,
    pub dirty: bool,
    /// The first send of the shared state that prediction last heard, if it is `nearby`.
    pub nearby_from: Option<SendNumber>,
    /// Whether it has a rich value that the view has yet to take in.
    pub has_new_rich: bool,
}

impl RemoteEntity {
    pub fn track(&mut self, feed: Feed, owned: bool) -> &mut Track {
        if feed == Feed::Shared {
            &mut self.shared
        } else {
            &mut self.private.get_or_insert_default()[usize::from(owned)]
        }
    }

    pub fn private_track(&self, owned: bool) -> Option<&Track> {
        self.private.as_ref().map(|tracks| &tracks[usize::from(owned)])
    }

    pub fn owned_live(&self) -> Option<&StoredState> {
        self.private_track(true)?.live()
    }

    pub fn private_live(&self) -> Option<&StoredState> {
        self.owned_live().or_else(|| self.private_track(false)?.live())
    }

    /// The state to predict it from at a send, and whether that is its owner's.
    pub fn simulated_at(&self, rules: &Rules, send: SendNumber) -> Option<(&StoredState, bool)> {
        let [unowned, owned] = [false, true].map(|owned| self.private_track(owned)?.at(send));
        let state = owned.or(unowned).filter(|state| state.archetype.has(rules.simulated))?;
        Some((state, owned.is_some()))
    }

    pub fn rich_at(&self, component: usize, tick: Tick) -> Option<&[i32]> {
        let values = &self.rich.iter().find(|rich| rich.component == component)?.values;
        values.iter().rfind(|value| value.0 <= tick)?.1.as_deref()
    }
}

pub struct StateStore {
    pub cadence: Cadence,
    pub shared: FeedFormat,
    pub private: FeedFormat,
    pub entries: Vec<Option<RemoteEntity>>,
    pub by_id: FxHashMap<NetId, usize>,
    /// The entries that have a private track.
    pub with_private: BTreeSet<NetId>,
    pub touched: Vec<usize>,
    /// Sends whose private feed is complete, and that prediction has not yet taken.
    pub private_complete: VecDeque<SendNumber>,
    free: Vec<usize>,
}

impl StateStore {
    pub fn new(rules: &Rules, cadence: Cadence) -> Self {
        Self {
            cadence,
            shared: FeedFormat::new(rules, Feed::Shared, cadence),
            private: FeedFormat::new(rules, Feed::Private, cadence),
            entries: Vec::new(),
            by_id: FxHashMap::default(),
            with_private: BTreeSet::new(),
            touched: Vec::new(),
            private_complete: VecDeque::new(),
            free: Vec::new(),
        }
    }

    /// Lanes in all of its rich values, overhead included.
    pub fn rich_lanes(&self) -> usize {
        let values =
            self.entries.iter().flatten().flat_map(|remote| &remote.rich).flat_map(|rich| &rich.values);
        values.map(|value| value.1.as_ref().map_or(0, Vec::len) + 8).sum()
    }

    pub fn format(&self, feed: Feed) -> &FeedFormat {
        if feed == Feed::Shared { &self.shared } else { &self.private }
    }

    pub fn get(&self, id: NetId) -> Option<&RemoteEntity> {
        self.entries[*self.by_id.get(&id)?].as_ref()
    }

    /// The index of an entity's entry, which is made if need be.
    pub fn open(&mut self, id: NetId) -> usize {
        *self.by_id.entry(id).or_insert_with(|| {
            let index = self.free.pop().unwrap_or(self.entries.len());
            self.entries.resize_with(self.entries.len().max(index + 1), || None);
            self.entries[index] = Some(RemoteEntity { id, ..RemoteEntity::default() });
            index
        })
    }

    pub fn remote(&mut self, index: usize) -> &mut RemoteEntity {
        self.entries[index].as_mut().expect("an entry outlives every index to it")
    }

    pub fn close(&mut self, index: usize) {
        if let Some(remote) = self.entries[index].take() {
            self.by_id.remove(&remote.id);
            self.with_private.remove(&remote.id);
            self.free.push(index);
        }
    }

    pub fn touch(&mut self, index: usize) {
        let remote = self.remote(index);
        remote.dirty = true;
        if !std::mem::replace(&mut remote.touched, true) {
            self.touched.push(index);
        }
    }

    /// Adds a state to the end of a track, of which at most `most` are kept.
    #[inline(always)]
    pub fn push(
        &mut self,
        index: usize,
        (feed, owned): (Feed, bool),
        send: SendNumber,
        (archetype, lanes): (ComponentSet, &[i32]),
        most: usize,
    ) {
        let Some(remote) = &mut self.entries[index] else { return };
        let track = remote.track(feed, owned);
        if let Some(last) =
            track.states.back_mut().filter(|last| last.archetype == archetype && same(&last.row, lanes))
        {
            last.until = send;
            return;
        }

        if track.states.len() >= most {
            track.states.pop_front();
        }
        if track.states.len() == track.states.capacity() {
            track.grow();
        }
        let row = if track.spare.len() == lanes.len() && !lanes.is_empty() {
            track.spare.copy_from_slice(lanes);
            SmallVec::from_vec(std::mem::take(&mut track.spare).into_vec())
        } else {
            SmallVec::from_slice(lanes)
        };
        track.states.push_back(StoredState { from: send, until: send, archetype, row });
        if feed == Feed::Private {
            self.with_private.insert(remote.id);
        }
        self.touch(index);
    }

    /// Whether the stream has brought each predicted rich value as it was at a send.
    pub fn has_rich_values_of(&self, rules: &Rules, send: SendNumber) -> bool {
        let predicted = rules.stepped & rules.rich;
        let tick = self.cadence.tick_of(send);
        let has_all = |remote: &RemoteEntity| {
            let Some((state, _)) = remote.simulated_at(rules, send) else { return true };
            (state.archetype & predicted).iter().all(|component| {
                let version = state.row[self.private.place(state.archetype, component).start];
                let changed = send.back((rich_version(send).wrapping_sub(version) & i32::MAX) as u64);
                let values = remote
                    .rich
                    .iter()
                    .filter(|rich| rich.component == component)
                    .flat_map(|rich| &rich.values);
                let mut since =
                    values.filter(|value| (self.cadence.tick_of(changed)..=tick).contains(&value.0));
                version == NO_VERSION || since.any(|value| value.1.is_some())
            })
        };
        predicted.is_empty() || self.with_private.iter().filter_map(|id| self.get(*id)).all(has_all)
    }

    /// Replaces `exact` by a component's value in a state, with a rich one's as of `tick`.
    pub fn value(
        &self,
        rules: &Rules,
        remote: &RemoteEntity,
        (feed, state): (Feed, &StoredState),
        (component, tick): (usize, Tick),
        exact: &mut Vec<i32>,
    ) -> bool {
        if !state.archetype.has(component) {
            return false;
        }
        if rules.rich.has(component) {
            return remote.rich_at(component, tick).map(|lanes| lanes.clone_into(exact)).is_some();
        }
        let format = self.format(feed);
        let component_type = &rules.components[component];
        let lanes = &state.row[format.place(state.archetype, component)];
        exact.clear();
        if format.exact.has(component) {
            exact.extend(lanes)
        } else {
            component_type.tween.append(&component_type.schema, (lanes, lanes), 0.0, exact)
        }
        true
    }

    /// Replaces `exact` by a component's value as last heard.
    pub fn last_heard(
        &self,
        rules: &Rules,
        remote: &RemoteEntity,
        component: usize,
        exact: &mut Vec<i32>,
    ) -> bool {
        if rules.restricted.has(component) {
            return remote.rich_at(component, Tick::MAX).map(|lanes| lanes.clone_into(exact)).is_some();
        }
        let states = [(Feed::Private, remote.private_live()), (Feed::Shared, remote.shared.live())];
        let mut states = states.into_iter().filter_map(|(feed, state)| Some((feed, state?)));
        states.any(|state| self.value(rules, remote, state, (component, Tick::MAX), exact))
    }
}
