//! What a client says of its screen that the server could not work out from a moment and the datagrams held.

use super::entity::SlotKey;
use super::input::ServerCounters;
use crate::base::{Moment, expand};
use crate::game::Rules;
use std::sync::Arc;
use tickwire_wire::{BitReader, BitWriter, Malformed, NetId};

const MOST_LATE: usize = 32;
const MOST_DRAWN: usize = 64;
const MOST_DRAWN_BYTES: usize = 600;
/// No whole report is longer.
pub const MOST_SCREEN_BYTES: usize = 1_024;

/// A state datagram that ended some entity's starvation, and the last moment that was drawn without it.
#[derive(Clone, Copy, Debug)]
pub struct LateArrival {
    pub sequence: u64,
    pub moment: Moment,
}

/// Where a client drew something that it predicts and does not own.
#[derive(Clone, Debug)]
pub struct DrawnValue {
    pub id: NetId,
    pub component: usize,
    /// Exact lanes that have been settled.
    pub lanes: Vec<i32>,
}

#[derive(Default)]
pub struct ScreenReport {
    /// Those that the server is not known to have heard of, oldest first.
    pub late: Vec<LateArrival>,
    /// Each that differs from its interpolated value.
    pub drawn: Option<Arc<[DrawnValue]>>,
}

impl ScreenReport {
    pub fn write(&self, rules: &Rules, out: &mut BitWriter) {
        LateArrival::write_all(&self.late, out);
        DrawnValue::write_all(rules, self.drawn.as_deref(), out);
    }

    pub fn read(rules: &Rules, near: ServerCounters, input: &mut BitReader<'_>) -> Result<Self, Malformed> {
        Ok(Self { late: LateArrival::read_all(near, input)?, drawn: DrawnValue::read_all(rules, input)? })
    }
}

impl LateArrival {
    /// Writes the newest, if there are too many.
    pub fn write_all(all: &[Self], out: &mut BitWriter) {
        let all = &all[all.len().saturating_sub(MOST_LATE)..];
        out.small(all.len() as u32);
        if let Some(first) = all.first() {
            out.put(first.sequence & 0xffff, 16);
            out.put(first.moment.0 & 0xff_ffff, 24);
        }
        for [earlier, later] in all.array_windows() {
            out.signed(later.sequence.wrapping_sub(earlier.sequence + 1) as i16 as i32);
            out.small((later.moment.0 - earlier.moment.0).min(1 << 20) as u32);
        }
    }

    pub fn read_all(near: ServerCounters, input: &mut BitReader<'_>) -> Result<Vec<Self>, Malformed> {
        let count = Some(input.small()? as usize).filter(|count| *count <= MOST_LATE).ok_or(Malformed)?;
        let mut all: Vec<Self> = Vec::new();
        for _ in 0..count {
            all.push(match all.last() {
                None => Self {
                    sequence: expand(input.take(16)? as u16, near.sequence),
                    moment: near.read_moment(input)?,
                },
                Some(last) => Self {
                    sequence: (last.sequence + 1).saturating_add_signed(input.signed()?.into()),
                    moment: Moment(last.moment.0 + u64::from(input.small()?)),
                },
            });
        }
        Ok(all)
    }
}

impl DrawnValue {
    /// Too many are written as none at all, which leaves the server to estimate them.
    pub fn write_all(rules: &Rules, all: Option<&[Self]>, out: &mut BitWriter) {
        let mut bits = BitWriter::default();
        let all = all.filter(|all| all.len() <= MOST_DRAWN);
        for value in all.unwrap_or_default() {
            SlotKey { id: value.id, owned: false }.write(&mut bits);
            bits.small(value.component as u32);
            rules.components[value.component].schema.pack(&value.lanes, None, None, &mut bits);
        }
        let all = all.filter(|_| bits.as_bytes().len() <= MOST_DRAWN_BYTES);
        out.flag(all.is_some());
        if let Some(all) = all {
            out.small(all.len() as u32);
            out.append(bits.as_bytes(), bits.bits());
        }
    }

    pub fn read_all(rules: &Rules, input: &mut BitReader<'_>) -> Result<Option<Arc<[Self]>>, Malformed> {
        if !input.flag()? {
            return Ok(None);
        }
        let count = Some(input.small()? as usize).filter(|count| *count <= MOST_DRAWN).ok_or(Malformed)?;
        let mut all = Vec::new();
        for _ in 0..count {
            let id = SlotKey::read(input)?.id;
            let place = input.small()? as usize;
            let component = (rules.stepped & rules.public & !rules.rich)
                .iter()
                .find(|it| *it == place)
                .ok_or(Malformed)?;
            let schema = &rules.components[component].schema;
            let mut lanes = schema.unpack(input, None, None, schema.lanes)?;
            schema.make_finite(&mut lanes);
            all.push(Self { id, component, lanes });
        }
        Ok(Some(all.into()))
    }
}
