//! Pairs each cast in a shooter's view with the server's.

use crate::report::Shots;
use crate::{Account, Dispute};
use tickwire_core::auditing::ShotNote;

pub const MOST_DISPUTES: usize = 50;

/// One bot's casts that have not been paired yet.
#[derive(Default)]
pub struct ShotMatcher {
    pub by_client: Vec<ShotNote>,
    pub by_server: Vec<ShotNote>,
    pub shots: Shots,
    /// The shooter's cast and the server's.
    disputes: Vec<[ShotNote; 2]>,
}

fn account(ShotNote { tick, outcome, moments, .. }: ShotNote) -> Account {
    let tested = outcome.tested.into_iter().map(|(id, position)| (format!("{id:?}"), position)).collect();
    Account { tick, outcome: outcome.words, claimed: moments[0].ticks(), used: moments[1].ticks(), tested }
}

impl ShotMatcher {
    pub fn take_disputes(&mut self, bot: usize) -> impl Iterator<Item = Dispute> {
        self.disputes.drain(..).map(move |notes| {
            let ([origin, direction], [client, server]) =
                (notes[0].aim.map(|it| it.map(f32::from_bits)), notes.map(account));
            Dispute { bot, origin, direction, client, server }
        })
    }

    /// Judges the client's casts up to a tick. The server's may be up to `patience` ticks later, when
    /// it followed a command or a late press.
    pub fn judge(&mut self, until: u64, patience: u64) {
        let mut seen: Vec<_> = self.by_client.extract_if(.., |note| note.tick.0 <= until).collect();
        self.shots.total += seen.len() as u64;
        // Those of the same tick are paired first, so that a late one cannot take another's partner.
        for lateness in [0, patience] {
            seen.retain(|ours| {
                let is_same = |theirs: &ShotNote| {
                    theirs.aim == ours.aim && theirs.tick.0.abs_diff(ours.tick.0) <= lateness
                };
                let Some(at) = self.by_server.iter().position(is_same) else { return true };
                self.shots.fired += 1;
                self.shots.seen_hits += u64::from(ours.outcome.hit.is_some());
                let theirs = self.by_server.remove(at);
                let agrees = theirs.outcome.hit == ours.outcome.hit;
                let target = |note: &ShotNote| note.outcome.hit.as_ref().map(|hit| hit.0);
                self.shots.agreed += u64::from(target(&theirs) == target(ours));
                self.shots.confirmed += u64::from(agrees);
                if !agrees && self.disputes.len() < MOST_DISPUTES {
                    self.disputes.push([ours.clone(), theirs]);
                }
                false
            });
        }
        self.shots.mispredicted += seen.len() as u64;
        for ours in seen {
            let theirs = self.take_nearest(&ours);
            self.shots.confirmed +=
                u64::from(theirs.is_some_and(|theirs| theirs.outcome.hit == ours.outcome.hit));
        }
        self.by_server.retain(|note| note.tick.0 + patience > until);
    }

    /// The server's cast of the same tick that is most like one whose origin or direction was mispredicted.
    fn take_nearest(&mut self, ours: &ShotNote) -> Option<ShotNote> {
        let gap = |theirs: &ShotNote| -> f32 {
            let pairs = ours.aim.as_flattened().iter().zip(theirs.aim.as_flattened());
            pairs.map(|(ours, theirs)| (f32::from_bits(*ours) - f32::from_bits(*theirs)).abs()).sum()
        };
        let of_tick = self.by_server.iter().enumerate().filter(|(_, theirs)| theirs.tick == ours.tick);
        let (at, _) = of_tick.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))?;
        Some(self.by_server.remove(at))
    }
}
