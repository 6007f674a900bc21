//! Where each entity is, for interest.

use super::Capture;
use crate::game::Rules;
use crate::model::{AlwaysRelevant, InterestRadius, Mobility, Reach, each_holder};
use glam::Vec3;
use hecs::{Entity, World};

/// Where an entity is, and from how far it stays in interest.
#[derive(Clone, Copy)]
pub struct Placement {
    pub position: Vec3,
    /// Squared. Infinite for an entity that is relevant anywhere, negative for one that is not at all.
    pub kept_within: f32,
}

impl Placement {
    const NOWHERE: Self = Self { position: Vec3::ZERO, kept_within: -1.0 };
    const EVERYWHERE: Self = Self { position: Vec3::ZERO, kept_within: f32::INFINITY };
}

#[derive(Default)]
pub struct Placements {
    pub by_record: Vec<Placement>,
    /// By mobility. Records that are not in use count as moving.
    pub records: [Vec<u32>; 2],
    /// The mobilities whose placements may differ from the last send's.
    pub renewed: &'static [Mobility],
    /// With no reach, placements follow from this.
    population: Option<(u64, usize)>,
    located: Vec<(Entity, Vec3)>,
}

impl Placements {
    pub fn update(&mut self, rules: &Rules, world: &World, capture: &Capture, read: &'static [Mobility]) {
        let history = &capture.shared;
        let population = (history.population_version, history.records.len());
        let is_same_population = self.population.replace(population) == Some(population);
        let may_differ =
            rules.reach.is_some() || !is_same_population || history.static_changed == history.send;
        self.renewed = if may_differ { read } else { &[] };
        let mut first_new = self.by_record.len();
        if self.renewed.contains(&Mobility::Static) {
            self.records.iter_mut().for_each(Vec::clear);
            first_new = 0;
        }
        for record in first_new..history.records.len() {
            let is_static = history.is_static.get(record) == Some(&true);
            self.records[usize::from(is_static)].push(record as u32);
        }
        self.by_record.resize(history.records.len(), Placement::NOWHERE);
        for &mobility in self.renewed {
            for &record in &self.records[mobility as usize] {
                self.by_record[record as usize] = if history.is_shown[record as usize] {
                    Placement::EVERYWHERE
                } else {
                    Placement::NOWHERE
                };
            }
            if let Some(reach) = &rules.reach {
                self.locate(rules, reach, world, capture, mobility);
            }
        }
    }

    fn locate(&mut self, rules: &Rules, reach: &Reach, world: &World, capture: &Capture, mobility: Mobility) {
        let kept_within = (reach.radius() * Reach::LEAVING).powi(2).min(f32::MAX);
        self.located.clear();
        for locator in rules.locators.iter().rev() {
            (locator.all)(world, mobility, &mut self.located);
        }
        for &(entity, position) in &self.located {
            let placement = &mut self.by_record[capture.record(entity) as usize];
            if placement.kept_within >= 0.0 {
                *placement = if position.is_finite() {
                    Placement { position, kept_within }
                } else {
                    Placement::NOWHERE
                };
            }
        }
        each_holder(world, mobility, |entity, radius: &InterestRadius| {
            let placement = &mut self.by_record[capture.record(entity) as usize];
            if placement.kept_within == kept_within {
                let own = (radius.within(reach.radius()) * Reach::LEAVING).powi(2);
                placement.kept_within = own.min(kept_within);
            }
        });
        each_holder(world, mobility, |entity, _: &AlwaysRelevant| {
            let record = capture.record(entity) as usize;
            if capture.shared.is_shown[record] {
                self.by_record[record].kept_within = f32::INFINITY;
            }
        });
    }
}
