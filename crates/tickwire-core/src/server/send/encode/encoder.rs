//! Encodes an entity once for each baseline and table, however many clients hold it.

use crate::protocol::{Baselines, CodeTable, SecondBaseline};
use crate::server::send::capture::SendHistory;
use std::sync::Arc;
use tickwire_wire::{BitWriter, Lead, same};

/// An entity's bits. Its low byte is 0 if they are not made yet, their count plus one if the rest of
/// the word holds them, or `LONG` if the rest says where they are and how many.
#[derive(Clone, Copy, Default)]
pub struct EncodedState(u64);

impl EncodedState {
    const LONG: u64 = 255;

    pub fn new((bits, count): (u64, u32)) -> Self {
        Self(bits << 8 | u64::from(count + 1))
    }

    #[inline(always)]
    pub fn short(self) -> Option<(u64, u32)> {
        let count = u32::from(self.0 as u8).wrapping_sub(1);
        (count <= BitWriter::WIDEST).then_some((self.0 >> 8, count))
    }

    pub fn bits(self) -> usize {
        self.short().map_or((self.0 >> 8 & 0xf_ffff) as usize, |(_, count)| count as usize)
    }
}

/// Every record's code against the same baselines, in one table.
#[derive(Default)]
pub struct EncodedPage {
    pub table: u64,
    pub baselines: Baselines,
    pub codes: Vec<EncodedState>,
    /// The records coded one by one, so that emptying the page takes no time over the others.
    made: Vec<u32>,
}

/// How many codes of one page a send has used.
pub struct Demand {
    pub table: Arc<CodeTable>,
    pub baselines: Baselines,
    pub uses: usize,
}

/// One thread's codes of one feed: those that this send has needed, and that were not encoded ahead.
#[derive(Default)]
pub struct EncoderCache {
    /// One for each page in use.
    pub demands: Vec<Demand>,
    pages: Vec<EncodedPage>,
    scratch: BitWriter,
    long: Vec<u8>,
}

/// Where one client's codes of one feed come from.
pub struct StateEncoder<'a> {
    pub history: &'a SendHistory,
    pub table: &'a Arc<CodeTable>,
    /// The pages encoded ahead, which every thread reads.
    pub pages: &'a [EncodedPage],
    pub cache: &'a mut EncoderCache,
}

impl EncoderCache {
    pub fn begin_send(&mut self) {
        // Pages that an outage called for are let go once it is over.
        self.pages.truncate(self.demands.len() + 4);
        self.demands.clear();
        self.long.clear();
    }
}

/// A record's code, if it is one word and the record has kept its archetype. `word_of` may have a component's at hand.
#[inline(always)]
pub fn short_code(
    history: &SendHistory,
    table: &CodeTable,
    baselines: Baselines,
    record: u32,
    word_of: impl Fn(usize) -> Option<(u64, u32)>,
) -> Option<EncodedState> {
    let entry = &history.records[record as usize];
    let format = &history.format;
    let baseline = baselines.first(history.send);
    let afresh = |component: usize| {
        let (now, before) = history.rows(component, record, baselines);
        format.layouts[component].short_delta(&table.codes[component], now, before)
    };
    let is_idle = history.changed[record as usize] <= baseline;
    let bits = if baselines.second == SecondBaseline::ForResting && history.was_resting(record, baselines) {
        // One that has woken goes under other baselines.
        is_idle.then_some((0, 0))?
    } else if is_idle {
        format.lead(table, entry.archetype, Lead::Idle)
    } else if entry.has_kept_archetype_since(baselines.second(history.send)) {
        let omitted = format.omitted(table, entry.archetype);
        for component in omitted.iter() {
            let now = history.row(component, record, history.send);
            if !same(now, history.row(component, record, baseline)) {
                return None;
            }
        }
        let carried = entry.archetype & !omitted;
        format.short_delta(carried, |component| word_of(component).or_else(|| afresh(component)))?
    } else {
        return None;
    };
    Some(EncodedState::new(bits))
}

impl StateEncoder<'_> {
    #[inline]
    fn own_page(&mut self, baselines: Baselines) -> usize {
        let number = self.table.number;
        let cache = &*self.cache;
        let found = cache.pages[..cache.demands.len()]
            .iter()
            .position(|page| (page.baselines, page.table) == (baselines, number));
        found.unwrap_or_else(|| self.add_page(number, baselines))
    }

    fn add_page(&mut self, table: u64, baselines: Baselines) -> usize {
        let EncoderCache { demands, pages, .. } = &mut *self.cache;
        demands.push(Demand { table: Arc::clone(self.table), baselines, uses: 0 });
        pages.resize_with(pages.len().max(demands.len()), EncodedPage::default);
        let page = &mut pages[demands.len() - 1];
        page.table = table;
        page.baselines = baselines;
        for record in page.made.drain(..) {
            page.codes[record as usize] = EncodedState::default();
        }
        demands.len() - 1
    }

    #[inline]
    fn ready_page(&self, baselines: Baselines) -> Option<&[EncodedState]> {
        self.pages
            .iter()
            .find(|page| (page.baselines, page.table) == (baselines, self.table.number))
            .map(|page| &page.codes[..])
    }

    /// Hands `take` the codes against these baselines that have been made so far, by record. It returns how many it used.
    #[inline(always)]
    pub fn with_made(&mut self, baselines: Baselines, take: impl FnOnce(&[EncodedState]) -> usize) -> usize {
        let own = self.own_page(baselines);
        let uses = take(self.ready_page(baselines).unwrap_or(&self.cache.pages[own].codes));
        self.cache.demands[own].uses += uses;
        uses
    }

    #[inline]
    pub fn code(&mut self, baselines: Baselines, record: u32) -> EncodedState {
        let own = self.own_page(baselines);
        self.cache.demands[own].uses += 1;
        let made = |codes: &[EncodedState]| codes.get(record as usize).copied().filter(|code| code.0 != 0);
        self.ready_page(baselines)
            .and_then(made)
            .or_else(|| made(&self.cache.pages[own].codes))
            .unwrap_or_else(|| self.make(own, baselines, record))
    }

    #[inline]
    pub fn append(&self, code: EncodedState, out: &mut BitWriter) {
        match code.short() {
            Some((bits, count)) => out.put(bits, count),
            None => out.append(&self.cache.long[(code.0 >> 28) as usize..], code.bits()),
        }
    }

    #[inline(never)]
    fn make(&mut self, page: usize, baselines: Baselines, record: u32) -> EncodedState {
        let short = (baselines.age > 0)
            .then(|| short_code(self.history, self.table, baselines, record, |_| None))
            .flatten();
        let code = short.unwrap_or_else(|| self.write_out(baselines, record));
        let EncodedPage { codes, made, .. } = &mut self.cache.pages[page];
        made.push(record);
        codes.resize(self.history.records.len(), EncodedState::default());
        codes[record as usize] = code;
        code
    }

    #[inline(never)]
    fn write_out(&mut self, baselines: Baselines, record: u32) -> EncodedState {
        let Self { history, table, cache: EncoderCache { scratch, long, .. }, .. } = self;
        let entry = &history.records[record as usize];
        let baseline = baselines.first(history.send);
        let rows = |component| history.rows(component, record, baselines);
        scratch.clear();
        match baselines.age {
            0 => history.format.write_whole(table, entry.archetype, |component| rows(component).0, scratch),
            _ => history.format.write_delta(
                table,
                (entry.archetype, entry.archetype_at(baseline)),
                rows,
                scratch,
            ),
        }
        scratch.as_word().map(|bits| EncodedState::new((bits, scratch.bits() as u32))).unwrap_or_else(|| {
            let start = long.len() as u64;
            long.extend_from_slice(scratch.as_bytes());
            EncodedState(start << 28 | (scratch.bits() as u64) << 8 | EncodedState::LONG)
        })
    }
}
