//! Makes ahead, whole, the pages of codes that the last send used most. Coding records in order is several
//! times quicker than coding each as a client asks for it, and every thread can read the result.

use super::encoder::{Demand, EncodedPage, EncodedState, short_code};
use crate::base::WorkerPool;
use crate::protocol::{Baselines, CodeTable};
use crate::server::send::capture::SendHistory;
use tickwire_wire::{BLOCK, BlockCoder};

/// Records that one job of joining takes.
const JOINED: usize = 64;

#[derive(Default)]
pub struct BulkEncoder {
    pages: Vec<EncodedPage>,
    /// By component: its coder, and by cell its code where that is one word.
    components: Vec<(BlockCoder, Vec<EncodedState>)>,
    /// For each thread.
    residuals: Vec<Vec<u32>>,
}

impl BulkEncoder {
    pub fn encode<'a>(
        &mut self,
        history: &SendHistory,
        demands: impl Iterator<Item = &'a Demand> + Clone,
        pool: &WorkerPool,
    ) -> &[EncodedPage] {
        let mut count = 0;
        for Demand { table, baselines, .. } in demands.clone().filter(|demand| demand.baselines.age > 0) {
            let uses: usize = demands
                .clone()
                .filter(|it| (it.table.number, it.baselines) == (table.number, *baselines))
                .map(|it| it.uses)
                .sum();
            let is_encoded = self.pages[..count]
                .iter()
                .any(|page| (page.table, page.baselines) == (table.number, *baselines));
            if uses > history.records.len() / 2 + BLOCK && !is_encoded {
                self.pages.resize_with(self.pages.len().max(count + 1), EncodedPage::default);
                self.code_cells(history, table, *baselines, pool);
                self.join(count, history, table, *baselines, pool);
                count += 1;
            }
        }
        self.pages.truncate(count + 2);
        &self.pages[..count]
    }

    fn code_cells(
        &mut self,
        history: &SendHistory,
        table: &CodeTable,
        baselines: Baselines,
        pool: &WorkerPool,
    ) {
        self.components.resize_with(history.columns.len(), Default::default);
        if self.residuals.is_empty() {
            self.residuals = pool.per_thread();
        }
        let baseline = baselines.first(history.send);
        for component in history.format.with_lanes.iter().filter(|at| !history.columns[*at].is_empty()) {
            let column = &history.columns[component];
            let layout = &history.format.layouts[component];
            let codes = &table.codes[component];
            let (coder, words) = &mut self.components[component];
            coder.prepare(layout, codes, baselines.age);
            words.resize(column.blocks.len() * BLOCK, EncodedState::default());
            let [now, base, second] = [history.send, baseline, baselines.second(history.send)]
                .map(|send| column.capture_at(send).chunks_exact(BLOCK * layout.lanes()));
            let jobs = column.blocks.iter().zip(words.chunks_exact_mut(BLOCK)).zip(now.zip(base.zip(second)));
            pool.share(&mut self.residuals, jobs, |residuals, ((block, words), (now, (base, second)))| {
                if block.changed <= baseline {
                    return words.fill(EncodedState::default());
                }
                coder.residuals(now, base, second, residuals);
                for (word, made) in words.iter_mut().zip(coder.words(codes, residuals)) {
                    *word = made.map(EncodedState::new).unwrap_or_default();
                }
            });
        }
    }

    /// Joins each record's components.
    fn join(
        &mut self,
        page: usize,
        history: &SendHistory,
        table: &CodeTable,
        baselines: Baselines,
        pool: &WorkerPool,
    ) {
        let page = &mut self.pages[page];
        page.table = table.number;
        page.baselines = baselines;
        page.codes.resize(history.records.len(), EncodedState::default());
        pool.each(page.codes.chunks_mut(JOINED).enumerate(), |(job, codes)| {
            // A long-idle record's code follows from its archetype alone.
            let mut idle = None;
            for ((record, code), entry) in
                ((job * JOINED) as u32..).zip(codes).zip(&history.records[job * JOINED..])
            {
                let is_idle = history.changed[record as usize] <= baselines.second(history.send);
                if let Some((_, known)) =
                    idle.filter(|(archetype, _)| is_idle && *archetype == entry.archetype)
                {
                    *code = known;
                    continue;
                }
                let word_of = |component: usize| {
                    self.components[component].1[history.columns[component].cell(record)].short()
                };
                *code = short_code(history, table, baselines, record, word_of).unwrap_or_default();
                idle = if is_idle { Some((entry.archetype, *code)) } else { idle };
            }
        });
    }
}
