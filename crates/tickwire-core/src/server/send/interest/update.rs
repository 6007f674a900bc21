//! Brings one client's slots up to date with what it may see.

use super::departures::Departures;
use super::grid::{Grid, STRIDE};
use super::history::InterestChanges;
use super::set::InterestSet;
use super::slots::{QUIET_SLOTS, Slot, Slots};
use super::viewer::Viewer;
use crate::protocol::Feed;
use glam::Vec3;

/// A tag on each rank, or private record, that lasts for one client. Tags count upwards, so they are seldom cleared.
#[derive(Default)]
struct Tags {
    tags: Vec<u8>,
    base: u8,
}

impl Tags {
    /// Wanted, and in no slot that has been met.
    const WANTED: u8 = 1;
    const HELD: u8 = 2;
    const LEAVING: u8 = 3;

    fn begin(&mut self, count: usize) {
        self.tags.resize(count + STRIDE, 0);
        self.base = self.base.wrapping_add(4);
        if self.base == 0 {
            self.tags.fill(0);
        }
    }

    #[inline]
    fn set(&mut self, at: usize, tag: u8) {
        self.tags[at] = self.base + tag;
    }

    #[inline]
    fn get(&self, at: usize) -> u8 {
        self.tags[at].saturating_sub(self.base)
    }
}

/// Working memory that every client uses in turn.
#[derive(Default)]
pub struct InterestUpdater {
    changes: InterestChanges,
    /// Whether the client last updated already held every entity, so that no tags were set.
    holds_all: bool,
    shared: Tags,
    private: Tags,
    wanted: Vec<u32>,
    ranked: Vec<(f32, u32, Option<usize>)>,
}

impl InterestUpdater {
    /// Whether the client last updated holds this record, or did until its entity was despawned.
    pub fn holds(&self, grid: &Grid, record: u32) -> bool {
        if self.holds_all {
            grid.is_everywhere(record)
        } else {
            self.shared.get(grid.rank(record)) == Tags::HELD
        }
    }

    /// Returns whether `replication.mapped` left anything out, unless nothing can have changed.
    pub fn update(&mut self, viewer: &Viewer<'_>, set: &mut InterestSet) -> Option<bool> {
        let Viewer { rules, capture, grid, .. } = viewer;
        let sees_all = rules.reach.is_none() && !viewer.is_restricted();
        let population = capture.shared.population_version;
        let mut capped = None;
        self.holds_all = sees_all && set.complete_at == Some(population);
        if !self.holds_all {
            self.update_shared(viewer, &mut set.shared);
            self.enter_wanted(viewer, &mut set.shared, &mut set.departures[Feed::Shared as usize]);
            set.complete_at = (sees_all && set.shared.held == grid.everywhere.len()).then_some(population);
            capped = Some(self.changes.capped);
            if rules.perceives {
                set.history.note(&capture.shared, &self.changes);
            }
        }
        set.shared.settle(&capture.shared);
        self.update_private(viewer, set);
        capped
    }

    fn update_shared(&mut self, viewer: &Viewer<'_>, slots: &mut Slots) {
        let capture = viewer.capture;
        let grid = viewer.grid;
        let restricted = viewer.is_restricted();
        let send = capture.shared.send;
        let centre = viewer.centre.unwrap_or(Vec3::MAX);
        let Self { shared: tags, wanted, changes, .. } = self;
        tags.begin(capture.placements.by_record.len());
        wanted.clear();
        changes.entered.clear();
        changes.left.clear();
        let owned = capture.owned_by(viewer.sight.player.id).iter().map(|owned| owned.shared);
        wanted.extend(owned.filter(|record| !capture.shared.records[*record as usize].archetype.is_empty()));
        for record in wanted.iter() {
            tags.set(grid.rank(*record), Tags::WANTED);
        }

        for index in 0..slots.slots.len() {
            let slot @ Slot { record, .. } = slots.slots[index];
            let rank = grid.rank(record);
            if !slot.is_held() {
                tags.set(rank, Tags::LEAVING);
            } else if grid.is_in_reach(rank, centre) && (!restricted || viewer.may_see(record))
                || tags.get(rank) == Tags::WANTED
            {
                tags.set(rank, Tags::HELD);
            } else {
                let despawned = capture.entities[record as usize].entity.is_none();
                tags.set(rank, if despawned { Tags::HELD } else { Tags::LEAVING });
                slots.leave(index, send);
                changes.left.push(record);
            }
        }
        wanted.retain(|record| tags.get(grid.rank(*record)) == Tags::WANTED);
        let is_allowed = |record: &u32| !restricted || viewer.may_see(*record);
        wanted.extend(
            grid.everywhere.iter().copied().filter(|it| tags.get(grid.rank(*it)) == 0).filter(is_allowed),
        );
        if let Some(centre) = viewer.centre
            && let Some(reach) = &viewer.rules.reach
        {
            let found = |rank: usize| wanted.extend(Some(grid.records[rank]).filter(is_allowed));
            grid.search(centre, reach.radius(), (&tags.tags, tags.base), found);
        }
    }

    fn enter_wanted(&mut self, viewer: &Viewer<'_>, slots: &mut Slots, departures: &mut Departures) {
        let send = viewer.capture.shared.send;
        let mapped = viewer.rules.settings.replication.mapped as usize;
        let id = |record: &u32| viewer.capture.shared.records[*record as usize].key.id;
        self.changes.capped = slots.held + self.wanted.len() > mapped;
        if self.changes.capped {
            // What is held counts for a little more, so that two near-equals do not keep trading places.
            let score = |record, bonus: f32| {
                if viewer.owns(record) { f32::MAX } else { viewer.importance(record) * bonus }
            };
            let held = slots.slots.iter().enumerate().filter(|(_, slot)| slot.is_held());
            self.ranked.clear();
            self.ranked.extend(held.map(|(index, slot)| (score(slot.record, 1.1), slot.record, Some(index))));
            self.ranked.extend(self.wanted.drain(..).map(|record| (score(record, 1.0), record, None)));
            self.ranked.select_nth_unstable_by(mapped, |a, b| {
                b.0.total_cmp(&a.0).then_with(|| id(&a.1).cmp(&id(&b.1)))
            });
            let (kept, dropped) = self.ranked.split_at(mapped);
            self.wanted.extend(kept.iter().filter(|ranked| ranked.2.is_none()).map(|ranked| ranked.1));
            for (record, index) in dropped.iter().filter_map(|ranked| Some((ranked.1, ranked.2?))) {
                self.shared.set(viewer.grid.rank(record), Tags::LEAVING);
                slots.leave(index, send);
                self.changes.left.push(record);
            }
        }
        if viewer.rules.shows_recording {
            departures.hold_back(slots, &viewer.capture.shared, &mut self.wanted);
        }
        // The order found depends on entities that this client may know nothing of.
        if self.wanted.len() < QUIET_SLOTS {
            self.wanted.sort_unstable_by_key(id);
        } else {
            // Those of a kind tend to rest together.
            let records = &viewer.capture.shared.records;
            self.wanted.sort_unstable_by_key(|record| (records[*record as usize].archetype, id(record)));
        }
        // Slots that are leaving are bounded too, for a client that has stopped acknowledging.
        for &record in self.wanted.iter().take((mapped * 2).saturating_sub(slots.held + slots.leaving)) {
            self.shared.set(viewer.grid.rank(record), Tags::HELD);
            self.changes.entered.push((record, slots.enter(record, send)));
        }
    }

    /// The private feed holds the player's own entities, and any others in its interest that it predicts.
    fn update_private(&mut self, viewer: &Viewer<'_>, set: &mut InterestSet) {
        let InterestSet { shared, private: slots, predictions, departures, .. } = set;
        let capture = viewer.capture;
        let tags = &mut self.private;
        let wanted = &mut self.wanted;
        let mapped = viewer.rules.settings.replication.mapped as usize;
        wanted.clear();
        wanted.extend(capture.owned_by(viewer.sight.player.id).iter().map(|owned| owned.private));
        if capture.has_unowned_predictions {
            let others = shared.slots.iter().filter(|slot| slot.is_held() && !viewer.owns(slot.record));
            wanted.extend(others.map(|slot| capture.entities[slot.record as usize].traits.unowned));
        }
        for assigned in capture.assigned_to(viewer.sight.player.id) {
            if self.holds_all || self.shared.get(viewer.grid.rank(assigned.shared)) == Tags::HELD {
                wanted.push(assigned.private);
            }
        }
        wanted.retain(|record| !capture.private.records[*record as usize].archetype.is_empty());
        wanted.sort_unstable_by_key(|record| {
            let key = capture.private.records[*record as usize].key;
            (!key.owned, key.id)
        });
        wanted.truncate(mapped);
        tags.begin(capture.private.records.len());
        for record in wanted.iter() {
            tags.set(*record as usize, Tags::WANTED);
        }
        for index in 0..slots.slots.len() {
            let slot = slots.slots[index];
            if slot.is_held() && tags.get(slot.record as usize) == 0 {
                slots.leave(index, capture.private.send);
                predictions.end(&capture.private, slot.record);
            }
            tags.set(slot.record as usize, Tags::HELD);
        }
        if viewer.rules.shows_recording {
            departures[Feed::Private as usize].hold_back(slots, &capture.private, wanted);
        }
        let free_slots = (mapped * 2).saturating_sub(slots.held + slots.leaving);
        for record in
            wanted.iter().filter(|record| tags.get(**record as usize) == Tags::WANTED).take(free_slots)
        {
            slots.enter(*record, capture.private.send);
            predictions.begin(&capture.private, *record);
        }
    }
}
