//! What a client's view must show before a message or an effect is delivered.
//!
//! ```text
//! for each entity named: 0 if the client is not to hold it, or else 1 + the sends since it last changed
//! ```

use crate::base::SendNumber;
use tickwire_wire::{BitReader, BitWriter, Malformed, NetId};

/// An older change is said to be this many sends old.
pub const MOST_AGE: u32 = 30;

pub struct Prerequisite {
    /// The first send on or after the tick that the message or effect is from.
    pub send: SendNumber,
    /// Each entity named, and the send of its last change if the client is to hold it.
    pub entities: Vec<(NetId, Option<SendNumber>)>,
}

impl Prerequisite {
    pub fn write(ages: impl Iterator<Item = Option<u32>>, out: &mut BitWriter) {
        for age in ages {
            out.small(age.map_or(0, |age| 1 + age.min(MOST_AGE)));
        }
    }

    pub fn read(
        send: SendNumber,
        named: impl IntoIterator<Item = NetId>,
        input: &mut BitReader<'_>,
    ) -> Result<Self, Malformed> {
        let mut entities = Vec::new();
        for id in named {
            let age = input.small()?.checked_sub(1);
            entities.push((id, age.map(|age| send.back(age.into()))));
        }
        Ok(Self { send, entities })
    }
}
