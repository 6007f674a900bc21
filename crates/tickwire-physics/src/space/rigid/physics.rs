//! A game's kinds of body, and its levels.

use super::body::{BodyKind, FURTHEST};
use super::definition::BodyDef;
use super::geometry::Geometry;
use super::{Vector, dimension, shown};
use std::sync::Arc;
use tickwire_core::{Frame, ServerStep, Step};
use tickwire_wire::Wire;

const MOST_KINDS: usize = 4_096;
const MOST_LEVELS: usize = 256;

/// The place of the level in play.
#[derive(Wire, Clone, Copy, Default, PartialEq)]
pub(crate) struct CurrentLevel(pub u8);

#[derive(Clone)]
struct Definitions {
    gravity: Vector,
    kinds: Vec<BodyDef>,
    levels: Vec<(String, Geometry)>,
    mistake: Option<String>,
}

/// The kinds of body and the levels of one game. Add them all, declare it with
/// [`rigid_bodies`](super::RigidDeclarations::rigid_bodies), and call [`step`](Self::step) from a predicted system.
/// A clone shares its memory.
#[derive(Clone)]
pub struct Physics(Arc<Definitions>);

impl Physics {
    /// With this acceleration, and no level.
    pub fn new(gravity: Vector) -> Self {
        let is_sound = gravity.length() <= FURTHEST;
        let mistake = (!is_sound).then(|| "its gravity is not finite".into());
        let shapeless = BodyDef::kinematic(Geometry::default());
        Self(Arc::new(Definitions { gravity, kinds: vec![shapeless], levels: Vec::new(), mistake }))
    }

    /// Adds a kind of body. A mistake in it is reported when the game is checked.
    pub fn define(&mut self, mut def: BodyDef) -> BodyKind {
        let Definitions { kinds, mistake, .. } = Arc::make_mut(&mut self.0);
        let too_many = (kinds.len() > MOST_KINDS).then_some("is one more than the limit of 4,096");
        if let Some(wrong) = def.mistake().or(too_many) {
            mistake.get_or_insert(format!("its kind of body number {} {wrong}", kinds.len()));
            return BodyKind::default();
        }
        def.weigh();
        kinds.push(def);
        BodyKind(kinds.len() as u16 - 1)
    }

    /// Adds geometry that never moves. The first is in play at the start. A client must have the same to join.
    pub fn add_level(&mut self, name: &str, geometry: impl Into<Geometry>) {
        let Definitions { levels, mistake, .. } = Arc::make_mut(&mut self.0);
        let geometry = geometry.into();
        let mistakes = [
            (!geometry.is_sound(), "has a part that is not finite, or is over 1,000 km across"),
            (levels.iter().any(|level| level.0 == name), "is added twice; rename one"),
            (levels.len() == MOST_LEVELS, "is one more than the limit of 256"),
        ];
        match mistakes.into_iter().find(|wrong| wrong.0) {
            Some((_, wrong)) => _ = mistake.get_or_insert(format!("its level {name:?} {wrong}")),
            None => levels.push((name.into(), geometry)),
        }
    }

    /// Puts another level in play, and wakes every body. Returns whether there is one of that name.
    pub fn set_level(&self, step: &ServerStep<'_>, name: &str) -> bool {
        let Some(place) = self.levels().iter().position(|level| level.0 == name) else { return false };
        step.global_mut::<CurrentLevel>().0 = place as u8;
        true
    }

    /// The level in play, and its name. A client has it as last heard, or not yet.
    pub fn level(&self, step: &Step<'_>) -> Option<(&str, &Geometry)> {
        self.level_at(step.global()?)
    }

    /// Draws the level and the bodies, in their parts' colours. Unless the sketch has a camera by then, it follows the
    /// player's character.
    pub fn draw(&self, frame: &mut Frame<'_>) {
        let level = frame.global().and_then(|current| self.level_at(current));
        if frame.sketch.is_some() {
            dimension::draw(level.map(|level| level.1), &shown::drawn_bodies(self, frame), frame);
        }
    }

    pub(super) fn level_at(&self, CurrentLevel(place): CurrentLevel) -> Option<(&str, &Geometry)> {
        self.levels().get(usize::from(place)).map(|(name, geometry)| (&**name, geometry))
    }

    pub(super) fn levels(&self) -> &[(String, Geometry)] {
        &self.0.levels
    }

    pub(crate) fn gravity(&self) -> Vector {
        self.0.gravity
    }

    /// A kind that it does not have is shapeless.
    pub(crate) fn def(&self, kind: BodyKind) -> &BodyDef {
        self.0.kinds.get(usize::from(kind.0)).unwrap_or(&self.0.kinds[0])
    }

    pub(super) fn first_mistake(&self) -> Option<String> {
        self.0.mistake.clone()
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
