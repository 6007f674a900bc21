//! A client's side of an explanation: its trace, and what it keeps of each rollback.

use crate::explain::{Actor, Evidence, Nondeterminism, Still, Trace, first_unrepeatable};
use crate::game::{Name, Rules, Scene};
use std::sync::Arc;
use tickwire_wire::NetId;

pub struct Notebook {
    pub trace: Trace,
    /// This frame's rollbacks.
    pub evidence: Vec<Evidence>,
    /// The last tick that the determinism check has run again.
    checked: u64,
    /// Whether every component that the predicted world has had is replicated.
    is_whole: bool,
    input: Name,
}

impl Notebook {
    pub fn new(rules: &Arc<Rules>) -> Self {
        Self {
            trace: Trace::new(rules, 2_048),
            evidence: Vec::new(),
            checked: 0,
            is_whole: true,
            input: "input".into(),
        }
    }

    pub fn begin_tick(&mut self, rules: &Rules, scene: &Scene, tick: u64) {
        let is_copied = |kind| {
            kind == std::any::TypeId::of::<NetId>() || rules.replicas.iter().any(|it| it.type_id == kind)
        };
        self.is_whole &=
            scene.world.archetypes().all(|kind| kind.is_empty() || kind.component_types().all(is_copied));
        self.trace.push((tick, 0), (Actor::Input, &self.input), Still::of_scene(rules, scene), Vec::new());
    }

    pub fn rolled_back(
        &mut self,
        tick: u64,
        [predicted, actual]: [Still; 2],
        was_late: bool,
        claimant: Option<NetId>,
        tick_rate: u64,
    ) {
        let (stages, is_whole) = (self.trace.take_until(tick), self.is_whole);
        let predicted = stages
            .last()
            .filter(|last| last.at.0 == tick)
            .map_or(predicted, |last| Still::clone(&last.after));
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

    /// Runs again each tick since the last call. Returns how many had something to predict.
    pub fn check_determinism(&mut self, rules: &Rules, tick_rate: u64) -> Result<u64, Box<Nondeterminism>> {
        let stages = &*self.trace.stages.make_contiguous();
        let fresh = &stages[stages.partition_point(|stage| stage.at.0 <= self.checked)..];
        self.checked = stages.last().map_or(self.checked, |last| last.at.0);
        let ticks =
            fresh.chunk_by(|a, b| a.at.0 == b.at.0).filter(|tick| tick[0].after.cells().next().is_some());
        ticks
            .map(|tick| {
                first_unrepeatable(rules, tick_rate, tick, self.is_whole)
                    .map_or(Ok(1), |fault| Err(fault.into()))
            })
            .sum()
    }
}
