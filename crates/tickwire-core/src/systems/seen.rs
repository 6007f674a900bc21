//! The world as one player saw it at one moment.

use crate::base::{ClientId, Moment, Tick};
use crate::model::ComponentType;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use tickwire_wire::{NetId, TypeKey, Wire, from_lanes};

/// Why an entity's component was not in a player's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unseen {
    /// The player had no state of it at that moment: it was unborn, gone or out of interest.
    #[error("the player did not hold the entity at that moment")]
    NotHeld,
    /// The entity lacked the component, or the component is private, rich or not replicated.
    #[error("the entity showed no such component")]
    NoComponent,
}

/// Added to a component's place in a recording, for a pose that was predicted.
pub(crate) const PREDICTED_POSE: usize = 1 << 16;

/// A source of poses: the server's history, or a client's received states.
pub(crate) trait PoseSource {
    /// As interpolated.
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen>;
    /// As predicted, if the player predicts it and does not own it.
    fn predicted_pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> bool;
    /// Every entity that may have been in view.
    fn ids(&self) -> Vec<NetId>;
}

impl PoseSource for &dyn PoseSource {
    fn pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> Result<(), Unseen> {
        (**self).pose(id, component, lanes)
    }

    fn predicted_pose(&self, id: NetId, component: usize, lanes: &mut Vec<i32>) -> bool {
        (**self).predicted_pose(id, component, lanes)
    }

    fn ids(&self) -> Vec<NetId> {
        (**self).ids()
    }
}

/// One cast, noted on each side so that the arena can compare them.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct ShotNote {
    pub player: ClientId,
    pub tick: Tick,
    /// The cast's origin and direction, bit for bit.
    pub aim: [[u32; 3]; 2],
    /// The moments claimed and used.
    pub moments: [Moment; 2],
    pub outcome: ShotOutcome,
}

/// What a cast came to.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct ShotOutcome {
    /// The target, and its part.
    pub hit: Option<(NetId, String)>,
    /// The hit or the reason for the miss, in words.
    pub words: String,
    /// Each target tested, and where it was.
    pub tested: Vec<(NetId, [f32; 3])>,
    /// The parts of the first few of those, for an inspector to draw.
    pub parts: Vec<PartOutline>,
}

/// One part of a hitbox, as a box that is grown by a radius. Balls and capsules are such boxes too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct PartOutline {
    pub name: String,
    pub is_hit: bool,
    pub centre: [f32; 3],
    /// From the centre to the middle of a face, along each axis.
    pub half_axes: Vec<[f32; 3]>,
    pub radius: f32,
}

/// The world as one player saw it at one moment, without bending.
///
/// The server and that player's client compute it from the same states with the same code, so they
/// agree exactly. An entity that the player predicts, and does not own, is placed where it was predicted.
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire, Clone)]
/// struct Duck(Vec2);
///
/// #[derive(Wire)]
/// struct Photograph;
///
/// fn develop(step: &ServerStep) {
///     for command in step.commands::<Photograph>() {
///         let Some(seen) = step.rewind_command(&command) else { continue };
///         println!("{} saw {} ducks", seen.player(), seen.all::<Duck>().len());
///     }
/// }
///
/// let game = Game::new("pond").interpolate::<Duck>().command::<Photograph>().perceived::<Photograph>();
/// game.server_system(develop).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[doc(alias = "lag compensation", alias = "lag_compensation", alias = "backward reconciliation")]
pub struct Seen<'a> {
    pub(crate) poses: Box<dyn PoseSource + 'a>,
    /// While a client's casts are noted: the same view, with predicted entities where they were drawn.
    pub(crate) on_screen: Option<&'a dyn PoseSource>,
    pub(crate) components: &'a [ComponentType],
    pub(crate) player: ClientId,
    pub(crate) tick: Tick,
    pub(crate) claimed: Moment,
    pub(crate) used: Moment,
    pub(crate) shots: Option<&'a RefCell<Vec<ShotNote>>>,
}

impl Seen<'_> {
    /// Whose view this is.
    pub fn player(&self) -> ClientId {
        self.player
    }

    /// The moment that the player claims to have seen.
    pub fn claimed(&self) -> Moment {
        self.claimed
    }

    /// The moment in use: the claim, clamped by the player's measured lag and by `rewind.history_ms`.
    pub fn moment(&self) -> Moment {
        self.used
    }

    /// An entity's component at that moment.
    pub fn get<C: Wire>(&self, id: NetId) -> Result<C, Unseen> {
        self.lanes(TypeKey::of::<C>(), id).map(|lanes| from_lanes(&lanes))
    }

    /// Every `C` in view at that moment, in order of `NetId`.
    pub fn all<C: Wire>(&self) -> Vec<(NetId, C)> {
        self.ids().into_iter().filter_map(|id| Some((id, self.get(id).ok()?))).collect()
    }

    pub(crate) fn lanes(&self, key: TypeKey, id: NetId) -> Result<Vec<i32>, Unseen> {
        let component = self.place(key).ok_or(Unseen::NoComponent)?;
        let mut lanes = Vec::new();
        if !self.poses.predicted_pose(id, component, &mut lanes) {
            self.poses.pose(id, component, &mut lanes)?;
        }
        Ok(lanes)
    }

    pub(crate) fn place(&self, key: TypeKey) -> Option<usize> {
        self.components.iter().position(|component_type| component_type.key == key)
    }

    /// Every entity that may have been in view, in order.
    pub(crate) fn ids(&self) -> Vec<NetId> {
        let mut ids = self.poses.ids();
        ids.sort_by_cached_key(|id| *id);
        ids
    }
}
