//! How far the view has got, and so whether a message or an effect may be delivered.

use crate::base::SendNumber;
use crate::client::receive::{Receiver, StateStore};
use crate::protocol::Prerequisite;
use tickwire_wire::NetId;

/// The view, as just drawn.
pub struct ViewProgress<'a> {
    store: &'a StateStore,
    /// The last send at or before its moment.
    pub view_send: SendNumber,
    /// The newest send that it shows, of the shared feed and the private one alike.
    shown: SendNumber,
    complete: SendNumber,
}

impl<'a> ViewProgress<'a> {
    pub fn new(receiver: &'a mut Receiver, view_send: SendNumber) -> Self {
        let shown = receiver.sends.reach(view_send).min(receiver.decoder.newest_private_complete);
        Self { store: &receiver.store, view_send, shown, complete: receiver.sends.complete }
    }

    /// Whether it names an entity that the client holds, or is to.
    pub fn concerns(&self, prerequisite: &Prerequisite) -> bool {
        prerequisite.entities.iter().any(|(id, changed)| changed.is_some() || self.store.get(*id).is_some())
    }

    pub fn shows(&self, Prerequisite { send, entities }: &Prerequisite) -> bool {
        self.shown >= *send && entities.iter().all(|(id, changed)| self.shows_entity(*id, *changed, *send))
    }

    fn shows_entity(&self, id: NetId, changed: Option<SendNumber>, send: SendNumber) -> bool {
        let remote = self.store.get(id);
        let drawn = remote.and_then(|remote| remote.shared.around(self.view_send, SendNumber::MAX));
        match (drawn, changed) {
            (Some(drawn), Some(changed)) => drawn.send >= changed,
            // Unless it has come back since.
            (Some(drawn), None) => drawn.state.from > send,
            (None, None) => true,
            (None, Some(_)) => match remote {
                Some(remote) if remote.shared.live().is_some() => false,
                Some(remote) if remote.owned_live().is_some() => true,
                // A whole send without it says that it has been and gone.
                _ => self.complete >= send,
            },
        }
    }
}
