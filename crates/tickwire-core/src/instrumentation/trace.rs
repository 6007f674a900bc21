//! What each system did to the predicted entities, over the last ticks.

use super::world_sample::WorldSample;
use crate::base::Tick;
use crate::game::Rules;
use crate::model::{ComponentSet, EmittedEffect};
use crate::systems::{ReadObserver, StepContext, SystemName};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;
use tickwire_wire::NetId;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Actor {
    /// Nothing of the game's has run, but the tick's inputs are in place.
    Input,
    Predicted,
    /// A predicted system, after a rollback.
    Replayed,
    Server,
    Client,
}

impl Actor {
    pub fn is_predicted(self) -> bool {
        matches!(self, Self::Predicted | Self::Replayed)
    }
}

/// One system's run.
#[derive(Clone)]
pub struct TraceStage {
    /// The tick, and the system's place, as `System::with_places` gives it. Zero is before them all.
    pub at: (Tick, usize),
    pub actor: Actor,
    pub name: SystemName,
    pub after: Arc<WorldSample>,
    /// What it read as `nearby` or `global`.
    pub read: WorldSample,
    pub effects: Vec<EmittedEffect>,
    /// A query of its own that has a component which is not replicated.
    pub undeclared: Option<Cow<'static, str>>,
}

pub struct Trace {
    rules: Arc<Rules>,
    pub stages: VecDeque<TraceStage>,
    kept_ticks: u64,
    /// By the system that is running.
    read: RefCell<(ComponentSet, WorldSample)>,
    undeclared: Cell<Option<&'static str>>,
}

impl Trace {
    pub fn new(rules: &Arc<Rules>, kept_ticks: u64) -> Self {
        Self {
            rules: Arc::clone(rules),
            stages: VecDeque::new(),
            kept_ticks,
            read: RefCell::default(),
            undeclared: Cell::default(),
        }
    }

    pub fn push(
        &mut self,
        at: (Tick, usize),
        (actor, name): (Actor, &SystemName),
        after: WorldSample,
        effects: Vec<EmittedEffect>,
    ) {
        while self.stages.pop_front_if(|stage| stage.at.0 + self.kept_ticks < at.0).is_some() {}
        let unchanged = self.stages.back().map(|last| &last.after).filter(|last| ***last == after).cloned();
        let after = unchanged.unwrap_or_else(|| after.into());
        let read = self.read.take().1;
        self.stages.push_back(TraceStage {
            at,
            actor,
            name: name.clone(),
            after,
            read,
            effects,
            undeclared: self.undeclared.take().map(Cow::Borrowed),
        });
    }

    /// Takes out the stages up to the end of a tick.
    pub fn take_until(&mut self, tick: Tick) -> Vec<TraceStage> {
        self.stages.drain(..self.stages.partition_point(|stage| stage.at.0 <= tick)).collect()
    }
}

impl ReadObserver for Trace {
    fn note_undeclared(&self, query: &'static str) {
        self.undeclared.set(Some(query));
    }

    fn note(
        &self,
        context: &StepContext<'_>,
        component: usize,
        rounded: bool,
        ids: &mut dyn Iterator<Item = NetId>,
    ) {
        let (noted, read) = &mut *self.read.borrow_mut();
        if !std::mem::replace(noted, noted.with(component)).has(component) {
            for id in ids {
                self.note_value(read, context, (id, component), rounded);
            }
        }
    }

    fn note_some(&self, context: &StepContext<'_>, component: usize, ids: &mut dyn Iterator<Item = NetId>) {
        let (_, read) = &mut *self.read.borrow_mut();
        for id in ids {
            if read.get((id, component)).is_none() {
                self.note_value(read, context, (id, component), false);
            }
        }
    }
}

impl Trace {
    fn note_value(
        &self,
        read: &mut WorldSample,
        context: &StepContext<'_>,
        (id, component): (NetId, usize),
        rounded: bool,
    ) {
        let component_type = &context.components[component];
        let mut lanes = Vec::new();
        let mut scenes = [Some(context.scene), context.heard].into_iter().flatten();
        let holder = scenes
            .position(|it| it.entity(id).is_some_and(|at| component_type.read(&it.world, at, &mut lanes)));
        if rounded && holder == Some(0) {
            component_type.schema.settle(&mut lanes);
        }
        read.set((id, component), Some(&lanes));
        read.set((id, self.rules.simulated), Some(&[]));
    }
}
