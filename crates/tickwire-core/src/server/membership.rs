//! Players coming and going: admission, resuming, dropping and leaving.

use super::Server;
use super::intake::Intake;
use super::link::Link;
use super::mail::Mail;
use super::recipient::Recipient;
use super::session::Session;
use crate::protocol::frames::{Down, Hello, ResumeToken, Welcome};
use crate::{ClientId, Reason};

/// How long a link that is ending has to carry what waits for it.
const FAREWELL_MS: u64 = 5_000;

impl Server {
    /// Removes a player for good. Its client receives the reason.
    pub fn kick(&mut self, player: ClientId, reason: impl Into<String>) {
        self.end(player, Reason::Kicked(reason.into()));
    }

    /// Admits nobody more, and tells every player that the server is closing.
    pub fn close(&mut self) {
        self.refusing = Some(Reason::Closing);
        self.post_mail();
        std::mem::take(&mut self.guests)
            .into_iter()
            .for_each(|guest| self.refuse(guest.link, Reason::Closing));
        for player in self.players().map(|player| player.id).collect::<Vec<_>>() {
            self.end(player, Reason::Closing);
        }
    }

    pub(super) fn admit_guests(&mut self) {
        let tick = self.simulation.tick;
        let expired = self.roster.absent.extract_if(.., |_, (until, _)| *until <= tick);
        for (player, (_, reason)) in expired.collect::<Vec<_>>() {
            self.remove(player, &reason);
        }
        for mut guest in std::mem::take(&mut self.guests) {
            let players = self.players().len();
            match guest.poll(&self.rules, tick, players) {
                Ok(None) => self.guests.push(guest),
                Ok(Some((hello, identity))) => self.admit(guest.link, &hello, identity),
                Err(reason) => self.refuse(guest.link, reason),
            }
        }
        self.stats.peak_players = self.stats.peak_players.max(self.sessions.len() as u64);
    }

    fn admit(&mut self, link: Link, hello: &Hello, identity: String) {
        if let Some(token) = hello.resume {
            let Some(id) = self.roster.holder(&token) else {
                return self.refuse(link, Reason::NothingToResume);
            };
            self.hang_up(id, Reason::Replaced);
            self.roster.absent.remove(&id);
            self.simulation.set_connected(id, true);
            self.welcome(link, hello, id, token);
            tracing::info!(player = %id, "resumed");
        } else if let Some(reason) = self.refusing.clone() {
            self.refuse(link, reason);
        } else if self.players().len() as u64 >= self.rules.settings.connection.max_players {
            self.refuse(link, Reason::Full);
        } else {
            let (player, token) = self.roster.enrol(identity);
            tracing::info!(player = %player.id, identity = ?player.identity, "joined");
            self.welcome(link, hello, player.id, token);
            self.with_hindsight(|simulation, hindsight| simulation.join(player, hindsight));
        }
    }

    fn welcome(&mut self, mut link: Link, hello: &Hello, id: ClientId, resume: ResumeToken) {
        let (rules, cadence, tick) = (&self.rules, self.cadence, self.simulation.tick);
        let extrapolation_ms = hello.extrapolation_ms.min(1_000).into();
        let recipient =
            Recipient::new(rules, cadence, &self.replicator.capture.shared, tick, extrapolation_ms);
        let (sequence, mapped) = (recipient.sequence, rules.settings.replication.mapped as u32);
        let depth = self.replicator.capture.shared.depth as u16;
        link.outbox.push(&Down::Welcome(Welcome { id, cadence, tick, sequence, mapped, depth, resume }));
        // Ahead of the first state, which a client cannot read without it.
        link.flush(usize::MAX);
        let mut intake = Intake::new(rules, id, tick);
        if let Some(allowances) = self.roster.allowances.remove(&id) {
            intake.allowances = allowances;
        }
        if self.passages.is_some() {
            link.log.start(id, tick);
        }
        self.sessions.insert(id, Box::new(Session { link, intake, recipient, mail: Mail::default() }));
    }

    pub(super) fn refuse(&mut self, link: Link, reason: Reason) {
        self.stats.refused += 1;
        if self.may_warn() {
            tracing::warn!(reason = ?reason, "refused a connection; others within a second are counted, not logged");
        }
        self.part(link, reason);
    }

    fn part(&mut self, mut link: Link, reason: Reason) {
        if let Some((total, tab)) = self.ended_tabs.as_mut().zip(link.tab.take()) {
            total.add(&tab);
        }
        self.stats.traffic += link.traffic;
        self.farewells.add(link, reason, self.simulation.tick + self.cadence.ticks(FAREWELL_MS));
    }

    fn hang_up(&mut self, id: ClientId, reason: Reason) {
        self.simulation.set_connected(id, false);
        if let Some(mut session) = self.sessions.remove(&id) {
            let Session { link, mail, recipient, .. } = &mut *session;
            mail.post_waiting(&self.rules, link, &mut recipient.budget.messages, 0, &|_| None);
            if let Some(passages) = &mut self.passages {
                passages.extend(link.log.take_all());
            }
            self.roster.allowances.insert(id, session.intake.allowances);
            self.part(session.link, reason);
        }
    }

    /// Ends a player's connection, and keeps the player if it may resume.
    pub(super) fn end(&mut self, id: ClientId, reason: Reason) {
        self.hang_up(id, reason.clone());
        match self.cadence.ticks(self.rules.settings.connection.resume_ms) {
            grace @ 1.. if reason.is_resumable() => {
                tracing::info!(player = %id, reason = ?reason, "dropped");
                self.roster.absent.insert(id, (self.simulation.tick + grace, reason));
            }
            // Its last commands are read by this tick's systems, which should still find their sender.
            _ if self.simulation.authority.commands.iter().any(|command| command.from == id) => {
                self.roster.absent.insert(id, (self.simulation.tick + 1, reason));
                self.roster.revoke(id);
            }
            _ => self.remove(id, &reason),
        }
    }

    fn remove(&mut self, id: ClientId, reason: &Reason) {
        if let Some(player) =
            self.with_hindsight(|simulation, hindsight| simulation.leave(id, reason, hindsight))
        {
            tracing::info!(player = %id, reason = ?reason, "left");
            self.roster.strike_off(&player);
        }
    }
}
