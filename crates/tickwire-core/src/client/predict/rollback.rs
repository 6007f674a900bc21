//! Comparing a prediction with the server's state, and replaying from that where they differ.

use super::{PredictionEnv, Predictor};
use crate::base::SendNumber;
use crate::client::receive::StateStore;
use crate::game::Rules;
use tickwire_wire::NetId;

impl Predictor {
    /// Compares the newest whole state that prediction has reached, and replays on a difference.
    /// With `resync`, or before the first state, it starts afresh from the newest even if that lies ahead.
    /// `claimant_at` gives the entity whose claimed components the client is the judge of.
    pub fn reconcile(
        &mut self,
        store: &mut StateStore,
        env: &mut PredictionEnv<'_>,
        claimant_at: impl Fn(SendNumber) -> Option<NetId>,
        resync: bool,
    ) {
        let rules = env.rules;
        let present = self.tick();
        let reached = present.filter(|_| !resync).map_or(SendNumber::MAX, |tick| store.cadence.send_by(tick));
        let mut complete = store.private_complete.iter().filter(|send| **send <= reached);
        let Some(&send) = complete.rfind(|send| store.has_rich_values_of(rules, **send)) else { return };
        store.private_complete.retain(|later| *later > send);
        if present.is_some() && send <= self.confirmed {
            return;
        }
        let claimant = claimant_at(send);
        self.server_state.load_from_server(rules, store, send, claimant);
        let was_late = self.last_late > std::mem::replace(&mut self.confirmed, send);
        self.settle_shadows(store, env.output, env.stats);
        let tick = self.server_state.tick;
        let mut is_handover = false;
        if let Some(predicted) = self.snapshots.iter().find(|snapshot| snapshot.tick == tick) {
            // Where nothing was predicted, as before a character arrives, nothing was mispredicted.
            let counts = u64::from(!predicted.members.is_empty());
            env.stats.checks += counts;
            if self.server_state.agrees(rules, predicted) {
                if let Some(rollback_log) = &mut env.rollback_log {
                    _ = rollback_log.trace.take_until(tick);
                }
                // The view blends from the tick before the present, so that one stays.
                while self.snapshots.len() > 2 && self.snapshots[0].tick < tick {
                    self.spare.extend(self.snapshots.pop_front());
                }
                return;
            }
            is_handover = counts > 0 && self.server_state.agrees_but_for_handovers(rules, predicted);
            env.stats.rollbacks += counts;
            if let Some(rollback_log) = env.rollback_log.as_mut().filter(|_| counts > 0) {
                let sides = [predicted, &self.server_state].map(|side| side.sample(rules));
                rollback_log.rolled_back(tick, sides, was_late, claimant, env.tick_rate);
            }
        }
        if let Some(rollback_log) = &mut env.rollback_log {
            rollback_log.trace.stages.clear();
        }
        let before = self.snapshots.pop_back();
        self.spare.extend(self.snapshots.drain(..));
        self.load(rules, store);
        self.remember(rules, tick);
        env.effects.begin_replay(tick);
        for _ in 0..present.unwrap_or_default().since(tick) {
            self.step(env, true, None);
            env.stats.steps_replayed += 1;
        }
        if let Some(before) = before.filter(|before| before.tick >= tick)
            && let Some(after) = self.snapshots.back()
        {
            // Nothing was mispredicted, if a change in what is predicted leaves the rest as it was.
            if is_handover && after.agrees_but_for_handovers(rules, &before) {
                env.stats.rollbacks -= 1;
                env.stats.handovers += 1;
                if let Some(rollback_log) = &mut env.rollback_log {
                    rollback_log.evidence.pop();
                }
            }
            self.corrections.push((before, after.clone()));
        }
    }

    /// Sets the predicted world to the server's state.
    fn load(&mut self, rules: &Rules, store: &StateStore) {
        let server_state = std::mem::take(&mut self.server_state);
        let ids = self.scene.world.query_mut::<&NetId>().into_iter().copied();
        for id in ids.filter(|id| server_state.member(*id).is_none()).collect::<Vec<_>>() {
            self.scene.despawn(id);
        }
        for member in &server_state.members {
            let entity = self.scene.entity_or_spawn(member.id);
            self.refresh(rules, store, entity, member.id);
            for (component, component_type) in rules.stepped.iter().map(|at| (at, &rules.components[at])) {
                self.lanes.clear();
                let is_ours = member.claimed.has(component)
                    && component_type.read(&self.scene.world, entity, &mut self.lanes);
                match server_state.lanes(rules, member, component) {
                    Some(lanes) if is_ours && !component_type.schema.is_cut(lanes, &self.lanes) => {}
                    Some(lanes) => component_type.write(&mut self.scene.world, entity, lanes),
                    None => component_type.remove(&mut self.scene.world, entity),
                }
            }
        }
        self.server_state = server_state;
    }
}
