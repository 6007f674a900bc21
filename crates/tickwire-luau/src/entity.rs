//! An entity as a script has it: a number that is the same on every machine.

use crate::vm::Datum;
use tickwire_core::scripting::GLOBALS;
use tickwire_wire::NetId;

/// Marks the id of a predicted spawn, whose other 62 bits are a hash.
const SHADOW: u64 = 1 << 62;
const WHOLE_NUMBERS: u64 = 1 << 53;

/// The ids that a server counts out are whole numbers. A shadow's has too many bits for that, so those bits are taken
/// as a float's own, which is always finite, and the sign sets it apart. Any other id names nothing.
#[inline]
pub fn to_number(id: NetId) -> Option<f64> {
    match id.to_bits() {
        bits @ 1..WHOLE_NUMBERS => Some(bits as i64 as f64),
        bits if bits >> 62 == 1 => Some(-f64::from_bits(bits ^ SHADOW)),
        bits => (id == GLOBALS).then_some(bits as f64),
    }
}

pub fn from_number(number: f64) -> Option<NetId> {
    let bits = if number.is_sign_negative() { (-number).to_bits() | SHADOW } else { number as u64 };
    Some(NetId::from_bits(bits)).filter(|id| to_number(*id) == Some(number))
}

impl From<NetId> for Datum {
    fn from(id: NetId) -> Self {
        to_number(id).into()
    }
}
