//! One player's connection. It only holds each stage's own state, and takes all of that along when it ends.

use super::connection::{
    Acknowledgements, BufferedTransport, ClientReader, InputQueue, ReadContext, ReadOutput, ReadTargets,
    ScreenReports,
};
use super::rewind::{RewindContext, RewindSource};
use super::send::{Destination, SendState};
use super::tunnelling::TunnelToClient;
use crate::base::{ClientId, Tick, prefetch};
use crate::model::{CommandPerception, Player};
use crate::systems::{Rewinder, Seen};
use std::collections::BTreeMap;
use std::ops::Deref;

pub struct ClientConnection {
    pub peer: BufferedTransport,
    pub reader: ClientReader,
    pub inputs: InputQueue,
    pub acknowledgements: Acknowledgements,
    pub screen: ScreenReports,
    pub send: SendState,
    /// The tick on which it was admitted.
    pub admitted: Tick,
    /// As its hello gave them.
    pub resume_attempt: u32,
    pub extrapolation_ms: u64,
    pub bending_ms: u64,
    pub runs_scripts: bool,
    /// While it is shown the past.
    pub tunnel: Option<Box<TunnelToClient>>,
    pub tunnels_opened: u8,
}

impl ClientConnection {
    pub fn read(&mut self, context: ReadContext<'_>, output: &mut ReadOutput) {
        let Self { peer, reader, inputs, acknowledgements, screen, send, tunnel, .. } = self;
        let tunnel = tunnel.as_mut().map(|it| &mut it.tunnel);
        reader.read(
            context,
            &mut ReadTargets { peer, inputs, acknowledgements, screen, listener: send, tunnel },
            output,
        );
    }

    pub fn destination<'a>(&'a mut self, player: &'a Player) -> Destination<'a> {
        let Self { peer, inputs, acknowledgements, send, .. } = self;
        Destination { player, peer, inputs, acknowledgements, state: send }
    }

    fn prefetch(&self) {
        prefetch(&*self.peer.transport);
        self.send.prefetch();
        self.acknowledgements.prefetch();
    }
}

/// One for each connected player.
pub type Connections = BTreeMap<ClientId, Box<ClientConnection>>;

/// Every connection in order of id. Each is prefetched two iterations ahead, and its buffers one ahead.
pub fn prefetched(
    connections: &mut Connections,
) -> impl Iterator<Item = (ClientId, &mut ClientConnection)> + Send {
    let mut rest = connections.iter_mut().map(|(id, connection)| (*id, &mut **connection));
    let mut next = rest.next();
    let mut after_next = rest.next();
    std::iter::from_fn(move || {
        let current = next.take();
        next = after_next.take();
        after_next = rest.next();
        if let Some((_, connection)) = &after_next {
            prefetch::<ClientConnection>(connection);
        }
        if let Some((_, connection)) = &next {
            connection.prefetch();
        }
        current
    })
}

/// Pairs each connection with the player of the same id. Both are in order of id, so this takes one pass.
pub fn with_players<'a, P: Deref<Target = Player>>(
    connections: impl Iterator<Item = (ClientId, &'a mut ClientConnection)>,
    players: impl Iterator<Item = P>,
) -> impl Iterator<Item = (P, &'a mut ClientConnection)> {
    let mut players = players.peekable();
    connections.filter_map(move |(id, connection)| {
        while players.next_if(|player| player.id < id).is_some() {}
        Some((players.next_if(|player| player.id == id)?, connection))
    })
}

/// Rewinds for whichever player a system asks about.
pub struct ConnectionRewinder<'a> {
    pub context: RewindContext<'a>,
    pub connections: &'a Connections,
}

impl Rewinder for ConnectionRewinder<'_> {
    fn rewind(&self, player: ClientId, command: Option<CommandPerception>, tick: Tick) -> Option<Seen<'_>> {
        let connection = self.connections.get(&player)?;
        let source = RewindSource {
            player,
            inputs: &connection.inputs,
            acknowledgements: &connection.acknowledgements,
            interest: &connection.send.interest,
            admitted: connection.admitted,
            screen: &connection.screen,
            extrapolation_ms: connection.extrapolation_ms,
            bending_ms: connection.bending_ms,
        };
        self.context.rewind(&source, command, tick)
    }
}
