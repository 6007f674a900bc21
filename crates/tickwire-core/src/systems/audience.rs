//! Who is sent one component of an entity.

use super::sight::Sight;
use crate::model::{Owner, Room, survive};
use hecs::{Component, EntityRef};
use std::fmt;
use std::sync::Arc;

type Test = dyn Fn(&Sight<'_>, EntityRef<'_>) -> bool + Send + Sync;

/// The players who are sent a component, among those who hold its entity. It is asked again on every send.
///
/// ```
/// use tickwire::{Audience, prelude::*};
///
/// #[derive(Wire, Clone)]
/// struct Order { team: u32, goal: Vec2 }
///
/// Game::new("teams").visible_to::<Order>(Audience::room_of(|order: &Order| Room(order.team))).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[doc(alias = "replication condition", alias = "team only", alias = "skip owner")]
#[derive(Clone)]
pub struct Audience(Arc<Test>);

impl Audience {
    /// The players for whom `is_sent` is true.
    pub fn when(is_sent: impl Fn(&Sight<'_>, EntityRef<'_>) -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(is_sent))
    }

    /// The players in the room that a component of the entity names. Without that component, nobody.
    pub fn room_of<C: Component>(room: impl Fn(&C) -> Room + Send + Sync + 'static) -> Self {
        Self::when(move |sight, entity| {
            entity.get::<&C>().is_some_and(|it| sight.player.rooms.contains(&room(&it)))
        })
    }

    /// Everyone but the entity's [`Owner`].
    pub fn all_but_owner() -> Self {
        Self::when(|sight, entity| entity.get::<&Owner>().is_none_or(|owner| owner.0 != sight.player.id))
    }

    pub(crate) fn includes(&self, sight: &Sight<'_>, entity: EntityRef<'_>) -> bool {
        survive(|| self.0(sight, entity)).unwrap_or(false)
    }
}

impl fmt::Debug for Audience {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Audience")
    }
}
