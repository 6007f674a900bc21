//! What one client has lately said of its screen, for rewinds.

use crate::base::Moment;
use crate::model::Perception;
use crate::protocol::{DrawnValue, LateArrival};
use std::collections::VecDeque;
use std::sync::Arc;

const MOST_LATE: usize = 512;
const MOST_DRAWN: usize = 64;

#[derive(Default)]
pub struct ScreenReports {
    /// In order of sequence.
    late: VecDeque<LateArrival>,
    /// The latest moment among those.
    pub last_late: Option<Moment>,
    drawn: VecDeque<(Perception, Arc<[DrawnValue]>)>,
}

impl ScreenReports {
    /// What is first said of a datagram stands.
    pub fn note_late(&mut self, arrivals: &[LateArrival]) {
        for arrival in arrivals {
            if let Err(place) = self.late.binary_search_by_key(&arrival.sequence, |it| it.sequence) {
                self.late.insert(place, *arrival);
                self.last_late = self.last_late.max(Some(arrival.moment));
            }
            if self.late.len() > MOST_LATE {
                self.late.pop_front();
            }
        }
    }

    pub fn note_drawn(&mut self, perception: Perception, values: Option<Arc<[DrawnValue]>>) {
        self.drawn.extend(values.map(|values| (perception, values)));
        if self.drawn.len() > MOST_DRAWN {
            self.drawn.pop_front();
        }
    }

    pub fn lateness(&self, sequence: u64) -> Option<Moment> {
        self.late.binary_search_by_key(&sequence, |it| it.sequence).ok().map(|place| self.late[place].moment)
    }

    pub fn drawn(&self, perception: Perception) -> Option<&[DrawnValue]> {
        self.drawn.iter().rfind(|report| report.0 == perception).map(|report| &*report.1)
    }
}
