//! Third in a frame: stepping the predicted entities ahead of the server.
//!
//! Each tick leaves a `snapshot`. When the server's state for that tick arrives, `rollback` compares the two, and on a
//! difference loads the server's and replays. `nearby` keeps what is read but not predicted, `shadows` follows
//! predicted spawns, and `effects` delivers each predicted effect once.

mod effects;
mod nearby;
mod rollback;
mod rollback_log;
mod shadows;
mod snapshot;

pub use effects::EffectLedger;
pub use rollback_log::RollbackLog;
pub use snapshot::PredictedSnapshot;

use crate::base::{SendNumber, Tick};
use crate::client::connection::{ClientStats, FrameOutput};
use crate::game::{Rules, System};
use crate::instrumentation::{Actor, WorldSample};
use crate::model::{Owner, Scene};
use crate::protocol::TickInput;
use crate::systems::{ClientStep, CommandSubmitter, Seen, Step, StepContext};
use hecs::Entity;
use smallvec::SmallVec;
use std::collections::VecDeque;
use tickwire_wire::NetId;

/// What a step reads and writes beyond the predicted world.
pub struct PredictionEnv<'a> {
    pub rules: &'a Rules,
    pub inputs: &'a VecDeque<TickInput>,
    pub effects: &'a mut EffectLedger,
    pub output: &'a mut FrameOutput,
    pub stats: &'a mut ClientStats,
    pub rollback_log: Option<&'a mut RollbackLog>,
    pub tick_rate: u64,
    pub paused: bool,
}

#[derive(Default)]
pub struct Predictor {
    pub scene: Scene,
    /// The `nearby` components of everything else, as last heard.
    nearby: Scene,
    /// One for each tick from the last that the server confirmed. The last is the present.
    pub snapshots: VecDeque<PredictedSnapshot>,
    /// The server's newest word, and its send.
    server_state: PredictedSnapshot,
    pub confirmed: SendNumber,
    /// The last send that told of a late input.
    pub last_late: SendNumber,
    /// The present before and after each of this frame's rollbacks, for the view to bend by.
    pub corrections: Vec<(PredictedSnapshot, PredictedSnapshot)>,
    /// Each predicted spawn and its tick, until the store has noted it.
    spawned: Vec<(NetId, Tick)>,
    shadows: Vec<NetId>,
    spare: Vec<PredictedSnapshot>,
    lanes: Vec<i32>,
}

impl Predictor {
    /// The last tick predicted, once there has been a state to start from.
    pub fn tick(&self) -> Option<Tick> {
        self.snapshots.back().map(|snapshot| snapshot.tick)
    }

    pub fn confirmed_tick(&self) -> Tick {
        self.server_state.tick
    }

    /// A character's entity, if it is predicted as the player's own.
    pub fn owned(&self, character: Option<NetId>) -> Option<Entity> {
        self.scene.entity(character?).filter(|entity| self.scene.world.satisfies::<&Owner>(*entity))
    }

    fn remember(&mut self, rules: &Rules, tick: Tick) {
        let mut snapshot = self.spare.pop().unwrap_or_default();
        snapshot.take(rules, &self.scene, tick);
        // A server that sends no whole state is not followed for ever.
        if self.snapshots.len() > 2_048 {
            self.snapshots.pop_front();
        }
        self.snapshots.push_back(snapshot);
    }

    /// Runs the next tick. Client systems run only if given what they need.
    pub fn step(
        &mut self,
        env: &mut PredictionEnv<'_>,
        replaying: bool,
        local: Option<(&Seen<'_>, &dyn CommandSubmitter)>,
    ) {
        let rules = env.rules;
        let tick = self.tick().unwrap_or_default() + 1;
        let entry = env.inputs.binary_search_by_key(&tick, |entry| entry.tick).ok().map(|at| &env.inputs[at]);
        let input = &rules.components[rules.input];
        entry.map_or(&rules.neutral_input, |entry| &entry.input).clone_into(&mut self.lanes);
        // The server rounds what it was sent once more, which can tip a quaternion that sits on a tie.
        input.schema.settle(&mut self.lanes);
        for entity in
            self.scene.world.query_mut::<Entity>().with::<&Owner>().into_iter().collect::<SmallVec<[_; 8]>>()
        {
            input.overwrite(&mut self.scene.world, entity, &self.lanes);
        }
        self.scene.begin_tick();
        if let Some(rollback_log) = &mut env.rollback_log {
            rollback_log.begin_tick(rules, &self.scene, tick);
        }
        for (place, system) in System::with_places(rules.systems_at(tick)).filter(|_| !env.paused) {
            let read_observer = env.rollback_log.as_ref().map(|rollback_log| &rollback_log.trace as _);
            let context = StepContext {
                heard: Some(&self.nearby),
                replaying,
                read_observer,
                ..rules.context(&self.scene, tick, env.tick_rate)
            };
            let actor = match (system, local) {
                (System::Predicted(name, system), _) => {
                    system(&Step { context, name, is_predicted: true });
                    (if replaying { Actor::Replayed } else { Actor::Predicted }, name)
                }
                (System::Client(name, system), Some((seen, requests))) => {
                    system(&ClientStep { step: Step { context, name, is_predicted: false }, seen, requests });
                    (Actor::Client, name)
                }
                _ => continue,
            };
            self.scene.commit(|id| self.spawned.push((id, tick)));
            if let Some(rollback_log) = &mut env.rollback_log {
                let effects = self.scene.pending.get_mut().effects.iter().map(|it| it.0.clone()).collect();
                rollback_log.trace.push(
                    (tick, place),
                    actor,
                    WorldSample::of_scene(rules, &self.scene),
                    effects,
                );
            }
            for (effect, ..) in self.scene.pending.get_mut().effects.drain(..) {
                if matches!(system, System::Client(..)) {
                    env.output.effects.push(effect);
                } else if !rules.channels[effect.channel].confirmed_only {
                    env.effects.predict(rules, effect, env.output, env.stats);
                }
            }
        }
        self.remember(rules, tick);
    }
}
