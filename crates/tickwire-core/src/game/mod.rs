//! What a game declares, and what its systems are handed.

mod actions;
mod admission;
mod channel;
mod client_step;
mod components;
mod declare;
mod description;
mod frame;
mod player;
mod reach;
mod replica;
mod rules;
mod scene;
mod seen;
mod server_step;
mod sketch;
mod step;

pub use actions::{Actions, Binding};
pub use admission::Applicant;
pub use channel::{MAX_COMMAND_BYTES, MAX_COMMANDS_PER_TICK, MAX_MESSAGE_BYTES, SendError};
pub use client_step::ClientStep;
pub use components::{AlwaysRelevant, Owner, Priority, Room, Show};
pub use declare::Game;
pub use description::Description;
pub use frame::{Effect, Frame};
pub(crate) use frame::{effects_of, messages_of};
pub use player::{Player, Viewpoint};
pub use reach::{Position, Reach};
pub use rules::GameError;
pub use seen::{Seen, ShotNote, Unseen};
pub use server_step::{Claim, Command, ServerStep, To};
pub use sketch::{Figure, Sketch};
pub use step::{Ordered, Step};

pub(crate) use actions::ActionKind;
pub(crate) use admission::Answer;
pub(crate) use channel::{Channel, Parcel, Role};
pub(crate) use client_step::Requests;
pub(crate) use components::GLOBALS;
pub(crate) use replica::{Replica, Shape};
pub(crate) use rules::{Declarations, Rules, System};
pub(crate) use scene::{Emitted, Scene};
pub(crate) use seen::{Held, Past, Perception};
pub(crate) use server_step::{Authority, Incoming, Order, Rewinder};
pub(crate) use step::Context;
