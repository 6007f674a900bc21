//! Decides when the `Static` entities must be read again, without going through them.

use crate::base::{Cadence, SendNumber};
use crate::model::{Mobility, Scene};
use tickwire_wire::NetId;

/// A static entity that changes all the same is noticed within this.
const REREAD_SECONDS: u64 = 5;

#[derive(Default)]
pub struct StaticCensus {
    /// The ids in each archetype that has static entities, by its place in the world.
    archetypes: Vec<(usize, Vec<NetId>)>,
    named: u64,
    next_reading: SendNumber,
}

impl StaticCensus {
    /// Whether some have come or gone, or have gained or lost a component. One that takes another's place leaves the
    /// counts alone, but then either it is new, or the moving ones are not what they were.
    pub fn update(&mut self, scene: &Scene, are_movers_the_same: bool) -> bool {
        let trusts_counts =
            std::mem::replace(&mut self.named, scene.named) == scene.named && are_movers_the_same;
        let all = scene.world.archetypes().enumerate();
        let statics = all.filter(|(_, it)| !it.is_empty() && Mobility::of(it) == Mobility::Static);
        let mut count = 0;
        let mut has_changed = false;
        for (place, archetype) in statics {
            let Some(ids) = archetype.get::<&NetId>() else { continue };
            self.archetypes.resize_with(self.archetypes.len().max(count + 1), Default::default);
            let (known_place, known) = &mut self.archetypes[count];
            if *known_place != place || known.len() != ids.len() || !trusts_counts && known[..] != ids[..] {
                *known_place = place;
                ids[..].clone_into(known);
                has_changed = true;
            }
            count += 1;
        }
        has_changed |= count < self.archetypes.len();
        self.archetypes.truncate(count);
        has_changed
    }

    pub fn is_due(&self, send: SendNumber) -> bool {
        !self.archetypes.is_empty() && send >= self.next_reading
    }

    pub fn note_reading(&mut self, send: SendNumber, cadence: Cadence) {
        self.next_reading = send + REREAD_SECONDS * cadence.state_rate;
    }
}
