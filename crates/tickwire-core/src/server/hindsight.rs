//! Decides how far back a player may look, and hands systems that view.

use super::history::History;
use super::rewind::Rebuilt;
use super::session::Sessions;
use crate::cadence::Cadence;
use crate::game::{Held, Perception, Rewinder, Rules};
use crate::protocol::pose::Poser;
use crate::{ClientId, Moment, Seen, ShotNote, Tick};
use std::cell::RefCell;

pub struct Hindsight<'a> {
    pub rules: &'a Rules,
    pub cadence: Cadence,
    pub history: &'a History,
    pub sessions: &'a Sessions,
    pub notes: Option<&'a RefCell<Vec<ShotNote>>>,
}

impl Rewinder for Hindsight<'_> {
    fn rewind(&self, player: ClientId, perception: Option<(Perception, u64)>, tick: u64) -> Option<Seen<'_>> {
        let Self { rules, cadence, history, notes, .. } = *self;
        let (session, settings) = (self.sessions.get(&player)?, &rules.settings.rewind);
        let (recipient, inputs) = (&session.recipient, &session.intake.inputs);
        // The view of a command from before a resume went with its connection.
        if perception.is_some_and(|(_, arrived)| arrived <= recipient.admitted_at) {
            return None;
        }
        let of_input = rules.input_perceived.then_some((inputs.current.perception, inputs.arrived));
        let (Perception { moment: claimed, held }, arrived) = perception.or(of_input)?;

        // The lag is the server's own measurement, so a client's clock cannot stretch it.
        let lag = recipient.round_trip.ticks(cadence).ceil() as u64 + cadence.ticks(settings.allowance_ms);
        let by_history =
            tick.saturating_sub(cadence.ticks(settings.history_ms)).max(cadence.tick_of(history.oldest()));
        let earliest = arrived.saturating_sub(lag).max(by_history).min(tick);
        let used = claimed.clamp(Moment::at(earliest), Moment::at(tick));
        let held =
            if settings.history_ms == 0 { Held { newest: recipient.sequence, missing: 0 } } else { held };
        let past = Rebuilt {
            rules,
            history,
            slots: &recipient.shared,
            stays: &recipient.stays,
            poser: Poser { cadence, moment: used, extrapolation_ms: recipient.extrapolation_ms },
            held,
            undeniable: cadence.send_by(earliest).saturating_sub(1),
        };
        Some(Seen {
            past: Box::new(past),
            on_screen: None,
            replicas: &rules.replicas,
            player,
            tick: Tick(tick),
            claimed,
            used,
            notes,
        })
    }
}
