//! What a server can be asked to say of itself: causes of rollbacks, a profile, and a recording.

use super::Server;
use super::journal::{Journal, Sink};
use super::profile::{Profile, Tab};
use super::turn::Happening;
use crate::explain::Trace;
use crate::{Client, Rollback};
use std::time::Duration;

/// Explanations. None costs anything until it is started.
impl Server {
    /// Starts to keep what each system does to the predicted entities, for [`explain`](Self::explain).
    pub fn start_explaining(&mut self) {
        let kept_ticks = self.cadence.ticks(self.rules.settings.prediction.window_ms + 2_000);
        self.simulation.trace.get_or_insert_with(|| Trace::new(&self.rules, kept_ticks).into());
    }

    /// The rollbacks of a client's last frame, each with its exact cause. Both sides must have started
    /// explaining, and be in one process. It runs predicted systems again, on copies.
    pub fn explain(&self, client: &Client) -> Vec<Rollback> {
        let explain = |evidence: &crate::explain::Evidence| {
            let stages: Vec<_> = self.simulation.trace.iter().flat_map(|trace| &trace.stages).collect();
            evidence.diagnose(&client.rules, &stages).or_else(|| evidence.guess(&client.rules))
        };
        client.evidence().iter().filter_map(explain).collect()
    }

    /// Starts to count where bytes and time go. `clock` gives the time since any fixed start. Counting
    /// bytes takes about as long as every client takes to read them.
    pub fn start_profile(&mut self, clock: impl Fn() -> Duration + Send + 'static) {
        self.simulation.watch.clock = Some(Box::new(clock));
        self.ended_tabs.get_or_insert_default();
        let links = self.sessions.values_mut().map(|session| &mut session.link);
        links
            .chain(self.guests.iter_mut().map(|guest| &mut guest.link))
            .for_each(|link| _ = link.tab.get_or_insert_default());
    }

    /// Where bytes and time have gone since [`start_profile`](Self::start_profile). Before that it is empty.
    pub fn profile(&self) -> Profile {
        let mut total: Tab = self.ended_tabs.clone().unwrap_or_default();
        self.sessions.values().filter_map(|session| session.link.tab.as_ref()).for_each(|tab| total.add(tab));
        Profile::of(&self.rules, &total, &self.simulation.watch)
    }

    /// Hands `sink` each tick's turn, and returns the key of the `NetId`s. `None` if a tick has run already.
    pub(crate) fn start_journal(&mut self, sink: Sink) -> Option<[u8; 16]> {
        (self.stats.ticks == 0).then(|| {
            let mut journal = Journal::new(sink);
            journal.note(Happening::Revision(super::turn::REVISION));
            self.simulation.was_meddled.then(|| journal.note(Happening::Outside));
            journal.note(self.simulation.check());
            self.simulation.journal = Some(journal.into());
            self.simulation.authority.id_key
        })
    }

    pub(crate) fn end_journal(&mut self) {
        if let Some(mut journal) = self.simulation.journal.take() {
            journal.note(self.simulation.check());
        }
    }
}
