//! For each method that is given its type as a parameter, the twin that is called on a [`Type`].

use super::columns::DeclaredStorage;
use super::entity::DynamicEntity;
use super::types::Type;
use super::value::Value;
use crate::client::{Client, RequestError, RequestId};
use crate::model::Storage;
use crate::systems::{Claim, Command, Delivered, Effect, Frame, Seen, ServerStep, Step, Unseen};
use hecs::Entity;
use tickwire_wire::{NetId, to_lanes};

/// A [`Client`], or a [`Frame`] of one: whatever has a frame's messages and effects.
#[derive(Clone, Copy)]
pub struct Inbound<'a>(Delivered<'a>);

impl<'a> From<&'a Client> for Inbound<'a> {
    fn from(client: &'a Client) -> Self {
        Self(client.delivered())
    }
}

impl<'a> From<&Frame<'a>> for Inbound<'a> {
    fn from(frame: &Frame<'a>) -> Self {
        Self(frame.delivered)
    }
}

/// In any system.
impl Type {
    /// As [`Step::remove`].
    pub fn remove(&self, step: &Step<'_>, entity: Entity) {
        step.check_write(self.0.key.storage);
        let storage = DeclaredStorage(self.clone());
        step.context.scene.pending.borrow_mut().commands.queue(move |world| storage.remove(world, entity));
    }

    /// As [`Step::nearby`].
    pub fn nearby(&self, step: &Step<'_>) -> Vec<(NetId, Value)> {
        self.gather(step, false)
    }

    /// As [`Step::nearby_rounded`].
    pub fn nearby_rounded(&self, step: &Step<'_>) -> Vec<(NetId, Value)> {
        self.gather(step, true)
    }

    fn gather(&self, step: &Step<'_>, rounded: bool) -> Vec<(NetId, Value)> {
        step.gather_nearby(self.0.key.storage, self.name(), rounded, |_, world, is_exact, found| {
            self.visit(world, None, |entity, value| {
                let Ok(id) = world.get::<&NetId>(entity) else { return };
                if rounded && is_exact {
                    let mut lanes = to_lanes(value);
                    self.0.parts[0].schema.settle(&mut lanes);
                    found.push((*id, self.value_of(&lanes)));
                } else {
                    found.push((*id, value.clone()));
                }
            });
        })
    }

    /// As [`Step::global`]. To change it, or to read it in a view, [`query`](super::query) for it.
    pub fn global(&self, step: &Step<'_>) -> Option<Value> {
        step.read_global(self.0.key.storage, |globals| DynamicEntity::from(globals).value(self))
    }

    /// As [`Seen::get`].
    pub fn seen(&self, seen: &Seen<'_>, id: NetId) -> Result<Value, Unseen> {
        seen.lanes(self.0.key, id).map(|lanes| self.value_of(&lanes))
    }

    /// As [`Seen::all`].
    pub fn all_seen(&self, seen: &Seen<'_>) -> Vec<(NetId, Value)> {
        seen.ids().into_iter().filter_map(|id| Some((id, self.seen(seen, id).ok()?))).collect()
    }
}

/// In a server system.
impl Type {
    /// As [`ServerStep::commands`].
    pub fn commands(&self, step: &ServerStep<'_>) -> Vec<Command<Value>> {
        step.commands_of(self.0.key, |lanes| self.value_of(lanes)).collect()
    }

    /// As [`ServerStep::claims`].
    pub fn claims(&self, step: &ServerStep<'_>) -> Vec<Claim<Value>> {
        step.claims_of(self.0.key, |lanes| self.value_of(lanes))
    }
}

/// On a client. Asking for a type that the game does not declare is a panic.
impl Type {
    /// As [`Client::messages`].
    #[track_caller]
    pub fn messages<'a>(&self, client: impl Into<Inbound<'a>>) -> Vec<Value> {
        client.into().0.messages(self.0.key, |lanes| self.value_of(lanes)).collect()
    }

    /// As [`Client::effects`].
    #[track_caller]
    pub fn effects<'a>(&self, client: impl Into<Inbound<'a>>) -> Vec<Effect<Value>> {
        client.into().0.effects(self.0.key, false, |lanes| self.value_of(lanes)).collect()
    }

    /// As [`Client::cancelled_effects`].
    #[track_caller]
    pub fn cancelled_effects<'a>(&self, client: impl Into<Inbound<'a>>) -> Vec<Effect<Value>> {
        client.into().0.effects(self.0.key, true, |lanes| self.value_of(lanes)).collect()
    }

    /// As [`Client::replies`].
    #[track_caller]
    pub fn replies(&self, client: &Client) -> Vec<(RequestId, Result<Value, RequestError>)> {
        client.replies_of(self.0.key, |lanes| self.value_of(lanes)).collect()
    }

    /// As [`Client::claim`].
    #[track_caller]
    pub fn claim(&self, client: &mut Client, change: impl FnOnce(&mut Value)) -> bool {
        let Some((world, entity)) = client.claimant(self.0.key) else { return false };
        let value = world.entity(entity).ok().and_then(|entity| self.borrow_mut(entity));
        let Some(mut value) = value else { return false };
        change(&mut value);
        assert!(value.value_type() == self, "a claim of `{self:?}` left a `{:?}`", value.value_type());
        true
    }
}
