//! Messages and replies that wait, in order, for the view to show the entities that they name.

use super::progress::ViewProgress;
use crate::client::receive::ReceivedMessage;
use crate::model::Payload;
use std::collections::VecDeque;
use std::time::Duration;

/// Lanes that may wait: 32 MiB. Past it, the oldest messages are delivered early.
const MOST_LANES: usize = 8 << 20;
const USUAL_ROOM: usize = 64;

#[derive(Default)]
pub struct MessageQueue {
    waiting: VecDeque<ReceivedMessage>,
    lanes: usize,
}

impl MessageQueue {
    pub fn push(&mut self, message: ReceivedMessage) {
        self.lanes += message.lanes();
        self.waiting.push_back(message);
    }

    /// Takes out those that are due, in order.
    pub fn release(&mut self, view: &ViewProgress<'_>, now: Duration) -> Vec<Payload> {
        // A reply's deadline is its request's, and may come before those of the messages ahead of it.
        let overdue = self.waiting.iter().rposition(|it| it.deadline <= now).map_or(0, |last| last + 1);
        let mut due = Vec::new();
        while let Some(message) = self.waiting.pop_front_if(|message| {
            let is_shown =
                message.prerequisite.as_ref().is_none_or(|it| !view.concerns(it) || view.shows(it));
            is_shown || due.len() < overdue || self.lanes > MOST_LANES
        }) {
            self.lanes -= message.lanes();
            due.push(message.payload);
        }
        // What a stall made room for is given back.
        if self.waiting.is_empty() {
            self.waiting.shrink_to(USUAL_ROOM);
        }
        due
    }
}
