//! What a server does as one of a router's matches, and what it makes of the same wishes when it has no router.

use super::Server;
use super::connection::{BufferedTransport, ClosingConnections, Handshake, Referral};
use crate::base::{ClientId, Reason};
use crate::model::MatchRequest;
use crate::protocol::{Hello, ResumeToken, ServerFrame};
use std::collections::BTreeMap;

/// What it has to tell its router.
pub enum Notice {
    Joined(ClientId, ResumeToken, Referral),
    Left(ClientId),
    /// A player asks for another match, in JSON.
    Request(ClientId, String),
    /// The game sends these to one.
    Move(Vec<ClientId>, MatchRequest),
    Listing {
        is_locked: bool,
        metadata: BTreeMap<String, String>,
    },
    /// It asks to be ended, once the moves before this are made.
    End(Reason),
}

#[derive(Default)]
pub struct Routing {
    pub notices: Vec<Notice>,
    /// The connection of the player that has just moved.
    pub released: Option<BufferedTransport>,
}

impl Server {
    pub(crate) fn notify(&mut self, notice: Notice) {
        let no_router = || Reason::NoMatch("this server has one match".into());
        match (&mut self.routing, notice) {
            (Some(routing), notice) => routing.notices.push(notice),
            (None, Notice::Request(player, _)) => self.refuse_move(player, no_router()),
            (None, Notice::Move(players, _)) => {
                for player in players {
                    self.refuse_move(player, no_router());
                }
            }
            (None, Notice::End(reason)) => self.close_for(reason),
            (None, Notice::Joined(..) | Notice::Left(_) | Notice::Listing { .. }) => {}
        }
    }

    /// Takes what this tick's systems have asked of the match.
    pub(super) fn pass_on_match_control(&mut self) {
        let control = self.simulation.authority.control.get_mut();
        let has_news = std::mem::take(&mut control.has_news);
        let listing = has_news
            .then(|| Notice::Listing { is_locked: control.is_locked, metadata: control.metadata.clone() });
        let moves = std::mem::take(&mut control.moves)
            .into_iter()
            .map(|(players, request)| Notice::Move(players, request));
        let ending = control.ending.take().map(|words| Notice::End(Reason::MatchEnded(words)));
        for notice in listing.into_iter().chain(moves).chain(ending) {
            self.notify(notice);
        }
    }

    pub(crate) fn accept_referred(
        &mut self,
        peer: BufferedTransport,
        hello: Hello,
        referral: Option<Referral>,
    ) {
        let deadline = self.simulation.tick + self.cadence.ticks(self.rules.settings.connection.timeout_ms);
        self.handshakes.push(Handshake::referred(peer, hello, referral, deadline));
    }

    pub(crate) fn refuse_move(&mut self, player: ClientId, reason: Reason) {
        if let Some(connection) = self.connections.get_mut(&player) {
            connection.peer.outbox.push(&ServerFrame::MoveRefused(reason));
            self.has_backlog = true;
        }
    }

    /// Has a connected player leave, and gives its connection.
    pub(crate) fn release(&mut self, player: ClientId) -> Option<BufferedTransport> {
        self.connections.get(&player)?;
        self.post_messages();
        self.end(player, Reason::Moved);
        self.routing.as_mut()?.released.take()
    }

    /// Gives up every connection, with a goodbye for those that have had none. None of the game's code runs.
    pub(crate) fn abandon(&mut self, reason: &Reason) -> ClosingConnections {
        let players = std::mem::take(&mut self.connections).into_values().map(|connection| connection.peer);
        for peer in players.chain(std::mem::take(&mut self.handshakes).into_iter().map(|it| it.peer)) {
            self.close_transport(peer, reason.clone());
        }
        std::mem::take(&mut self.closing)
    }

    /// Has its next tick fall at `time`, with none owed.
    pub(crate) fn restart_clock(&mut self, time: std::time::Duration) {
        self.schedule = Some((time, 0));
    }
}
