//! Predicted spawns, until the server has answered for them.

use super::Predictor;
use crate::client::connection::{ClientStats, FrameOutput};
use crate::client::receive::StateStore;
use crate::instrumentation::DeliveryEvent;

impl Predictor {
    /// Notes new shadows in the store, and answers for those whose tick the server has reached.
    pub fn settle_shadows(
        &mut self,
        store: &mut StateStore,
        output: &mut FrameOutput,
        stats: &mut ClientStats,
    ) {
        for (id, tick) in self.spawned.drain(..) {
            let index = store.open(id);
            let remote = store.remote(index);
            if !std::mem::replace(&mut remote.prediction.is_predicted, true) {
                remote.prediction.shadow = Some(tick);
                self.shadows.push(id);
                stats.shadows_spawned += 1;
                output.log.note(|| DeliveryEvent::Shadow(tick));
            }
        }
        for member in &self.server_state.members {
            let index = store.open(member.id);
            let prediction = &mut store.remote(index).prediction;
            prediction.is_predicted = true;
            prediction.confirmed = self.confirmed;
        }
        self.shadows.retain(|id| {
            let index = store.open(*id);
            let prediction = &mut store.remote(index).prediction;
            if let Some(born) = prediction.shadow.take_if(|born| *born <= self.server_state.tick) {
                let is_matched = prediction.confirmed == self.confirmed;
                output.log.note(|| DeliveryEvent::ShadowAnswered { born, is_matched });
                stats.shadows_matched += u64::from(is_matched);
                stats.shadows_expired += u64::from(!is_matched);
            }
            prediction.shadow.is_some()
        });
    }
}
