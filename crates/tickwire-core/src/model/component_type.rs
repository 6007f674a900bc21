//! A replicated component with its Rust type erased.

use super::error::GameError;
use super::storage::{DerivedStorage, Storage};
use hecs::{Entity, World};
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;
use tickwire_wire::{Schema, Tween, TypeKey, Wire};

/// A component with more lanes than this goes on the stream, unless it is predicted, claimed or interpolated.
const MOST_DATAGRAM_LANES: usize = 128;

#[derive(Clone)]
pub(crate) struct ComponentType {
    pub key: TypeKey,
    pub schema: Schema,
    pub tween: Tween,
    pub predicted: bool,
    pub interpolated: bool,
    pub nearby: bool,
    pub own: bool,
    pub claimed: bool,
    pub storage: Arc<dyn Storage>,
}

impl Deref for ComponentType {
    type Target = dyn Storage;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &*self.storage
    }
}

impl ComponentType {
    /// The one registration, which a derived type and one declared at run time both end in.
    pub fn new(key: TypeKey, schema: Schema, storage: Arc<dyn Storage>) -> Self {
        Self {
            key,
            tween: Tween::new(&schema),
            schema,
            predicted: false,
            interpolated: false,
            nearby: false,
            own: false,
            claimed: false,
            storage,
        }
    }

    pub fn of<C: Wire>() -> Result<Self, GameError> {
        Ok(Self::new(TypeKey::of::<C>(), Schema::of::<C>()?, Arc::new(DerivedStorage::<C>(PhantomData))))
    }

    /// Sets or inserts the component.
    #[inline]
    pub fn write(&self, world: &mut World, entity: Entity, lanes: &[i32]) {
        if !self.overwrite(world, entity, lanes) {
            self.insert(world, entity, lanes);
        }
    }

    /// Whether a client's own steps may change it.
    pub fn is_stepped(&self) -> bool {
        self.predicted || self.claimed
    }

    /// Whether its values go on the reliable stream, so that datagrams carry only its presence.
    pub fn is_rich(&self) -> bool {
        let large = self.schema.lanes > MOST_DATAGRAM_LANES;
        !self.schema.is_fixed() || large && !self.is_stepped() && !self.interpolated
    }
}
