//! Learns code tables from what is really being sent. Only the shared feed teaches it, so no table
//! says anything of an `own` component.

use super::usual::UsualValueFinder;
use crate::instrumentation::BytePart;
use crate::model::ComponentSet;
use crate::protocol::{CodeTable, SecondBaseline, ServerFrame, TABLE_NAMES};
use crate::server::connection::BufferedTransport;
use crate::server::send::capture::SendHistory;
use crate::server::send::interest::{QUIET_SLOTS, Slot, Slots, is_quiet};
use std::sync::Arc;
use tickwire_wire::{BitWriter, Codes, Lead, Malformed, Tally, same};

/// Sends with samples at which a table is considered; after the last, at each multiple of it.
const LEARNING_SENDS: [u64; 4] = [12, 32, 256, 1_024];
/// Predictors are chosen at the first of these, and at each multiple of the second. New ones get a table the third later.
const PREDICTOR_SENDS: [u64; 3] = [5, 64, 120];
/// About what the marks take for each entity that wakes among those that rest. Neighbours often wake together.
const WAKING_BITS: u64 = 6;
/// About what an entity's lead and archetype take, when a component that is called constant changes.
const RESHAPING_BITS: u64 = 40;
/// What offering a table takes beside the table: its frame, and the acknowledgement.
const OFFER_BITS: usize = 64;
/// Deltas sampled in each send before the second of `LEARNING_SENDS`, and after it.
const SAMPLES: (usize, usize) = (1_024, 48);
/// After the third, a small match samples one slot in this many, so that learning stays a small part of its time.
const SLOTS_A_SAMPLE: f64 = 32.0;
const FEWEST_SAMPLES: usize = 8;

/// A learnt table, and its form on the wire.
pub struct LearntTable {
    pub table: Arc<CodeTable>,
    pub bytes: Vec<u8>,
}

pub struct TableLearner {
    pub newest: Option<LearntTable>,
    tallies: Vec<Option<Tally>>,
    /// The components whose codes are not the fixed ones.
    learnt: ComponentSet,
    /// Of the samples that were resting at both baselines: those that still were, and those that had woken.
    resting: [u64; 2],
    /// By component, where it follows a leader: the samples in which it was the same, and those in which it was not.
    following: Vec<[u64; 2]>,
    /// When new predictors will have been counted for long enough.
    trial_ends: Option<u64>,
    usual: UsualValueFinder,
    sends: u64,
    /// Samples still wanted in this send.
    wanted: usize,
    /// Samples in the tallies, and the mean number of slots in the clients sampled.
    samples: u64,
    slots: f64,
    cursor: usize,
}

impl TableLearner {
    pub fn new(history: &SendHistory) -> Self {
        let tallies = history.format.layouts.iter().map(|_| None).collect();
        let usual = UsualValueFinder::new(history.format.layouts.len());
        Self {
            newest: None,
            tallies,
            learnt: ComponentSet::EMPTY,
            resting: [0; 2],
            following: vec![[0; 2]; history.format.layouts.len()],
            trial_ends: None,
            usual,
            sends: 0,
            wanted: 0,
            samples: 0,
            slots: 0.0,
            cursor: 0,
        }
    }

    pub fn begin_send(&mut self, clients: usize) {
        self.wanted = if self.sends < LEARNING_SENDS[1] {
            SAMPLES.0
        } else if self.sends < LEARNING_SENDS[2] {
            SAMPLES.1
        } else {
            ((self.slots * clients as f64 / SLOTS_A_SAMPLE) as usize).clamp(FEWEST_SAMPLES, SAMPLES.1)
        };
    }

    /// Samples some of one client's slots, and returns whether more are wanted.
    pub fn sample(&mut self, history: &SendHistory, slots: &Slots) -> bool {
        let format = &history.format;
        let count = slots.slots.len();
        self.slots += (count as f64 - self.slots) / 8.0;
        // A few from each of several clients, whose baselines differ in age.
        let taken = count.min(self.wanted).min(if self.wanted > SAMPLES.1 { 128 } else { 16 });
        for _ in 0..taken {
            self.cursor = (self.cursor + 1) % count;
            let rest = &slots.slots[self.cursor..];
            if is_quiet(history, rest) {
                // No code is spent on those, so they would only crowd out the samples that matter.
                let mut probed =
                    slots.settled.gaps(self.cursor..count).flat_map(|gap| gap.step_by(QUIET_SLOTS));
                self.cursor = probed.find(|at| !slots.slots[*at].is_idle(history)).unwrap_or(count) - 1;
                continue;
            }
            let slot @ Slot { record, .. } = rest[0];
            let entry = &history.records[record as usize];
            let Some(baselines) = slot.baselines(history, SecondBaseline::ForTrends) else { continue };
            let baseline = baselines.first(history.send);
            let base = entry.archetype_at(baseline);
            let is_idle = history.changed[record as usize] <= baseline;
            self.samples += 1;
            if baselines.second != SecondBaseline::Unused && history.was_resting(record, baselines) {
                self.resting[usize::from(!is_idle)] += 1;
                if is_idle && self.resting_saves() > 0 {
                    continue;
                }
            }
            for component in (entry.archetype & base & format.with_lanes).iter() {
                let layout = &format.layouts[component];
                let tally = self.tallies[component]
                    .get_or_insert_with(|| Tally::new(layout, &format.fixed.codes[component]));
                if is_idle {
                    tally.count_lead(layout, Lead::Idle);
                    break;
                }
                let (now, before) = history.rows(component, record, baselines);
                if format.leader(base) != Some(component) {
                    self.following[component][usize::from(!same(now, before.lanes))] += 1;
                }
                tally.count(layout, now, before);
            }
        }
        self.wanted -= taken.max(1);
        self.wanted > 0
    }

    /// The bits that the samples would be spared if what rests had none.
    fn resting_saves(&self) -> u64 {
        let [still, woken] = self.resting;
        still.saturating_sub(woken * WAKING_BITS)
    }

    pub fn end_send(&mut self, history: &SendHistory) {
        self.sends += u64::from(self.samples > 0);
        self.usual.count_born(history);
        let period =
            if self.usual.has_news { LEARNING_SENDS[0] } else { LEARNING_SENDS[LEARNING_SENDS.len() - 1] };
        if self.samples == 0 {
            return;
        }
        let has_trial_ended = self.trial_ends.take_if(|end| *end <= self.sends).is_some();
        let learns =
            LEARNING_SENDS.contains(&self.sends) || self.sends.is_multiple_of(period) || has_trial_ended;
        if learns {
            self.learn(history);
            for item in self.tallies.iter_mut().flatten() {
                Tally::fade(item);
            }
            self.samples = self.samples.div_ceil(2);
            for counts in self.following.iter_mut().chain([&mut self.resting]) {
                *counts = counts.map(|count| count / 2);
            }
        }
        let [first, every, trial] = PREDICTOR_SENDS;
        if learns || self.sends == first || self.sends.is_multiple_of(every) {
            let current = self.newest.as_ref().map_or(&history.format.fixed, |offer| &offer.table);
            for ((tally, layout), codes) in
                self.tallies.iter_mut().zip(&history.format.layouts).zip(&current.codes)
            {
                let is_new = tally.as_mut().is_some_and(|tally| tally.choose_predictors(layout, codes));
                if is_new && self.sends >= LEARNING_SENDS[1] {
                    self.trial_ends.get_or_insert(self.sends + trial);
                }
            }
        }
    }

    /// Offers a new table if it has a new usual value, or would soon save a client more than it takes to send.
    fn learn(&mut self, history: &SendHistory) {
        let current = self.newest.as_ref().map_or(&history.format.fixed, |offer| &offer.table);
        let mut table = CodeTable {
            number: current.number + 1,
            codes: current.codes.clone(),
            usual: self.usual.found.clone(),
            constant: ComponentSet::EMPTY,
            second_baseline: SecondBaseline::Unused,
        };
        let mut learnt = self.learnt;
        let mut before = 0;
        let mut after = 0;
        for (component, tally) in self.tallies.iter().enumerate() {
            let Some(tally) = tally else { continue };
            if let Some(codes) = tally.learn(&history.format.layouts[component], &current.codes[component]) {
                table.codes[component] = codes;
                learnt = learnt.with(component);
            }
            before += tally.cost(&current.codes[component]);
            after += tally.cost(&table.codes[component]);
            let [unchanged, changed] = self.following[component];
            let as_constant = changed * RESHAPING_BITS;
            if as_constant < unchanged {
                table.constant = table.constant.with(component);
            }
            before += if current.constant.has(component) { as_constant } else { unchanged };
            after += as_constant.min(unchanged);
        }
        if self.resting_saves() > 0 {
            table.second_baseline = SecondBaseline::ForResting;
        } else if table.codes.iter().any(Codes::follows_trends) {
            table.second_baseline = SecondBaseline::ForTrends;
        }
        let [still, woken] = self.resting;
        for (bits, table) in [(&mut before, &**current), (&mut after, &table)] {
            *bits +=
                if table.second_baseline == SecondBaseline::ForResting { woken * WAKING_BITS } else { still };
        }
        let mut bits = BitWriter::default();
        history.format.write_table(&table, learnt, &mut bits);
        let saved_per_send = before.saturating_sub(after) as f64 / self.samples as f64 * self.slots;
        let horizon = (self.sends * 4).min(LEARNING_SENDS[LEARNING_SENDS.len() - 1]) as f64;
        let pays =
            after * 100 < before * 99 && saved_per_send * horizon > (bits.bits() + OFFER_BITS) as f64 * 2.0;
        if std::mem::take(&mut self.usual.has_news) || pays {
            self.learnt = learnt;
            self.newest = Some(LearntTable { table: Arc::new(table), bytes: bits.as_bytes().to_vec() });
        }
    }
}

/// The table that one client decodes with. Each has a name on that connection.
pub struct TableChoice {
    pub table: Arc<CodeTable>,
    pub name: u8,
    offered: Option<(Arc<CodeTable>, u8)>,
}

impl TableChoice {
    pub fn new(fixed: &Arc<CodeTable>) -> Self {
        Self { table: Arc::clone(fixed), name: 0, offered: None }
    }

    /// Sends a newer table, unless the last has yet to be acknowledged.
    pub fn offer(&mut self, learnt: &LearntTable, peer: &mut BufferedTransport) {
        if self.offered.is_none() && self.table.number != learnt.table.number {
            let name = self.name % (TABLE_NAMES - 1) + 1;
            peer.outbox.push(&ServerFrame::Table { name, codes: &learnt.bytes });
            peer.count(|counts| counts.queue(BytePart::Overhead("code tables"), learnt.bytes.len() * 8));
            self.offered = Some((Arc::clone(&learnt.table), name));
        }
    }

    pub fn acknowledge(&mut self) -> Result<(), Malformed> {
        (self.table, self.name) = self.offered.take().ok_or(Malformed)?;
        Ok(())
    }
}
