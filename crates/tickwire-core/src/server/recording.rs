//! Starting and ending a server's journal, for the crate that writes it to a file.

use super::Server;
use super::record::{Journal, JournalSink, REVISION, RecordedEvent};
use crate::base::Settings;
use crate::game::Side;
use crate::model::MatchSetup;
use crate::protocol::manifest_hash;

/// What a replay needs to start the same game afresh.
#[allow(missing_docs)]
pub struct RecordedGame {
    pub name: String,
    pub manifest: Vec<String>,
    pub manifest_hash: u64,
    pub settings: Settings,
    /// The key of the server's `NetId`s.
    pub id_key: [u8; 16],
    /// That of the game's script, if it has one.
    pub source: Vec<u8>,
    pub setup: MatchSetup,
}

/// A server that can be recorded.
pub trait Journaling {
    /// Hands `sink` each tick from now on. `None` if a tick has run already.
    fn start_journal(&mut self, sink: JournalSink) -> Option<RecordedGame>;

    /// What it would start with.
    fn recorded_game(&self) -> RecordedGame;

    /// Ends with a check of the present world.
    fn end_journal(&mut self);
}

impl Journaling for Server {
    fn start_journal(&mut self, sink: JournalSink) -> Option<RecordedGame> {
        if self.stats.ticks > 0 {
            return None;
        }
        let mut journal = Journal::new(sink);
        journal.note(RecordedEvent::Revision(REVISION));
        if self.simulation.had_outside_access {
            journal.note(RecordedEvent::Outside);
        }
        journal.note(self.simulation.check());
        self.simulation.journal = Some(journal.into());
        Some(self.recorded_game())
    }

    fn recorded_game(&self) -> RecordedGame {
        let manifest = self.rules.recorded_manifest();
        RecordedGame {
            name: self.rules.name.clone(),
            manifest_hash: manifest_hash(&manifest),
            manifest,
            setup: self.rules.setup.clone(),
            settings: self.rules.settings.clone(),
            id_key: self.simulation.authority.id_key,
            source: self
                .rules
                .script()
                .map(|script| script.source(Side::Server).to_vec())
                .unwrap_or_default(),
        }
    }

    fn end_journal(&mut self) {
        if let Some(mut journal) = self.simulation.journal.take() {
            journal.note(self.simulation.check());
        }
    }
}
