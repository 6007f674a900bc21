//! Checks the hits that clients claim.

use super::positioned::Positioned;
use super::{HitRefusal, Level, Vector};
use crate::referee::ClaimChecks;
use hecs::Entity;
use tickwire_core::{Field, Seen, ServerStep, Value};
use tickwire_wire::{NetId, Wire};

/// The rules for one kind of attack, between entities that have a `C`. The game also declares
/// [`claim_checks`](super::PhysicsDeclarations::claim_checks).
pub struct Attack<C> {
    name: &'static str,
    component: Box<dyn Positioned<C>>,
    range: f32,
    cooldown: f32,
    tolerances: (f32, f32),
    only_hits: bool,
    level: Level,
}

// Nothing in it changes once it is made.
impl<C> std::panic::UnwindSafe for Attack<C> {}
impl<C> std::panic::RefUnwindSafe for Attack<C> {}

impl Attack<Value> {
    /// The same as [`new`](Self::new), for a component that was declared at run time.
    pub fn of_field(name: &'static str, position: &Field<Vector>, range: f32, cooldown: f32) -> Self {
        Self::with(name, Box::new(position.clone()), range, cooldown)
    }
}

impl<C: Wire> Attack<C> {
    /// `range` is in metres between two positions, and `cooldown` in seconds. Attacks of one name share a cooldown.
    pub fn new(name: &'static str, position: fn(&C) -> Vector, range: f32, cooldown: f32) -> Self {
        Self::with(name, Box::new(position), range, cooldown)
    }

    fn with(name: &'static str, component: Box<dyn Positioned<C>>, range: f32, cooldown: f32) -> Self {
        Self {
            name,
            component,
            range,
            cooldown,
            tolerances: (1.2, 0.9),
            only_hits: false,
            level: Level::default(),
        }
    }

    /// The multiples of the range and of the cooldown that still pass: 1.2 and 0.9 by default. An early
    /// attack ends its cooldown no sooner, so the second gives no lasting gain.
    pub fn tolerances(self, range: f32, cooldown: f32) -> Self {
        Self { tolerances: (range, cooldown), ..self }
    }

    /// Starts the cooldown only on a hit, rather than on every attempt.
    pub fn only_hits_cool_down(self) -> Self {
        Self { only_hits: true, ..self }
    }

    /// The walls that block the line of sight.
    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Judges a player's claim that its character hit `target`, at the moment that it saw. Returns the target.
    pub fn judge(&self, step: &ServerStep<'_>, seen: &Seen<'_>, target: NetId) -> Result<Entity, HitRefusal> {
        let verdict = self.check(step, seen, target);
        step.count_claim(seen.player(), verdict.is_ok());
        verdict
    }

    fn check(&self, step: &ServerStep<'_>, seen: &Seen<'_>, target: NetId) -> Result<Entity, HitRefusal> {
        let attacker =
            step.player(seen.player()).and_then(|player| player.character).ok_or(HitRefusal::NoAttacker)?;
        let from = self.component.held(step, attacker).ok_or(HitRefusal::NoAttacker)?;
        let mut checks = step.resource::<ClaimChecks>();
        let now = seen.moment().ticks();
        let cooldown = f64::from(self.cooldown / step.dt());
        let ready = checks.0.entry(seen.player()).or_default().cooldowns.entry(self.name).or_insert(f64::MIN);
        if now < *ready - cooldown * f64::from(1.0 - self.tolerances.1) {
            return Err(HitRefusal::TooSoon);
        }
        let entity = step.entity(target).filter(|entity| *entity != attacker).ok_or(HitRefusal::NoTarget);
        let verdict = entity.and_then(|entity| match self.reaches(from, seen, target) {
            Err(_) if seen.claimed() < seen.moment() => Err(HitRefusal::Backdated),
            verdict => verdict.map(|()| entity),
        });
        if verdict.is_ok() || !self.only_hits {
            *ready = ready.max(now) + cooldown;
        }
        verdict
    }

    fn reaches(&self, from: Vector, seen: &Seen<'_>, target: NetId) -> Result<(), HitRefusal> {
        let to = self.component.seen(seen, target).ok_or(HitRefusal::NoTarget)?;
        match from.distance(to) <= self.range * self.tolerances.0 {
            false => Err(HitRefusal::TooFar),
            true if self.level.is_clear(from, to) => Ok(()),
            true => Err(HitRefusal::NoLineOfSight),
        }
    }
}
