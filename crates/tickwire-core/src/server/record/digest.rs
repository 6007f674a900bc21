//! A world's hash. Recordings hold it, so what it gives for a world must never change.

use crate::game::Rules;
use hecs::{Entity, World};
use siphasher::sip::SipHasher13;
use std::hash::Hasher;
use tickwire_wire::NetId;

/// Of the exact value of every replicated component, in order of `NetId`; and a byte for each component alone.
pub fn digests(rules: &Rules, world: &World) -> (u64, Vec<u8>) {
    let mut whole = SipHasher13::new();
    let mut parts = vec![0u64; rules.components.len()];
    let mut lanes = Vec::new();
    let mut entities: Vec<_> =
        world.query::<(&NetId, Entity)>().iter().map(|(id, entity)| (*id, entity)).collect();
    entities.sort_unstable();
    for (id, entity) in entities {
        for (component, (component_type, part)) in (0..).zip(rules.components.iter().zip(&mut parts)) {
            lanes.clear();
            if component_type.read(world, entity, &mut lanes) {
                whole.write(&id.to_bits().to_le_bytes());
                for lane in lanes.iter().chain([&component]) {
                    whole.write(&lane.to_le_bytes());
                    *part = (part.rotate_left(5) ^ id.to_bits() ^ *lane as u64)
                        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
                }
            }
        }
    }
    (whole.finish(), parts.into_iter().map(|part| (part >> 56) as u8).collect())
}
