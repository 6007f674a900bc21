//! What a client system is handed.

use super::seen::Seen;
use super::step::Step;
use crate::model::{Channel, ChannelKind, Payload, SendError};
use std::ops::Deref;
use tickwire_wire::Wire;

/// Where a client system's commands go.
pub(crate) trait CommandSubmitter {
    fn submit(&self, payload: Payload) -> Result<(), SendError>;
}

/// One tick of a system that runs on a client alone, and never in a replay. It has all that a
/// [`Step`] has, too.
///
/// It is the place to move a `claimed` component, to claim a hit, or to show a hit marker: an effect
/// emitted here is this client's alone, and is never cancelled.
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire, Clone)]
/// struct Hand(f32, Cut);
///
/// fn wave(step: &ClientStep) {
///     for hand in &mut step.query::<&mut Hand>() {
///         hand.0 += step.dt();
///     }
/// }
///
/// Game::new("hands").claimed::<Hand>().client_system(wave).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
pub struct ClientStep<'a> {
    pub(crate) step: Step<'a>,
    pub(crate) seen: &'a Seen<'a>,
    pub(crate) requests: &'a dyn CommandSubmitter,
}

impl<'a> Deref for ClientStep<'a> {
    type Target = Step<'a>;

    fn deref(&self) -> &Step<'a> {
        &self.step
    }
}

impl<'a> ClientStep<'a> {
    /// What the player was looking at: the view that the server rewinds to for this tick's input.
    pub fn seen(&self) -> &'a Seen<'a> {
        self.seen
    }

    /// Sends a command.
    pub fn command<C: Wire>(&self, command: C) -> Result<(), SendError> {
        let (channel, declared) =
            Channel::find(self.context.channels, command.type_key(), ChannelKind::Command)?;
        self.requests.submit(Payload { channel, request_number: 0, lanes: declared.measure(&command)? })
    }
}
