//! The past that a server shows through a tunnel: a kill-cam, or a delayed spectator's match.
//!
//! A second client reads it. The first plays on unseen, so its view is whole when the tunnel closes.

use super::Client;
use super::connection::{Event, FrameOutput, ServerConnection};
use super::view::View;
use crate::base::{ClientId, Reason};
use crate::game::Rules;
use crate::protocol::{ClientFrame, Tunnel};
use hecs::Entity;
use std::sync::Arc;
use std::time::Duration;
use tickwire_wire::NetId;

struct PastView {
    client: Client,
    tunnel: Tunnel,
    through: Option<ClientId>,
}

/// Views change places only as a frame begins, when the one on show is as the game last saw it.
#[derive(Default)]
pub struct Past {
    /// Until it has its whole world.
    loading: Option<Box<PastView>>,
    shown: Option<Box<PastView>>,
    /// Whether the tunnel of the one on show has closed.
    is_over: bool,
}

fn announce(view: &View, event: fn(Entity, NetId) -> Event) -> Vec<Event> {
    view.by_id.iter().map(|(id, entity)| event(*entity, *id)).collect()
}

fn is_of_entity(event: &Event) -> bool {
    matches!(event, Event::Spawned(..) | Event::Despawned(..) | Event::Added(..) | Event::Removed(..))
}

impl Past {
    pub fn open(&mut self, rules: &Arc<Rules>, number: u8, through: Option<ClientId>) {
        self.close();
        let (tunnel, transport) = Tunnel::open(number);
        let mut client = Client::with_rules(Arc::clone(rules));
        client.connection = Some(ServerConnection::silent(Box::new(transport)));
        self.loading = Some(Box::new(PastView { client, tunnel, through }));
    }

    pub fn close(&mut self) {
        self.loading = None;
        self.is_over = self.shown.is_some();
    }

    /// The one whose tunnel is open.
    fn receiving(&mut self) -> Option<&mut PastView> {
        self.loading.as_deref_mut().or(self.shown.as_deref_mut().filter(|_| !self.is_over))
    }

    pub fn give_datagram(&mut self, tunnelled: &[u8]) {
        if let Some(past) = self.receiving() {
            past.tunnel.give_datagram(tunnelled);
        }
    }

    pub fn give_stream(&mut self, bytes: &[u8]) -> Result<(), Reason> {
        let past = self.receiving().ok_or(Reason::Malformed)?;
        let had_room = past.tunnel.give_stream(bytes);
        // A tunnel holds less than one frame may bring.
        if let Some(connection) = &mut past.client.connection {
            connection.fill(&mut past.client.stats);
        }
        if had_room { Ok(()) } else { Err(Reason::Malformed) }
    }

    pub fn shown_mut(&mut self) -> Option<&mut Client> {
        self.shown.as_mut().map(|past| &mut past.client)
    }
}

/// Kill-cams.
impl Client {
    /// The player through whose eyes the view is, while it shows a [`KillCam`](crate::KillCam).
    pub fn kill_cam(&self) -> Option<ClientId> {
        self.past.shown.as_ref()?.through
    }

    /// The client whose view is on show.
    pub(crate) fn shown(&self) -> &Self {
        self.past.shown.as_ref().map_or(self, |past| &past.client)
    }

    /// Changes to the past if that has loaded, or back if it is over. Then it gives the events of what has gone.
    pub(super) fn change_view(&mut self) -> Option<Vec<Event>> {
        let arriving = self.past.loading.take_if(|past| past.client.loaded() >= 1.0);
        if arriving.is_none() && !self.past.is_over {
            return None;
        }
        let mut events = announce(&self.shown().view, Event::Despawned);
        let before = self.kill_cam();
        self.past.is_over = false;
        if let Some(mut leaving) = std::mem::replace(&mut self.past.shown, arriving) {
            self.view.trade_worlds(&mut leaving.client.view);
        }
        if let Some(past) = &mut self.past.shown {
            self.view.trade_worlds(&mut past.client.view);
            events.extend(past.through.is_none().then_some(Event::WorldReady));
        }
        events.extend((self.kill_cam() != before).then(|| Event::KillCam(self.kill_cam())));
        Some(events)
    }

    pub(super) fn update_past(&mut self, now: Duration, elapsed: Duration) -> Result<(), Reason> {
        let Some(outer) = &mut self.connection else { return Ok(()) };
        for past in self.past.shown.iter_mut().chain(&mut self.past.loading) {
            past.client.view.aids = self.view.aids;
            past.client.subscription = self.subscription;
            past.client.next_output = FrameOutput::default();
            past.client.update_connection(now, elapsed)?;
            self.stats.malformed += std::mem::take(&mut past.client.stats.malformed);
        }
        let Some(PastView { tunnel, .. }) = self.past.receiving() else { return Ok(()) };
        while let Some(datagram) = tunnel.take_datagram() {
            self.stats.bytes_sent += datagram.len() as u64;
            outer.transport.send_datagram(&datagram);
        }
        while let Some(bytes) = tunnel.take_stream() {
            let frame = ClientFrame::Tunnelled { number: tunnel.number, bytes: &bytes };
            outer.commands.answer_server(&frame).map_err(|_| Reason::Malformed)?;
        }
        Ok(())
    }

    /// Makes the frame's entities and effects those of the view on show. `change` is what `change_view` gave.
    pub(super) fn merge_past_output(&mut self, change: Option<Vec<Event>>) {
        let mut events = Vec::new();
        if let Some(past) = &mut self.past.shown {
            self.next_output.effects = std::mem::take(&mut past.client.next_output.effects);
            self.next_output.cancelled.clear();
            events = std::mem::take(&mut past.client.next_output.events);
            events.retain(is_of_entity);
        } else if change.is_none() {
            return;
        }
        if let Some(change) = change {
            events = change;
            events.append(&mut announce(&self.shown().view, Event::Spawned));
        }
        self.next_output.events.retain(|event| !is_of_entity(event));
        self.next_output.events.append(&mut events);
    }
}
