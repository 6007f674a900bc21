//! A declared type of message, command, reply or effect.

use tickwire_wire::{BitWriter, MAX_VALUE_LANES, Schema, TypeKey, Wire, to_lanes};

/// The largest command, and the largest unreliable message, once packed.
pub const MAX_COMMAND_BYTES: usize = 1_024;
/// The most commands that a client sends in one tick.
pub const MAX_COMMANDS_PER_TICK: usize = 8;
/// The largest guaranteed message, reply, effect or rich component, once packed.
pub const MAX_MESSAGE_BYTES: usize = 2 << 20;
/// The entities named in one message or effect that a client waits for.
pub(crate) const MOST_NAMED: usize = 256;
/// What a command may unpack to, since absent variants take lanes but no bits.
pub(crate) const MAX_COMMAND_LANES: usize = 16_384;

/// Why a message or command was not sent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SendError {
    /// The game does not declare this type for this use.
    #[error("`{name}` is not declared; add `.{declaration}` for it to the game")]
    Undeclared {
        /// The type.
        name: &'static str,
        /// The method of `Game` that declares it.
        declaration: &'static str,
    },
    /// It packs to more bytes than its kind allows.
    #[error("it takes {bytes} bytes, and the limit is {limit}")]
    TooLarge {
        /// Its size.
        bytes: usize,
        /// The largest allowed.
        limit: usize,
    },
    /// This tick already has [`MAX_COMMANDS_PER_TICK`].
    #[error("a client sends at most {MAX_COMMANDS_PER_TICK} commands a tick")]
    TooMany,
    /// The connection has not yet carried what was sent before.
    #[error("too many earlier commands are still waiting to go out")]
    Backlog,
    /// There is no connection.
    #[error("not connected")]
    NotConnected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum ChannelKind {
    Message,
    Command,
    Reply,
    Effect,
}

impl ChannelKind {
    pub fn declaration(self) -> &'static str {
        match self {
            Self::Message => "message",
            Self::Command => "command",
            Self::Reply => "request",
            Self::Effect => "effect",
        }
    }
}

#[derive(Clone)]
pub(crate) struct Channel {
    pub key: TypeKey,
    pub kind: ChannelKind,
    pub schema: Schema,
    pub reliable: bool,
    pub perceived: bool,
    pub confirmed_only: bool,
    /// Commands a second that one player may send.
    pub rate: Option<f64>,
    /// The channel of the reply that this command asks for.
    pub reply: Option<usize>,
}

/// A value on its way, as exact lanes.
#[derive(Clone, Debug)]
pub(crate) struct Payload {
    pub channel: usize,
    /// Pairs a request with its reply.
    pub request_number: u32,
    pub lanes: Vec<i32>,
}

impl Channel {
    pub fn new(key: TypeKey, kind: ChannelKind, schema: Schema) -> Self {
        Self {
            key,
            kind,
            schema,
            reliable: true,
            perceived: false,
            confirmed_only: false,
            rate: None,
            reply: None,
        }
    }

    pub fn find(channels: &[Self], key: TypeKey, kind: ChannelKind) -> Result<(usize, &Self), SendError> {
        let found =
            channels.iter().enumerate().find(|(_, channel)| channel.key == key && channel.kind == kind);
        found.ok_or(SendError::Undeclared { name: key.name, declaration: kind.declaration() })
    }

    /// Asking for a type that the game does not declare is a mistake in the game's code.
    #[track_caller]
    pub fn place(channels: &[Self], key: TypeKey, kind: ChannelKind) -> usize {
        Self::find(channels, key, kind).unwrap_or_else(|error| panic!("{error}")).0
    }

    pub fn has_request_number(&self) -> bool {
        self.kind == ChannelKind::Reply || self.reply.is_some()
    }

    /// The most bytes that a value packs to, and the most lanes that it unpacks to.
    pub fn limits(&self) -> (usize, usize) {
        if self.kind == ChannelKind::Command || !self.reliable {
            (MAX_COMMAND_BYTES, MAX_COMMAND_LANES)
        } else {
            (MAX_MESSAGE_BYTES, MAX_VALUE_LANES)
        }
    }

    /// The lanes of a value that is within the limits.
    pub fn measure<T: Wire>(&self, value: &T) -> Result<Vec<i32>, SendError> {
        self.measure_lanes(to_lanes(value))
    }

    pub fn measure_lanes(&self, lanes: Vec<i32>) -> Result<Vec<i32>, SendError> {
        let mut bits = BitWriter::default();
        let (limit, most_lanes) = self.limits();
        if lanes.len() > most_lanes {
            return Err(SendError::TooLarge { bytes: lanes.len() * 4, limit: most_lanes * 4 });
        }
        self.schema.pack(&lanes, None, None, &mut bits);
        match bits.as_bytes().len() {
            bytes if bytes > limit => Err(SendError::TooLarge { bytes, limit }),
            _ => Ok(lanes),
        }
    }
}
