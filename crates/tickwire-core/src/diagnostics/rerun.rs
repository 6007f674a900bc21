//! Runs one of a client's ticks again, in a world of its own.

use crate::game::{Rules, System};
use crate::instrumentation::{Actor, Difference, Nondeterminism, TraceStage, WorldSample, value_difference};
use crate::model::{EmittedEffect, Scene};
use crate::systems::{Step, StepContext};

/// What a tick starts from, and what each of its stages reads.
#[derive(Clone)]
pub struct Given {
    pub start: WorldSample,
    pub reads: Vec<WorldSample>,
}

impl Given {
    /// `stages` begin with the tick's input.
    pub fn of(stages: &[TraceStage]) -> Self {
        Self {
            start: WorldSample::clone(&stages[0].after),
            reads: stages.iter().map(|stage| stage.read.clone()).collect(),
        }
    }

    /// What each stage leaves, and emits. The whole tick runs, since one system may hand the next a
    /// field that is not replicated.
    pub fn run(
        &self,
        rules: &Rules,
        tick_rate: u64,
        stages: &[TraceStage],
    ) -> Vec<(WorldSample, Vec<EmittedEffect>)> {
        let mut scene = Scene::default();
        let mut before = &*stages[0].after;
        self.start.write(rules, self.start.cells(), &mut scene);
        let mut results = Vec::new();
        for (stage, read) in stages.iter().zip(&self.reads) {
            let (tick, place) = stage.at;
            let found = System::with_places(rules.systems_at(tick)).find(|system| system.0 == place);
            if let Some((_, System::Predicted(name, system))) = found {
                let mut heard = Scene::default();
                read.write(rules, read.cells(), &mut heard);
                let context = StepContext { heard: Some(&heard), ..rules.context(&scene, tick, tick_rate) };
                system(&Step {
                    context: StepContext { replaying: stage.actor == Actor::Replayed, ..context },
                    name,
                    is_predicted: true,
                });
                scene.commit(|_| ());
            } else {
                stage.after.write(rules, before.unequal(&stage.after), &mut scene);
            }
            before = &stage.after;
            let effects = scene.pending.get_mut().effects.drain(..).map(|effect| effect.0).collect();
            results.push((WorldSample::of_scene(rules, &scene), effects));
        }
        results
    }
}

fn first_difference(
    rules: &Rules,
    stage: &TraceStage,
    (again, effects): &(WorldSample, Vec<EmittedEffect>),
) -> Option<Difference> {
    let in_state = stage.after.unequal(again).first().map(|cell| stage.after.describe(rules, again, *cell));
    in_state.or_else(|| {
        let pairs =
            (0..stage.effects.len().max(effects.len())).map(|at| [stage.effects.get(at), effects.get(at)]);
        let pair = { pairs }.find(|pair| pair[0] != pair[1])?;
        let EmittedEffect { source, channel, .. } = *pair[0].or(pair[1])?;
        let lanes = pair
            .map(|it| it.filter(|it| (it.source, it.channel) == (source, channel)).map(|it| &it.lanes[..]));
        Some(value_difference(source, &rules.channels[channel].schema, lanes))
    })
}

/// The first predicted system of one tick that does not do again what it did. A world with components
/// that are not replicated cannot be copied whole, so then two copies are compared with each other.
pub fn first_unrepeatable(
    rules: &Rules,
    tick_rate: u64,
    stages: &[TraceStage],
    is_whole: bool,
) -> Option<Nondeterminism> {
    let given = Given::of(stages);
    let mut stages = stages.to_vec();
    if !is_whole {
        let first = given.run(rules, tick_rate, &stages);
        for (stage, (after, effects)) in stages.iter_mut().zip(first).skip(1) {
            stage.after = after.into();
            stage.effects = effects;
        }
    }
    let again = given.run(rules, tick_rate, &stages);
    stages.iter().zip(&again).filter(|(stage, _)| stage.actor.is_predicted()).find_map(|(stage, again)| {
        let difference = first_difference(rules, stage, again)?;
        Some(Nondeterminism { system: stage.name.to_string(), tick: stage.at.0, difference })
    })
}
