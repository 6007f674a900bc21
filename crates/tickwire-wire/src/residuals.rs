//! Codes many values at once, each against its own baseline.
//!
//! As in `rows`, a block is one flat array of lanes beside tables that repeat for each row, so that the
//! compiler vectorises the prediction. Only the look-up of each code is left to do lane by lane.

use crate::bits::zigzag;
use crate::codes::Codes;
use crate::delta::{Layout, shorter_way, travel};
use crate::rows::BLOCK;

/// Does what [`Layout::short_delta`] does, for a [`BLOCK`] of values whose baselines are of one age.
#[derive(Default)]
pub struct BlockCoder {
    lanes: usize,
    moduli: Vec<i32>,
    /// For each distance from a lane to its rate: the factor of each lane that has its rate there, or zero.
    rates: Vec<(isize, Vec<f32>)>,
    /// Each lane's factor for its trend. Empty if all are zero.
    trends: Vec<f32>,
}

impl BlockCoder {
    /// Readies it for some codes, in the memory that it has.
    pub fn prepare(&mut self, layout: &Layout, codes: &Codes, age: u32) {
        self.lanes = layout.lanes();
        self.moduli.clear();
        self.moduli.extend((0..BLOCK).flat_map(|_| &layout.lanes).map(|lane| lane.modulus));
        self.trends.clear();
        if codes.follows_trends() {
            self.trends.extend((0..BLOCK).flat_map(|_| &codes.factors).map(|it| it.trend * age as f32));
        }
        self.rates.iter_mut().for_each(|rates| rates.1.fill(0.0));
        for (index, (lane, factors)) in
            layout.lanes.iter().zip(&codes.factors).enumerate().filter(|it| it.1.1.rate != 0.0)
        {
            let distance = lane.rate as isize - index as isize;
            let at = self.rates.iter().position(|rates| rates.0 == distance).unwrap_or_else(|| {
                self.rates.push((distance, vec![0.0; self.moduli.len()]));
                self.rates.len() - 1
            });
            self.rates[at].1[index..]
                .iter_mut()
                .step_by(self.lanes)
                .for_each(|it| *it = factors.rate * age as f32);
        }
    }

    /// Replaces `residuals` by those of a block, zigzagged.
    #[inline(never)]
    pub fn residuals(&self, now: &[i32], base: &[i32], second: &[i32], residuals: &mut Vec<u32>) {
        residuals.clear();
        residuals.extend(now.iter().zip(base).map(|(now, base)| now.wrapping_sub(*base) as u32));
        for (distance, factors) in &self.rates {
            let (own, rate) = ((-distance).max(0) as usize, (*distance).max(0) as usize);
            let lanes = residuals[own..].iter_mut().zip(&factors[own..]);
            for ((residual, factor), (old, new)) in lanes.zip(base[rate..].iter().zip(&now[rate..])) {
                *residual = residual.wrapping_sub(travel(old.wrapping_add(*new), *factor) as u32);
            }
        }
        let lanes = residuals.iter_mut().zip(self.trends.iter().zip(&self.moduli));
        for ((residual, (factor, modulus)), (base, second)) in lanes.zip(base.iter().zip(second)) {
            let moved = shorter_way(base.wrapping_sub(*second), *modulus);
            *residual = residual.wrapping_sub(travel(moved, *factor) as u32);
        }
        for (residual, modulus) in residuals.iter_mut().zip(&self.moduli) {
            *residual = zigzag(shorter_way(*residual as i32, *modulus));
        }
    }

    /// Each row's bits and their count, where that is one word.
    #[inline(always)]
    pub fn words<'a>(
        &self,
        codes: &'a Codes,
        residuals: &'a [u32],
    ) -> impl Iterator<Item = Option<(u64, u32)>> + 'a {
        let encoder = codes.word_encoder();
        residuals.chunks_exact(self.lanes).map(move |row| encoder?.word(row))
    }
}
