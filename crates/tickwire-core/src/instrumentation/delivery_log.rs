//! What passed over a connection, as one side saw it.

use crate::base::{ClientId, Tick};
use crate::model::{EmittedEffect, Payload};

/// Something that one side sent, or delivered.
pub enum DeliveryEvent {
    /// A guaranteed message or reply.
    Message(Payload),
    /// A guaranteed command.
    Command(Payload),
    /// Sent by the server, or played on its word.
    Effect(EmittedEffect),
    PredictedEffect(EmittedEffect),
    CancelledEffect(EmittedEffect),
    EffectsSettledBefore(Tick),
    /// Spawned on this tick.
    Shadow(Tick),
    ShadowAnswered {
        born: Tick,
        is_matched: bool,
    },
    Ended,
}

/// A player, and the tick on which this connection of its was admitted.
pub type ConnectionId = (ClientId, Tick);

pub struct ConnectionLog(pub ConnectionId, pub Vec<DeliveryEvent>);

/// Keeps nothing until it is started.
#[derive(Default)]
pub struct DeliveryLog {
    pub is_wanted: bool,
    connections: Vec<ConnectionLog>,
}

impl DeliveryLog {
    pub fn start(&mut self, player: ClientId, admitted: Tick) {
        self.connections.push(ConnectionLog((player, admitted), Vec::new()));
    }

    #[inline]
    pub fn note(&mut self, event: impl FnOnce() -> DeliveryEvent) {
        if let Some(current) = self.connections.last_mut() {
            current.1.push(event());
        }
    }

    pub fn take_all(&mut self) -> Vec<ConnectionLog> {
        let Some(current) =
            self.connections.last().filter(|it| self.connections.len() > 1 || !it.1.is_empty())
        else {
            return Vec::new();
        };
        let fresh = vec![ConnectionLog(current.0, Vec::new())];
        std::mem::replace(&mut self.connections, fresh)
    }
}
