//! Changing a script's rules while its match goes on.

use super::Server;
use crate::base::Tick;
use crate::game::{Game, Script, Scripted, Side};
use crate::model::GameError;
use crate::protocol::ServerFrame;
use std::sync::Arc;

/// Beyond a round trip, the time that a client is given to fetch and load new source.
const LOADING_MS: u64 = 100;
/// The longest that new rules wait for the furthest client.
const LONGEST_NOTICE_MS: u64 = 500;

/// Reloading.
impl Server {
    /// Takes the rules of a Luau game that has been loaded anew, and keeps the world. Clients are sent the source,
    /// and both sides change over on the tick that this returns, within half a second.
    ///
    /// It is refused, and changes nothing, unless the game's types and settings are those that the server has.
    pub fn reload(&mut self, game: &Game) -> Result<Tick, GameError> {
        let rules = game.rules_for(Side::Server)?;
        let Some(script) = rules.script() else {
            return Err(GameError::Declaration("only a game with a script can be reloaded".into()));
        };
        if !rules.can_follow(&self.rules, Side::Server) || rules.settings != self.rules.settings {
            let problem = "a reload cannot change a game's types or settings; start a new server";
            return Err(GameError::Declaration(problem.into()));
        }
        let round_trip = self.players().map(|player| player.round_trip).max().unwrap_or_default();
        let notice_ms = (round_trip.as_millis() as u64 + LOADING_MS).min(LONGEST_NOTICE_MS);
        let from = self.simulation.tick + self.cadence.ticks(notice_ms).max(1);
        let is_new_to_clients = self.rules.script().map(Script::source_hash) != Some(script.source_hash());
        if is_new_to_clients || self.next_rules.is_some() {
            for connection in self.connections.values_mut().filter(|connection| connection.runs_scripts) {
                connection
                    .peer
                    .outbox
                    .push(&ServerFrame::Script { from, source: script.source(Side::Client) });
            }
            self.has_backlog = true;
        }
        self.next_rules = Some((from, rules));
        Ok(from)
    }

    /// The same, with a line in the log. Returns false if the match must start again to have them.
    #[doc(hidden)]
    pub fn reload_or_say_why(&mut self, game: &Game) -> bool {
        let reloaded = self.reload(game);
        match reloaded {
            Ok(tick) => tracing::info!(from_tick = tick.0, "reloaded the rules, and kept the world"),
            Err(_) => tracing::warn!("the game's schema or settings changed, so the match restarts"),
        }
        reloaded.is_ok()
    }

    /// Changes over, if the next tick is the first of new rules.
    pub(super) fn finish_reload(&mut self) {
        let next_tick = self.simulation.tick + 1;
        if let Some((_, rules)) = self.next_rules.take_if(|next| next.0 <= next_tick) {
            self.simulation.replace_rules(Arc::clone(&rules));
            self.rules = rules;
        }
    }
}

impl Scripted for Server {
    fn script(&self) -> Option<&dyn Script> {
        self.rules.script()
    }

    fn game_name(&self) -> &str {
        &self.rules.name
    }
}
