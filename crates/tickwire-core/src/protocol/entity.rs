//! One entity's bits, and the code tables that they are written in.
//!
//! ```text
//! whole     archetype | each component's lanes, or which of its usual values it has
//! delta     each component's delta, but none for those that the table calls constant
//! idle      the Idle lead
//! reshaped  the Reshaped lead | archetype | each component's delta, or its lanes if it is new
//! ```
//!
//! A lead takes the place of the first mask of the baseline's first component that has lanes, or is
//! one bit where there is none. A second baseline of another archetype than the first counts as none.
//! The bits name no client, so every client with that baseline shares them.

use super::state::SecondBaseline;
use super::usual_values::UsualValues;
use crate::base::Cadence;
use crate::game::Rules;
use crate::model::{ComponentSet, ComponentType};
use std::ops::Range;
use std::sync::Arc;
use tickwire_wire::{
    Baseline, BitReader, BitWriter, Codes, Layout, Lead, Malformed, NetId, Precision, Schema, same,
};

/// The two flows of state to a client. Each has its own slots and baselines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feed {
    /// What this client predicts, bit for bit, and its `own` components. It comes first.
    Private,
    /// Everything else, rounded.
    Shared,
}

/// What fills a slot: an entity, and in the private feed whether it is as its owner sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SlotKey {
    pub id: NetId,
    pub owned: bool,
}

impl SlotKey {
    pub fn write(self, out: &mut BitWriter) {
        let bits = self.id.to_bits();
        out.put(bits & u64::from(u32::MAX), 32);
        if out.flag(bits >> 32 != 0 || self.owned) {
            out.put(bits >> 32 << 1 & u64::from(u32::MAX) | u64::from(self.owned), 32);
        }
    }

    pub fn read(input: &mut BitReader<'_>) -> Result<Self, Malformed> {
        let low = input.take(32)?;
        let high = if input.flag()? { input.take(32)? } else { 0 };
        Ok(Self { id: NetId::from_bits(high >> 1 << 32 | low), owned: high & 1 == 1 })
    }
}

/// Codes for each component. A table never changes once it is made.
#[derive(Clone)]
pub struct CodeTable {
    /// Counts the server's tables, from 0 for the fixed one.
    pub number: u64,
    pub codes: Vec<Codes>,
    pub usual: Vec<UsualValues>,
    /// They seldom change, so a change to one is written as a reshaping.
    pub constant: ComponentSet,
    /// What the codes were learnt for. Only the server keeps it.
    pub second_baseline: SecondBaseline,
}

/// How one feed carries each component.
pub struct FeedFormat {
    pub layouts: Vec<Layout>,
    pub exact: ComponentSet,
    carried: ComponentSet,
    pub with_lanes: ComponentSet,
    pub fixed: Arc<CodeTable>,
}

impl FeedFormat {
    pub fn new(rules: &Rules, feed: Feed, cadence: Cadence) -> Self {
        let exact = if feed == Feed::Private { rules.stepped } else { ComponentSet::EMPTY };
        let carried = if feed == Feed::Private { rules.stepped | !rules.public } else { rules.public };
        let version = Schema::of::<i32>().unwrap_or_default();
        let layout = |(component, component_type): (usize, &ComponentType)| {
            let precision = if exact.has(component) { Precision::Exact } else { Precision::Rounded };
            let schema = match (carried.has(component), component_type.is_rich()) {
                (true, false) => &component_type.schema,
                (true, true) if exact.has(component) => &version,
                _ => &Schema::default(),
            };
            Layout::new(schema, precision, cadence.state_rate as u32)
        };
        let layouts: Vec<Layout> = rules.components.iter().enumerate().map(layout).collect();
        let with_lanes = (0..layouts.len()).filter(|component| layouts[*component].lanes() > 0).collect();
        let usual = vec![UsualValues::default(); layouts.len()];
        let codes = layouts.iter().map(Codes::fixed).collect();
        let fixed = Arc::new(CodeTable {
            number: 0,
            usual,
            codes,
            constant: ComponentSet::EMPTY,
            second_baseline: SecondBaseline::Unused,
        });
        Self { layouts, exact, carried, with_lanes, fixed }
    }

    /// Where a component lies in a row that holds those of `archetype` in order.
    #[inline]
    pub fn place(&self, archetype: ComponentSet, component: usize) -> Range<usize> {
        let before = archetype.iter().take_while(|earlier| *earlier < component);
        let start = before.map(|earlier| self.layouts[earlier].lanes()).sum();
        start..start + self.layouts[component].lanes()
    }

    /// The component that speaks for an entity of this archetype.
    #[inline]
    pub fn leader(&self, archetype: ComponentSet) -> Option<usize> {
        (archetype & self.with_lanes).iter().next()
    }

    /// Those that a plain delta of this archetype leaves out. The leader is always there, to carry the lead.
    #[inline]
    pub fn omitted(&self, table: &CodeTable, archetype: ComponentSet) -> ComponentSet {
        (archetype & self.with_lanes).without_first() & table.constant
    }

    #[inline]
    pub fn lead(&self, table: &CodeTable, base: ComponentSet, lead: Lead) -> (u64, u32) {
        let coded = |leader: usize| self.layouts[leader].lead(&table.codes[leader], lead);
        self.leader(base).map_or((lead as u64, 1), coded)
    }

    pub fn write_whole<'a>(
        &self,
        table: &CodeTable,
        archetype: ComponentSet,
        now: impl Fn(usize) -> &'a [i32],
        out: &mut BitWriter,
    ) {
        write_archetype(archetype, out);
        for component in (archetype & self.with_lanes).iter() {
            table.usual[component].write_value(&self.layouts[component], now(component), out);
        }
    }

    /// Writes an entity that changed. The archetypes and what `rows` gives are now's, then the baseline's.
    #[inline]
    pub fn write_delta<'a>(
        &self,
        table: &CodeTable,
        (archetype, base): (ComponentSet, ComponentSet),
        rows: impl Fn(usize) -> (&'a [i32], Baseline<'a>),
        out: &mut BitWriter,
    ) {
        let mut carried = archetype & self.with_lanes;
        let omitted = self.omitted(table, archetype);
        let is_same = |component| {
            let (now, before) = rows(component);
            same(now, before.lanes)
        };
        if archetype == base && !carried.is_empty() && omitted.iter().all(is_same) {
            carried = carried & !omitted;
        } else {
            let (bits, count) = self.lead(table, base, Lead::Reshaped);
            out.put(bits, count);
            write_archetype(archetype, out);
        }
        for component in carried.iter() {
            let layout = &self.layouts[component];
            let (now, before) = rows(component);
            if base.has(component) {
                layout.write_delta(&table.codes[component], now, before, out)
            } else {
                layout.write_whole(now, out)
            }
        }
    }

    /// What `write_delta` would write for an entity of unchanged archetype, where that is one word, given the
    /// same for each component.
    #[inline(always)]
    pub fn short_delta(
        &self,
        archetype: ComponentSet,
        word_of: impl Fn(usize) -> Option<(u64, u32)>,
    ) -> Option<(u64, u32)> {
        let mut word = 0;
        let mut filled = 0;
        for component in (archetype & self.with_lanes).iter() {
            let (bits, count) = word_of(component)?;
            word |= bits.wrapping_shl(filled);
            filled += count;
        }
        (1..=BitWriter::WIDEST).contains(&filled).then_some((word, filled))
    }

    /// Appends an entity's lanes to `row`, and returns its archetype.
    pub fn read_whole(
        &self,
        table: &CodeTable,
        input: &mut BitReader<'_>,
        row: &mut Vec<i32>,
    ) -> Result<ComponentSet, Malformed> {
        let archetype = self.read_archetype(input)?;
        for component in archetype.iter() {
            match table.usual[component].read_place(input)? {
                Some(usual) => row.extend(usual),
                None => self.layouts[component].read_whole(input, row)?,
            }
        }
        Ok(archetype)
    }

    /// Appends an entity's lanes to `row` and returns its archetype, or returns `None` if it is idle. `before` has all
    /// the components of `base`.
    #[inline]
    pub fn read_delta(
        &self,
        table: &CodeTable,
        (base, before): (ComponentSet, Baseline<'_>),
        input: &mut BitReader<'_>,
        row: &mut Vec<i32>,
    ) -> Result<Option<ComponentSet>, Malformed> {
        let mut lead = None;
        let mut start = 0;
        for component in (base & self.with_lanes).iter() {
            let layout = &self.layouts[component];
            let is_first = start == 0;
            let own = part(before, start..start + layout.lanes());
            start += layout.lanes();
            if !is_first && table.constant.has(component) {
                row.extend(own.lanes);
                continue;
            }
            lead = layout.read_delta(&table.codes[component], input, own, row)?;
            match lead {
                Some(_) if is_first => break,
                Some(_) => return Err(Malformed),
                None => {}
            }
        }
        if before.lanes.is_empty() {
            lead = Some(if input.flag()? { Lead::Reshaped } else { Lead::Idle });
        }
        match lead {
            None => Ok(Some(base)),
            Some(Lead::Idle) => Ok(None),
            Some(Lead::Reshaped) => self.read_reshaped(table, (base, before), input, row).map(Some),
        }
    }

    #[inline(never)]
    fn read_reshaped(
        &self,
        table: &CodeTable,
        (base, before): (ComponentSet, Baseline<'_>),
        input: &mut BitReader<'_>,
        row: &mut Vec<i32>,
    ) -> Result<ComponentSet, Malformed> {
        let archetype = self.read_archetype(input)?;
        for component in (archetype & self.with_lanes).iter() {
            let layout = &self.layouts[component];
            if !base.has(component) {
                layout.read_whole(input, row)?;
            } else if layout
                .read_delta(&table.codes[component], input, part(before, self.place(base, component)), row)?
                .is_some()
            {
                return Err(Malformed);
            }
        }
        Ok(archetype)
    }

    pub fn read_archetype(&self, input: &mut BitReader<'_>) -> Result<ComponentSet, Malformed> {
        let mut archetype = ComponentSet::EMPTY;
        let mut next = 0usize;
        for _ in 0..=input.small()? {
            let component = next.saturating_add(input.small()? as usize);
            self.layouts.get(component).filter(|_| self.carried.has(component)).ok_or(Malformed)?;
            archetype = archetype.with(component);
            next = component + 1;
        }
        Ok(archetype)
    }

    /// Writes the codes of the `learnt` components. The others keep the fixed ones.
    pub fn write_table(&self, table: &CodeTable, learnt: ComponentSet, out: &mut BitWriter) {
        for component in self.with_lanes.iter() {
            if out.flag(learnt.has(component)) {
                table.codes[component].write(out);
            }
            out.flag(table.constant.has(component));
            table.usual[component].write(&self.layouts[component], out);
        }
    }

    pub fn read_table(&self, input: &mut BitReader<'_>) -> Result<CodeTable, Malformed> {
        let mut table = CodeTable::clone(&self.fixed);
        for component in self.with_lanes.iter() {
            if input.flag()? {
                table.codes[component] = Codes::read(&self.layouts[component], input)?;
            }
            if input.flag()? {
                table.constant = table.constant.with(component);
            }
            table.usual[component] = UsualValues::read(&self.layouts[component], input)?;
        }
        input.finish().map(|()| table)
    }
}

#[inline]
fn part(whole: Baseline<'_>, place: Range<usize>) -> Baseline<'_> {
    Baseline { lanes: &whole.lanes[place.clone()], second: &whole.second[place], ..whole }
}

/// An archetype on the wire is never empty: its count less one, then the gap before each component.
fn write_archetype(archetype: ComponentSet, out: &mut BitWriter) {
    out.small(archetype.iter().count() as u32 - 1);
    let mut next = 0;
    for component in archetype.iter() {
        out.small((component - next) as u32);
        next = component + 1;
    }
}
