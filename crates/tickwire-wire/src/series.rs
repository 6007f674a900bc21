//! Values that follow one another closely, such as a player's aim on each tick.

use crate::bits::{BitReader, BitWriter, Malformed, unzigzag, zigzag};
use crate::lanes::blank;
use crate::schema::{Field, Kind, Schema};

/// The low bits of a lane's first difference that are written as they are.
const FIRST_SHIFT: u32 = 4;

/// What each number of a series is written against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    /// Nothing: it is written whole if it has changed.
    None,
    /// The one before.
    Level,
    /// The one before, changed as much again.
    Slope,
}

#[derive(Clone, Copy)]
struct LaneHistory {
    change: i32,
    shift: u32,
}

/// Writes or reads one series, from its second value on.
pub struct SeriesCoder<'a> {
    schema: &'a Schema,
    trend: Trend,
    lanes: Vec<LaneHistory>,
}

fn is_smooth(field: &Field) -> bool {
    matches!(field.kind, Kind::Real { wide: false, .. } | Kind::Quat { .. })
}

fn rounded(field: &Field, row: &[i32]) -> [i32; 4] {
    let mut rounded = [0; 4];
    field.kind.round(&row[field.range()], &mut rounded);
    rounded
}

impl LaneHistory {
    fn expected(self, before: i32, trend: Trend) -> i32 {
        if trend == Trend::Slope { before.wrapping_add(self.change) } else { before }
    }

    fn note(&mut self, change: i32, residual: u32, trend: Trend) {
        // What is left once a slope is known is much less than the slope.
        let is_first_slope = trend == Trend::Slope && self.change == 0;
        self.shift = (residual | 1).ilog2().saturating_sub(if is_first_slope { 2 } else { 0 });
        self.change = change;
    }
}

impl<'a> SeriesCoder<'a> {
    /// A schema with optional fields or collections follows no trend.
    pub fn new(schema: &'a Schema, trend: Trend) -> Self {
        let is_plain = schema.is_fixed() && schema.fields.iter().all(|field| field.guard.is_none());
        let trend = if is_plain { trend } else { Trend::None };
        let count = if trend == Trend::None { 0 } else { schema.lanes };
        Self { schema, trend, lanes: vec![LaneHistory { change: 0, shift: FIRST_SHIFT }; count] }
    }

    /// Both are exact lanes that have been settled.
    pub fn write(&mut self, exact: &[i32], previous: &[i32], out: &mut BitWriter) {
        if self.trend == Trend::None {
            return self.schema.pack(exact, Some(previous), None, out);
        }
        for field in &self.schema.fields {
            if !out.flag(exact[field.range()] != previous[field.range()]) {
                continue;
            } else if !is_smooth(field) {
                field.kind.pack(&exact[field.range()], &mut None, out);
                continue;
            }
            let parts = rounded(field, exact).into_iter().zip(rounded(field, previous));
            for (lane, (now, before)) in self.lanes[field.range()].iter_mut().zip(parts) {
                let residual = zigzag(now.wrapping_sub(lane.expected(before, self.trend)));
                out.small(residual >> lane.shift);
                out.put(u64::from(residual) & ((1 << lane.shift) - 1), lane.shift);
                lane.note(now.wrapping_sub(before), residual, self.trend);
            }
        }
    }

    /// Gives exact lanes within their ranges.
    pub fn read(&mut self, previous: &[i32], input: &mut BitReader<'_>) -> Result<Vec<i32>, Malformed> {
        if self.trend == Trend::None {
            return self.schema.unpack(input, Some(previous), None, self.schema.lanes);
        }
        let mut exact = Vec::with_capacity(self.schema.lanes);
        for field in &self.schema.fields {
            if !input.flag()? {
                exact.extend(&previous[field.range()]);
                continue;
            } else if !is_smooth(field) {
                field.kind.unpack_alone(input, &mut exact)?;
                continue;
            }
            let mut parts = rounded(field, previous);
            for (lane, part) in self.lanes[field.range()].iter_mut().zip(&mut parts) {
                let residual = input.small()? << lane.shift | input.take(lane.shift)? as u32;
                let now = lane.expected(*part, self.trend).wrapping_add(unzigzag(residual));
                lane.note(now.wrapping_sub(*part), residual, self.trend);
                *part = now;
            }
            blank(&mut exact, field.kind.lanes());
            field.kind.restore(&parts, &mut exact[field.range()]);
        }
        Ok(exact)
    }
}
