//! Which entities one client has lately predicted without owning them, which the rewind needs to know.

use crate::base::SendNumber;
use crate::server::send::capture::SendHistory;
use std::ops::Range;
use tickwire_wire::NetId;

struct Prediction {
    id: NetId,
    record: u32,
    sends: Range<SendNumber>,
}

#[derive(Default)]
pub struct PredictionHistory(Vec<Prediction>);

impl PredictionHistory {
    /// A record has entered the client's private feed.
    pub fn begin(&mut self, private: &SendHistory, record: u32) {
        let key = private.records[record as usize].key;
        if !key.owned {
            self.0.push(Prediction { id: key.id, record, sends: private.send..SendNumber::MAX });
        }
    }

    pub fn end(&mut self, private: &SendHistory, record: u32) {
        for prediction in self.0.iter_mut().filter(|it| it.record == record) {
            prediction.sends.end = prediction.sends.end.min(private.send);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, id: NetId) -> bool {
        self.0.iter().any(|prediction| prediction.id == id)
    }

    pub fn forget(&mut self, oldest: SendNumber) {
        self.0.retain(|prediction| prediction.sends.end > oldest);
    }

    /// The private record of an entity that the client was told to predict as of `send`.
    pub fn record(&self, id: NetId, send: SendNumber) -> Option<u32> {
        self.0.iter().find(|it| it.id == id && it.sends.contains(&send)).map(|it| it.record)
    }
}
