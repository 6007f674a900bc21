//! The end of a match: holding the world still, and the report.

use super::{Match, hash_delivered};
use crate::measure::{bot_report, figures_of, total_of};
use crate::seat::Seat;
use crate::shots::MOST_DISPUTES;
use crate::{Explanation, Report, Script};
use std::{hash::Hasher, time::Duration};
use tickwire_core::scripting::Scripted;
use tickwire_core::{Reason, Status, first_disagreement};

/// How long the world is held still, at most, for every view to come to it.
const MOST_STILL_SECONDS: u32 = 60;

impl Match {
    /// Ends play, holds the world still until every view has come to it, and reports.
    pub fn finish(mut self) -> Report {
        let (seconds, last_tick) = (self.clock.now().as_secs_f64(), self.server.current_tick().0);
        let played: Vec<_> =
            self.seats.iter().map(|seat| (seat.client.stats(), seat.traffic(&self.server))).collect();
        let (world_digest, entities) = (self.server.digest(), self.server.world().len());
        let (mut explanation, mut disputes) = (self.take_explanation(), Vec::new());
        self.in_play = false;
        self.audit.end_play(self.server.current_tick());
        for seat in self.seats.iter_mut().filter(|seat| seat.hazards.is_some()) {
            seat.stalled_until = Duration::ZERO;
            seat.connection.pipes().for_each(|mut pipe| pipe.is_cut = false);
        }
        self.server.set_paused(true);
        let disagreements = self.hold_still();

        let mut per_bot = Vec::new();
        for (bot, (played, disagreement)) in played.iter().zip(disagreements).enumerate() {
            let traffic = self.seats[bot].traffic(&self.server);
            let Seat { client, shot_matcher, rates, connection, .. } = &mut self.seats[bot];
            shot_matcher.judge(last_tick, self.game.settings().world.tick_rate);
            disputes.extend(shot_matcher.take_disputes(bot));
            hash_delivered(connection, &mut self.delivered);
            let figures = figures_of(
                (&played.0, &played.1),
                (&client.stats(), &traffic),
                rates,
                shot_matcher.shots.clone(),
                self.audit.counts(bot),
            );
            per_bot.push(bot_report(bot, client, disagreement, figures));
        }
        disputes.sort_by_key(|dispute| dispute.client.tick);
        explanation.iter_mut().for_each(|it| it.disputes.extend(disputes.drain(..).take(MOST_DISPUTES)));
        self.delivered.write(&world_digest.to_le_bytes());
        let mut mistakes = self.server.mistakes();
        mistakes.extend(self.seats.iter().flat_map(|seat| seat.client.mistakes()));
        mistakes.sort();
        mistakes.dedup();
        let client_errors = self.seats.iter().map(|seat| seat.client.script_errors());
        Report {
            mistakes,
            script: Script { errors: self.server.script_errors() + client_errors.sum::<u64>() },
            game: self.game.name().into(),
            seconds,
            digest: format!("{:016x}", self.delivered.finish()),
            world_digest: format!("{world_digest:016x}"),
            converged: per_bot.iter().all(|bot| bot.disagreement.is_none()),
            delay: self.delays.figures(),
            tick_ms: self.tick_times.percentiles(),
            entities,
            figures: total_of(&per_bot),
            per_bot,
            explanation,
            determinism: self.determinism,
        }
    }

    fn take_explanation(&mut self) -> Option<Explanation> {
        let (rollbacks, timeline) = self.explanation_builder.take()?.finish();
        let (profile, bytes_sent) = (self.server.profile(), self.server.stats().traffic.bytes_sent);
        Some(Explanation { rollbacks, profile, bytes_sent, disputes: Vec::new(), timeline })
    }

    /// Returns what still differs for each player. One that has chosen to leave has nothing to agree on.
    fn hold_still(&mut self) -> Vec<Option<String>> {
        let has_left = |seat: &Seat| *seat.client.status() == Status::Disconnected(Reason::Left);
        let mut open: Vec<_> = self.seats.iter().map(|seat| (!has_left(seat)).then(String::new)).collect();
        let delays =
            self.plan.links.iter().chain([&self.plan.link]).map(|link| link.latency_ms + link.jitter_ms);
        self.advance(0.5 + delays.max().unwrap_or(0) as f64 * 3e-3);
        for _ in 0..MOST_STILL_SECONDS * 2 {
            self.advance(0.5);
            for (seat, open) in self.seats.iter().zip(&mut open).filter(|(_, open)| open.is_some()) {
                *open = first_disagreement(&self.server, &seat.client);
            }
            let is_waiting = |(player, (seat, open)): (usize, (&Seat, &Option<String>))| {
                let (client, server) = (seat.client.stats(), seat.traffic(&self.server));
                let in_flight = client.messages_received < server.messages_sent
                    || server.commands_received < client.commands_sent
                    || self.audit.is_waiting(player);
                let is_over = matches!(seat.client.status(), Status::Disconnected(_))
                    && (seat.hazards.is_none() || has_left(seat));
                !is_over && (open.is_some() || in_flight)
            };
            if !self.seats.iter().zip(&open).enumerate().any(is_waiting) {
                break;
            }
        }
        open
    }
}
