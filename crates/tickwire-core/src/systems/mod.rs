//! What a game's own code is handed: a [`Step`] in a predicted system, a [`ServerStep`] or a [`ClientStep`] on one
//! side, a [`Frame`] to draw in, a [`Sight`] to filter with, and a [`Seen`] when it rewinds. They only note what is
//! asked of them. The server's `simulation` and the client's `predict` carry it out.

mod audience;
mod authority;
mod client_step;
mod frame;
mod kill_cam;
mod match_control;
mod name;
mod ordered;
pub mod physics_access;
mod seen;
mod server_step;
mod sight;
mod step;

pub use audience::Audience;
pub use client_step::ClientStep;
pub use frame::{Delivered, Effect, Frame};
pub use kill_cam::KillCam;
pub use ordered::{InOrder, Ordered};
pub use seen::{PartOutline, Seen, ShotNote, ShotOutcome, Unseen};
pub use server_step::{Claim, Command, ServerStep, To};
pub use sight::Sight;
pub use step::Step;

pub(crate) use authority::{Authority, ReceivedClaim, ReceivedCommand, Rewinder, ServerAction};
pub(crate) use client_step::CommandSubmitter;
pub(crate) use name::{SystemName, name_of};
pub(crate) use seen::{PREDICTED_POSE, PoseSource};
pub(crate) use step::{ReadObserver, StepContext};
