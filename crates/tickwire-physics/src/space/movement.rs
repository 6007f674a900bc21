//! Checks the movement that clients claim.

use super::positioned::Positioned;
use super::{Level, MoveRefusal, Vector};
use crate::referee::{Allowance, ClaimChecks};
use tickwire_core::untyped::UntypedType;
use tickwire_core::{Claim, ClientId, Field, ServerStep, Tick, Value};
use tickwire_wire::{Cut, Schema, Wire, to_lanes};

/// How long a burst lasts, in seconds.
const BURST_SECONDS: f32 = 1.0;
/// How late a claim may be. Time before that earns nothing, or withholding claims would bank a dash.
const GAP_SECONDS: f32 = 0.5;
/// Unused movement that one claim may add, which covers a client that moves only once a frame.
const STRIDE_SECONDS: f32 = 0.1;
/// Rounding a claimed path lengthens it slightly.
const ROUNDING: f32 = 1.005;

fn earliest(step: &ServerStep<'_>) -> u64 {
    step.tick().0.saturating_sub((GAP_SECONDS / step.dt()).ceil() as u64)
}

/// The rules for one `claimed` component. The game also declares
/// [`claim_checks`](super::PhysicsDeclarations::claim_checks).
///
/// A player earns distance by the tick numbers of its claims, which it cannot run ahead of the server's.
/// So bunched packets cost it nothing, and over time it moves no faster than its speed.
pub struct Movement<C> {
    component: Box<dyn Positioned<C>>,
    cut: CutEditor<C>,
    speed: f32,
    burst: f32,
    level: Level,
    schema: Schema,
}

// Nothing in it changes once it is made.
impl<C> std::panic::UnwindSafe for Movement<C> {}
impl<C> std::panic::RefUnwindSafe for Movement<C> {}

/// Changes the `Cut` of a value, and returns it.
type CutEditor<C> = Box<dyn Fn(&mut C, fn(&mut Cut)) -> Cut + Send + Sync>;

impl Movement<Value> {
    /// The same as [`new`](Self::new), for two fields of one component that was declared at run time.
    #[track_caller]
    pub fn of_fields(position: &Field<Vector>, cut: &Field<Cut>, speed: f32) -> Self {
        assert!(position.parent() == cut.parent(), "the position and the `Cut` are of different components");
        let field = cut.clone();
        let cut: CutEditor<Value> = Box::new(move |value, change| {
            let mut cut = value.get(&field);
            change(&mut cut);
            value.set(&field, cut);
            cut
        });
        Self::with(Box::new(position.clone()), cut, speed, position.parent().schema().clone())
    }
}

impl<C: Wire> Movement<C> {
    /// `speed` is in metres a second. `cut` gives the field by which the server overrules a client: mark
    /// it to teleport a player, too, and no claim in flight raises an alarm.
    pub fn new(position: fn(&C) -> Vector, cut: fn(&mut C) -> &mut Cut, speed: f32) -> Self {
        let cut: CutEditor<C> = Box::new(move |value, change| {
            change(cut(value));
            *cut(value)
        });
        Self::with(Box::new(position), cut, speed, Schema::of::<C>().unwrap_or_default())
    }

    fn with(component: Box<dyn Positioned<C>>, cut: CutEditor<C>, speed: f32, schema: Schema) -> Self {
        Self { component, cut, speed, burst: 1.5, level: Level::default(), schema }
    }

    /// How many times its speed a player may reach for a second. The default is 1.5.
    pub fn burst(self, burst: f32) -> Self {
        Self { burst: burst.max(1.0), ..self }
    }

    /// The walls that a player's centre may not pass through.
    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Accepts each of this tick's claims, or corrects its client. Call it from a server system, on every
    /// tick. Returns the refusals.
    pub fn judge(&self, step: &ServerStep<'_>) -> Vec<(ClientId, MoveRefusal)> {
        self.judge_at(step, |_| self.speed)
    }

    /// As [`judge`](Self::judge), where speeds differ from player to player.
    pub fn judge_at(
        &self,
        step: &ServerStep<'_>,
        speed: impl Fn(&Claim<C>) -> f32,
    ) -> Vec<(ClientId, MoveRefusal)> {
        let mut refusals = Vec::new();
        for claim in self.component.claims(step).into_iter().filter(|claim| claim.tick.0 > earliest(step)) {
            let speed = speed(&claim);
            let entity = claim.entity;
            let mut claim = Some(claim);
            self.component.edit(step, entity, &mut |held| {
                let Some(mut claim) = claim.take() else { return };
                if (self.cut)(&mut claim.value, |_| ()) != (self.cut)(held, |_| ()) {
                    // It follows one that has just been refused.
                    return;
                }
                let verdict = self.check(step, &claim, self.component.position(held), speed);
                step.count_claim(claim.from, verdict.is_ok());
                match verdict {
                    Ok(()) => *held = claim.value,
                    Err(refusal) => {
                        (self.cut)(held, Cut::mark);
                        refusals.push((claim.from, refusal));
                    }
                }
            });
        }
        refusals
    }

    fn check(
        &self,
        step: &ServerStep<'_>,
        claim: &Claim<C>,
        from: Vector,
        speed: f32,
    ) -> Result<(), MoveRefusal> {
        let mut checks = step.resource::<ClaimChecks>();
        let most_slack = (self.burst - 1.0) * speed * BURST_SECONDS;
        let fresh =
            Allowance { tick: Tick(claim.tick.0 - 1), slack: most_slack, stride: speed * STRIDE_SECONDS };
        let allowance = checks
            .0
            .entry(claim.from)
            .or_default()
            .allowances
            .entry(self.component.storage())
            .or_insert(fresh);
        let since = std::mem::replace(&mut allowance.tick, claim.tick).0.max(earliest(step));
        let earned = speed * claim.tick.0.saturating_sub(since) as f32 * step.dt();
        let to = self.component.position(&claim.value);
        let lanes = to_lanes(&claim.value);
        let mut finite = lanes.clone();
        self.schema.make_finite(&mut finite);
        let distance = from.distance(to);
        let (stride, slack) = (
            allowance.stride + earned * self.burst - distance,
            allowance.slack + earned * ROUNDING - distance,
        );
        if finite != lanes || !distance.is_finite() {
            Err(MoveRefusal::NotFinite)
        } else if stride < 0.0 {
            Err(MoveRefusal::Teleport)
        } else if slack < 0.0 {
            Err(MoveRefusal::TooFast)
        } else if !self.level.is_clear(from, to) {
            Err(MoveRefusal::ThroughWall)
        } else {
            (allowance.stride, allowance.slack) =
                (stride.min(fresh.stride), slack.min(most_slack.max(fresh.stride)));
            Ok(())
        }
    }
}
