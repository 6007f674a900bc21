//! A game's declarations as plain data, from which a client can follow it without its code.
#![allow(missing_docs, reason = "none of it is offered to users")]

use super::{Channel, Declarations, GameError, Replica, Role, Rules};
use serde::{Deserialize, Serialize};
use std::any::TypeId;
use tickwire_wire::{Malformed, Outline, Schema};

#[derive(Serialize, Deserialize)]
struct Component {
    schema: Outline,
    predicted: bool,
    interpolated: bool,
    nearby: bool,
    own: bool,
    claimed: bool,
}

#[derive(Serialize, Deserialize)]
struct Way {
    schema: Outline,
    role: Role,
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
    components: Vec<Component>,
    neutral_input: Vec<i32>,
    forward_input: bool,
    input_perceived: bool,
    channels: Vec<Way>,
}

impl Description {
    /// No pattern here has a `..`, so that a new declaration does not compile until it is either described, or
    /// named as mattering to one side only.
    pub(crate) fn of(rules: &Rules) -> Self {
        #[rustfmt::skip]
        let Declarations {
            name, replicas, channels, input, forward_input,
            // These have been applied to the components and channels.
            perceived: _, globals: _,
            // The server's own.
            rate_limits: _, character: _, resources: _, locators: _, reach: _, filter: _, admit: _,
            // A client's own.
            actions: _, sample: _,
            // Each side has its own settings, and code cannot be compared.
            settings: _, chosen_state_rate: _, systems: _, on_start: _, after_step: _, on_join: _, on_leave: _,
            on_connected: _, on_disconnected: _, present: _, error: _,
        } = &**rules;
        let component = |replica: &Replica| {
            #[rustfmt::skip]
            let Replica {
                ref schema, predicted, interpolated, nearby, own, claimed,
                type_id: _, name: _, tween: _, holders: _, dump: _, access: _,
            } = *replica;
            Component { schema: schema.outline(), predicted, interpolated, nearby, own, claimed }
        };
        let way = |channel: &Channel| {
            let Channel { ref schema, role, reliable, perceived, confirmed_only, reply, type_id: _, rate: _ } =
                *channel;
            Way { schema: schema.outline(), role, reliable, perceived, confirmed_only, reply }
        };
        Self {
            name: name.clone(),
            components: replicas.iter().map(component).collect(),
            neutral_input: input.as_ref().map(|input| input.1.clone()).unwrap_or_default(),
            forward_input: *forward_input,
            input_perceived: rules.input_perceived,
            channels: channels.iter().map(way).collect(),
        }
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        siphasher::sip::SipHasher13::new().hash(&self.to_bytes())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a description holds nothing that postcard refuses")
    }

    pub(crate) fn declarations(bytes: &[u8]) -> Result<Declarations, GameError> {
        let described = postcard::from_bytes::<Self>(bytes).map_err(|_| Malformed).and_then(Self::declare);
        described.map_err(|_| {
            GameError::Declaration("the server's schema cannot be read; is it of another version?".into())
        })
    }

    fn declare(self) -> Result<Declarations, Malformed> {
        let (input, own) = self.components.split_last().ok_or(Malformed)?;
        let mut declared =
            Declarations { name: self.name, forward_input: self.forward_input, ..Declarations::default() };
        declared.settings.prediction.enabled = false;
        for (place, component) in own[..own.len().checked_sub(3).ok_or(Malformed)?].iter().enumerate() {
            let Component { predicted, interpolated, nearby, own, claimed, .. } = *component;
            let untyped =
                Replica::untyped(Schema::from_outline(&component.schema)?, place, TypeId::of::<Component>());
            declared.replicas.push(Replica { predicted, interpolated, nearby, own, claimed, ..untyped });
        }
        let input = Replica::untyped(Schema::from_outline(&input.schema)?, own.len(), TypeId::of::<Self>());
        if !input.schema.is_fixed() || input.schema.lanes != self.neutral_input.len() {
            return Err(Malformed);
        }
        declared.perceived.extend(self.input_perceived.then_some((input.type_id, input.name)));
        declared.input = Some((input, self.neutral_input));
        for Way { schema, role, reliable, perceived, confirmed_only, reply } in self.channels {
            let (schema, type_id) = (Schema::from_outline(&schema)?, TypeId::of::<Way>());
            declared.channels.push(Channel {
                type_id,
                role,
                schema,
                reliable,
                perceived,
                confirmed_only,
                rate: None,
                reply,
            });
        }
        Ok(declared)
    }
}
