//! Learns codes from a game's own deltas: how best to predict each lane, and what that then misses by.

use crate::bits::BitWriter;
use crate::codes::{Codes, Context, LEAST_SEEN, LaneFactors, Predictor};
use crate::delta::{Baseline, GROUP, Layout, Lead, RESIDUAL_SYMBOLS, low_bits_of, split_residual};
use crate::prefix::Prefix;
use rustc_hash::FxHashMap;

/// A wider type is counted without its masks, which keeps its counts small.
const MOST_CONTEXT_LANES: usize = 2 * GROUP;
/// About what it takes to describe one symbol of a code.
const SYMBOL_BITS: f32 = 10.0;

/// A lane's residual, and the mask that it came with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Residual {
    lane: u32,
    mask: u16,
    symbol: u8,
}

/// How often each symbol came up under one way of predicting.
#[derive(Clone, Debug)]
struct Counts {
    predictors: Vec<Predictor>,
    factors: Vec<LaneFactors>,
    masks: Vec<Vec<u32>>,
    residuals: FxHashMap<Residual, u32>,
}

impl Counts {
    fn new(layout: &Layout, predictors: Vec<Predictor>) -> Self {
        Self {
            factors: predictors.iter().enumerate().map(|(lane, it)| it.factors(layout, lane)).collect(),
            predictors,
            masks: layout.mask_symbols().map(|symbols| vec![0; symbols]).collect(),
            residuals: FxHashMap::default(),
        }
    }

    fn count(&mut self, layout: &Layout, now: &[i32], base: Baseline<'_>) {
        for (group, masks) in self.masks.iter_mut().enumerate() {
            let (mask, residuals) = layout.residuals(&self.factors, group, now, base);
            masks[mask] += 1;
            let mask = if layout.lanes() > MOST_CONTEXT_LANES { 0 } else { mask as u16 };
            for (lane, residual) in ((group * GROUP) as u32..).zip(residuals).filter(|it| it.1 != 0) {
                let symbol = split_residual(residual).0 as u8;
                *self.residuals.entry(Residual { lane, mask, symbol }).or_default() += 1;
            }
        }
    }

    fn learn(&self, layout: &Layout) -> Codes {
        let mut by_lane = vec![Vec::new(); layout.lanes()];
        for (residual, count) in &self.residuals {
            by_lane[residual.lane as usize].push((*residual, *count));
        }
        let mut codes = Codes::default();
        codes.masks = self.masks.iter().map(|counts| Prefix::learn(counts, LEAST_SEEN)).collect();
        for (seen, predictor) in by_lane.iter().zip(&self.predictors) {
            let context = best_context(seen);
            codes.add_lane(layout, *predictor, context);
            for counts in &histograms(seen, context)[..context.codes()] {
                codes.add_residual_code(Prefix::learn(counts, LEAST_SEEN));
            }
        }
        codes
    }

    fn cost(&self, codes: &Codes) -> u64 {
        let masks = self.masks.iter().zip(&codes.masks).map(|(counts, prefix)| prefix.cost(counts));
        let residuals = self.residuals.iter().map(|(&Residual { lane, mask, symbol }, count)| {
            let (_, bits) = codes.of_residual(lane as usize, mask.into()).code(symbol.into());
            u64::from(*count) * u64::from(bits + low_bits_of(symbol.into()))
        });
        masks.chain(residuals).sum()
    }
}

fn histograms(seen: &[(Residual, u32)], context: Context) -> [[u32; RESIDUAL_SYMBOLS]; 4] {
    let mut histograms = [[0; RESIDUAL_SYMBOLS]; 4];
    for (residual, count) in seen {
        histograms[context.choose(residual.mask.into())][usize::from(residual.symbol)] += count;
    }
    histograms
}

/// About the bits of these symbols, and of the code that they would be written in.
fn estimated_bits(counts: &[u32; RESIDUAL_SYMBOLS]) -> f32 {
    let total = counts.iter().sum::<u32>() as f32;
    let seen = counts.iter().filter(|count| **count > 0).map(|count| *count as f32);
    2.0 * SYMBOL_BITS
        + seen.map(|count| count * libm::log2f(total / count).max(1.0) + SYMBOL_BITS).sum::<f32>()
}

/// Takes the one bit of the mask that saves most, if any does, and then a second.
fn best_context(seen: &[(Residual, u32)]) -> Context {
    let bits_in =
        |context: Context| histograms(seen, context)[..context.codes()].iter().map(estimated_bits).sum();
    let varying = seen.iter().fold(0, |varying, it| varying | it.0.mask ^ seen[0].0.mask);
    let mut best = Context::default();
    let mut least: f32 = bits_in(best);
    for place in 0..2 {
        let mut tried = best;
        for bit in (0..GROUP).map(|bit| 1 << bit).filter(|bit| varying & bit != 0) {
            tried.0[place] = bit;
            let bits = bits_in(tried);
            if bits < least {
                best = tried;
                least = bits;
            }
        }
        if best.0[place] == 0 {
            break;
        }
    }
    best
}

/// Samples of one type's deltas.
#[derive(Clone, Debug)]
pub struct Tally {
    /// By lane and predictor: the sum of its residuals' lengths.
    lengths: Vec<[u64; Predictor::ALL.len()]>,
    /// Under the predictors in use, and then under those that look better, if any do.
    counts: Vec<Counts>,
}

impl Tally {
    /// With nothing counted.
    pub fn new(layout: &Layout, in_use: &Codes) -> Self {
        let counts = vec![Counts::new(layout, in_use.predictors.clone())];
        Self { lengths: vec![Default::default(); layout.lanes()], counts }
    }

    /// Counts one delta.
    pub fn count(&mut self, layout: &Layout, now: &[i32], base: Baseline<'_>) {
        for (lane, lengths) in self.lengths.iter_mut().enumerate() {
            for (length, predictor) in lengths.iter_mut().zip(Predictor::ALL) {
                let residual = layout.residual(lane, predictor.factors(layout, lane), now, base);
                *length += u64::from(u32::BITS - residual.leading_zeros());
            }
        }
        for counts in &mut self.counts {
            counts.count(layout, now, base);
        }
    }

    /// Counts one lead.
    pub fn count_lead(&mut self, layout: &Layout, lead: Lead) {
        for counts in &mut self.counts {
            counts.masks[0][layout.lead_symbol(lead)] += 1;
        }
    }

    /// Chooses the predictors to try beside those in use. Returns whether they are new, so that counting starts again.
    pub fn choose_predictors(&mut self, layout: &Layout, in_use: &Codes) -> bool {
        let tried = &self.counts[self.counts.len() - 1].predictors;
        let better = |(lengths, tried): (&[u64; 4], &Predictor)| {
            let length = |predictor: &Predictor| lengths[*predictor as usize];
            // The margin keeps two near-equals from taking turns.
            let best = Predictor::ALL.into_iter().min_by_key(length);
            best.filter(|best| (length(best) + 32) * 20 < length(tried) * 19).unwrap_or(*tried)
        };
        let best: Vec<_> = self.lengths.iter().zip(tried).map(better).collect();
        let is_new = best != *tried;
        if is_new {
            self.counts = vec![Counts::new(layout, in_use.predictors.clone()), Counts::new(layout, best)];
        }
        if self.counts.len() > 1 && self.counts[1].predictors == in_use.predictors {
            self.counts.remove(0);
        }
        is_new
    }

    /// The best codes for what was counted, if they beat those in use.
    pub fn learn(&self, layout: &Layout, in_use: &Codes) -> Option<Codes> {
        let candidates = self.counts.iter().map(|counts| counts.learn(layout));
        let best = candidates.min_by_key(|codes| self.cost(codes))?;
        // Codes fit their own samples better than they will fit the next, and the more so the more they say.
        let mut described = BitWriter::default();
        best.write(&mut described);
        (self.cost(&best) + described.bits() as u64 / 2 < self.cost(in_use)).then_some(best)
    }

    /// Bits that what was counted would take in `codes`.
    pub fn cost(&self, codes: &Codes) -> u64 {
        let counts = self.counts.iter().find(|counts| counts.predictors == codes.predictors);
        counts.map_or(0, |counts| counts.cost(codes))
    }

    /// Halves every count, so that newer samples outweigh older ones.
    pub fn fade(&mut self) {
        for length in self.lengths.iter_mut().flatten() {
            *length /= 2;
        }
        for Counts { masks, residuals, .. } in &mut self.counts {
            for count in masks.iter_mut().flatten().chain(residuals.values_mut()) {
                *count /= 2;
            }
            residuals.retain(|_, count| *count > 0);
        }
    }
}
