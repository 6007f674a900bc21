//! Stage 2 of a send: decides which entities one client holds.

use super::capture::{Capture, Spot};
use super::grid::{Grid, STRIDE};
use super::slots::{Slot, Slots};
use crate::Sight;
use crate::game::Rules;
use glam::Vec3;

/// One client's side of a decision.
pub struct Watcher<'a> {
    pub rules: &'a Rules,
    pub sight: Sight<'a>,
    pub capture: &'a Capture,
    pub grid: &'a Grid,
    pub centre: Option<Vec3>,
}

impl Watcher<'_> {
    fn is_restricted(&self) -> bool {
        self.capture.has_rooms || self.rules.filter.is_some()
    }

    fn may_see(&self, record: u32) -> bool {
        let subject = &self.capture.subjects[record as usize];
        let entity = || subject.entity.and_then(|entity| self.sight.world.entity(entity).ok());
        subject.traits.room.is_none_or(|room| self.sight.player.rooms.contains(&room))
            && (self.rules.filter.is_none()
                || entity().is_some_and(|it| self.rules.is_visible(&self.sight, it)))
    }

    /// Zero for what is relevant anywhere, and for the player's own.
    pub fn distance(&self, record: u32) -> f32 {
        let Spot { position, kept_within } = self.capture.spots[record as usize];
        match self.centre {
            Some(centre) if kept_within.is_finite() && !self.owns(record) => centre.distance(position),
            _ => 0.0,
        }
    }

    pub fn owns(&self, record: u32) -> bool {
        self.capture.subjects[record as usize].traits.owner == Some(self.sight.player.id)
    }

    /// The entity's priority, times up to eight for being near.
    pub fn importance(&self, record: u32) -> f32 {
        let farness = self.rules.reach.as_ref().map_or(0.0, |reach| self.distance(record) / reach.radius());
        self.capture.subjects[record as usize].traits.priority.unwrap_or(1.0) * 8.0
            / (1.0 + 7.0 * farness.min(2.0))
    }
}

/// A note on each rank, or private record, that lasts for one client. Notes count upwards, so they are seldom cleared.
#[derive(Default)]
struct Notes {
    notes: Vec<u8>,
    base: u8,
}

impl Notes {
    /// Wanted, and in no slot that has been met.
    const WANTED: u8 = 1;
    const HELD: u8 = 2;
    const LEAVING: u8 = 3;

    fn begin(&mut self, count: usize) {
        self.notes.resize(count + STRIDE, 0);
        self.base = self.base.wrapping_add(4);
        if self.base == 0 {
            self.notes.fill(0);
        }
    }

    #[inline]
    fn set(&mut self, at: usize, note: u8) {
        self.notes[at] = self.base + note;
    }

    #[inline]
    fn get(&self, at: usize) -> u8 {
        self.notes[at].saturating_sub(self.base)
    }
}

/// What changed for one client in the shared feed.
#[derive(Default)]
pub struct Turnover {
    /// Each record and its slot.
    pub entered: Vec<(u32, u32)>,
    pub left: Vec<u32>,
    /// Whether `replication.mapped` left anything out.
    pub capped: bool,
}

/// Working memory that every client uses in turn.
#[derive(Default)]
pub struct Interest {
    pub turnover: Turnover,
    shared: Notes,
    private: Notes,
    wanted: Vec<u32>,
    ranked: Vec<(f32, u32, Option<usize>)>,
}

impl Interest {
    /// Whether the client last updated holds this record, or did until its entity was despawned.
    pub fn holds(&self, grid: &Grid, record: u32) -> bool {
        self.shared.get(grid.rank(record)) == Notes::HELD
    }

    pub fn update_shared(&mut self, watcher: &Watcher<'_>, slots: &mut Slots) {
        let (capture, grid, restricted) = (watcher.capture, watcher.grid, watcher.is_restricted());
        let (send, centre) = (capture.shared.send, watcher.centre.unwrap_or(Vec3::MAX));
        let Self { shared: notes, wanted, turnover, .. } = self;
        notes.begin(capture.spots.len());
        wanted.clear();
        turnover.entered.clear();
        turnover.left.clear();
        let owned = capture.holdings_of(watcher.sight.player.id).iter().map(|holding| holding.shared);
        wanted.extend(owned.filter(|record| !capture.shared.records[*record as usize].shape.is_empty()));
        wanted.iter().for_each(|record| notes.set(grid.rank(*record), Notes::WANTED));

        for index in 0..slots.slots.len() {
            let slot @ Slot { record, .. } = slots.slots[index];
            let rank = grid.rank(record);
            if !slot.is_held() {
                notes.set(rank, Notes::LEAVING);
            } else if grid.is_in_reach(rank, centre) && (!restricted || watcher.may_see(record))
                || notes.get(rank) == Notes::WANTED
            {
                notes.set(rank, Notes::HELD);
            } else {
                let despawned = capture.subjects[record as usize].entity.is_none();
                notes.set(rank, if despawned { Notes::HELD } else { Notes::LEAVING });
                slots.leave(index, send);
                turnover.left.push(record);
            }
        }
        wanted.retain(|record| notes.get(grid.rank(*record)) == Notes::WANTED);
        let is_allowed = |record: &u32| !restricted || watcher.may_see(*record);
        wanted.extend(
            grid.everywhere.iter().copied().filter(|it| notes.get(grid.rank(*it)) == 0).filter(is_allowed),
        );
        if let (Some(centre), Some(reach)) = (watcher.centre, &watcher.rules.reach) {
            let found = |rank: usize| wanted.extend(Some(grid.records[rank]).filter(is_allowed));
            grid.search(centre, reach.radius(), (&notes.notes, notes.base), found);
        }
        self.admit_wanted(watcher, slots);
    }

    fn admit_wanted(&mut self, watcher: &Watcher<'_>, slots: &mut Slots) {
        let (send, mapped) =
            (watcher.capture.shared.send, watcher.rules.settings.replication.mapped as usize);
        let id = |record: &u32| watcher.capture.shared.records[*record as usize].key.id;
        self.turnover.capped = slots.held + self.wanted.len() > mapped;
        if self.turnover.capped {
            // What is held counts for a little more, so that two near-equals do not keep trading places.
            let rank = |record, bonus: f32| {
                if watcher.owns(record) { f32::MAX } else { watcher.importance(record) * bonus }
            };
            let held = slots.slots.iter().enumerate().filter(|(_, slot)| slot.is_held());
            self.ranked.clear();
            self.ranked.extend(held.map(|(index, slot)| (rank(slot.record, 1.1), slot.record, Some(index))));
            self.ranked.extend(self.wanted.drain(..).map(|record| (rank(record, 1.0), record, None)));
            self.ranked.select_nth_unstable_by(mapped, |a, b| {
                b.0.total_cmp(&a.0).then_with(|| id(&a.1).cmp(&id(&b.1)))
            });
            let (kept, dropped) = self.ranked.split_at(mapped);
            self.wanted.extend(kept.iter().filter(|ranked| ranked.2.is_none()).map(|ranked| ranked.1));
            for (record, index) in dropped.iter().filter_map(|ranked| Some((ranked.1, ranked.2?))) {
                self.shared.set(watcher.grid.rank(record), Notes::LEAVING);
                slots.leave(index, send);
                self.turnover.left.push(record);
            }
        }
        // The order found depends on entities that this client may know nothing of.
        self.wanted.sort_unstable_by_key(id);
        // Slots that are leaving are bounded too, for a client that has stopped acknowledging.
        for &record in self.wanted.iter().take((mapped * 2).saturating_sub(slots.held + slots.leaving)) {
            self.shared.set(watcher.grid.rank(record), Notes::HELD);
            self.turnover.entered.push((record, slots.enter(record, send)));
        }
    }

    /// The private feed holds the player's own entities, and those of its others that everyone predicts.
    pub fn update_private(&mut self, watcher: &Watcher<'_>, shared: &Slots, slots: &mut Slots) {
        let (capture, notes, wanted) = (watcher.capture, &mut self.private, &mut self.wanted);
        let mapped = watcher.rules.settings.replication.mapped as usize;
        wanted.clear();
        wanted.extend(capture.holdings_of(watcher.sight.player.id).iter().map(|holding| holding.private));
        if capture.has_foreseen {
            let others = shared.slots.iter().filter(|slot| slot.is_held() && !watcher.owns(slot.record));
            wanted.extend(others.map(|slot| capture.subjects[slot.record as usize].traits.foreseen));
        }
        wanted.retain(|record| !capture.private.records[*record as usize].shape.is_empty());
        wanted.sort_unstable_by_key(|record| {
            let key = capture.private.records[*record as usize].key;
            (!key.owned, key.id)
        });
        wanted.truncate(mapped);
        notes.begin(capture.private.records.len());
        wanted.iter().for_each(|record| notes.set(*record as usize, Notes::WANTED));
        for index in 0..slots.slots.len() {
            let slot = slots.slots[index];
            if slot.is_held() && notes.get(slot.record as usize) == 0 {
                slots.leave(index, capture.private.send);
            }
            notes.set(slot.record as usize, Notes::HELD);
        }
        let room = (mapped * 2).saturating_sub(slots.held + slots.leaving);
        for record in wanted.iter().filter(|record| notes.get(**record as usize) == Notes::WANTED).take(room)
        {
            slots.enter(*record, capture.private.send);
        }
    }
}
