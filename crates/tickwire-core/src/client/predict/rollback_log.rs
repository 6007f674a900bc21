//! A client's side of an explanation: its trace, and what it keeps of each rollback.

use crate::base::Tick;
use crate::game::Rules;
use crate::instrumentation::{Actor, Evidence, Trace, WorldSample};
use crate::model::Scene;
use crate::systems::SystemName;
use std::any::TypeId;
use std::sync::Arc;
use tickwire_wire::NetId;

pub struct RollbackLog {
    pub trace: Trace,
    /// This frame's rollbacks.
    pub evidence: Vec<Evidence>,
    /// Whether every component that the predicted world has had is replicated.
    pub is_whole: bool,
    input: SystemName,
}

impl RollbackLog {
    pub fn new(rules: &Arc<Rules>) -> Self {
        Self { trace: Trace::new(rules, 2_048), evidence: Vec::new(), is_whole: true, input: "input".into() }
    }

    pub fn begin_tick(&mut self, rules: &Rules, scene: &Scene, tick: Tick) {
        let is_copied =
            |kind| kind == TypeId::of::<NetId>() || rules.components.iter().any(|it| it.key.storage == kind);
        self.is_whole &=
            scene.world.archetypes().all(|kind| kind.is_empty() || kind.component_types().all(is_copied));
        self.trace.push(
            (tick, 0),
            (Actor::Input, &self.input),
            WorldSample::of_scene(rules, scene),
            Vec::new(),
        );
    }

    pub fn rolled_back(
        &mut self,
        tick: Tick,
        [predicted, actual]: [WorldSample; 2],
        was_late: bool,
        claimant: Option<NetId>,
        tick_rate: u64,
    ) {
        let stages = self.trace.take_until(tick);
        let is_whole = self.is_whole;
        let predicted = stages
            .last()
            .filter(|last| last.at.0 == tick)
            .map_or(predicted, |last| WorldSample::clone(&last.after));
        self.evidence.push(Evidence {
            stages,
            tick,
            predicted,
            actual,
            was_late,
            claimant,
            is_whole,
            tick_rate,
        });
    }
}
