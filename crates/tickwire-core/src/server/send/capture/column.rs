//! One component's values, at each of the last sends.

use crate::base::{SendNumber, WorkerPool};
use hecs::Entity;
use tickwire_wire::{BLOCK, Rounder, Schema, same};

/// So many values that lie as they last did are compared at once.
const COMPARED: usize = 64;

/// What is known of [`BLOCK`] consecutive cells, which are rounded and coded together.
#[derive(Clone, Copy, Default)]
pub struct Block {
    /// The last send at which any of them changed. Once every capture has caught up, it is left alone.
    pub changed: SendNumber,
    /// Whether an exact value has moved in the capture under way, and then which rounded ones did.
    has_moved: bool,
    changes: u16,
}

/// Each record that has had the component owns a cell.
pub struct Column {
    /// The records that have it in the capture under way, and their exact lanes one after another.
    pub arriving: Vec<u32>,
    pub arriving_lanes: Vec<i32>,
    /// Those that had it in the last.
    pub members: Vec<u32>,
    members_lanes: Vec<i32>,
    /// The entities of `members`, where the capture finds them by those.
    pub entities: Vec<Entity>,
    pub blocks: Vec<Block>,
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
            arriving: Vec::new(),
            arriving_lanes: Vec::new(),
            members: Vec::new(),
            members_lanes: Vec::new(),
            entities: Vec::new(),
            blocks: Vec::new(),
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
        self.blocks[cell / BLOCK] = Block { changed: send, has_moved: true, changes: 0 };
        cell
    }

    pub fn release(&mut self, record: u32) {
        if let Some(cell @ 1..) = self.cells.get_mut(record as usize).map(std::mem::take) {
            self.record_of_cell[cell as usize] = 0;
            self.free.push(cell);
        }
    }

    /// Unless it is the component's turn, puts back the last value of each record that `had` one.
    pub fn hold_between_turns(&mut self, send: SendNumber, had: impl Fn(u32) -> bool) {
        if self.lanes == 0 || send.0.is_multiple_of(self.period.into()) {
            return;
        }
        let arrivals = self.arriving.iter().zip(self.arriving_lanes.chunks_exact_mut(self.lanes));
        for (record, lanes) in arrivals.filter(|arrival| had(*arrival.0)) {
            lanes.copy_from_slice(
                &self.exact[self.cells[*record as usize] as usize * self.lanes..][..self.lanes],
            );
        }
    }

    #[inline]
    fn take_in(&mut self, index: usize, send: SendNumber) {
        let lanes = self.lanes;
        let cell = match self.cells.get(self.arriving[index] as usize) {
            Some(&cell @ 1..) => cell as usize,
            _ => self.allocate(self.arriving[index], send),
        };
        let arrived = &self.arriving_lanes[index * lanes..][..lanes];
        let kept = &mut self.exact[cell * lanes..][..lanes];
        if !same(arrived, kept) {
            kept.copy_from_slice(arrived);
            self.blocks[cell / BLOCK].has_moved = true;
        }
    }

    /// Takes in what has arrived, and tells of each record whose value, as it is sent, has changed.
    pub fn capture(
        &mut self,
        send: SendNumber,
        has_same_members: bool,
        pool: &WorkerPool,
        mut changed: impl FnMut(u32),
    ) {
        let lanes = self.lanes;
        let depth = self.captures.len() as u64;
        for first in (0..self.arriving.len()).step_by(COMPARED).take_while(|_| lanes > 0) {
            let end = self.arriving.len().min(first + COMPARED);
            let run = first * lanes..end * lanes;
            if !has_same_members || self.arriving_lanes[run.clone()] != self.members_lanes[run] {
                for index in first..end {
                    self.take_in(index, send);
                }
            }
        }
        std::mem::swap(&mut self.members, &mut self.arriving);
        std::mem::swap(&mut self.members_lanes, &mut self.arriving_lanes);
        self.arriving.clear();
        self.arriving_lanes.clear();
        if self.blocks.is_empty() {
            return;
        }
        let captures = self
            .captures
            .get_disjoint_mut([send.0, send.0.wrapping_sub(1)].map(|send| (send & (depth - 1)) as usize));
        let [now, before] = captures.expect("the ring has more than one capture");
        let width = BLOCK * lanes;
        let rows =
            self.exact.chunks_exact(width).zip(now.chunks_exact_mut(width).zip(before.chunks_exact(width)));
        pool.each(self.blocks.iter_mut().zip(rows), |(block, (exact, (now, before)))| {
            match (std::mem::take(&mut block.has_moved), &self.rounder) {
                (true, Some(rounder)) => rounder.round(exact, now),
                (true, None) => now.copy_from_slice(exact),
                (false, _) if send.since(block.changed) < depth => return now.copy_from_slice(before),
                (false, _) => return,
            }
            let rows = now.chunks_exact(lanes).zip(before.chunks_exact(lanes));
            block.changes =
                rows.rfold(0, |changes, (now, before)| changes << 1 | u16::from(!same(now, before)));
        });
        for (block, record_of_cell) in
            self.blocks.iter_mut().zip(self.record_of_cell.chunks(BLOCK)).filter(|it| it.0.changes != 0)
        {
            let changes = std::mem::replace(block, Block { changed: send, ..Block::default() }).changes;
            for (_, owner) in (0..).zip(record_of_cell).filter(|(bit, _)| changes >> bit & 1 == 1) {
                changed(*owner);
            }
        }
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
