//! An update's events, kept until the program has read them.

use crate::error::{NOTHING, Outcome};
use crate::named_types::NamedTypes;
use std::ops::Range;
use tickwire::{Client, Event, NetId, Reason, RequestError};
use tickwire_core::untyped::{Delivery, DeliveryKind, UntypedClient};

/// What an event is. Pass over any that you do not know, since later versions may add some.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TickwireEventKind {
    /// The player was admitted to a match, or has resumed.
    #[default]
    Connected = 1,
    /// The view has everything that was in interest on joining.
    WorldReady,
    /// The connection dropped, and the library is trying another. It has a reason and a text.
    Reconnecting,
    /// The connection has ended for good, or was refused. It has a reason and a text.
    Disconnected,
    /// The player has left its match for another, or for the lobby.
    Moving,
    /// It could not go where it asked to. It has a reason and a text.
    MoveRefused,
    /// `entity` came into the view, with its first components.
    Spawned,
    /// `entity` left the view.
    Despawned,
    /// `entity` gained a component of `type`.
    Added,
    /// `entity` lost a component of `type`.
    Removed,
    /// A message of `type`. It has a value.
    Message,
    /// An effect of `type` to play now, from `entity`. It has a value.
    Effect,
    /// An effect that was predicted, and turned out not to happen. It has the same.
    EffectCancelled,
    /// The answer to `request`, of `type`. It has a value.
    Reply,
    /// `request` will have no answer. It has a reason and a text.
    RequestFailed,
    /// A command passed its rate limit. Its text is the command's name.
    CommandRefused,
    /// Its text is a line that the game printed, or a warning.
    Log,
    /// The view has become a kill-cam. `entity` is the character that it follows, or 0 if that player has none.
    KillCamBegan,
    /// The view is live again.
    KillCamEnded,
}

/// Why something ended or was refused. The event's text says more.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TickwireReason {
    /// None of these.
    #[default]
    Other,
    /// No server answered, or its certificate is not trusted.
    Unreachable,
    /// The server runs another game, or another version.
    Mismatch,
    /// The server or the match is full, or too busy.
    Full,
    /// The game or a ticket's check did not admit the player.
    Rejected,
    /// The game or an operator removed the player.
    Kicked,
    /// The server is stopping, or restarting its match.
    Closing,
    /// The connection was lost.
    Lost,
    /// The match is over, or has failed.
    MatchEnded,
    /// There is no match such as was asked for.
    NoMatch,
    /// No reply came in time.
    TimedOut,
    /// It passed a rate limit.
    TooOften,
}

/// Something that happened in the last update. Fields that its kind does not name are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TickwireEvent {
    /// The size of this struct.
    pub size: u32,
    /// What it is.
    pub kind: TickwireEventKind,
    /// The entity that it is about.
    pub entity: u64,
    /// A number from `tickwire_type`.
    pub r#type: u32,
    /// A number from `tickwire_request`.
    pub request: u32,
    /// Why.
    pub reason: TickwireReason,
    /// The bytes that `tickwire_event_value` gives.
    pub value_size: u32,
}

fn event(kind: TickwireEventKind, entity: NetId) -> TickwireEvent {
    TickwireEvent {
        size: size_of::<TickwireEvent>() as u32,
        kind,
        entity: entity.to_bits(),
        ..Default::default()
    }
}

fn code_of(reason: &Reason) -> TickwireReason {
    match reason {
        Reason::Unreachable(_) => TickwireReason::Unreachable,
        Reason::Mismatch(_) => TickwireReason::Mismatch,
        Reason::Full | Reason::Busy => TickwireReason::Full,
        Reason::Rejected(_) => TickwireReason::Rejected,
        Reason::Kicked(_) => TickwireReason::Kicked,
        Reason::Closing | Reason::Restarting => TickwireReason::Closing,
        Reason::TimedOut | Reason::Lost | Reason::NothingToResume => TickwireReason::Lost,
        Reason::MatchEnded(_) | Reason::MatchFailed => TickwireReason::MatchEnded,
        Reason::NoMatch(_) => TickwireReason::NoMatch,
        Reason::Flooding => TickwireReason::TooOften,
        _ => TickwireReason::Other,
    }
}

struct QueuedEvent {
    event: TickwireEvent,
    value: Range<usize>,
    text: String,
}

#[derive(Default)]
pub(crate) struct EventQueue {
    queued: Vec<QueuedEvent>,
    values: Vec<i32>,
    taken: usize,
}

impl EventQueue {
    pub fn clear(&mut self) {
        self.queued.clear();
        self.values.clear();
        self.taken = 0;
    }

    fn push(&mut self, event: TickwireEvent, value: &[i32], text: String) {
        let start = self.values.len();
        self.values.extend(value);
        let event = TickwireEvent { value_size: size_of_val(value) as u32, ..event };
        self.queued.push(QueuedEvent { event, value: start..self.values.len(), text });
    }

    pub fn push_text(&mut self, kind: TickwireEventKind, text: String) {
        self.push(event(kind, NetId::default()), &[], text);
    }

    pub fn push_reason(&mut self, kind: TickwireEventKind, reason: &Reason) {
        let event = TickwireEvent { reason: code_of(reason), ..event(kind, NetId::default()) };
        self.push(event, &[], reason.to_string());
    }

    /// All of a client's frame but its ending, which may not be final.
    pub fn push_frame(&mut self, client: &Client, types: &NamedTypes) {
        for happened in client.events() {
            self.push_event(happened, client, types);
        }
        client.each_delivery(&mut |delivery| self.push_delivery(&delivery, types));
    }

    fn push_event(&mut self, happened: &Event, client: &Client, types: &NamedTypes) {
        use TickwireEventKind as Kind;
        let of_component = |kind, entity, name| {
            let id = *client.view().get::<&NetId>(entity).ok()?;
            Some(TickwireEvent { r#type: types.number_of(name)?, ..event(kind, id) })
        };
        let event = match *happened {
            Event::Connected(_) => Some(event(Kind::Connected, NetId::default())),
            Event::WorldReady => Some(event(Kind::WorldReady, NetId::default())),
            Event::Moving => Some(event(Kind::Moving, NetId::default())),
            Event::KillCam(Some(_)) => {
                let followed =
                    client.character().and_then(|it| client.view().get::<&NetId>(it).ok().map(|id| *id));
                Some(event(Kind::KillCamBegan, followed.unwrap_or_default()))
            }
            Event::KillCam(None) => Some(event(Kind::KillCamEnded, NetId::default())),
            Event::Spawned(_, id) => Some(event(Kind::Spawned, id)),
            Event::Despawned(_, id) => Some(event(Kind::Despawned, id)),
            Event::Added(entity, name) => of_component(Kind::Added, entity, name),
            Event::Removed(entity, name) => of_component(Kind::Removed, entity, name),
            Event::MoveRefused(ref reason) => return self.push_reason(Kind::MoveRefused, reason),
            Event::CommandRefused(ref name) => return self.push_text(Kind::CommandRefused, name.clone()),
            _ => None,
        };
        if let Some(event) = event {
            self.push(event, &[], String::new());
        }
    }

    fn push_delivery(&mut self, delivery: &Delivery<'_>, types: &NamedTypes) {
        use TickwireEventKind as Kind;
        let mut event = match delivery.kind {
            DeliveryKind::Message => event(Kind::Message, NetId::default()),
            DeliveryKind::Effect => event(Kind::Effect, delivery.id),
            DeliveryKind::Cancelled => event(Kind::EffectCancelled, delivery.id),
            DeliveryKind::Reply => TickwireEvent {
                request: delivery.id.to_bits() as u32,
                ..event(Kind::Reply, NetId::default())
            },
        };
        match (delivery.lanes, types.number_of(delivery.name)) {
            (Ok(lanes), Some(r#type)) => self.push(TickwireEvent { r#type, ..event }, lanes, String::new()),
            (Ok(_), None) => {}
            (Err(error), _) => {
                event.kind = Kind::RequestFailed;
                event.reason = match error {
                    RequestError::TimedOut => TickwireReason::TimedOut,
                    RequestError::Refused => TickwireReason::TooOften,
                    _ => TickwireReason::Lost,
                };
                self.push(event, &[], error.to_string());
            }
        }
    }

    pub fn take(&mut self) -> Outcome<TickwireEvent> {
        let event = self.queued.get(self.taken).ok_or(NOTHING)?.event;
        self.taken += 1;
        Ok(event)
    }

    fn last_taken(&self) -> Outcome<&QueuedEvent> {
        self.queued[..self.taken].last().ok_or(NOTHING)
    }

    /// That of the event last taken, with its type.
    pub fn value(&self) -> Outcome<(u32, &[i32])> {
        self.last_taken().map(|queued| (queued.event.r#type, &self.values[queued.value.clone()]))
    }

    pub fn text(&self) -> Outcome<&str> {
        self.last_taken().map(|queued| &*queued.text)
    }
}
