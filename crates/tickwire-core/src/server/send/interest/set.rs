//! The entities that one client holds.

use super::departures::Departures;
use super::history::InterestHistory;
use super::predictions::PredictionHistory;
use super::slots::Slots;
use crate::game::Rules;
use crate::protocol::Feed;
use crate::server::send::capture::SendHistory;
use glam::Vec3;

#[derive(Default)]
pub struct InterestSet {
    pub private: Slots,
    pub shared: Slots,
    pub history: InterestHistory,
    pub predictions: PredictionHistory,
    /// By feed, on a server that shows states.
    pub departures: [Departures; 2],
    /// Where it was last measured from.
    pub centre: Option<Vec3>,
    /// The population of which it holds all, in a game with no rules of interest.
    pub complete_at: Option<u64>,
}

impl InterestSet {
    pub fn slots_mut(&mut self, feed: Feed) -> &mut Slots {
        if feed == Feed::Private { &mut self.private } else { &mut self.shared }
    }

    /// Drops the logs of datagrams that can no longer be acknowledged, or rewound to.
    pub fn forget_old_datagrams(&mut self, rules: &Rules, history: &SendHistory) {
        // An acknowledgement may take five seconds; the rewind needs its history's worth.
        let oldest = history.send.back(5 * rules.settings.replication.state_rate).min(history.oldest());
        let oldest_acknowledged = if rules.perceives { history.oldest() } else { history.send };
        self.private.forget(oldest, oldest_acknowledged);
        self.shared.forget(oldest, oldest_acknowledged);
        self.predictions.forget(oldest_acknowledged);
    }
}
