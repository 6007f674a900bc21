//! One type's part of a code table: how each lane is predicted, the codes of what that misses by, and their wire form.

use crate::bits::{BitReader, BitWriter, Malformed};
use crate::delta::{GROUP, Layout, Lead, RESIDUAL_SYMBOLS, SECOND_BASELINE_GAP, low_bits_of, split_residual};
use crate::prefix::Prefix;
use std::sync::OnceLock;

/// A symbol seen less often than this costs more to describe than to escape.
pub(crate) const LEAST_SEEN: u32 = 2;
/// Zigzagged residuals below this are coded by one look-up.
const QUICK: usize = 256;

/// How a lane is predicted from its baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Predictor {
    /// Along its declared rate. With none, that is holding.
    Rate,
    Hold,
    /// As it moved between the two baselines, at half that speed or at all of it.
    HalfTrend,
    Trend,
}

/// Steps predicted in one send, for each step of the old and new rate, and for each step between the two baselines.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LaneFactors {
    pub rate: f32,
    pub trend: f32,
}

impl Predictor {
    pub const ALL: [Self; 4] = [Self::Rate, Self::Hold, Self::HalfTrend, Self::Trend];

    pub fn factors(self, layout: &Layout, lane: usize) -> LaneFactors {
        let (rate, trend) = match self {
            Self::Rate => (layout.lanes[lane].factor, 0.0),
            Self::Hold => (0.0, 0.0),
            Self::HalfTrend => (0.0, 0.5),
            Self::Trend => (0.0, 1.0),
        };
        LaneFactors { rate, trend: trend / SECOND_BASELINE_GAP as f32 }
    }
}

/// The bits of its group's mask that choose among a lane's codes. An actor whose state changed is also likelier to have
/// changed speed by much. Zero is for none, and the second is used only with the first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Context(pub [u16; 2]);

impl Context {
    pub fn codes(self) -> usize {
        self.choose(usize::MAX) + 1
    }

    #[inline(always)]
    pub fn choose(self, mask: usize) -> usize {
        let [first, second] = self.0.map(|bit| usize::from(mask & usize::from(bit) != 0));
        first + second * 2
    }
}

#[derive(Clone, Debug)]
struct LaneCodes {
    context: Context,
    /// The place of its first among all lanes' codes.
    first: u32,
}

/// One type's part of a code table.
#[derive(Clone, Debug, Default)]
pub struct Codes {
    pub(crate) masks: Vec<Prefix>,
    pub(crate) predictors: Vec<Predictor>,
    pub(crate) factors: Vec<LaneFactors>,
    /// The lanes that need a second baseline.
    pub(crate) trending: Vec<usize>,
    lanes: Vec<LaneCodes>,
    residuals: Vec<Prefix>,
    /// Clients never need it.
    word_encoder: OnceLock<Option<WordEncoder>>,
}

impl Codes {
    /// The codes that need no learning: no change is short, and so are small residuals.
    pub fn fixed(layout: &Layout) -> Self {
        // Every connection starts with these, and working them out takes longer than the rest of its start.
        static MASKS: [[OnceLock<Prefix>; GROUP + 1]; 2] =
            [const { [const { OnceLock::new() }; GROUP + 1] }; 2];
        static RESIDUALS: OnceLock<Prefix> = OnceLock::new();
        let mut codes = Self::default();
        for (group, symbols) in layout.mask_symbols().enumerate() {
            let learn = || {
                let mut counts = vec![LEAST_SEEN; symbols];
                counts[0] *= symbols as u32 / 2;
                if group == 0 {
                    counts[layout.lead_symbol(Lead::Idle)] *= symbols as u32;
                }
                Prefix::learn(&counts, LEAST_SEEN)
            };
            let lanes = (layout.lanes() - group * GROUP).min(GROUP);
            codes.masks.push(MASKS[group.min(1)][lanes].get_or_init(learn).clone());
        }
        let weight = |symbol: usize| if low_bits_of(symbol) == 0 { 512 / (symbol as u32 + 1) } else { 24 };
        let residual = RESIDUALS.get_or_init(|| {
            Prefix::learn(&(0..RESIDUAL_SYMBOLS).map(weight).collect::<Vec<_>>(), LEAST_SEEN)
        });
        for _ in 0..layout.lanes() {
            codes.add_lane(layout, Predictor::Rate, Context::default());
            codes.add_residual_code(residual.clone());
        }
        codes
    }

    /// Its context's codes must be added next.
    pub(crate) fn add_lane(&mut self, layout: &Layout, predictor: Predictor, context: Context) {
        let lane = self.lanes.len();
        let factors = predictor.factors(layout, lane);
        if factors.trend != 0.0 {
            self.trending.push(lane);
        }
        self.factors.push(factors);
        self.predictors.push(predictor);
        self.lanes.push(LaneCodes { context, first: self.residuals.len() as u32 });
    }

    pub(crate) fn add_residual_code(&mut self, code: Prefix) {
        self.residuals.push(code);
    }

    /// Whether a second baseline is of any use to it.
    #[inline]
    pub fn follows_trends(&self) -> bool {
        !self.trending.is_empty()
    }

    #[inline(always)]
    fn place_of(&self, lane: usize, mask: usize) -> usize {
        let LaneCodes { context, first } = self.lanes[lane];
        first as usize + context.choose(mask)
    }

    /// The code of a lane's residual, when its group has this mask.
    #[inline(always)]
    pub(crate) fn of_residual(&self, lane: usize, mask: usize) -> &Prefix {
        &self.residuals[self.place_of(lane, mask)]
    }

    /// `None` for a type of more than one group.
    #[inline]
    pub(crate) fn word_encoder(&self) -> Option<&WordEncoder> {
        self.word_encoder.get_or_init(|| WordEncoder::new(self)).as_ref()
    }

    /// Writes the codes themselves.
    pub fn write(&self, out: &mut BitWriter) {
        for prefix in &self.masks {
            prefix.write_table(out);
        }
        for (lane, predictor) in self.lanes.iter().zip(&self.predictors) {
            out.put(*predictor as u64, 2);
            for bit in lane.context.0 {
                if !out.flag(bit != 0) {
                    break;
                }
                out.put(bit.ilog2().into(), 4);
            }
            for prefix in &self.residuals[lane.first as usize..][..lane.context.codes()] {
                prefix.write_table(out);
            }
        }
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn read(layout: &Layout, input: &mut BitReader<'_>) -> Result<Self, Malformed> {
        let mut codes = Self::default();
        for symbols in layout.mask_symbols() {
            codes.masks.push(Prefix::read_table(symbols, input)?);
        }
        for _ in 0..layout.lanes() {
            let predictor = Predictor::ALL[input.take(2)? as usize];
            let mut context = Context::default();
            for bit in &mut context.0 {
                if !input.flag()? {
                    break;
                }
                *bit = 1 << input.take(4)?;
            }
            codes.add_lane(layout, predictor, context);
            for _ in 0..context.codes() {
                codes.add_residual_code(Prefix::read_table(RESIDUAL_SYMBOLS, input)?);
            }
        }
        Ok(codes)
    }
}

/// Codes a value of one group by look-ups alone, where its bits fit in a word.
#[derive(Clone, Debug)]
pub(crate) struct WordEncoder {
    masks: Vec<MaskCodes>,
    /// By code and small residual: all of its bits, above their count.
    residuals: Vec<[u32; QUICK]>,
}

#[derive(Clone, Debug)]
struct MaskCodes {
    bits: u32,
    count: u8,
    /// By lane: which code it then has.
    places: [u8; GROUP],
}

impl WordEncoder {
    fn new(codes: &Codes) -> Option<Self> {
        let [masks] = &codes.masks[..] else { return None };
        let lanes = codes.lanes.len();
        let of_mask = |mask| {
            let (bits, count) = masks.code(mask);
            let places = std::array::from_fn(|lane| codes.place_of(lane.min(lanes - 1), mask) as u8);
            MaskCodes { bits: bits as u32, count: count as u8, places }
        };
        let whole = |prefix: &Prefix, residual: usize| {
            let (symbol, low_bits, low_count) = split_residual(residual as u32);
            let (bits, count) = prefix.code(symbol);
            if residual == 0 { 0 } else { (bits as u32 | low_bits << count) << 8 | (count + low_count) }
        };
        let of_code = |prefix| std::array::from_fn(|residual| whole(prefix, residual));
        Some(Self {
            masks: (0..1 << lanes).map(of_mask).collect(),
            residuals: codes.residuals.iter().map(of_code).collect(),
        })
    }

    /// A value's bits and their count, from its zigzagged residuals. Which lanes miss is a matter of chance, so this
    /// never branches on it.
    #[inline(always)]
    pub fn word(&self, residuals: &[u32]) -> Option<(u64, u32)> {
        let mask = residuals.iter().rfold(0, |mask, residual| mask * 2 + usize::from(*residual != 0));
        let MaskCodes { bits, count, places } = &self.masks[mask];
        let mut word = 0u64;
        let mut filled = u32::from(*count);
        let mut any = 0;
        for (residual, place) in residuals.iter().zip(places).rev() {
            let code = self.residuals[usize::from(*place)][*residual as usize % QUICK];
            word = word.wrapping_shl(code) | u64::from(code >> 8);
            filled += code & 0xff;
            any |= residual;
        }
        let fits = filled <= BitWriter::WIDEST && (any as usize) < QUICK;
        fits.then_some((word << count | u64::from(*bits), filled))
    }
}
