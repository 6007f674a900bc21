//! What real players do to a connection: lose it, stall, keep bad time, and come and go.

use std::time::Duration;
use tickwire_core::Random;

tickwire_core::section! {
    /// What befalls each bot, at times of its own. By default, nothing. Each length and each wait is drawn
    /// from half to one and a half times its setting.
    Hazards {
        /// How long an outage lasts, in which nothing passes either way. 0 for none.
        outage_ms: u64 = 0, 0..=600_000;
        /// The time between outages.
        outage_every_ms: u64 = 10_000, 100..=86_400_000;
        /// How long a stall lasts, in which the bot runs no frame. 0 for none.
        stall_ms: u64 = 0, 0..=600_000;
        /// The time between stalls.
        stall_every_ms: u64 = 10_000, 100..=86_400_000;
        /// The most by which a bot's clock runs fast or slow, in parts in a million.
        drift_ppm: u64 = 0, 0..=100_000;
        /// How long a bot stays before it leaves. 0 for ever.
        stay_ms: u64 = 0, 0..=86_400_000;
        /// How long it is then away before it joins as a new player.
        away_ms: u64 = 1_000, 100..=86_400_000;
    }
}

/// Something that is on for a while, now and then.
struct Episode {
    /// How long it is off, and on.
    lengths_ms: [u64; 2],
    is_on: bool,
    until: Duration,
}

/// What changes for a bot at one frame.
#[derive(Default)]
pub struct HazardChanges {
    pub outage: Option<bool>,
    pub stall: Option<bool>,
    pub away: Option<bool>,
}

/// One bot's share of the hazards.
pub struct HazardSchedule {
    random: Random,
    episodes: [Episode; 3],
}

impl HazardSchedule {
    pub fn new(hazards: &Hazards, random: Random, now: Duration) -> Self {
        let Hazards { outage_ms, outage_every_ms, stall_ms, stall_every_ms, stay_ms, away_ms, .. } = *hazards;
        let episode = |lengths_ms: [u64; 2]| {
            let until =
                if lengths_ms.contains(&0) { Duration::MAX } else { now + about(lengths_ms[0], &random) };
            Episode { lengths_ms, is_on: false, until }
        };
        Self {
            episodes: [[outage_every_ms, outage_ms], [stall_every_ms, stall_ms], [stay_ms, away_ms]]
                .map(episode),
            random,
        }
    }

    pub fn is_away(&self) -> bool {
        self.episodes[2].is_on
    }

    pub fn advance(&mut self, now: Duration) -> HazardChanges {
        let [outage, stall, away] = self.episodes.each_mut().map(|episode| {
            (now >= episode.until).then(|| {
                episode.is_on ^= true;
                episode.until = now + about(episode.lengths_ms[usize::from(episode.is_on)], &self.random);
                episode.is_on
            })
        });
        HazardChanges { outage, stall, away }
    }
}

fn about(ms: u64, random: &Random) -> Duration {
    Duration::from_micros(random.range(ms * 500..=ms * 1_500))
}
