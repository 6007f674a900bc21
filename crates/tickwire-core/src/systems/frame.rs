//! What a `present` system is handed.

use super::seen::Seen;
use crate::base::{ClientId, Tick, TypeMap};
use crate::drawing::Sketch;
use crate::model::{Channel, ChannelKind, EmittedEffect, GLOBALS, Payload};
use hecs::{Component, DynamicBundle, Entity, Query, World};
use rustc_hash::FxHashMap;
use std::time::Duration;
use tickwire_wire::{NetId, TypeKey, Wire, from_lanes};

/// One frame of a client's view. What a `present` system adds to it stays on this client, and goes
/// when its entity does. Replicated components are rewritten by Tickwire as they change.
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire, Clone)]
/// struct Health(u8);
///
/// /// Only the renderer has it.
/// struct HealthBar(f32);
///
/// fn add_bars(frame: &mut Frame) {
///     frame.derive::<&Health, _>(|health| (HealthBar(f32::from(health.0) / 100.0),));
/// }
///
/// Game::new("bars").replicate::<Health>().present(add_bars).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[non_exhaustive]
pub struct Frame<'a> {
    /// The view.
    pub view: &'a mut World,
    /// Time since the last frame.
    pub elapsed: Duration,
    /// The frame's picture, if the renderer draws one. Bots have none.
    pub sketch: Option<&'a mut Sketch>,
    pub(crate) delivered: Delivered<'a>,
    pub(crate) player: (Option<ClientId>, Option<NetId>),
    pub(crate) kill_cam: Option<ClientId>,
    pub(crate) entities: &'a FxHashMap<NetId, Entity>,
    /// Every entity as interpolated, while there is a connection and the view interpolates.
    pub(crate) received: Option<&'a Seen<'a>>,
    pub(crate) is_predicted: &'a dyn Fn(NetId) -> bool,
    pub(crate) memories: &'a mut TypeMap,
}

/// An effect to play, or to stop.
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire)]
/// struct Bang;
///
/// fn play_sounds(frame: &mut Frame) {
///     for bang in frame.effects::<Bang>() {
///         println!("a bang from {:?}, on tick {}", bang.source, bang.tick);
///     }
/// }
///
/// Game::new("bangs").effect::<Bang>().present(play_sounds).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[doc(alias = "cue")]
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect<E> {
    /// What the system emitted.
    pub value: E,
    /// The entity that it came from, which may be gone by now.
    pub source: NetId,
    /// The tick that it was emitted on. A cancellation has the source and tick of what it cancels.
    pub tick: Tick,
}

/// What one frame has delivered.
#[derive(Clone, Copy)]
pub struct Delivered<'a> {
    pub(crate) channels: &'a [Channel],
    pub(crate) effects: &'a [EmittedEffect],
    pub(crate) cancelled: &'a [EmittedEffect],
    pub(crate) messages: &'a [Payload],
}

impl<'a> Delivered<'a> {
    /// The effects of one type to play, or with `cancelled` those to stop.
    #[track_caller]
    pub(crate) fn effects<E, F: Fn(&[i32]) -> E>(
        self,
        key: TypeKey,
        cancelled: bool,
        read: F,
    ) -> impl Iterator<Item = Effect<E>> + use<'a, E, F> {
        let channel = Channel::place(self.channels, key, ChannelKind::Effect);
        let all = if cancelled { self.cancelled } else { self.effects };
        let effects = all.iter().filter(move |effect| effect.channel == channel);
        effects.map(move |effect| Effect {
            value: read(&effect.lanes),
            source: effect.source,
            tick: effect.tick,
        })
    }

    #[track_caller]
    pub(crate) fn messages<M, F: Fn(&[i32]) -> M>(
        self,
        key: TypeKey,
        read: F,
    ) -> impl Iterator<Item = M> + use<'a, M, F> {
        let channel = Channel::place(self.channels, key, ChannelKind::Message);
        self.messages
            .iter()
            .filter(move |payload| payload.channel == channel)
            .map(move |payload| read(&payload.lanes))
    }
}

impl<'a> Frame<'a> {
    /// This frame's effects of one type.
    #[track_caller]
    pub fn effects<E: Wire>(&self) -> impl Iterator<Item = Effect<E>> + use<'a, E> {
        self.delivered.effects(TypeKey::of::<E>(), false, from_lanes::<E>)
    }

    /// This frame's effects of one type that were predicted, and turned out not to happen.
    #[track_caller]
    pub fn cancelled_effects<E: Wire>(&self) -> impl Iterator<Item = Effect<E>> + use<'a, E> {
        self.delivered.effects(TypeKey::of::<E>(), true, from_lanes::<E>)
    }

    /// The player that this client is, while connected.
    pub fn id(&self) -> Option<ClientId> {
        self.player.0
    }

    /// The player through whose eyes the view is, while it shows a [`KillCam`](crate::KillCam).
    pub fn kill_cam(&self) -> Option<ClientId> {
        self.kill_cam
    }

    /// The player's character, if it has one. In a kill-cam, that of the player who is followed.
    pub fn character(&self) -> Option<Entity> {
        self.entity(self.player.1?)
    }

    /// The entity of the view that a `NetId` names, while the client holds it.
    pub fn entity(&self, id: NetId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// State of this client's own, such as a log of chat: one value of each type.
    pub fn memory<T: Default + Send + 'static>(&mut self) -> &mut T {
        self.memories.get()
    }

    /// This frame's messages of one type.
    #[track_caller]
    pub fn messages<M: Wire>(&self) -> impl Iterator<Item = M> + use<'a, M> {
        self.delivered.messages(TypeKey::of::<M>(), from_lanes::<M>)
    }

    /// Gives each entity that matches `Q` the components that `describe` makes of it.
    pub fn derive<Q: Query, B: DynamicBundle>(&mut self, mut describe: impl FnMut(Q::Item<'_>) -> B) {
        let matches = self.view.query_mut::<(Entity, Q)>().into_iter();
        let described: Vec<_> = matches.map(|(entity, item)| (entity, describe(item))).collect();
        for (entity, components) in described {
            _ = self.view.insert(entity, components);
        }
    }

    /// A copy of some world-wide state, once it has arrived.
    pub fn global<G: Component + Clone>(&self) -> Option<G> {
        self.view.get::<&G>(self.entity(GLOBALS)?).ok().map(|value| G::clone(&value))
    }
}
