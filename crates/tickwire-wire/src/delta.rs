//! A value against a baseline: predict each lane, then code which predictions missed and by how much.
//!
//! ```text
//! for each group of up to ten lanes:
//!     mask       prefix code: the lanes whose residual is not zero
//!     residuals  for each of those, a prefix code for its sign and rough size, then its low bits.
//!                Up to two other bits of the mask choose among the lane's codes
//! ```

use crate::bits::{BitReader, BitWriter, Malformed, unzigzag, zigzag};
use crate::codes::{Codes, LaneFactors};
use crate::pack::Width;
use crate::prefix::Prefix;
use crate::schema::{Field, Kind, Schema};

/// Sends between a baseline and the second one. Two, so that an entity that goes at half the rate has both.
pub const SECOND_BASELINE_GAP: u64 = 2;
pub(crate) const GROUP: usize = 10;
/// Zigzagged residuals below this have a symbol each. Above it, a doubling has four.
const DIRECT: u32 = 64;
pub(crate) const RESIDUAL_SYMBOLS: usize = DIRECT as usize + (32 - DIRECT.ilog2() as usize) * 4;

/// Which form of a value is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Bit for bit.
    Exact,
    /// To the nearest step.
    Rounded,
}

/// What can stand in place of a value's first mask. It lets an entity's first component speak for the
/// whole entity at no cost to the common case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    /// Nothing in the entity changed.
    Idle,
    /// The entity gained or lost components.
    Reshaped,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lane {
    width: Width,
    /// Steps in a full turn, or zero if it does not wrap.
    pub modulus: i32,
    /// The lane of its rate, or its own if it has none.
    pub rate: usize,
    /// The steps moved in one send, for each step in the sum of the old and the new rate.
    pub factor: f32,
}

/// How the lanes of one type are predicted.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(crate) lanes: Vec<Lane>,
    /// The lanes that follow a rate or wrap, each rate before those that follow it.
    order: Vec<usize>,
}

/// What a value is predicted from.
#[derive(Clone, Copy)]
pub struct Baseline<'a> {
    /// The value, `age` sends ago.
    pub lanes: &'a [i32],
    /// The value [`SECOND_BASELINE_GAP`] sends before that, or `lanes` again if the reader may not have it.
    pub second: &'a [i32],
    /// In sends.
    pub age: u32,
}

fn step_of(field: &Field) -> Option<f64> {
    match field.kind {
        Kind::Real { scale, .. } if scale.step > 0.0 => Some(scale.step),
        _ => None,
    }
}

impl Layout {
    /// For a type of fixed size that is sent `sends_per_second` times a second.
    pub fn new(schema: &Schema, precision: Precision, sends_per_second: u32) -> Self {
        let (mut lanes, mut depths) = (Vec::new(), Vec::new());
        for field in &schema.fields {
            for part in 0..field.kind.lanes() {
                let mut lane = Lane { width: Width::Varying, modulus: 0, rate: lanes.len(), factor: 0.0 };
                if precision == Precision::Rounded {
                    lane.width = field.kind.width(part);
                }
                if let (Precision::Rounded, 0, Kind::Real { scale, .. }) = (precision, part, &field.kind) {
                    lane.modulus = if scale.wraps && scale.step > 0.0 { scale.limits.1 + 1 } else { 0 };
                    let rate = field.rate.map(|rate| &schema.fields[rate]);
                    if let (Some(step), Some(rate), Some(rate_step)) =
                        (step_of(field), rate, rate.and_then(step_of))
                    {
                        lane.rate = rate.lane;
                        lane.factor = (0.5 * rate_step / step / f64::from(sends_per_second)).min(1e9) as f32;
                    }
                }
                lanes.push(lane);
                depths.push(std::iter::successors(field.rate, |rate| schema.fields[*rate].rate).count());
            }
        }
        // A pass for each depth, of which there are two or three. A stable sort would add 3 KB to a page.
        let mut order = Vec::new();
        for depth in 0..=depths.iter().copied().max().unwrap_or(0) {
            let is_predicted = |at: &usize| lanes[*at].factor != 0.0 || lanes[*at].modulus != 0;
            order.extend((0..lanes.len()).filter(|at| depths[*at] == depth).filter(is_predicted));
        }
        Self { lanes, order }
    }

    /// Lanes in a value.
    #[inline]
    pub fn lanes(&self) -> usize {
        self.lanes.len()
    }

    /// Writes a value that has no baseline.
    pub fn write_whole(&self, now: &[i32], out: &mut BitWriter) {
        self.lanes.iter().zip(now).for_each(|(lane, value)| lane.width.write(*value, out));
    }

    /// Appends what [`write_whole`](Self::write_whole) wrote to `now`.
    pub fn read_whole(&self, input: &mut BitReader<'_>, now: &mut Vec<i32>) -> Result<(), Malformed> {
        self.lanes.iter().try_for_each(|lane| lane.width.read(input).map(|value| now.push(value)))
    }

    /// Writes `now` against `base`.
    #[inline]
    pub fn write_delta(&self, codes: &Codes, now: &[i32], base: Baseline<'_>, out: &mut BitWriter) {
        for (group, masks) in codes.masks.iter().enumerate() {
            let (mask, residuals) = self.residuals(&codes.factors, group, now, base);
            let (mut word, mut filled) = masks.code(mask);
            let mut left = mask;
            while left != 0 {
                let lane = left.trailing_zeros() as usize;
                left &= left - 1;
                let (symbol, low_bits, low_count) = split_residual(residuals[lane]);
                let (bits, count) = codes.of_residual(group * GROUP + lane, mask).code(symbol);
                if filled + count + low_count > BitWriter::WIDEST {
                    out.put(word, filled);
                    (word, filled) = (0, 0);
                }
                word |= (bits | u64::from(low_bits) << count) << filled;
                filled += count + low_count;
            }
            out.put(word, filled);
        }
    }

    /// What [`write_delta`](Self::write_delta) would write and its length, where that is one word, as it
    /// mostly is.
    #[inline(always)]
    pub fn short_delta(&self, codes: &Codes, now: &[i32], base: Baseline<'_>) -> Option<(u64, u32)> {
        let encoder = codes.word_encoder()?;
        encoder.word(&self.residuals(&codes.factors, 0, now, base).1[..self.lanes.len()])
    }

    /// One group's zigzagged residuals, and the mask of those that are not zero.
    #[inline(always)]
    pub(crate) fn residuals(
        &self,
        factors: &[LaneFactors],
        group: usize,
        now: &[i32],
        base: Baseline<'_>,
    ) -> (usize, [u32; GROUP]) {
        let mut mask = 0;
        let mut residuals = [0; GROUP];
        for (bit, index) in (group * GROUP..self.lanes.len().min((group + 1) * GROUP)).enumerate() {
            residuals[bit] = self.residual(index, factors[index], now, base);
            mask |= usize::from(residuals[bit] != 0) << bit;
        }
        (mask, residuals)
    }

    /// By how much one lane's prediction missed, zigzagged.
    #[inline(always)]
    pub(crate) fn residual(
        &self,
        index: usize,
        factors: LaneFactors,
        now: &[i32],
        base: Baseline<'_>,
    ) -> u32 {
        let lane = &self.lanes[index];
        let travelled = if factors.trend == 0.0 {
            travel(base.lanes[lane.rate].wrapping_add(now[lane.rate]), factors.rate * base.age as f32)
        } else {
            self.along_trend(index, factors, base)
        };
        zigzag(shorter_way(now[index].wrapping_sub(base.lanes[index]).wrapping_sub(travelled), lane.modulus))
    }

    #[inline(always)]
    fn along_trend(&self, index: usize, factors: LaneFactors, base: Baseline<'_>) -> i32 {
        let moved = base.lanes[index].wrapping_sub(base.second[index]);
        travel(shorter_way(moved, self.lanes[index].modulus), factors.trend * base.age as f32)
    }

    /// The bits that stand for `lead`, and their count. The type must have lanes.
    #[inline]
    pub fn lead(&self, codes: &Codes, lead: Lead) -> (u64, u32) {
        codes.masks[0].code(self.lead_symbol(lead))
    }

    pub(crate) fn lead_symbol(&self, lead: Lead) -> usize {
        (1 << self.lanes.len().min(GROUP)) + lead as usize
    }

    /// Symbols in the alphabet of each group's mask.
    pub(crate) fn mask_symbols(&self) -> impl Iterator<Item = usize> {
        self.lanes
            .chunks(GROUP)
            .enumerate()
            .map(|(group, lanes)| (1 << lanes.len()) + if group == 0 { 2 } else { 0 })
    }

    /// Passes over a delta in `codes`, or without them a whole value, and tells `weigh` the bits of each
    /// lane and of each mask. Returns the lead that stood in its place, if one did.
    pub fn weigh(
        &self,
        codes: Option<&Codes>,
        input: &mut BitReader<'_>,
        mut weigh: impl FnMut(Option<usize>, usize),
    ) -> Result<Option<Lead>, Malformed> {
        let mut left = input.left();
        let mut charge = |lane, input: &BitReader<'_>| {
            weigh(lane, std::mem::replace(&mut left, input.left()) - input.left())
        };
        let Some(codes) = codes else {
            let mut lanes = self.lanes.iter().enumerate();
            return lanes
                .try_for_each(|(at, lane)| lane.width.read(input).map(|_| charge(Some(at), input)))
                .map(|()| None);
        };
        for (group, masks) in codes.masks.iter().enumerate() {
            let mask = masks.read(input)?;
            if let Some(lead) = self.as_lead(mask).filter(|_| group == 0) {
                return Ok(Some(lead));
            }
            charge(None, input);
            for lane in (0..GROUP).filter(|bit| mask >> bit & 1 == 1).map(|bit| group * GROUP + bit) {
                join_residual(codes.of_residual(lane, mask).read(input)?, input)?;
                charge(Some(lane), input);
            }
        }
        Ok(None)
    }

    #[inline]
    fn as_lead(&self, symbol: usize) -> Option<Lead> {
        symbol
            .checked_sub(self.lead_symbol(Lead::Idle))
            .map(|past| if past == 0 { Lead::Idle } else { Lead::Reshaped })
    }

    /// Appends what [`write_delta`](Self::write_delta) wrote to `now`, or returns the lead in its place.
    #[inline]
    pub fn read_delta(
        &self,
        codes: &Codes,
        input: &mut BitReader<'_>,
        base: Baseline<'_>,
        now: &mut Vec<i32>,
    ) -> Result<Option<Lead>, Malformed> {
        let start = now.len();
        let mut window = Window::over(input);
        for (group, masks) in codes.masks.iter().enumerate() {
            let mask = window.read(masks, usize::MAX, |symbol, _| Ok(symbol as u32))? as usize;
            if group == 0 {
                match self.as_lead(mask) {
                    Some(lead) => return window.close().map(|()| Some(lead)),
                    None => now.extend_from_slice(base.lanes),
                }
            }
            let mut left = mask;
            while left != 0 {
                let lane = group * GROUP + left.trailing_zeros() as usize;
                left &= left - 1;
                let residual = window.read(codes.of_residual(lane, mask), DIRECT as usize, join_residual)?;
                now[start + lane] = now[start + lane].wrapping_add(unzigzag(residual));
            }
        }
        let now = &mut now[start..];
        for &index in &codes.trending {
            now[index] = now[index].wrapping_add(self.along_trend(index, codes.factors[index], base));
        }
        for &index in &self.order {
            let lane = &self.lanes[index];
            let rates = base.lanes[lane.rate].wrapping_add(now[lane.rate]);
            let sum = now[index].wrapping_add(travel(rates, codes.factors[index].rate * base.age as f32));
            now[index] = if lane.modulus == 0 || (0..lane.modulus).contains(&sum) {
                sum
            } else {
                sum.rem_euclid(lane.modulus)
            };
        }
        window.close().map(|()| None)
    }
}

/// The next bits of some input, held in a register, since each code's place waits on the one before.
struct Window<'a, 'bytes> {
    input: &'a mut BitReader<'bytes>,
    bits: u64,
    used: u32,
}

impl<'a, 'bytes> Window<'a, 'bytes> {
    #[inline(always)]
    fn over(input: &'a mut BitReader<'bytes>) -> Self {
        Self { bits: input.peek(BitWriter::WIDEST), used: 0, input }
    }

    /// Takes a symbol. One below `plain` stands for itself, and `finish` reads what follows any other.
    #[inline(always)]
    fn read(
        &mut self,
        prefix: &Prefix,
        plain: usize,
        finish: impl FnOnce(usize, &mut BitReader<'_>) -> Result<u32, Malformed>,
    ) -> Result<u32, Malformed> {
        let entry = u32::from(prefix.common[self.bits as usize & 255]);
        if entry != 0 && (entry as usize >> 4) < plain && self.used + 8 <= BitWriter::WIDEST {
            (self.bits, self.used) = (self.bits >> (entry & 15), self.used + (entry & 15));
            return Ok(entry >> 4);
        }
        self.input.skip(std::mem::take(&mut self.used))?;
        let value = finish(prefix.read(self.input)?, self.input);
        self.bits = self.input.peek(BitWriter::WIDEST);
        value
    }

    #[inline(always)]
    fn close(self) -> Result<(), Malformed> {
        self.input.skip(self.used)
    }
}

/// Steps covered at a speed. Past 2^22 it is nonsense, but the same nonsense everywhere, and
/// bounded so that a wrapping lane's sums cannot overflow.
#[inline(always)]
pub(crate) fn travel(speed: i32, factor: f32) -> i32 {
    const SHIFT: f32 = (3 << 22) as f32;
    ((speed as f32 * factor + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32) << 8 >> 8
}

/// A residual, less a turn if that is shorter. A modulus of zero leaves it alone.
#[inline(always)]
pub(crate) fn shorter_way(residual: i32, modulus: i32) -> i32 {
    let half = modulus >> 1;
    residual - if residual > half { modulus } else { 0 } + if residual < -half { modulus } else { 0 }
}

/// A zigzagged residual as a symbol, the low bits that follow it, and their count.
#[inline(always)]
pub(crate) fn split_residual(residual: u32) -> (usize, u32, u32) {
    if residual < DIRECT {
        return (residual as usize, 0, 0);
    }
    let (top, low_count) = (residual.ilog2(), residual.ilog2() - 2);
    let symbol = DIRECT + (top - DIRECT.ilog2()) * 4 + (residual >> low_count & 2) + (residual & 1);
    (symbol as usize, residual >> 1 & ((1 << low_count) - 1), low_count)
}

pub(crate) fn low_bits_of(symbol: usize) -> u32 {
    (symbol as u32).checked_sub(DIRECT).map_or(0, |above| above / 4 + DIRECT.ilog2() - 2)
}

#[inline]
fn join_residual(symbol: usize, input: &mut BitReader<'_>) -> Result<u32, Malformed> {
    let (low_count, symbol) = (low_bits_of(symbol), symbol as u32);
    if symbol < DIRECT {
        return Ok(symbol);
    }
    Ok((4 | symbol & 2) << low_count | (input.take(low_count)? as u32) << 1 | symbol & 1)
}
