//! Where a client drew the entities that it predicts and does not own.

use super::rewound_view::RewoundView;
use crate::base::SendNumber;
use crate::protocol::DrawnValue;
use tickwire_wire::NetId;

/// A correction is mostly bent away in this long, so what was predicted that long ago may still show.
const BENDING_MS: u64 = 250;

impl RewoundView<'_> {
    /// The newest send that the client says that it had.
    fn heard(&self) -> SendNumber {
        self.interest
            .private
            .log
            .iter()
            .rfind(|span| self.is_held(span))
            .map_or(self.private.send, |span| span.send)
    }

    /// Takes the client's word, within where the entity has lately been or was heading.
    pub(super) fn reported_pose(&self, drawn: &DrawnValue, lanes: &mut Vec<i32>) -> bool {
        let Self { rules, history, interpolator, .. } = *self;
        let visit = self.interest.history.by_id.get(&drawn.id).and_then(|visits| visits.last());
        let Some(visit) = visit.filter(|_| self.interest.predictions.has(drawn.id)) else { return false };
        let cadence = interpolator.cadence;
        let component_type = &rules.components[drawn.component];
        let first =
            cadence.send_by(interpolator.moment.tick().back(cadence.ticks(BENDING_MS))).max(self.oldest);
        let sends_ahead = cadence.send_by(self.tick).since(self.heard().max(self.assumed_held_until)) + 2;
        let mut samples: Vec<Vec<i32>> = Vec::new();
        for send in (first.0..=history.send.0).map(SendNumber) {
            let Some(row) = self.row(send, Some(visit.record), drawn.component) else { continue };
            let mut exact = Vec::new();
            component_type.tween.append(&component_type.schema, (row, row), 0.0, &mut exact);
            let mut heading = samples.last().unwrap_or(&exact).clone();
            let ahead = sends_ahead.min(cadence.send_by(self.tick).since(send) + 1);
            component_type.schema.blend(&mut heading, &exact, 1.0 + ahead as f64);
            samples.extend([heading, exact]);
        }
        drawn.lanes.clone_into(lanes);
        component_type.schema.keep_among(lanes, &samples);
        !samples.is_empty()
    }

    /// With no word from the client: where it would be if the prediction was right.
    pub(super) fn estimated_pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> bool {
        let Self { rules, private, interest, .. } = *self;
        let Some(record) = interest.predictions.record(id, self.heard()) else { return false };
        let captured = &private.records[record as usize];
        if captured.key.id != id || !captured.archetype.has(component) {
            return false;
        }
        lanes.clear();
        if private.format.with_lanes.has(component) {
            lanes.extend(private.row(component, record, private.send));
        }
        // It was drawn between the two ticks before the input's.
        let cadence = self.interpolator.cadence;
        let ticks = self.tick.since(cadence.tick_of(private.send)) as f64 - 1.5;
        rules.components[component].schema.extrapolate(lanes, ticks / cadence.tick_rate as f64);
        true
    }
}
