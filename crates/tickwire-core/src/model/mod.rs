//! What a game is made of: its component types and channels with their Rust types erased, the marker components,
//! players, actions, and the [`Scene`] that holds entities. Past here the engine sees only schemas and lanes.

mod actions;
mod admission;
mod channel;
mod component_set;
mod component_type;
mod error;
mod markers;
mod match_info;
mod match_request;
mod mistakes;
mod mobility;
mod names;
mod perception;
mod player;
mod reach;
mod scene;
mod storage;

pub use actions::{Actions, Binding};
pub use admission::Applicant;
pub use channel::{MAX_COMMAND_BYTES, MAX_COMMANDS_PER_TICK, MAX_MESSAGE_BYTES, SendError};
pub use error::GameError;
pub use markers::{AlwaysRelevant, InterestRadius, Owner, Priority, Room, Show, Static};
pub use match_info::{Lobby, MatchInfo, MatchSetup};
pub use match_request::MatchRequest;
pub use player::{Player, Viewpoint};
pub use reach::{Position, Reach};

pub use actions::{ActionKind, action_names, was_pressed_this_frame};
pub(crate) use admission::Answer;
pub(crate) use channel::{Channel, ChannelKind, MOST_NAMED, Payload};
pub(crate) use component_set::ComponentSet;
pub(crate) use component_type::ComponentType;
pub use markers::GLOBALS;
pub(crate) use markers::{NoInput, Simulated};
pub(crate) use match_info::{MOST_ENTRIES, is_sound_entry};
pub(crate) use match_request::MAX_REQUEST_BYTES;
pub(crate) use mistakes::{Mistakes, survive};
pub(crate) use mobility::{Mobility, each_archetype, each_holder};
pub use names::intern;
pub(crate) use perception::{AckWindow, CommandPerception, Perception};
pub(crate) use scene::{EmittedEffect, Scene};
pub(crate) use storage::{DescribedComponents, DescribedStorage, Storage};
