//! What a frame tells the game: events, messages, replies and effects.

use crate::base::{ClientId, Reason};
use crate::instrumentation::DeliveryLog;
use crate::model::{Channel, EmittedEffect, Payload};
use crate::systems::Delivered;
use hecs::Entity;
use tickwire_wire::NetId;

/// Where a client's connection stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It has never been given a connection.
    Idle,
    /// It waits for admission.
    Connecting,
    /// It is a player.
    Connected,
    /// Its connection ended, or was refused.
    Disconnected(Reason),
    /// It is in the lobby or the queue, and in no match.
    Waiting,
}

/// Something that happened in the last frame.
///
/// Events about entities are the differences between one frame's view and the next. So what is undone
/// between two sends is no event, and an entity's first components come with `Spawned` alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The client was admitted, or resumed.
    Connected(ClientId),
    /// The view has everything that was in interest on joining.
    WorldReady,
    /// The connection ended. The view stays as it was until the next one begins.
    Disconnected(Reason),
    /// An entity came into the view.
    Spawned(Entity, NetId),
    /// An entity left the view, despawned or out of interest.
    Despawned(Entity, NetId),
    /// An entity gained the component of this name.
    Added(Entity, &'static str),
    /// An entity lost the component of this name.
    Removed(Entity, &'static str),
    /// A command of this name passed its rate limit, and no system saw it.
    CommandRefused(String),
    /// `replication.mapped` began, or ceased, to leave entities out.
    Capped(bool),
    /// The player has left its match for another, or for the lobby. The view stays as it was until `Connected`.
    Moving,
    /// It could not go where it asked to, and is where it was.
    MoveRefused(Reason),
    /// The view has become a kill-cam through that player's eyes, or with `None` is live again.
    KillCam(Option<ClientId>),
}

/// Pairs a request with its reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RequestId(pub(crate) u32);

/// Why a request has no reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// None came in time. The server may have acted on it all the same.
    #[error("no reply came in time")]
    TimedOut,
    /// It passed its rate limit, and no system saw it.
    #[error("sent too often")]
    Refused,
    /// The connection ended first.
    #[error("the connection ended")]
    Disconnected,
}

/// One frame's worth. It is replaced each frame, so what a game never reads takes no memory.
#[derive(Default)]
pub struct FrameOutput {
    pub events: Vec<Event>,
    pub messages: Vec<Payload>,
    /// Each with its reply's channel.
    pub replies: Vec<(usize, RequestId, Result<Vec<i32>, RequestError>)>,
    pub effects: Vec<EmittedEffect>,
    pub cancelled: Vec<EmittedEffect>,
    /// What the server has told an inspector.
    pub inspection: Vec<Vec<u8>>,
    /// It outlasts the frame.
    pub log: DeliveryLog,
}

impl FrameOutput {
    pub fn delivered<'a>(&'a self, channels: &'a [Channel]) -> Delivered<'a> {
        Delivered { channels, effects: &self.effects, cancelled: &self.cancelled, messages: &self.messages }
    }
}
