//! The input datagram, which also acknowledges state.
//!
//! ```text
//! kind 2 | stamp 16 | newest sequence held 16 | those missing of the 64 before it | ticks that the last input stands for
//! in a game that rewinds: late arrivals
//! count of ticks | first tick 16 | with several: trend 2
//! for each tick, against the one before: ticks skipped | changed 1, input
//!     if input is perceived: perception | with a press: what was drawn of predicted entities
//!     in a game with claims: changed 1, character | each claim's presence 1, value
//! ```

use super::datagram::DatagramKind;
use super::entity::SlotKey;
use super::screen::{DrawnValue, LateArrival};
use crate::base::{Moment, Tick, expand};
use crate::game::Rules;
use crate::model::{AckWindow, Perception};
use std::sync::Arc;
use tickwire_wire::{BitReader, BitWriter, Malformed, NetId, SeriesCoder, Trend};

const TRENDS: [Trend; 3] = [Trend::None, Trend::Level, Trend::Slope];
/// The most ticks that an input may stand for, after its own.
const MOST_STANDING: u32 = 24;

/// The most ticks in one datagram.
pub const MOST_TICKS: usize = 128;

/// What a client says for one tick.
#[derive(Clone, Debug, Default)]
pub struct TickInput {
    pub tick: Tick,
    pub input: Vec<i32>,
    pub perception: Perception,
    pub drawn: Option<Arc<[DrawnValue]>>,
    /// The entity that the claims are about.
    pub character: NetId,
    /// Each claimed component that the character has, and its lanes.
    pub claims: Vec<(usize, Vec<i32>)>,
}

/// What an input datagram says once.
pub struct InputHeader {
    /// The client's own time as it was sent.
    pub stamp: u16,
    pub acks: AckWindow,
    /// For so many ticks after the last, no datagram is owed unless the input changes.
    pub standing: u32,
    pub late: Vec<LateArrival>,
}

impl TickInput {
    pub fn has_press(&self, rules: &Rules) -> bool {
        rules.presses.iter().any(|lane| self.input[*lane] != 0)
    }

    /// Whether the server would come to the same by repeating an earlier input without its presses.
    pub fn repeats(&self, rules: &Rules, earlier: &[i32]) -> bool {
        let is_same =
            |(lane, (now, before)): (usize, (&i32, &i32))| now == before || rules.presses.contains(&lane);
        !self.has_press(rules) && self.input.iter().zip(earlier).enumerate().all(is_same)
    }

    fn claim(&self, component: usize) -> Option<&[i32]> {
        self.claims.iter().find(|claim| claim.0 == component).map(|claim| &claim.1[..])
    }
}

impl AckWindow {
    fn write(self, out: &mut BitWriter) {
        out.put(self.newest & 0xffff, 16);
        out.small(self.missing.count_ones());
        let mut rest = self.missing;
        while rest != 0 {
            out.small(rest.trailing_zeros());
            rest = rest >> rest.trailing_zeros() >> 1;
        }
    }

    fn read(input: &mut BitReader<'_>, near: u64) -> Result<Self, Malformed> {
        let newest = expand(input.take(16)? as u16, near);
        let mut missing = 0;
        let mut bit = 0u32;
        for _ in 0..input.small()? {
            bit = bit.saturating_add(input.small()?);
            missing |= 1u64.checked_shl(bit).ok_or(Malformed)?;
            bit += 1;
        }
        Ok(Self::new(newest, missing))
    }
}

/// The server's own counters, which a client's short ones are taken to be near.
#[derive(Clone, Copy)]
pub struct ServerCounters {
    pub tick: Tick,
    pub sequence: u64,
}

impl ServerCounters {
    /// From its low 24 bits.
    pub(super) fn read_moment(self, input: &mut BitReader<'_>) -> Result<Moment, Malformed> {
        Ok(Moment(input.take(8)? + self.tick.expand(input.take(16)? as u16).0 * Moment::PER_TICK))
    }
}

impl AckWindow {
    /// As it was so many datagrams earlier, if nothing has come out of order.
    fn back(self, datagrams: u64) -> Self {
        let forgotten = datagrams.min(64) as u8;
        Self {
            newest: self.newest.saturating_sub(datagrams),
            missing: self.missing.unbounded_shr(forgotten.into()),
            forgotten,
        }
    }

    /// An earlier window speaks of a few datagrams that this has forgotten. For those, the reader goes by what was
    /// acknowledged.
    fn write_earlier(self, earlier: Self, out: &mut BitWriter) {
        let back = self.newest.wrapping_sub(earlier.newest);
        if out.flag(back < 32 && self.back(back).missing == earlier.missing & u64::MAX >> back) {
            out.small(back as u32);
        } else {
            earlier.write(out);
        }
    }

    fn read_earlier(self, near: u64, input: &mut BitReader<'_>) -> Result<Self, Malformed> {
        if input.flag()? { Ok(self.back(input.small()?.into())) } else { Self::read(input, near) }
    }
}

impl Perception {
    /// With nothing to write it against.
    pub fn write(self, out: &mut BitWriter) {
        out.put(self.moment.0 & 0xff_ffff, 24);
        self.acks.write(out);
    }

    pub fn read(near: ServerCounters, input: &mut BitReader<'_>) -> Result<Self, Malformed> {
        Ok(Self { moment: near.read_moment(input)?, acks: AckWindow::read(input, near.sequence)? })
    }
}

/// Writes a datagram of ticks, which are in order, by whichever trend makes it shortest.
pub fn write_input_datagram(
    rules: &Rules,
    header: &InputHeader,
    entries: &[&TickInput],
    out: &mut BitWriter,
) {
    let changes = entries.array_windows().filter(|[earlier, later]| earlier.input != later.input).count();
    let mut write = |trend: usize| {
        out.clear();
        write_by_trend(rules, header, entries, trend, out);
        out.bits()
    };
    let best = if changes > 1 { (0..TRENDS.len()).min_by_key(|trend| write(*trend)) } else { None };
    write(best.unwrap_or_default());
}

fn write_by_trend(
    rules: &Rules,
    header: &InputHeader,
    entries: &[&TickInput],
    trend: usize,
    out: &mut BitWriter,
) {
    DatagramKind::Input.write(out);
    out.put(header.stamp.into(), 16);
    header.acks.write(out);
    out.small(header.standing.min(MOST_STANDING));
    if rules.perceives {
        LateArrival::write_all(&header.late, out);
    }
    out.small(entries.len() as u32);
    if let Some(first) = entries.first() {
        out.put(first.tick.0 & 0xffff, 16);
    }
    if entries.len() > 1 {
        out.put(trend as u64, 2);
    }
    let schema = &rules.components[rules.input].schema;
    let mut series = SeriesCoder::new(schema, TRENDS[trend]);
    let mut previous: Option<&TickInput> = None;
    for entry in entries {
        if let Some(previous) = previous {
            out.small((entry.tick.since(previous.tick) - 1) as u32);
        }
        match previous {
            Some(previous) if out.flag(entry.input != previous.input) => {
                series.write(&entry.input, &previous.input, out)
            }
            None if out.flag(entry.input != rules.neutral_input) => {
                schema.pack(&entry.input, Some(&rules.neutral_input), None, out)
            }
            _ => {}
        }
        if rules.input_perceived {
            write_perception(entry, previous, header.acks, out);
            if entry.has_press(rules) {
                DrawnValue::write_all(rules, entry.drawn.as_deref(), out);
            }
        }
        let character = previous.map_or(NetId::default(), |previous| previous.character);
        if !rules.claimed.is_empty() && out.flag(entry.character != character) {
            SlotKey { id: entry.character, owned: false }.write(out);
        }
        for component in rules.claimed.iter() {
            out.flag(entry.claim(component).is_some());
            if let Some(claim) = entry.claim(component) {
                let before = previous.and_then(|previous| previous.claim(component));
                rules.components[component].schema.pack(claim, before, None, out);
            }
        }
        previous = Some(entry);
    }
}

/// A moment is written as whole ticks and a fraction, against the one before moved on to this tick.
fn expected_moment(tick: Tick, previous: Option<&TickInput>) -> u64 {
    previous.map_or(Moment::at(tick).0, |it| it.perception.moment.0 + tick.since(it.tick) * Moment::PER_TICK)
}

fn write_perception(entry: &TickInput, previous: Option<&TickInput>, acks: AckWindow, out: &mut BitWriter) {
    let error = entry.perception.moment.0.wrapping_sub(expected_moment(entry.tick, previous)) as i32;
    if out.flag(error != 0) {
        let is_small = out.flag(error.unsigned_abs() < 8);
        out.signed(if is_small { error } else { error.wrapping_add(128) >> 8 });
        if !is_small {
            out.put((error.wrapping_add(128) & 0xff) as u64, 8);
        }
    }
    if previous.is_none_or(|previous| out.flag(previous.perception.acks != entry.perception.acks)) {
        acks.write_earlier(entry.perception.acks, out);
    }
}

fn read_perception(
    tick: Tick,
    previous: Option<&TickInput>,
    (acks, near): (AckWindow, ServerCounters),
    input: &mut BitReader<'_>,
) -> Result<Perception, Malformed> {
    let error = if !input.flag()? {
        0
    } else if input.flag()? {
        input.signed()?.into()
    } else {
        (i64::from(input.signed()?) << 8) + input.take(8)? as i64 - 128
    };
    let acks = match previous {
        Some(previous) if !input.flag()? => previous.perception.acks,
        _ => acks.read_earlier(near.sequence, input)?,
    };
    Ok(Perception { moment: Moment(expected_moment(tick, previous).saturating_add_signed(error)), acks })
}

/// Reads what follows the kind. Fills `entries` with the ticks, each input finite and within its ranges.
pub fn read_input_datagram(
    rules: &Rules,
    near: ServerCounters,
    input: &mut BitReader<'_>,
    entries: &mut Vec<TickInput>,
) -> Result<InputHeader, Malformed> {
    let header = InputHeader {
        stamp: input.take(16)? as u16,
        acks: AckWindow::read(input, near.sequence)?,
        standing: input.small()?.min(MOST_STANDING),
        late: if rules.perceives { LateArrival::read_all(near, input)? } else { Vec::new() },
    };
    let count = Some(input.small()? as usize).filter(|count| *count <= MOST_TICKS).ok_or(Malformed)?;
    let first = if count > 0 { near.tick.expand(input.take(16)? as u16) } else { Tick(0) };
    let trend = if count > 1 { *TRENDS.get(input.take(2)? as usize).ok_or(Malformed)? } else { Trend::None };
    let schema = &rules.components[rules.input].schema;
    let mut series = SeriesCoder::new(schema, trend);
    entries.clear();
    for _ in 0..count {
        let previous = entries.last();
        let tick =
            if let Some(previous) = previous { previous.tick + 1 + u64::from(input.small()?) } else { first };
        let before = previous.map_or(&rules.neutral_input, |previous| &previous.input);
        let mut lanes = match (input.flag()?, previous) {
            (false, _) => before.clone(),
            (true, None) => schema.unpack(input, Some(before), None, schema.lanes)?,
            (true, Some(_)) => series.read(before, input)?,
        };
        schema.make_finite(&mut lanes);
        let character = previous.map_or(NetId::default(), |previous| previous.character);
        let mut entry = TickInput { tick, input: lanes, character, ..TickInput::default() };
        if rules.input_perceived {
            entry.perception = read_perception(tick, previous, (header.acks, near), input)?;
            if entry.has_press(rules) {
                entry.drawn = DrawnValue::read_all(rules, input)?;
            }
        }
        if !rules.claimed.is_empty() && input.flag()? {
            entry.character = SlotKey::read(input)?.id;
        }
        entry.claims = read_claims(rules, previous, input)?;
        entries.push(entry);
    }
    input.finish().map(|()| header)
}

fn read_claims(
    rules: &Rules,
    previous: Option<&TickInput>,
    input: &mut BitReader<'_>,
) -> Result<Vec<(usize, Vec<i32>)>, Malformed> {
    let mut claims = Vec::new();
    for component in rules.claimed.iter() {
        if input.flag()? {
            let schema = &rules.components[component].schema;
            claims.push((
                component,
                schema.unpack(input, previous.and_then(|it| it.claim(component)), None, schema.lanes)?,
            ));
        }
    }
    Ok(claims)
}
