//! The input datagram, which also acknowledges state.
//!
//! ```text
//! kind 2 | stamp 16 | newest sequence held 16 | those missing of the 64 before it
//! count of ticks | first tick 16
//! for each tick, against the one before: ticks skipped | changed 1, input | perception
//!     in a game with claims: changed 1, character | each claim's presence 1, value
//! ```

use super::datagram::DatagramKind;
use super::entity::SlotKey;
use crate::base::{Moment, Tick, expand};
use crate::game::Rules;
use crate::model::{AckWindow, Perception};
use tickwire_wire::{BitReader, BitWriter, Malformed, NetId};

/// The most ticks in one datagram.
pub const MOST_TICKS: usize = 128;

/// What a client says for one tick.
#[derive(Clone, Debug, Default)]
pub struct TickInput {
    pub tick: Tick,
    pub input: Vec<i32>,
    pub perception: Perception,
    /// The entity that the claims are about.
    pub character: NetId,
    /// Each claimed component that the character has, and its lanes.
    pub claims: Vec<(usize, Vec<i32>)>,
}

impl TickInput {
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
        Ok(Self { newest, missing })
    }
}

/// The server's own counters, which a client's short ones are taken to be near.
#[derive(Clone, Copy)]
pub struct ServerCounters {
    pub tick: Tick,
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
        if previous.is_none_or(|previous| out.flag(previous.acks != self.acks)) {
            self.acks.write(out);
        }
    }

    pub fn read(
        previous: Option<Self>,
        near: ServerCounters,
        input: &mut BitReader<'_>,
    ) -> Result<Self, Malformed> {
        let moment = match previous {
            Some(previous) => {
                (previous.moment.0 + Moment::PER_TICK).saturating_add_signed(input.signed()?.into())
            }
            None => input.take(8)? + near.tick.expand(input.take(16)? as u16).0 * Moment::PER_TICK,
        };
        let acks = match previous {
            Some(previous) if !input.flag()? => previous.acks,
            _ => AckWindow::read(input, near.sequence)?,
        };
        Ok(Self { moment: Moment(moment), acks })
    }
}

/// Writes a datagram of ticks, which are in order.
pub fn write_input_datagram(
    rules: &Rules,
    stamp: u16,
    acks: AckWindow,
    entries: &[TickInput],
    out: &mut BitWriter,
) {
    DatagramKind::Input.write(out);
    out.put(stamp.into(), 16);
    acks.write(out);
    out.small(entries.len() as u32);
    if let Some(first) = entries.first() {
        out.put(first.tick.0 & 0xffff, 16);
    }
    let mut previous: Option<&TickInput> = None;
    for entry in entries {
        if let Some(previous) = previous {
            out.small((entry.tick.since(previous.tick) - 1) as u32);
        }
        let before = previous.map_or(&rules.neutral_input, |previous| &previous.input);
        if out.flag(entry.input != *before) {
            rules.components[rules.input].schema.pack(&entry.input, Some(before), None, out);
        }
        if rules.input_perceived {
            entry.perception.write(previous.map(|previous| previous.perception), out);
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

/// Reads what follows the kind, and returns the stamp and the acknowledgement. Appends the ticks after
/// `known` to `entries`, each input finite and within its ranges.
pub fn read_input_datagram(
    rules: &Rules,
    near: ServerCounters,
    known: Tick,
    input: &mut BitReader<'_>,
    entries: &mut Vec<TickInput>,
) -> Result<(u16, AckWindow), Malformed> {
    let stamp = input.take(16)? as u16;
    let acks = AckWindow::read(input, near.sequence)?;
    let count = input.small()?;
    if count as usize > MOST_TICKS {
        return Err(Malformed);
    }
    if count > 0 {
        let first = near.tick.expand(input.take(16)? as u16);
        let mut entry = TickInput { input: rules.neutral_input.clone(), ..TickInput::default() };
        for index in 0..count {
            let tick = if index == 0 { first } else { entry.tick + 1 + u64::from(input.small()?) };
            let schema = &rules.components[rules.input].schema;
            if input.flag()? {
                entry.input = schema.unpack(input, Some(&entry.input), None, schema.lanes)?;
                schema.make_finite(&mut entry.input);
            }
            if rules.input_perceived {
                entry.perception = Perception::read((tick > first).then_some(entry.perception), near, input)?;
            }
            if !rules.claimed.is_empty() && input.flag()? {
                entry.character = SlotKey::read(input)?.id;
            }
            entry.claims = read_claims(rules, &entry, input)?;
            entry.tick = tick;
            if tick > known {
                entries.push(entry.clone());
            }
        }
    }
    input.finish().map(|()| (stamp, acks))
}

fn read_claims(
    rules: &Rules,
    previous: &TickInput,
    input: &mut BitReader<'_>,
) -> Result<Vec<(usize, Vec<i32>)>, Malformed> {
    let mut claims = Vec::new();
    for component in rules.claimed.iter() {
        if input.flag()? {
            let schema = &rules.components[component].schema;
            claims.push((component, schema.unpack(input, previous.claim(component), None, schema.lanes)?));
        }
    }
    Ok(claims)
}
