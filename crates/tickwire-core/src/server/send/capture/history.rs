//! The last captures of one feed. One history serves every client's baselines, and the rewind.

use super::column::Column;
use crate::base::{SendNumber, WorkerPool};
use crate::game::Rules;
use crate::model::{ComponentSet, ComponentType, Mobility};
use crate::protocol::{Baselines, FeedFormat, SlotKey};
use std::collections::VecDeque;
use tickwire_wire::{Baseline, same};

/// No record. Index 0 is never given out, so tables indexed by record can start as zeroes.
pub const NONE: u32 = 0;

/// One entity, as one feed shows it.
#[derive(Default)]
pub struct Record {
    pub key: SlotKey,
    /// Empty once the entity is gone, or has nothing to show.
    pub archetype: ComponentSet,
    /// Its components in the capture under way.
    met: ComponentSet,
    /// Recent archetypes, each with the first send at which it no longer held.
    earlier: Vec<(SendNumber, ComponentSet)>,
}

impl Record {
    #[inline]
    pub fn has_kept_archetype_since(&self, send: SendNumber) -> bool {
        self.earlier.last().is_none_or(|(until, _)| *until <= send)
    }

    #[inline]
    pub fn archetype_at(&self, send: SendNumber) -> ComponentSet {
        self.earlier.iter().find(|(until, _)| send < *until).map_or(self.archetype, |earlier| earlier.1)
    }
}

pub struct SendHistory {
    pub format: FeedFormat,
    pub records: Vec<Record>,
    /// By record, and apart since many are passed over for these alone: the last send at which its archetype or any
    /// of its lanes changed, and whether it has an archetype.
    pub changed: Vec<SendNumber>,
    pub is_shown: Vec<bool>,
    /// The newest capture.
    pub send: SendNumber,
    /// Captures kept: a power of two.
    pub depth: u64,
    /// Goes up whenever a record begins or ceases to have an archetype.
    pub population_version: u64,
    pub columns: Vec<Column>,
    /// The records that began to have an archetype in the newest capture.
    pub born: Vec<u32>,
    /// Those that ceased to.
    pub hidden: Vec<u32>,
    /// By record: whether its entity is `Static`. It may be shorter than `records`.
    pub is_static: Vec<bool>,
    /// The last send at which one of those changed, or which those are did.
    pub static_changed: SendNumber,
    /// Records whose components may have changed in the capture under way.
    reshaped: Vec<u32>,
    free: Vec<u32>,
    /// Closed records, which the rewind may read until the send given.
    retired: VecDeque<(SendNumber, u32)>,
}

impl SendHistory {
    pub fn new(rules: &Rules, format: FeedFormat, depth: u64) -> Self {
        let column = |component: usize| {
            let lanes = format.layouts[component].lanes();
            let is_exact = format.exact.has(component);
            let ComponentType { schema, period, .. } = &rules.components[component];
            Column::new(lanes, (lanes > 0 && !is_exact).then_some(schema), *period, depth)
        };
        let columns = (0..rules.components.len()).map(column).collect();
        let records = vec![Record::default()];
        Self {
            format,
            records,
            changed: vec![SendNumber(0)],
            is_shown: vec![false],
            send: SendNumber(0),
            depth,
            population_version: 0,
            columns,
            born: Vec::new(),
            hidden: Vec::new(),
            is_static: Vec::new(),
            static_changed: SendNumber(0),
            reshaped: Vec::new(),
            free: Vec::new(),
            retired: VecDeque::new(),
        }
    }

    /// Starts the capture of the next send.
    pub fn begin(&mut self, send: SendNumber) {
        self.send = send;
        self.born.clear();
        self.hidden.clear();
        while let Some((_, record)) = self.retired.pop_front_if(|(until, _)| *until < send) {
            for column in &mut self.columns {
                column.release(record);
            }
            self.free.push(record);
        }
    }

    pub fn open(&mut self, key: SlotKey) -> u32 {
        let record = self.free.pop().unwrap_or_else(|| {
            self.records.push(Record::default());
            self.changed.push(SendNumber(0));
            self.is_shown.push(false);
            self.records.len() as u32 - 1
        });
        self.records[record as usize] = Record { key, ..Record::default() };
        record
    }

    /// Gives up a record whose archetype is empty.
    pub fn close(&mut self, record: u32) {
        if record != NONE {
            self.retired.push_back((self.send + self.depth, record));
        }
    }

    /// Ends the capture, once each column has its arrivals of the kinds that were `read`. Whatever is not among those
    /// is now absent.
    pub fn finish(&mut self, read: &[Mobility], pool: &WorkerPool) {
        let Self { records, changed, reshaped, send, .. } = self;
        for (component, column) in self.columns.iter_mut().enumerate() {
            let bit = ComponentSet::EMPTY.with(component);
            let mut mark = |record: &u32, with: ComponentSet, without: ComponentSet| {
                let met = &mut records[*record as usize].met;
                *met = *met & !without | with;
                reshaped.push(*record);
            };
            let groups = &mut column.holders[..read.len()];
            for holders in groups.iter_mut() {
                holders.are_the_same = holders.arriving == holders.members;
            }
            // A record may have gone from either group to the other.
            let others = || groups.iter().filter(|holders| !holders.are_the_same);
            for record in others().flat_map(|holders| &holders.members) {
                mark(record, ComponentSet::EMPTY, bit);
            }
            for record in others().flat_map(|holders| &holders.arriving) {
                mark(record, bit, ComponentSet::EMPTY);
            }
            column.hold_between_turns(*send, |record| records[record as usize].archetype.has(component));
            column.capture(*send, read, pool, |record| changed[record as usize] = *send);
        }
        for index in reshaped.drain(..) {
            let record = &mut records[index as usize];
            if record.met != record.archetype {
                // A record with nothing earlier answers with its first archetype, which nobody asks about.
                if record.archetype.is_empty() {
                    self.born.push(index);
                } else {
                    record.earlier.retain(|(until, _)| *until + self.depth > *send);
                    record.earlier.push((*send, record.archetype));
                }
                self.population_version += u64::from(record.met.is_empty() || record.archetype.is_empty());
                if record.met.is_empty() {
                    self.hidden.push(index);
                }
                record.archetype = record.met;
                changed[index as usize] = *send;
                self.is_shown[index as usize] = !record.met.is_empty();
            }
        }
    }

    /// A component's lanes at one of the kept sends. They mean something if the record had it then.
    #[inline(always)]
    pub fn row(&self, component: usize, record: u32, send: SendNumber) -> &[i32] {
        self.columns[component].row(record, send)
    }

    /// A component's lanes now, and what they are predicted from.
    #[inline(always)]
    pub fn rows(&self, component: usize, record: u32, baselines: Baselines) -> (&[i32], Baseline<'_>) {
        let row = |send| self.row(component, record, send);
        let usable = if self.has_steady_archetype(record, baselines) {
            baselines.second(self.send)
        } else {
            baselines.first(self.send)
        };
        (
            row(self.send),
            Baseline { lanes: row(baselines.first(self.send)), second: row(usable), age: baselines.age },
        )
    }

    /// Whether it was the same at both baselines.
    #[inline]
    pub fn was_resting(&self, record: u32, baselines: Baselines) -> bool {
        let first = baselines.first(self.send);
        let second = baselines.second(self.send);
        let is_same =
            |component| same(self.row(component, record, first), self.row(component, record, second));
        self.changed[record as usize] <= second
            || self.has_steady_archetype(record, baselines)
                && (self.records[record as usize].archetype_at(first) & self.format.with_lanes)
                    .iter()
                    .all(is_same)
    }

    /// Whether it had the same components at both baselines.
    #[inline(always)]
    fn has_steady_archetype(&self, record: u32, baselines: Baselines) -> bool {
        let record = &self.records[record as usize];
        record.archetype_at(baselines.first(self.send)) == record.archetype_at(baselines.second(self.send))
    }

    /// The oldest send that is kept.
    pub fn oldest(&self) -> SendNumber {
        self.send.back(self.depth - 1)
    }
}
