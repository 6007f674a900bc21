//! What a renderer reads of a client: its view, and the last frame's events, messages and effects.

use super::Client;
use super::connection::{Event, RequestError, RequestId};
use super::view::{Aids, ReceivedPoses};
use crate::base::Tick;
use crate::model::{Channel, ChannelKind, GLOBALS, Owner};
use crate::protocol::Feed;
use crate::systems::{Delivered, Effect, Seen};
use hecs::{Component, Entity, World};
use tickwire_wire::{NetId, TypeKey, Wire, from_lanes};

/// The view, and what the last frame brought. Asking for a type that the game does not declare is a panic.
impl Client {
    /// The world as it should be drawn. Each replicated entity has its `NetId`.
    pub fn view(&self) -> &World {
        &self.shown().view.world
    }

    /// The view, to add components or entities of the renderer's own. Nothing here reaches the server.
    pub fn view_mut(&mut self) -> &mut World {
        self.past.shown_mut().map_or(&mut self.view.world, |past| &mut past.view.world)
    }

    /// Switches that show what each aid is worth. They change the view alone.
    pub fn aids(&mut self) -> &mut Aids {
        &mut self.view.aids
    }

    /// The entity of the view that a `NetId` names, while the client holds it.
    pub fn entity(&self, id: NetId) -> Option<Entity> {
        self.shown().view.by_id.get(&id).copied()
    }

    /// The player's character in the view, if it has one: what the server has as `Player::character`.
    pub fn character(&self) -> Option<Entity> {
        self.entity(self.shown().view.character?)
    }

    /// The entities of the view that follow the player's input, such as its character and a vehicle.
    pub fn driven(&self) -> Vec<Entity> {
        let world = self.view();
        let input = &self.rules.components[self.rules.input];
        world.query::<Entity>().with::<&Owner>().iter().filter(|entity| input.is_on(world, *entity)).collect()
    }

    /// A copy of the `C` of the player's character, or else of another entity that it drives.
    pub fn mine<C: Component + Clone>(&self) -> Option<C> {
        let of_character = self.character().and_then(|character| self.copy_of(character));
        of_character.or_else(|| self.driven().into_iter().find_map(|entity| self.copy_of(entity)))
    }

    /// A copy of some world-wide state, once it has arrived.
    pub fn global<G: Component + Clone>(&self) -> Option<G> {
        self.copy_of(self.entity(GLOBALS)?)
    }

    pub(crate) fn copy_of<C: Component + Clone>(&self, entity: Entity) -> Option<C> {
        self.view().get::<&C>(entity).ok().map(|value| C::clone(&value))
    }

    /// The view as the server rewinds to it, for an input or command given now.
    pub fn seen(&self) -> Option<Seen<'_>> {
        let session = self.session.as_ref()?;
        let commands = &self.connection.as_ref()?.commands;
        let received = ReceivedPoses::at(&self.rules, &session.receiver.store, commands.perception.moment);
        let drawn = commands.screen.drawn.as_deref().unwrap_or_default();
        Some(ReceivedPoses { drawn, ..received }.seen(session.id, session.input.tick))
    }

    /// The newest value received of an entity's public component, and the server's tick for it: a ghost to
    /// draw beside a prediction, say.
    pub fn last_heard<C: Wire>(&self, id: NetId) -> Option<(Tick, C)> {
        self.last_heard_lanes(TypeKey::of::<C>(), id).map(|(tick, lanes)| (tick, from_lanes(&lanes)))
    }

    pub(crate) fn last_heard_lanes(&self, key: TypeKey, id: NetId) -> Option<(Tick, Vec<i32>)> {
        let store = &self.shown().session.as_ref()?.receiver.store;
        let mut lanes = Vec::new();
        let remote = store.get(id)?;
        let state = remote.shared.live()?;
        let component = self.rules.components.iter().position(|it| it.key == key)?;
        let is_held =
            store.value(&self.rules, remote, (Feed::Shared, state), (component, Tick::MAX), &mut lanes);
        is_held.then(|| (store.cadence.tick_of(state.until), lanes))
    }

    /// How much has come of what was in interest on joining, for a loading bar. It is 1 from [`Event::WorldReady`] on.
    #[doc(alias = "progress")]
    pub fn loaded(&self) -> f32 {
        self.shown().session.as_ref().map_or(0.0, |session| session.presenter.loaded)
    }

    /// Whether `replication.mapped` is leaving entities out.
    pub fn is_capped(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.server.is_capped)
    }

    /// What happened.
    pub fn events(&self) -> &[Event] {
        &self.output.events
    }

    /// The messages of one type, in the order sent. One that names an entity in this client's interest comes once
    /// the view shows the tick that it was sent on, or after about a second.
    #[track_caller]
    pub fn messages<M: Wire>(&self) -> impl Iterator<Item = M> {
        self.delivered().messages(TypeKey::of::<M>(), from_lanes::<M>)
    }

    /// The outcomes of the requests that are answered with an `R`.
    #[track_caller]
    pub fn replies<R: Wire>(&self) -> impl Iterator<Item = (RequestId, Result<R, RequestError>)> {
        self.replies_of(TypeKey::of::<R>(), from_lanes::<R>)
    }

    pub(crate) fn delivered(&self) -> Delivered<'_> {
        self.output.delivered(&self.rules.channels)
    }

    #[track_caller]
    pub(crate) fn replies_of<R>(
        &self,
        key: TypeKey,
        read: impl Fn(&[i32]) -> R,
    ) -> impl Iterator<Item = (RequestId, Result<R, RequestError>)> {
        let channel = Channel::place(&self.rules.channels, key, ChannelKind::Reply);
        let replies = self.output.replies.iter().filter(move |reply| reply.0 == channel);
        replies.map(move |(_, id, outcome)| (*id, outcome.as_deref().map(&read).map_err(|error| *error)))
    }

    /// The effects of one type to play now.
    #[track_caller]
    pub fn effects<E: Wire>(&self) -> impl Iterator<Item = Effect<E>> {
        self.delivered().effects(TypeKey::of::<E>(), false, from_lanes::<E>)
    }

    /// The effects of one type that were predicted, and turned out not to happen.
    #[track_caller]
    pub fn cancelled_effects<E: Wire>(&self) -> impl Iterator<Item = Effect<E>> {
        self.delivered().effects(TypeKey::of::<E>(), true, from_lanes::<E>)
    }
}
