//! Lag compensation. It decides how far back a player may look, and rebuilds what that player saw from the send
//! history, as a `rewound_view` of its `held_states` and `predicted_poses`. Systems ask for it on a later tick, through [`Rewinder`].

mod held_states;
mod predicted_poses;
mod rewound_view;

use crate::base::{Cadence, ClientId, Moment, Tick};
use crate::game::Rules;
use crate::model::{AckWindow, CommandPerception};
use crate::protocol::Interpolator;
use crate::server::connection::{Acknowledgements, InputQueue, ScreenReports};
use crate::server::send::{InterestSet, SendHistory};
use crate::systems::{Seen, ShotNote};
use rewound_view::RewoundView;
use std::cell::RefCell;

/// One client, as a rewind sees it.
pub struct RewindSource<'a> {
    pub player: ClientId,
    pub inputs: &'a InputQueue,
    pub acknowledgements: &'a Acknowledgements,
    pub interest: &'a InterestSet,
    pub admitted: Tick,
    pub screen: &'a ScreenReports,
    /// How long the client extrapolates, and the half-life of its bending.
    pub extrapolation_ms: u64,
    pub bending_ms: u64,
}

/// What every client's rewind shares.
pub struct RewindContext<'a> {
    pub rules: &'a Rules,
    pub cadence: Cadence,
    pub history: &'a SendHistory,
    pub private: &'a SendHistory,
    pub shots: Option<&'a RefCell<Vec<ShotNote>>>,
}

impl<'a> RewindContext<'a> {
    /// What the player saw when it sent the command, or without one this tick's input.
    pub fn rewind(
        &self,
        client: &RewindSource<'a>,
        command: Option<CommandPerception>,
        tick: Tick,
    ) -> Option<Seen<'a>> {
        let Self { rules, cadence, history, private, shots } = *self;
        let (perception, arrived) = match command {
            None if rules.input_perceived => (client.inputs.perception, client.inputs.arrived),
            // A command from before a resume cannot be rewound: that connection's history is gone.
            Some(CommandPerception::Live { perception, arrived }) if arrived > client.admitted => {
                (perception, arrived)
            }
            _ => return None,
        };
        let earliest = self.earliest(client, arrived, tick);
        let used = perception.moment.clamp(Moment::at(earliest), Moment::at(tick));
        let mut acks = perception.acks;
        if rules.settings.rewind.history_ms == 0 {
            acks = AckWindow::new(client.acknowledgements.next_sequence, 0);
        }
        let view = RewoundView {
            rules,
            history,
            private,
            interest: client.interest,
            tick,
            interpolator: Interpolator { cadence, moment: used, extrapolation_ms: client.extrapolation_ms },
            acks,
            assumed_held_until: cadence.send_by(earliest).back(1),
            oldest: history.oldest().max(cadence.send_by(self.limit(tick))).min(history.send),
            screen: client.screen,
            drawn: client.screen.drawn(perception).filter(|_| rules.settings.rewind.history_ms > 0),
            bending_ms: if rules.settings.rewind.history_ms > 0 { client.bending_ms } else { 0 },
        };
        Some(Seen {
            poses: Box::new(view),
            on_screen: None,
            components: &rules.components,
            player: client.player,
            tick,
            claimed: perception.moment,
            used,
            shots,
        })
    }

    /// The furthest back that a client may claim to have been looking, in something that `arrived` on that tick.
    fn earliest(&self, client: &RewindSource<'_>, arrived: Tick, tick: Tick) -> Tick {
        let Self { rules, cadence, history, .. } = *self;
        let settings = &rules.settings.rewind;
        // The lag is the server's own measurement, so a client's clock cannot stretch it.
        let round_trip = client.acknowledgements.round_trip.ticks(cadence).ceil() as u64;
        let by_lag = arrived.back(round_trip + cadence.ticks(settings.allowance_ms));
        let by_history = tick.back(cadence.ticks(settings.history_ms)).max(cadence.tick_of(history.oldest()));
        by_lag.max(by_history).max(self.limit(tick)).min(tick)
    }

    /// Nothing in a rewind is from before this.
    fn limit(&self, tick: Tick) -> Tick {
        match self.rules.settings.rewind.limit_ms {
            0 => Tick(0),
            limit_ms => tick.back(self.cadence.ticks(limit_ms)),
        }
    }
}
