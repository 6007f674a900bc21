//! How much each check had to judge, and what it set aside.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    Letter,
    Order,
    Answer,
    Rumour,
    Press,
    Claim,
    Thud,
    Secret,
    Rewind,
    Converged,
    Stock,
    Plan,
    KillCamFact,
}

impl Check {
    const COUNT: usize = Self::KillCamFact as usize + 1;
}

/// Why the guarantee leaves out a rewound position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Excuse {
    PredictedOrOwned,
    LongStarved,
    TooOld,
    /// It was compared and differed, just after the server had long heard nothing from the shooter.
    DiffersAfterSilence,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    judged: BTreeMap<Check, usize>,
    pub set_aside: BTreeMap<Excuse, usize>,
}

impl Tally {
    pub fn count(&mut self, check: Check, times: usize) {
        if times > 0 {
            *self.judged.entry(check).or_default() += times;
        }
    }

    pub fn excuse(&mut self, excuse: Excuse, times: usize) {
        *self.set_aside.entry(excuse).or_default() += times;
    }

    pub fn add(&mut self, other: Self) {
        other.judged.into_iter().for_each(|(check, times)| self.count(check, times));
        other.set_aside.into_iter().for_each(|(excuse, times)| self.excuse(excuse, times));
    }

    pub fn has_judged_each(&self, times: usize) -> bool {
        self.judged.values().filter(|judged| **judged >= times).count() == Check::COUNT
    }
}
