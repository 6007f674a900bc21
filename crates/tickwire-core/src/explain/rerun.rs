//! Runs one of a client's ticks again, in a world of its own.

use super::still::{Still, difference};
use super::trace::{Actor, Stage};
use super::{Difference, Nondeterminism};
use crate::game::{Context, Emitted, Rules, Scene, System};
use crate::{Step, Tick};

/// What a tick starts from, and what each of its stages reads.
#[derive(Clone)]
pub struct Given {
    pub start: Still,
    pub reads: Vec<Still>,
}

impl Given {
    /// `stages` begin with the tick's input.
    pub fn of(stages: &[Stage]) -> Self {
        Self {
            start: Still::clone(&stages[0].after),
            reads: stages.iter().map(|stage| stage.read.clone()).collect(),
        }
    }

    /// What each stage leaves, and emits. The whole tick runs, since one system may hand the next a
    /// field that is not replicated.
    pub fn run(&self, rules: &Rules, tick_rate: u64, stages: &[Stage]) -> Vec<(Still, Vec<Emitted>)> {
        let (mut scene, mut before) = (Scene::default(), &*stages[0].after);
        self.start.write(rules, self.start.cells(), &mut scene);
        let mut results = Vec::new();
        for (stage, read) in stages.iter().zip(&self.reads) {
            let (tick, place) = stage.at;
            if let Some(System::Predicted(name, system)) = place.checked_sub(1).map(|at| &rules.systems[at]) {
                let mut heard = Scene::default();
                read.write(rules, read.cells(), &mut heard);
                let context = Context { heard: Some(&heard), ..rules.context(&scene, tick, tick_rate) };
                system(&Step {
                    context: Context { replaying: stage.actor == Actor::Replayed, ..context },
                    name,
                    is_predicted: true,
                });
                scene.commit(|_| ());
            } else {
                stage.after.write(rules, before.unequal(&stage.after), &mut scene);
            }
            before = &stage.after;
            let effects = scene.pending.get_mut().effects.drain(..).map(|effect| effect.0).collect();
            results.push((Still::of_scene(rules, &scene), effects));
        }
        results
    }
}

fn first_difference(
    rules: &Rules,
    stage: &Stage,
    (again, effects): &(Still, Vec<Emitted>),
) -> Option<Difference> {
    let in_state = stage.after.unequal(again).first().map(|cell| stage.after.describe(rules, again, *cell));
    in_state.or_else(|| {
        let pairs =
            (0..stage.effects.len().max(effects.len())).map(|at| [stage.effects.get(at), effects.get(at)]);
        let pair = { pairs }.find(|pair| pair[0] != pair[1])?;
        let Emitted { source, channel, .. } = *pair[0].or(pair[1])?;
        let lanes = pair
            .map(|it| it.filter(|it| (it.source, it.channel) == (source, channel)).map(|it| &it.lanes[..]));
        Some(difference(source, &rules.channels[channel].schema, lanes))
    })
}

/// The first predicted system of one tick that does not do again what it did. A world with components
/// that are not replicated cannot be copied whole, so then two copies are compared with each other.
pub fn first_unrepeatable(
    rules: &Rules,
    tick_rate: u64,
    stages: &[Stage],
    is_whole: bool,
) -> Option<Nondeterminism> {
    let (given, mut stages) = (Given::of(stages), stages.to_vec());
    if !is_whole {
        let first = given.run(rules, tick_rate, &stages);
        for (stage, (after, effects)) in stages.iter_mut().zip(first).skip(1) {
            (stage.after, stage.effects) = (after.into(), effects);
        }
    }
    let again = given.run(rules, tick_rate, &stages);
    stages.iter().zip(&again).filter(|(stage, _)| stage.actor.is_predicted()).find_map(|(stage, again)| {
        let difference = first_difference(rules, stage, again)?;
        Some(Nondeterminism { system: stage.name.to_string(), tick: Tick(stage.at.0), difference })
    })
}
