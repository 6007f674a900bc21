//! The input datagram, which also acknowledges state.
//!
//! ```text
//! kind 2 | stamp 16 | newest sequence held 16 | those missing of the 64 before it
//! count of ticks | first tick 16
//! for each tick, against the one before: ticks skipped | changed 1, input | perception
//!     in a game with claims: changed 1, character | each claim's presence 1, value
//! ```

use super::datagram::Kind;
use super::entity::Key;
use crate::Moment;
use crate::cadence::expand;
use crate::game::{Held, Perception, Rules};
use tickwire_wire::{BitReader, BitWriter, Malformed, NetId};

/// The most ticks in one datagram.
pub const MOST_TICKS: usize = 128;

/// What a client says for one tick.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub tick: u64,
    pub input: Vec<i32>,
    pub perception: Perception,
    /// The entity that the claims are about.
    pub character: NetId,
    /// Each claimed component that the character has, and its lanes.
    pub claims: Vec<(usize, Vec<i32>)>,
}

impl Entry {
    fn claim(&self, component: usize) -> Option<&[i32]> {
        self.claims.iter().find(|claim| claim.0 == component).map(|claim| &claim.1[..])
    }
}

impl Held {
    pub fn has(self, sequence: u64) -> Option<bool> {
        match self.newest.checked_sub(sequence) {
            None => Some(false),
            Some(0) => Some(true),
            Some(back @ 1..=64) => Some(self.missing >> (back - 1) & 1 == 0),
            Some(_) => None,
        }
    }

    pub fn insert(&mut self, sequence: u64) {
        match sequence.checked_sub(self.newest) {
            Some(0) => {}
            Some(ahead @ 1..=64) => {
                self.missing = self.missing.unbounded_shl(ahead as u32) | ((1 << (ahead - 1)) - 1);
                self.newest = sequence;
            }
            Some(_) => *self = Self { newest: sequence, missing: u64::MAX },
            None => self.missing &= !1u64.unbounded_shl((self.newest - sequence - 1).min(64) as u32),
        }
    }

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
        let (newest, mut missing, mut bit) = (expand(input.take(16)? as u16, near), 0, 0u32);
        for _ in 0..input.small()? {
            bit = bit.saturating_add(input.small()?);
            missing |= 1u64.checked_shl(bit).ok_or(Malformed)?;
            bit += 1;
        }
        Ok(Self { newest, missing })
    }
}

/// The server's own counters, which a client's short ones are taken to be near.
#[derive(Clone, Copy)]
pub struct Near {
    pub tick: u64,
    pub sequence: u64,
}

impl Perception {
    pub fn write(self, previous: Option<Self>, out: &mut BitWriter) {
        match previous {
            Some(previous) => {
                out.signed(self.moment.0.wrapping_sub(previous.moment.0 + Moment::PER_TICK) as i32)
            }
            None => out.put(self.moment.0 & 0xff_ffff, 24),
        }
        if previous.is_none_or(|previous| out.flag(previous.held != self.held)) {
            self.held.write(out);
        }
    }

    pub fn read(previous: Option<Self>, near: Near, input: &mut BitReader<'_>) -> Result<Self, Malformed> {
        let moment = match previous {
            Some(previous) => {
                (previous.moment.0 + Moment::PER_TICK).saturating_add_signed(input.signed()?.into())
            }
            None => input.take(8)? + expand(input.take(16)? as u16, near.tick) * Moment::PER_TICK,
        };
        let held = match previous {
            Some(previous) if !input.flag()? => previous.held,
            _ => Held::read(input, near.sequence)?,
        };
        Ok(Self { moment: Moment(moment), held })
    }
}

/// Writes a datagram of ticks, which are in order.
pub fn write(rules: &Rules, stamp: u16, held: Held, entries: &[Entry], out: &mut BitWriter) {
    Kind::Input.write(out);
    out.put(stamp.into(), 16);
    held.write(out);
    out.small(entries.len() as u32);
    entries.first().into_iter().for_each(|first| out.put(first.tick & 0xffff, 16));
    let mut previous: Option<&Entry> = None;
    for entry in entries {
        previous.into_iter().for_each(|previous| out.small((entry.tick - previous.tick - 1) as u32));
        let before = previous.map_or(&rules.neutral_input, |previous| &previous.input);
        if out.flag(entry.input != *before) {
            rules.replicas[rules.input].schema.pack(&entry.input, Some(before), None, out);
        }
        if rules.input_perceived {
            entry.perception.write(previous.map(|previous| previous.perception), out);
        }
        let character = previous.map_or(NetId::default(), |previous| previous.character);
        if !rules.claimed.is_empty() && out.flag(entry.character != character) {
            Key { id: entry.character, owned: false }.write(out);
        }
        for component in rules.claimed.iter() {
            out.flag(entry.claim(component).is_some());
            if let Some(claim) = entry.claim(component) {
                let before = previous.and_then(|previous| previous.claim(component));
                rules.replicas[component].schema.pack(claim, before, None, out);
            }
        }
        previous = Some(entry);
    }
}

/// Reads what follows the kind, and returns the stamp and the acknowledgement. Appends the ticks after
/// `known` to `entries`, each input finite and within its ranges.
pub fn read(
    rules: &Rules,
    near: Near,
    known: u64,
    input: &mut BitReader<'_>,
    entries: &mut Vec<Entry>,
) -> Result<(u16, Held), Malformed> {
    let (stamp, held, count) = (input.take(16)? as u16, Held::read(input, near.sequence)?, input.small()?);
    if count as usize > MOST_TICKS {
        return Err(Malformed);
    }
    if count > 0 {
        let first = expand(input.take(16)? as u16, near.tick);
        let mut entry = Entry { input: rules.neutral_input.clone(), ..Entry::default() };
        for index in 0..count {
            let tick = if index == 0 { first } else { entry.tick + 1 + u64::from(input.small()?) };
            let schema = &rules.replicas[rules.input].schema;
            if input.flag()? {
                entry.input = schema.unpack(input, Some(&entry.input), None, schema.lanes)?;
                schema.make_finite(&mut entry.input);
            }
            if rules.input_perceived {
                entry.perception = Perception::read((tick > first).then_some(entry.perception), near, input)?;
            }
            if !rules.claimed.is_empty() && input.flag()? {
                entry.character = Key::read(input)?.id;
            }
            entry.claims = read_claims(rules, &entry, input)?;
            entry.tick = tick;
            if tick > known {
                entries.push(entry.clone());
            }
        }
    }
    input.finish().map(|()| (stamp, held))
}

fn read_claims(
    rules: &Rules,
    previous: &Entry,
    input: &mut BitReader<'_>,
) -> Result<Vec<(usize, Vec<i32>)>, Malformed> {
    let mut claims = Vec::new();
    for component in rules.claimed.iter() {
        if input.flag()? {
            let schema = &rules.replicas[component].schema;
            claims.push((component, schema.unpack(input, previous.claim(component), None, schema.lanes)?));
        }
    }
    Ok(claims)
}
