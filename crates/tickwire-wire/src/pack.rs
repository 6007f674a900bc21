//! Values as bits, whole or against one earlier value: inputs, messages and rich components.

use crate::bits::{BitReader, BitWriter, Malformed, unzigzag, zigzag};
use crate::edits;
use crate::lanes::{Lanes, blank, read_text, write_text};
use crate::round::quat_limit;
use crate::schema::{Field, Kind, Schema};
use std::collections::HashMap;

/// Symbols that one direction of a connection remembers. Later ones cross as text each time.
pub const MAX_SYMBOLS: usize = 16_384;
/// Longer symbols cross as text each time.
const MAX_SYMBOL_BYTES: usize = 128;
/// The most lanes in one value: 16 MiB of text, or four million numbers.
pub const MAX_VALUE_LANES: usize = 1 << 22;

/// No lane packs to more.
const MOST_LANE_BITS: usize = 64;

/// One direction of a connection's string table. Both ends number symbols in the order that they cross.
#[derive(Debug, Default)]
pub struct Symbols {
    numbers: HashMap<Vec<u8>, u32>,
    texts: Vec<Vec<u8>>,
}

impl Symbols {
    /// How many it remembers.
    pub fn count(&self) -> usize {
        self.texts.len()
    }

    /// Forgets all but the first `count`, after a value that was packed and then not sent.
    pub fn truncate(&mut self, count: usize) {
        self.texts.drain(count..).for_each(|text| _ = self.numbers.remove(&text));
    }

    fn remember(&mut self, text: &[u8]) {
        if self.texts.len() < MAX_SYMBOLS && text.len() <= MAX_SYMBOL_BYTES {
            self.numbers.insert(text.to_vec(), self.texts.len() as u32);
            self.texts.push(text.to_vec());
        }
    }
}

/// How one lane is written when there is nothing to compare it with.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Width {
    /// Its distance from `min`, in a fixed number of bits.
    Fixed { min: i32, bits: u32 },
    /// Its length, then its bits.
    Varying,
    /// An exact float's bits: none for zero, and only the top half for a round number such as 0.5.
    Float,
}

impl Width {
    fn between(min: i128, max: i128) -> Self {
        match 128 - (max - min).leading_zeros() {
            bits @ ..=24 => Self::Fixed { min: min as i32, bits },
            _ => Self::Varying,
        }
    }

    fn most_bits(self) -> usize {
        if let Self::Fixed { bits, .. } = self { bits as usize } else { MOST_LANE_BITS }
    }

    #[inline]
    pub fn write(self, lane: i32, out: &mut BitWriter) {
        match self {
            Self::Fixed { min, bits } => {
                out.put(u64::from(lane.wrapping_sub(min) as u32) & ((1 << bits) - 1), bits)
            }
            Self::Varying | Self::Float if lane == 0 => out.put(0, 1),
            Self::Float if lane as u16 == 0 => out.put(0b01 | u64::from(lane as u32 >> 16) << 2, 18),
            Self::Float => out.put(0b11 | u64::from(lane as u32) << 2, 34),
            Self::Varying => {
                let (value, width) = (u64::from(zigzag(lane)), zigzag(lane).ilog2());
                out.put(1 | u64::from(width) << 1 | (value ^ 1 << width) << 6, 6 + width);
            }
        }
    }

    #[inline]
    pub fn read(self, input: &mut BitReader<'_>) -> Result<i32, Malformed> {
        Ok(match self {
            Self::Fixed { min, bits } => min.wrapping_add(input.take(bits)? as i32),
            Self::Varying | Self::Float if !input.flag()? => 0,
            Self::Float if input.flag()? => input.take(32)? as i32,
            Self::Float => (input.take(16)? as i32) << 16,
            Self::Varying => {
                let width = input.take(5)? as u32;
                unzigzag(input.take(width)? as u32 | 1 << width)
            }
        })
    }
}

impl Kind {
    /// How the rounded lane `part` of this kind is written.
    pub(crate) fn width(&self, part: usize) -> Width {
        match (self, part) {
            (Self::Bool, _) => Width::between(0, 1),
            (Self::Tag(names), _) => Width::between(0, names.len() as i128 - 1),
            (Self::Integer { min, max, wide: false }, _) => Width::between(*min, *max),
            (Self::Integer { min, max, .. }, 0) if *min >= 0 && *max <= i32::MAX.into() => {
                Width::between(*min, *max)
            }
            (Self::Real { scale, .. }, 0) if scale.step > 0.0 => {
                Width::between(scale.limits.0.into(), scale.limits.1.into())
            }
            (Self::Real { scale, .. }, _) if scale.step > 0.0 => Width::between(0, 0),
            (Self::Quat { step: Some(_) }, 0) => Width::between(0, 3),
            (Self::Quat { step: Some(step) }, _) => {
                Width::between((-quat_limit(*step)).into(), quat_limit(*step).into())
            }
            (Self::Real { .. } | Self::Quat { .. }, _) => Width::Float,
            (Self::Id, 0) => Width::Fixed { min: 0, bits: 32 },
            _ => Width::Varying,
        }
    }

    pub(crate) fn pack(&self, exact: &[i32], symbols: &mut Option<&mut Symbols>, out: &mut BitWriter) {
        match self {
            Self::Text | Self::Symbol => {
                let text = read_text(&mut Lanes(exact));
                if let (Self::Symbol, Some(symbols)) = (self, symbols) {
                    let number = symbols.numbers.get(&text).copied();
                    out.small(number.map_or(0, |number| number + 1));
                    if number.is_some() {
                        return;
                    }
                    symbols.remember(&text);
                }
                out.small(text.len() as u32);
                out.append(&text, text.len() * 8);
            }
            Self::List(item) => {
                let mut items = Lanes(&exact[1..]);
                out.small(exact[0] as u32);
                (0..exact[0]).for_each(|_| item.pack_one(&mut items, None, symbols, out, &mut |_, _| ()));
            }
            _ => {
                let mut rounded = [0; 4];
                self.round(exact, &mut rounded);
                (0..self.lanes()).for_each(|part| self.width(part).write(rounded[part], out));
            }
        }
    }

    /// For a kind that is no collection.
    pub(crate) fn unpack_alone(
        &self,
        input: &mut BitReader<'_>,
        exact: &mut Vec<i32>,
    ) -> Result<(), Malformed> {
        self.unpack(&mut Source { input, symbols: None, most_lanes: usize::MAX }, exact)
    }

    fn unpack(&self, source: &mut Source<'_, '_>, exact: &mut Vec<i32>) -> Result<(), Malformed> {
        match self {
            Self::Text | Self::Symbol => {
                let symbols = source.symbols.as_deref_mut().filter(|_| matches!(self, Self::Symbol));
                if let Some(symbols) = &symbols
                    && let Some(number) = source.input.small()?.checked_sub(1)
                {
                    write_text(symbols.texts.get(number as usize).ok_or(Malformed)?, exact);
                    return Ok(());
                }
                let bytes = (0..source.input.small()?).map(|_| source.input.take(8).map(|byte| byte as u8));
                let text = String::from_utf8(bytes.collect::<Result<_, _>>()?).map_err(|_| Malformed)?;
                symbols.into_iter().for_each(|symbols| symbols.remember(text.as_bytes()));
                write_text(text.as_bytes(), exact);
            }
            Self::List(item) => {
                let count = source.input.small()?;
                exact.push(count as i32);
                for _ in 0..count {
                    item.unpack_one(source, None, exact)?;
                }
            }
            _ => {
                let (mut rounded, start) = ([0; 4], exact.len());
                for (part, lane) in rounded.iter_mut().enumerate().take(self.lanes()) {
                    *lane = self.width(part).read(source.input)?;
                }
                blank(exact, self.lanes());
                self.restore(&rounded, &mut exact[start..]);
            }
        }
        Ok(())
    }
}

pub(crate) struct Source<'a, 'bytes> {
    pub input: &'a mut BitReader<'bytes>,
    symbols: Option<&'a mut Symbols>,
    pub most_lanes: usize,
}

/// The tags met so far in one value, which tell the fields that it holds from those left blank.
#[derive(Default)]
pub(crate) struct Tags(Vec<(usize, i32)>);

impl Tags {
    pub fn holds(&self, field: &Field) -> bool {
        field.guard.is_none_or(|guard| self.0.contains(&guard))
    }

    pub fn note(&mut self, index: usize, field: &Field, lanes: &[i32]) {
        if let Kind::Tag(_) = field.kind {
            self.0.push((index, lanes[0]));
        }
    }
}

/// The value that another is packed against.
struct Previous<'a>(Lanes<'a>, Tags);

impl<'a> Previous<'a> {
    fn of(lanes: Option<&'a [i32]>) -> Option<Self> {
        lanes.map(|lanes| Self(Lanes(lanes), Tags::default()))
    }

    /// Its next field, unless that is blank: a blank need not lie within the field's range.
    fn take(&mut self, index: usize, field: &Field) -> Option<&'a [i32]> {
        let lanes = field.kind.take(&mut self.0);
        self.1.holds(field).then(|| self.1.note(index, field, lanes)).map(|()| lanes)
    }
}

impl Schema {
    /// Rounds and writes exact lanes. Fields equal to those of `previous`, which the reader must also
    /// have, cost one bit, and a collection only what changed in it. Without `symbols`, a symbol is written as text.
    pub fn pack(
        &self,
        exact: &[i32],
        previous: Option<&[i32]>,
        symbols: Option<&mut Symbols>,
        out: &mut BitWriter,
    ) {
        self.pack_weighing(exact, previous, symbols, out, &mut |_, _| ());
    }

    /// As [`pack`](Self::pack), and tells `weigh` each field's place and its bits.
    pub fn pack_weighing(
        &self,
        exact: &[i32],
        previous: Option<&[i32]>,
        mut symbols: Option<&mut Symbols>,
        out: &mut BitWriter,
        weigh: &mut dyn FnMut(usize, usize),
    ) {
        self.pack_one(&mut Lanes(exact), previous, &mut symbols, out, weigh);
    }

    pub(crate) fn pack_one(
        &self,
        exact: &mut Lanes<'_>,
        previous: Option<&[i32]>,
        symbols: &mut Option<&mut Symbols>,
        out: &mut BitWriter,
        weigh: &mut dyn FnMut(usize, usize),
    ) {
        let (mut tags, mut previous) = (Tags::default(), Previous::of(previous));
        for (index, field) in self.fields.iter().enumerate() {
            let lanes = field.kind.take(exact);
            let before = previous.as_mut().and_then(|previous| previous.take(index, field));
            if tags.holds(field) {
                let start = out.bits();
                tags.note(index, field, lanes);
                match (before, &field.kind) {
                    (Some(before), _) if !out.flag(before != lanes) => {}
                    (Some(before), Kind::List(item)) => edits::pack_list(item, (lanes, before), symbols, out),
                    (Some(before), Kind::Text) => edits::pack_text(lanes, before, out),
                    (_, kind) => kind.pack(lanes, symbols, out),
                }
                weigh(index, out.bits() - start);
            }
        }
    }

    /// Reads what [`pack`](Self::pack) wrote, as exact lanes within their ranges. A value of more than
    /// `most_lanes` lanes is malformed.
    pub fn unpack(
        &self,
        input: &mut BitReader<'_>,
        previous: Option<&[i32]>,
        symbols: Option<&mut Symbols>,
        most_lanes: usize,
    ) -> Result<Vec<i32>, Malformed> {
        let mut exact = Vec::with_capacity(self.lanes);
        self.unpack_one(&mut Source { input, symbols, most_lanes }, previous, &mut exact)?;
        Ok(exact)
    }

    /// No fewer bits than [`pack`](Self::pack) writes for a whole value, found without reading a long list's items.
    pub fn most_bits(&self, exact: &[i32]) -> usize {
        let mut rest = Lanes(exact);
        let mut bits = 0usize;
        for field in &self.fields {
            let lanes = field.kind.take(&mut rest);
            bits += match &field.kind {
                Kind::List(item) if item.is_fixed() => {
                    let widths = item
                        .fields
                        .iter()
                        .flat_map(|it| (0..it.kind.lanes()).map(|part| it.kind.width(part)));
                    MOST_LANE_BITS + lanes[0] as usize * widths.map(Width::most_bits).sum::<usize>()
                }
                _ => lanes.len() * MOST_LANE_BITS,
            };
        }
        bits
    }

    /// Whether exact lanes, which may come from anyone, are a value whose numbers are within their ranges.
    pub fn allows(&self, exact: &[i32]) -> bool {
        self.rest_after(exact).is_some_and(<[i32]>::is_empty)
    }

    fn rest_after<'a>(&self, mut exact: &'a [i32]) -> Option<&'a [i32]> {
        let mut tags = Tags::default();
        for (index, field) in self.fields.iter().enumerate() {
            let lanes;
            (lanes, exact) = exact.split_at_checked(field.kind.lanes())?;
            match &field.kind {
                // An absent field is blank, or has been brought within its range like any other.
                kind if !tags.holds(field) => (lanes.iter().all(|lane| *lane == 0)
                    || !kind.is_collection() && kind.is_within_range(lanes))
                .then_some(())?,
                Kind::Text | Kind::Symbol => exact = exact.get((lanes[0] as u32 as usize).div_ceil(4)..)?,
                Kind::List(item) => {
                    let count = usize::try_from(lanes[0]).ok().filter(|count| *count <= MAX_VALUE_LANES)?;
                    exact = (0..count).try_fold(exact, |rest, _| item.rest_after(rest))?;
                }
                kind => kind.is_within_range(lanes).then(|| tags.note(index, field, lanes))?,
            }
        }
        Some(exact)
    }

    /// Whether `received` is what a peer makes of `sent`. Both are exact lanes, of any size.
    pub fn arrives_as(&self, sent: &[i32], received: &[i32]) -> bool {
        let (mut sent, mut bits) = (sent.to_vec(), BitWriter::default());
        // A value on the stream is settled first, which can tip a quaternion that sits on a tie.
        let mut arrives = |sent: &[i32]| {
            bits.clear();
            self.pack(sent, None, None, &mut bits);
            self.unpack(&mut BitReader::new(bits.as_bytes()), None, None, usize::MAX)
                .is_ok_and(|lanes| lanes == received)
        };
        arrives(&sent) || {
            self.settle(&mut sent);
            arrives(&sent)
        }
    }

    pub(crate) fn unpack_one(
        &self,
        source: &mut Source<'_, '_>,
        previous: Option<&[i32]>,
        exact: &mut Vec<i32>,
    ) -> Result<(), Malformed> {
        let (mut tags, mut previous) = (Tags::default(), Previous::of(previous));
        for (index, field) in self.fields.iter().enumerate() {
            let (start, before) =
                (exact.len(), previous.as_mut().and_then(|previous| previous.take(index, field)));
            if !tags.holds(field) {
                blank(exact, field.kind.lanes());
                continue;
            }
            match (before, &field.kind) {
                (Some(before), _) if !source.input.flag()? => exact.extend(before),
                (Some(before), Kind::List(item)) => edits::unpack_list(item, before, source, exact)?,
                (Some(before), Kind::Text) => edits::unpack_text(before, source, exact)?,
                (_, kind) => kind.unpack(source, exact)?,
            }
            tags.note(index, field, &exact[start..]);
        }
        if exact.len() <= source.most_lanes { Ok(()) } else { Err(Malformed) }
    }
}
