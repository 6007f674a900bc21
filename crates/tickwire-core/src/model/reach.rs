//! How far interest extends, and at what rates.

use glam::{Vec2, Vec3};

/// A point that interest is measured by: `Vec2` or `Vec3`.
pub trait Position {
    /// The point in three dimensions.
    fn to_vec3(self) -> Vec3;
}

impl Position for Vec2 {
    fn to_vec3(self) -> Vec3 {
        self.extend(0.0)
    }
}

impl Position for Vec3 {
    fn to_vec3(self) -> Vec3 {
        self
    }
}

/// Rings of interest round a player. A plain radius converts to one ring at the full rate.
///
/// An entity enters at the outermost radius and leaves 5% further out, so that it does not flicker.
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire, Clone)]
/// struct Ship(Vec2);
///
/// // Every send within 50 m, one in four out to 200 m, and nothing beyond.
/// let reach = Reach::from(50.0).tier(200.0, 4);
/// Game::new("sea").replicate::<Ship>().interest(|ship: &Ship| ship.0, reach).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[doc(alias = "area of interest", alias = "net cull distance")]
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    /// Each ring's outer radius, and the sends between two states of an entity in it.
    pub(crate) tiers: Vec<(f32, u32)>,
}

impl Reach {
    pub(crate) const LEAVING: f32 = 1.05;

    /// The full rate within `radius`, half of it out to twice that, and nothing beyond.
    pub fn tiered(radius: f32) -> Self {
        Self::from(radius).tier(radius * 2.0, 2)
    }

    /// Adds an outer ring, whose entities go out on one send in `every`.
    pub fn tier(mut self, radius: f32, every: u32) -> Self {
        self.tiers.push((radius, every));
        self
    }

    pub(crate) fn radius(&self) -> f32 {
        self.tiers.last().map_or(0.0, |tier| tier.0)
    }

    pub(crate) fn period(&self, distance: f32) -> u32 {
        self.tiers.iter().find(|tier| distance <= tier.0).or(self.tiers.last()).map_or(1, |tier| tier.1)
    }

    pub(crate) fn is_valid(&self) -> bool {
        let sound = |(radius, every): &(f32, u32)| radius.is_finite() && *radius > 0.0 && *every > 0;
        self.tiers.iter().all(sound) && self.tiers.is_sorted_by(|inner, outer| inner.0 < outer.0)
    }
}

impl From<f32> for Reach {
    fn from(radius: f32) -> Self {
        Self { tiers: vec![(radius, 1)] }
    }
}
