//! The last captures of one feed. One history serves every client's baselines, and the rewind.

use crate::game::{Rules, Shape};
use crate::protocol::entity::{Format, Key};
use std::collections::VecDeque;
use tickwire_wire::Schema;

/// No record. Index 0 is never given out, so tables indexed by record can start as zeroes.
pub const NONE: u32 = 0;

/// One entity, as one feed shows it.
#[derive(Default)]
pub struct Record {
    pub key: Key,
    /// Empty once the entity is gone, or has nothing to show.
    pub shape: Shape,
    /// The components met so far in the capture under way.
    met: Shape,
    /// The last send at which its shape or any of its lanes changed.
    pub changed: u64,
    /// Recent shapes, each with the first send at which it no longer held.
    earlier: Vec<(u64, Shape)>,
}

impl Record {
    #[inline]
    pub fn shape_at(&self, send: u64) -> Shape {
        self.earlier.iter().find(|(until, _)| send < *until).map_or(self.shape, |earlier| earlier.1)
    }
}

/// One component's values. Each record that has had the component owns a cell.
struct Column {
    lanes: usize,
    /// The schema to round by, unless values are kept exact.
    rounding: Option<Schema>,
    /// By record: its cell, or zero.
    cells: Vec<u32>,
    free: Vec<u32>,
    /// By cell: the exact lanes last met, so that a value that stays put costs one comparison.
    exact: Vec<i32>,
    /// By cell: the last send at which its lanes changed. Once every frame has caught up, it is left alone.
    changed: Vec<u64>,
    /// By send, round a ring: every cell's lanes. A send reads only a few frames, so those stay in cache.
    frames: Vec<Vec<i32>>,
}

impl Column {
    #[cold]
    fn allocate(&mut self, record: usize) -> usize {
        let cell = self.free.pop().unwrap_or_else(|| {
            self.changed.push(0);
            let length = self.changed.len() * self.lanes;
            for lanes in self.frames.iter_mut().chain([&mut self.exact]) {
                // Doubling would waste up to half of what is most of the server's memory.
                lanes.reserve_exact(if lanes.capacity() < length { self.lanes + length / 8 } else { 0 });
                lanes.resize(length, 0);
            }
            self.changed.len() as u32 - 1
        });
        self.cells.resize(self.cells.len().max(record + 1), 0);
        self.cells[record] = cell;
        cell as usize
    }
}

pub struct History {
    pub format: Format,
    pub records: Vec<Record>,
    /// The newest capture.
    pub send: u64,
    /// Captures kept: a power of two.
    pub depth: u64,
    /// Goes up whenever a record begins or ceases to have a shape.
    pub census: u64,
    columns: Vec<Column>,
    free: Vec<u32>,
    /// Closed records, which the rewind may read until the send given.
    retired: VecDeque<(u64, u32)>,
}

#[inline(always)]
fn same(a: &[i32], b: &[i32]) -> bool {
    // Rows are short, and this beats a call to `memcmp`.
    a.iter().zip(b).fold(0, |differences, (a, b)| differences | a ^ b) == 0
}

impl History {
    pub fn new(rules: &Rules, format: Format, depth: u64) -> Self {
        let column = |component: usize| Column {
            lanes: format.layouts[component].lanes(),
            rounding: (!format.exact.has(component)).then(|| rules.replicas[component].schema.clone()),
            cells: Vec::new(),
            free: Vec::new(),
            exact: Vec::new(),
            changed: vec![0],
            frames: vec![Vec::new(); depth as usize],
        };
        let columns = (0..rules.replicas.len()).map(column).collect();
        let records = vec![Record::default()];
        Self {
            format,
            records,
            send: 0,
            depth,
            census: 0,
            columns,
            free: Vec::new(),
            retired: VecDeque::new(),
        }
    }

    /// Starts the capture of the next send.
    pub fn begin(&mut self, send: u64) {
        self.send = send;
        while let Some((_, record)) = self.retired.pop_front_if(|(until, _)| *until < send) {
            for column in &mut self.columns {
                let cell = column.cells.get_mut(record as usize).map_or(0, std::mem::take);
                column.free.extend((cell != 0).then_some(cell));
            }
            self.free.push(record);
        }
    }

    pub fn open(&mut self, key: Key) -> u32 {
        let record = self.free.pop().unwrap_or_else(|| {
            self.records.push(Record::default());
            self.records.len() as u32 - 1
        });
        self.records[record as usize] = Record { key, ..Record::default() };
        record
    }

    /// Gives up a record whose shape is empty.
    pub fn close(&mut self, record: u32) {
        self.retired.extend((record != NONE).then_some((self.send + self.depth, record)));
    }

    /// Captures a component of some records, given their exact lanes one after another.
    pub fn put(&mut self, component: usize, records: &[u32], exact: &[i32]) {
        let (send, depth, column) = (self.send, self.depth, &mut self.columns[component]);
        let (lanes, ring) = (column.lanes, |send: u64| (send & (depth - 1)) as usize);
        for (index, &record) in records.iter().enumerate() {
            let entry = &mut self.records[record as usize];
            entry.met = entry.met.with(component);
            if lanes == 0 {
                continue;
            }
            let cell = match column.cells.get(record as usize) {
                Some(&cell @ 1..) => cell as usize,
                _ => column.allocate(record as usize),
            };
            let (exact, place) = (&exact[index * lanes..][..lanes], cell * lanes..(cell + 1) * lanes);
            let is_new = !entry.shape.has(component);
            let moved = is_new || !same(exact, &column.exact[place.clone()]);
            if !moved && send - column.changed[cell] >= depth {
                continue;
            }
            let frames = column.frames.get_disjoint_mut([ring(send), ring(send.wrapping_sub(1))]);
            let [now, before] =
                frames.expect("the ring has more than one frame").map(|frame| &mut frame[place.clone()]);
            if !moved {
                now.copy_from_slice(before);
                continue;
            }
            column.exact[place].copy_from_slice(exact);
            match &column.rounding {
                Some(schema) => schema.round(exact, now),
                None => now.copy_from_slice(exact),
            }
            if is_new || !same(now, before) {
                (column.changed[cell], entry.changed) = (send, send);
            }
        }
    }

    /// Ends the capture. Whatever was not put is now absent.
    pub fn finish(&mut self) {
        for record in &mut self.records {
            let shape = std::mem::take(&mut record.met);
            if shape != record.shape {
                // A record with nothing earlier answers with its first shape, which nobody asks about.
                if !record.shape.is_empty() {
                    record.earlier.retain(|(until, _)| until + self.depth > self.send);
                    record.earlier.push((self.send, record.shape));
                }
                self.census += u64::from(shape.is_empty() || record.shape.is_empty());
                (record.shape, record.changed) = (shape, self.send);
            }
        }
    }

    /// A component's lanes at one of the kept sends. They mean something if the record had it then.
    #[inline(always)]
    pub fn row(&self, component: usize, record: u32, send: u64) -> &[i32] {
        let column = &self.columns[component];
        let frame = &column.frames[(send & (self.depth - 1)) as usize];
        &frame[column.cells[record as usize] as usize * column.lanes..][..column.lanes]
    }

    /// A component's lanes now, and at a baseline.
    #[inline(always)]
    pub fn rows(&self, component: usize, record: u32, baseline: u64) -> (&[i32], &[i32]) {
        (self.row(component, record, self.send), self.row(component, record, baseline))
    }

    /// The oldest send that is kept.
    pub fn oldest(&self) -> u64 {
        self.send.saturating_sub(self.depth - 1)
    }
}
