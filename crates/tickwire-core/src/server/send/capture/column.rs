//! One component's values, at each of the last sends.

use super::history::NONE;
use crate::base::{SendNumber, WorkerPool};
use crate::model::Mobility;
use hecs::Entity;
use tickwire_wire::{BLOCK, Rounder, Schema, same};

/// So many values that lie as they last did are compared at once.
const COMPARED: usize = 64;

/// What is known of [`BLOCK`] consecutive cells, which are rounded and coded together.
#[derive(Clone, Copy, Default)]
pub struct Block {
    /// The last send at which any of them changed.
    pub changed: SendNumber,
    /// Whether some capture has yet to catch up with that. Otherwise it is left alone.
    is_active: bool,
    /// Whether an exact value has moved in the capture under way, and then which rounded ones did.
    has_moved: bool,
    changes: u16,
}

/// The records of one [`Mobility`] that have the component.
#[derive(Default)]
pub struct Holders {
    /// Those in the capture under way, and their exact lanes one after another.
    pub arriving: Vec<u32>,
    pub arriving_lanes: Vec<i32>,
    /// Those in the last that read them.
    pub members: Vec<u32>,
    members_lanes: Vec<i32>,
    /// Whether `arriving` and `members` are equal.
    pub are_the_same: bool,
    /// The entities of `members`, where the capture finds them by those.
    pub entities: Vec<Entity>,
}

/// Each record that has had the component owns a cell.
pub struct Column {
    /// By mobility.
    pub holders: [Holders; 2],
    pub blocks: Vec<Block>,
    /// The blocks that are active.
    active: Vec<u32>,
    lanes: usize,
    /// The sends between two captures of a value.
    period: u32,
    /// Unless values are kept exact.
    rounder: Option<Rounder>,
    /// By record: its cell, or zero.
    cells: Vec<u32>,
    /// By cell: its record.
    record_of_cell: Vec<u32>,
    free: Vec<u32>,
    /// By cell: the exact lanes last met, so that a value that stays put costs one comparison.
    exact: Vec<i32>,
    /// By send, round a ring: every cell's lanes. A send reads only a few captures, so those stay in cache.
    captures: Vec<Vec<i32>>,
}

impl Column {
    /// `depth` is a power of two.
    pub fn new(lanes: usize, rounding: Option<&Schema>, period: u32, depth: u64) -> Self {
        Self {
            holders: Default::default(),
            blocks: Vec::new(),
            active: Vec::new(),
            lanes,
            period,
            rounder: rounding.map(Rounder::new),
            cells: Vec::new(),
            record_of_cell: vec![0],
            free: Vec::new(),
            exact: Vec::new(),
            captures: vec![Vec::new(); depth as usize],
        }
    }

    #[cold]
    fn allocate(&mut self, record: u32, send: SendNumber) -> usize {
        let cell = self.free.pop().map_or(self.record_of_cell.len(), |cell| cell as usize);
        self.record_of_cell.resize(self.record_of_cell.len().max(cell + 1), 0);
        if cell / BLOCK == self.blocks.len() {
            self.blocks.push(Block::default());
            let length = self.blocks.len() * BLOCK * self.lanes;
            for lanes in self.captures.iter_mut().chain([&mut self.exact]) {
                // Doubling would waste up to half of what is most of the server's memory.
                lanes.reserve_exact(if lanes.capacity() < length {
                    BLOCK * self.lanes + length / 8
                } else {
                    0
                });
                lanes.resize(length, 0);
            }
        }
        self.cells.resize(self.cells.len().max(record as usize + 1), 0);
        self.cells[record as usize] = cell as u32;
        self.record_of_cell[cell] = record;
        self.blocks[cell / BLOCK].changed = send;
        self.note_moved(cell);
        cell
    }

    pub fn release(&mut self, record: u32) {
        if let Some(cell @ 1..) = self.cells.get_mut(record as usize).map(std::mem::take) {
            self.record_of_cell[cell as usize] = 0;
            self.free.push(cell);
        }
    }

    pub fn moving(&mut self) -> &mut Holders {
        &mut self.holders[Mobility::Moving as usize]
    }

    pub fn is_empty(&self) -> bool {
        self.holders.iter().all(|holders| holders.members.is_empty())
    }

    /// Unless it is the component's turn, puts back the last value of each moving record that `had` one.
    pub fn hold_between_turns(&mut self, send: SendNumber, had: impl Fn(u32) -> bool) {
        if self.lanes == 0 || send.0.is_multiple_of(self.period.into()) {
            return;
        }
        let Holders { arriving, arriving_lanes, .. } = &mut self.holders[Mobility::Moving as usize];
        let arrivals = arriving.iter().zip(arriving_lanes.chunks_exact_mut(self.lanes));
        for (record, lanes) in arrivals.filter(|arrival| had(*arrival.0)) {
            lanes.copy_from_slice(
                &self.exact[self.cells[*record as usize] as usize * self.lanes..][..self.lanes],
            );
        }
    }

    #[inline]
    fn note_moved(&mut self, cell: usize) {
        let block = &mut self.blocks[cell / BLOCK];
        block.has_moved = true;
        if !std::mem::replace(&mut block.is_active, true) {
            self.active.push((cell / BLOCK) as u32);
        }
    }

    #[inline]
    fn take_in(&mut self, record: u32, arrived: &[i32], send: SendNumber) {
        let cell = match self.cells.get(record as usize) {
            Some(&cell @ 1..) => cell as usize,
            _ => self.allocate(record, send),
        };
        let kept = &mut self.exact[cell * arrived.len()..][..arrived.len()];
        if !same(arrived, kept) {
            kept.copy_from_slice(arrived);
            self.note_moved(cell);
        }
    }

    fn take_in_all(&mut self, mobility: Mobility, send: SendNumber) {
        let lanes = self.lanes;
        let mut holders = std::mem::take(&mut self.holders[mobility as usize]);
        let Holders { arriving, arriving_lanes, members, members_lanes, are_the_same, .. } = &mut holders;
        for first in (0..arriving.len()).step_by(COMPARED).take_while(|_| lanes > 0) {
            let end = arriving.len().min(first + COMPARED);
            let run = first * lanes..end * lanes;
            if !*are_the_same || arriving_lanes[run.clone()] != members_lanes[run.clone()] {
                for (record, arrived) in
                    arriving[first..end].iter().zip(arriving_lanes[run].chunks_exact(lanes))
                {
                    self.take_in(*record, arrived, send);
                }
            }
        }
        std::mem::swap(members, arriving);
        std::mem::swap(members_lanes, arriving_lanes);
        arriving.clear();
        arriving_lanes.clear();
        self.holders[mobility as usize] = holders;
    }

    /// Takes in what has arrived, and tells of each record whose value, as it is sent, has changed.
    pub fn capture(
        &mut self,
        send: SendNumber,
        read: &[Mobility],
        pool: &WorkerPool,
        mut changed: impl FnMut(u32),
    ) {
        for mobility in read {
            self.take_in_all(*mobility, send);
        }
        if self.active.is_empty() {
            return;
        }
        self.round_active(send, pool);
        let depth = self.captures.len() as u64;
        self.active.retain(|index| {
            let block = &mut self.blocks[*index as usize];
            let mut changes = std::mem::take(&mut block.changes);
            if changes != 0 {
                block.changed = send;
            }
            while changes != 0 {
                let cell = *index as usize * BLOCK + changes.trailing_zeros() as usize;
                // The last block's spare cells change too, when they are first rounded.
                changed(self.record_of_cell.get(cell).copied().unwrap_or(NONE));
                changes &= changes - 1;
            }
            block.is_active = send.since(block.changed) + 1 < depth;
            block.is_active
        });
    }

    /// Fills this send's capture of each active block.
    fn round_active(&mut self, send: SendNumber, pool: &WorkerPool) {
        let lanes = self.lanes;
        let width = BLOCK * lanes;
        let depth = self.captures.len() as u64;
        let captures = self
            .captures
            .get_disjoint_mut([send.0, send.0.wrapping_sub(1)].map(|send| (send & (depth - 1)) as usize));
        let [now, before] = captures.expect("the ring has more than one capture");
        self.active.sort_unstable();
        let mut blocks = self.blocks.iter_mut();
        let mut rows = now.chunks_exact_mut(width);
        let mut passed = 0;
        let jobs = self.active.iter().map_while(|index| {
            let index = *index as usize;
            let skipped = index - std::mem::replace(&mut passed, index + 1);
            Some((index * width, blocks.nth(skipped)?, rows.nth(skipped)?))
        });
        pool.each(jobs, |(start, block, now)| {
            let exact = &self.exact[start..][..width];
            let before = &before[start..][..width];
            match (std::mem::take(&mut block.has_moved), &self.rounder) {
                (true, Some(rounder)) => rounder.round(exact, now),
                (true, None) => now.copy_from_slice(exact),
                (false, _) => return now.copy_from_slice(before),
            }
            let rows = now.chunks_exact(lanes).zip(before.chunks_exact(lanes));
            block.changes =
                rows.rfold(0, |changes, (now, before)| changes << 1 | u16::from(!same(now, before)));
        });
    }

    /// Every cell's lanes at one of the kept sends.
    #[inline(always)]
    pub fn capture_at(&self, send: SendNumber) -> &[i32] {
        &self.captures[send.0 as usize & (self.captures.len() - 1)]
    }

    #[inline(always)]
    pub fn cell(&self, record: u32) -> usize {
        self.cells[record as usize] as usize
    }

    #[inline(always)]
    pub fn row(&self, record: u32, send: SendNumber) -> &[i32] {
        &self.capture_at(send)[self.cell(record) * self.lanes..][..self.lanes]
    }
}
