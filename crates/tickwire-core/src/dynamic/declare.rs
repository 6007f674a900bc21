//! Declaring a game's use of types that were made at run time.

use super::columns::DeclaredStorage;
use super::field::Field;
use super::types::Type;
use super::value::Value;
use crate::game::{Declarations, Declarer, Game, Locator};
use crate::model::{Actions, Channel, ChannelKind, ComponentType, GameError, Player, Position, Reach};
use crate::systems::Audience;
use hecs::EntityBuilder;
use std::sync::Arc;
use tickwire_wire::{Wire, to_lanes};

/// What a game does with a [`Type`]. Each is the method of [`Game`] of the same name.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the methods say what each means")]
pub enum Use {
    Replicate,
    Interpolate,
    Predict,
    Nearby,
    Own,
    Claimed,
    /// With its initial value.
    Global(Value),
    /// The type's default is the neutral input.
    Input,
    Perceived,
    Message,
    UnreliableMessage,
    Command,
    UnreliableCommand,
    /// With the type of its reply.
    Request(Type),
    /// So many a second.
    RateLimit(f64),
    Effect,
    ConfirmedEffect,
    VisibleTo(Audience),
    SendEvery(u32),
}

/// Adds types that were made at run time to [`Game`]. They mix with derived ones, and with every other declaration.
pub trait DynamicDeclarations {
    /// Declares uses of a type, in this order.
    fn declare(self, declared: &Type, uses: impl IntoIterator<Item = Use>) -> Self;

    /// As [`Game::player`]: `make` adds each character's components to the builder.
    fn player_with(self, make: impl Fn(&Player, &mut EntityBuilder) + Send + Sync + 'static) -> Self;

    /// As [`Game::interest`], with a field as the position.
    fn interest_in<P: Position + Wire>(self, position: &Field<P>, reach: impl Into<Reach>) -> Self;

    /// As [`Game::sample`]: `sample` is given the neutral input to write into.
    fn sample_into(self, input: &Type, sample: impl Fn(&Actions, &mut Value) + Send + Sync + 'static)
    -> Self;
}

impl Type {
    fn component_type(&self) -> Result<ComponentType, GameError> {
        if self.0.column.is_none() {
            let cure = "make it with `Types::component`";
            return Err(GameError::Declaration(format!("`{}` is used as a component; {cure}", self.name())));
        }
        Ok(ComponentType::new(
            self.0.key,
            self.0.parts[0].schema.clone(),
            Arc::new(DeclaredStorage(self.clone())),
        ))
    }

    fn channel(&self, kind: ChannelKind) -> Channel {
        Channel::new(self.0.key, kind, self.0.parts[0].schema.clone())
    }

    fn declare(&self, usage: Use, game: &mut Declarations) -> Result<(), GameError> {
        match usage {
            Use::Replicate => _ = game.add_component(self.component_type()?),
            Use::Interpolate => game.component_mut(self.component_type()?).interpolated = true,
            Use::Predict => game.component_mut(self.component_type()?).predicted = true,
            Use::Nearby => game.component_mut(self.component_type()?).nearby = true,
            Use::Own => game.component_mut(self.component_type()?).own = true,
            Use::Claimed => game.component_mut(self.component_type()?).claimed = true,
            Use::VisibleTo(audience) => game.add_audience(self.component_type()?, audience)?,
            Use::SendEvery(sends) => game.component_mut(self.component_type()?).period = sends,
            Use::Global(initial) if initial.value_type() != self => {
                let given = initial.value_type().name();
                return Err(GameError::Declaration(format!(
                    "the initial value of `{}` is a `{given}`",
                    self.name()
                )));
            }
            Use::Global(initial) => game.add_global(self.component_type()?, to_lanes(&initial))?,
            Use::Input => game.set_input(self.component_type()?, to_lanes(&self.value()))?,
            Use::Perceived => game.perceived.push(self.0.key),
            Use::Message => _ = game.add_channel(self.channel(ChannelKind::Message))?,
            Use::UnreliableMessage => game.add_channel(self.channel(ChannelKind::Message))?.reliable = false,
            Use::Command => _ = game.add_channel(self.channel(ChannelKind::Command))?,
            Use::UnreliableCommand => game.add_channel(self.channel(ChannelKind::Command))?.reliable = false,
            Use::Request(reply) => {
                game.add_request(self.channel(ChannelKind::Command), reply.channel(ChannelKind::Reply))?
            }
            Use::RateLimit(per_second) => game.rate_limits.push((self.0.key, per_second)),
            Use::Effect => _ = game.add_channel(self.channel(ChannelKind::Effect))?,
            Use::ConfirmedEffect => {
                game.add_channel(self.channel(ChannelKind::Effect))?.confirmed_only = true
            }
        }
        Ok(())
    }
}

impl DynamicDeclarations for Game {
    fn declare(self, declared: &Type, uses: impl IntoIterator<Item = Use>) -> Self {
        self.try_edit(|game| uses.into_iter().try_for_each(|usage| declared.declare(usage, game)))
    }

    fn player_with(self, make: impl Fn(&Player, &mut EntityBuilder) + Send + Sync + 'static) -> Self {
        self.edit(|game| game.character.push(Arc::new(make)))
    }

    fn interest_in<P: Position + Wire>(self, position: &Field<P>, reach: impl Into<Reach>) -> Self {
        let for_all = position.clone();
        let for_one = position.clone();
        let locator = Locator {
            source: Declarer::once(position.parent.0.key.storage),
            all: Arc::new(move |world, mobility, found| {
                for_all.parent.visit(world, Some(mobility), |entity, value| {
                    found.push((entity, value.get(&for_all).to_vec3()))
                });
            }),
            one: Arc::new(move |world, entity| {
                Some(for_one.parent.borrow(world.entity(entity).ok()?)?.get(&for_one).to_vec3())
            }),
        };
        self.try_edit(|game| {
            position.parent.component_type()?;
            game.add_locator(position.parent.name(), locator, reach.into())
        })
    }

    fn sample_into(
        self,
        input: &Type,
        sample: impl Fn(&Actions, &mut Value) + Send + Sync + 'static,
    ) -> Self {
        let neutral = input.value();
        let sample = Arc::new(move |actions: &Actions| {
            let mut value = neutral.clone();
            sample(actions, &mut value);
            assert!(
                value.value_type() == neutral.value_type(),
                "`sample_into` left a `{:?}`",
                value.value_type()
            );
            to_lanes(&value)
        });
        self.try_edit(|game| game.set_sample(input.0.key, sample))
    }
}
