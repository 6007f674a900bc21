//! Running the script that a server sends.

use super::Client;
use super::input::InputSampler;
use super::predict::RollbackLog;
use crate::base::Reason;
use crate::game::{Rules, Script, Scripted, Side};
use crate::model::GameError;
use std::sync::Arc;

impl Client {
    /// Before admission, the rules may be those of another game altogether. After it, they must suit the world.
    pub(super) fn take_script(&mut self, loaded: Result<Rules, GameError>) -> Result<(), Reason> {
        let rules = Arc::new(loaded.map_err(|error| Reason::Mismatch(error.to_string()))?);
        if self.session.is_some() {
            if !rules.can_follow(&self.rules, Side::Client) {
                return Err(Reason::Malformed);
            }
            self.sampler.actions.redeclare(&rules.actions);
        } else if let Some(connection) = &mut self.connection {
            connection.greet(&rules, &[], None, "");
            self.view.clear(&mut self.next_output.events);
            if rules.fingerprint == self.rules.fingerprint {
                self.sampler.actions.redeclare(&rules.actions);
            } else {
                self.sampler = InputSampler::new(&rules);
            }
            if let Some(log) = &mut self.rollback_log {
                **log = RollbackLog::new(&rules);
            }
        }
        rules.inherit(&self.rules);
        self.rules = rules;
        Ok(())
    }
}

impl Scripted for Client {
    fn script(&self) -> Option<&dyn Script> {
        self.rules.script()
    }

    fn game_name(&self) -> &str {
        &self.rules.name
    }
}
