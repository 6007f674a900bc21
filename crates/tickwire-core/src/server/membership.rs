//! Players coming and going: admission, resuming, dropping and leaving.

use super::Server;
use super::client_connection::ClientConnection;
use super::connection::{
    Acknowledgements, BufferedTransport, ClientReader, Handshake, InputQueue, RateLimits, Referral,
};
use super::routing::Notice;
use super::send::SendState;
use crate::base::{ClientId, Reason, SendNumber};
use crate::protocol::{Hello, ResumeToken, Resumption, ServerFrame, Welcome};

/// How long a connection that is ending has to carry what waits for it.
const CLOSING_MS: u64 = 5_000;

/// Players coming and going.
impl Server {
    /// Removes a player for good. Its client receives the reason.
    pub fn kick(&mut self, player: ClientId, reason: impl Into<String>) {
        self.end(player, Reason::Kicked(reason.into()));
    }

    /// Admits nobody more, and tells every player that the server is closing.
    pub fn close(&mut self) {
        self.close_for(Reason::Closing);
    }

    /// As [`close`](Self::close), but tells them to join again: another server is about to take this one's place.
    #[doc(hidden)]
    pub fn close_to_restart(&mut self) {
        self.close_for(Reason::Restarting);
    }

    pub(crate) fn close_for(&mut self, reason: Reason) {
        self.refusing = Some(reason.clone());
        self.post_messages();
        for handshake in std::mem::take(&mut self.handshakes) {
            self.refuse(handshake.peer, reason.clone());
        }
        for player in self.players().map(|player| player.id).collect::<Vec<_>>() {
            self.end(player, reason.clone());
        }
    }

    pub(crate) fn poll_handshakes(&mut self) {
        let tick = self.simulation.tick;
        let expired = self.registry.absent.extract_if(.., |_, (until, _)| *until <= tick);
        for (player, (_, reason)) in expired.collect::<Vec<_>>() {
            self.remove(player, &reason);
        }
        for mut handshake in std::mem::take(&mut self.handshakes) {
            let players = self.players().len();
            let newest = self.next_rules.as_ref().map_or(&self.rules, |next| &next.1);
            match handshake.poll(newest, tick, players, &self.registry) {
                Ok(None) => self.handshakes.push(handshake),
                Ok(Some((hello, identity))) => self.admit(handshake, &hello, identity),
                Err(reason) => self.refuse(handshake.peer, reason),
            }
        }
        self.stats.peak_players = self.stats.peak_players.max(self.connections.len() as u64);
    }

    fn admit(&mut self, handshake: Handshake, hello: &Hello, identity: String) {
        let Handshake { peer, referral, .. } = handshake;
        if let Some(Resumption { token, attempt }) = hello.resume {
            let Some(id) = self.registry.holder(&token) else {
                return self.refuse(peer, Reason::NothingToResume);
            };
            if self.connections.get(&id).is_some_and(|present| present.resume_attempt > attempt) {
                return self.refuse(peer, Reason::Replaced);
            }
            self.disconnect(id, Reason::Replaced);
            self.registry.absent.remove(&id);
            self.simulation.set_connected(id, true);
            self.welcome(peer, hello, id, token);
            tracing::info!(player = %id, "resumed");
        } else if let Some(reason) = self.refusing.clone() {
            self.refuse(peer, reason);
        } else if self.players().len() as u64 >= self.rules.settings.connection.max_players {
            self.refuse(peer, Reason::Full);
        } else if let Some(reason) = self.objection(referral.as_ref(), &identity) {
            self.refuse(peer, reason);
        } else {
            let is_spectator = referral.as_ref().is_some_and(|referral| referral.place.is_spectator);
            let (player, token) = self.registry.register(identity, is_spectator);
            if let Some(mut referral) = referral {
                referral.credentials.identity.clone_from(&player.identity);
                self.notify(Notice::Joined(player.id, token, referral));
            }
            tracing::info!(player = %player.id, identity = ?player.identity, "joined");
            self.welcome(peer, hello, player.id, token);
            self.with_rewinder(|simulation, rewinder| simulation.join(player, rewinder));
        }
    }

    /// A router has seen to the lock already.
    fn objection(&self, referral: Option<&Referral>, identity: &str) -> Option<Reason> {
        let Some(referral) = referral else {
            let is_locked = self.simulation.authority.control.borrow().is_locked;
            return is_locked.then(|| Reason::NoMatch("the match is locked".into()));
        };
        referral.banned.reason(identity).map(Reason::Rejected)
    }

    pub(super) fn welcome(
        &mut self,
        mut peer: BufferedTransport,
        hello: &Hello,
        id: ClientId,
        resume: ResumeToken,
    ) {
        let tick = self.simulation.tick;
        let history = &self.replicator.capture.shared;
        let acknowledgements = Acknowledgements::new(tick);
        peer.outbox.push(&ServerFrame::Welcome(Welcome {
            id,
            cadence: self.cadence,
            tick,
            sequence: acknowledgements.next_sequence,
            mapped: self.rules.settings.replication.mapped as u32,
            depth: history.depth as u16,
            allowance_ms: self.rules.settings.rewind.allowance_ms as u16,
            resume,
        }));
        // Ahead of the first state, which a client cannot read without it.
        peer.flush(usize::MAX);
        if self.ended_logs.is_some() {
            peer.log.start(id, tick);
        }
        let rate_limits =
            self.registry.rate_limits.remove(&id).unwrap_or_else(|| RateLimits::new(&self.rules, tick));
        let connection = ClientConnection {
            peer,
            reader: ClientReader::new(id, rate_limits, tick),
            inputs: InputQueue::new(&self.rules),
            acknowledgements,
            send: SendState::new(&self.rules, history),
            admitted: tick,
            resume_attempt: hello.resume.map_or(0, |resume| resume.attempt),
            extrapolation_ms: hello.extrapolation_ms.min(1_000).into(),
            bending_ms: hello.bending_ms.into(),
            screen: Default::default(),
            runs_scripts: hello.script.is_some(),
            tunnel: None,
            tunnels_opened: 0,
        };
        self.connections.insert(id, Box::new(connection));
    }

    pub(crate) fn refuse(&mut self, peer: BufferedTransport, reason: Reason) {
        self.stats.refused += 1;
        if self.may_warn() {
            tracing::warn!(reason = ?reason, "refused a connection; others within a second are counted, not logged");
        }
        self.close_transport(peer, reason);
    }

    pub(super) fn close_transport(&mut self, mut peer: BufferedTransport, reason: Reason) {
        if let Some((total, byte_counts)) = self.ended_byte_counts.as_mut().zip(peer.byte_counts.take()) {
            total.add(&byte_counts);
        }
        self.stats.traffic += std::mem::take(&mut peer.traffic);
        match &mut self.routing {
            Some(routing) if reason == Reason::Moved => routing.released = Some(peer),
            _ => self.closing.add(peer, reason, self.simulation.tick + self.cadence.ticks(CLOSING_MS)),
        }
    }

    fn disconnect(&mut self, id: ClientId, reason: Reason) {
        self.simulation.set_connected(id, false);
        let Some(connection) = self.connections.remove(&id) else { return };
        let ClientConnection { mut peer, reader, send: SendState { mut stream, mut budget, .. }, .. } =
            *connection;
        // There will be no send to decide interest, and the client delivers what waits when the connection ends.
        stream.messages.post_waiting(&self.rules, &mut peer, &mut budget.messages, SendNumber(0), &|_| None);
        if let Some(logs) = &mut self.ended_logs {
            logs.extend(peer.log.take_all());
        }
        self.registry.rate_limits.insert(id, reader.rate_limits);
        self.close_transport(peer, reason);
    }

    /// Ends a player's connection, and keeps the player if it may resume.
    pub(crate) fn end(&mut self, id: ClientId, reason: Reason) {
        self.disconnect(id, reason.clone());
        match self.cadence.ticks(self.rules.settings.connection.resume_ms) {
            grace @ 1.. if reason.is_resumable() => {
                tracing::info!(player = %id, reason = ?reason, "dropped");
                self.registry.absent.insert(id, (self.simulation.tick + grace, reason));
            }
            // Its last commands are read by this tick's systems, which should still find their sender.
            _ if self.simulation.authority.commands.iter().any(|command| command.from == id) => {
                self.registry.absent.insert(id, (self.simulation.tick + 1, reason));
                self.registry.revoke(id);
            }
            _ => self.remove(id, &reason),
        }
    }

    fn remove(&mut self, id: ClientId, reason: &Reason) {
        if let Some(player) =
            self.with_rewinder(|simulation, rewinder| simulation.leave(id, reason, rewinder))
        {
            tracing::info!(player = %id, reason = ?reason, "left");
            self.registry.remove(&player);
            self.notify(Notice::Left(id));
        }
    }
}
