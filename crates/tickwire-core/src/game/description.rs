//! A game's declarations as plain data, from which a client can follow it without its code.
#![allow(missing_docs, reason = "none of it is offered to users")]

use super::builder::Game;
use super::declarations::Declarations;
use super::rules::Rules;
use crate::model::{
    Channel, ChannelKind, ComponentType, DescribedComponents, DescribedStorage, GameError, intern,
};
use serde::{Deserialize, Serialize};
use std::any::TypeId;
use std::sync::Arc;
use tickwire_wire::{Malformed, Outline, Schema, TypeKey};

#[derive(Serialize, Deserialize)]
struct ComponentDescription {
    schema: Outline,
    predicted: bool,
    interpolated: bool,
    nearby: bool,
    own: bool,
    claimed: bool,
    restricted: bool,
}

#[derive(Serialize, Deserialize)]
struct ChannelDescription {
    schema: Outline,
    /// TypeScript reads these as JSON, so their names are kept.
    #[serde(rename = "role")]
    kind: ChannelKind,
    reliable: bool,
    perceived: bool,
    confirmed_only: bool,
    reply: Option<usize>,
}

/// Everything about a game that its bytes and its ticks depend on, apart from its code. Its hash is the
/// game's fingerprint.
#[derive(Serialize, Deserialize)]
pub struct Description {
    name: String,
    /// The game's own, then Tickwire's three, then the input.
    components: Vec<ComponentDescription>,
    neutral_input: Vec<i32>,
    forward_input: bool,
    input_perceived: bool,
    channels: Vec<ChannelDescription>,
    /// In bytes they follow the rest, and only if there are any, so that a game with none keeps its fingerprint.
    #[serde(skip)]
    assets: Vec<(String, u64)>,
}

impl Description {
    /// No pattern here has a `..`, so that a new declaration does not compile until it is either described, or
    /// named as mattering to one side only.
    pub(crate) fn of(rules: &Rules) -> Self {
        #[rustfmt::skip]
        let Declarations {
            name, components, channels, input, forward_input, assets,
            // These have been applied to the components and channels.
            perceived: _, globals: _,
            // The server's own.
            rate_limits: _, character: _, resources: _, locators: _, reach: _, filter: _, audiences: _, admit: _,
            // A client's own.
            actions: _, sample: _, assignable_keys: _,
            // Each side has its own settings, and code cannot be compared.
            settings: _, chosen_state_rate: _, systems: _, on_start: _, after_step: _, on_join: _, on_leave: _,
            on_connected: _, on_disconnected: _, present: _, options: _, setup: _, scripting: _, follows: _,
            shows_recording: _, inspector_secret: _, error: _,
        } = &**rules;
        let component = |component_type: &ComponentType| {
            #[rustfmt::skip]
            let ComponentType {
                ref schema, predicted, interpolated, nearby, own, claimed, restricted,
                period: _, key: _, tween: _, storage: _,
            } = *component_type;
            ComponentDescription {
                schema: schema.outline(),
                predicted,
                interpolated,
                nearby,
                own,
                claimed,
                restricted,
            }
        };
        let channel = |channel: &Channel| {
            let Channel { ref schema, kind, reliable, perceived, confirmed_only, reply, key: _, rate: _ } =
                *channel;
            ChannelDescription { schema: schema.outline(), kind, reliable, perceived, confirmed_only, reply }
        };
        Self {
            name: name.clone(),
            components: components.iter().map(component).collect(),
            neutral_input: input.as_ref().map(|input| input.1.clone()).unwrap_or_default(),
            forward_input: *forward_input,
            input_perceived: rules.input_perceived,
            channels: channels.iter().map(channel).collect(),
            assets: assets.clone(),
        }
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        siphasher::sip::SipHasher13::new().hash(&self.to_bytes())
    }

    pub fn of_game(game: &Game) -> Result<Self, GameError> {
        Ok(Self::of(&*game.rules()?))
    }

    /// A game with no code, whose clients only interpolate.
    pub fn game_from_bytes(bytes: &[u8]) -> Result<Game, GameError> {
        Self::declarations(bytes).map(Game::declaring)
    }

    /// Has a game's clients give it up for the description of whatever server they join, unless they can run its script.
    pub fn following_any(game: Game) -> Game {
        game.edit(|game| game.follows = true)
    }

    /// The rules that such a client then has.
    pub(crate) fn follow(bytes: &[u8], earlier: &Rules) -> Result<Rules, GameError> {
        let mut declared = Self::declarations(bytes)?;
        declared.follows = true;
        declared.scripting = earlier.scripting.clone();
        if let Some(support) = &mut declared.scripting {
            support.part = None;
        }
        Rules::new(declared)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = postcard::to_stdvec(self).expect("a description holds nothing that postcard refuses");
        for (name, hash) in &self.assets {
            bytes.extend(hash.to_le_bytes());
            bytes.extend(name.as_bytes());
            bytes.push(b'\n');
        }
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut description, mut rest) = postcard::take_from_bytes::<Self>(bytes).ok()?;
        while let Some((hash, after)) = rest.split_first_chunk() {
            let end = after.iter().position(|byte| *byte == b'\n')?;
            description.assets.push((str::from_utf8(&after[..end]).ok()?.into(), u64::from_le_bytes(*hash)));
            rest = &after[end + 1..];
        }
        Some(description)
    }

    fn declarations(bytes: &[u8]) -> Result<Declarations, GameError> {
        let described = Self::from_bytes(bytes).ok_or(Malformed).and_then(Self::declare);
        described.map_err(|_| {
            GameError::Declaration("the server's schema cannot be read; is it of another version?".into())
        })
    }

    fn declare(self) -> Result<Declarations, Malformed> {
        let (input, own) = self.components.split_last().ok_or(Malformed)?;
        let mut declared = Declarations {
            name: self.name,
            forward_input: self.forward_input,
            assets: self.assets,
            ..Declarations::default()
        };
        declared.settings.prediction.enabled = false;
        for (place, component) in own[..own.len().checked_sub(3).ok_or(Malformed)?].iter().enumerate() {
            declared.components.push(component.register(place)?);
        }
        let input = input.register(own.len())?;
        if !input.schema.is_fixed() || input.schema.lanes != self.neutral_input.len() {
            return Err(Malformed);
        }
        if self.input_perceived {
            declared.perceived.push(input.key);
        }
        declared.input = Some((input, self.neutral_input));
        for ChannelDescription { schema, kind, reliable, perceived, confirmed_only, reply } in self.channels {
            let schema = Schema::from_outline(&schema)?;
            let channel = Channel::new(
                TypeKey { storage: TypeId::of::<ChannelDescription>(), hash: 0, name: "" },
                kind,
                schema,
            );
            declared.channels.push(Channel { reliable, perceived, confirmed_only, reply, ..channel });
        }
        Ok(declared)
    }
}

impl ComponentDescription {
    fn register(&self, place: usize) -> Result<ComponentType, Malformed> {
        let Self { ref schema, predicted, interpolated, nearby, own, claimed, restricted } = *self;
        let schema = Schema::from_outline(schema)?;
        let key = TypeKey {
            storage: TypeId::of::<DescribedComponents>(),
            hash: place as u64,
            name: intern(&schema.name),
        };
        let component = ComponentType::new(key, schema, Arc::new(DescribedStorage(place)));
        Ok(ComponentType { predicted, interpolated, nearby, own, claimed, restricted, ..component })
    }
}
