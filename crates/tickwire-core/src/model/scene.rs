//! A world whose entities have `NetId`s, and the changes that a system has asked for.

use super::channel::MOST_NAMED;
use super::mistakes::Mistakes;
use crate::base::{ClientId, Tick, TypeMap};
use hecs::{CommandBuffer, Entity, World};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::sync::Arc;
use tickwire_wire::{NetId, Schema};

/// An effect that a system emitted.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EmittedEffect {
    pub channel: usize,
    pub source: NetId,
    pub tick: Tick,
    pub lanes: Vec<i32>,
    /// Whether a predicted system emitted it, so that a client may have emitted it too.
    pub is_predictable: bool,
}

#[derive(Default)]
pub(crate) struct DeferredChanges {
    pub commands: CommandBuffer,
    pub born: Vec<(NetId, Entity)>,
    /// Each with its source, and that source's owner at the time.
    pub effects: Vec<(EmittedEffect, Entity, Option<ClientId>)>,
    /// How many entities each spawner has made this tick.
    pub ordinals: FxHashMap<NetId, u32>,
}

#[derive(Default)]
pub(crate) struct Scene {
    pub world: World,
    /// May name entities that have been despawned.
    entities: FxHashMap<NetId, Entity>,
    /// How many entities have been given an id.
    pub named: u64,
    pub pending: RefCell<DeferredChanges>,
    pub mistakes: Arc<Mistakes>,
    /// What systems keep only to go faster. A rollback leaves it alone.
    pub caches: RefCell<TypeMap>,
    /// On the server: which players are to predict which entities that they do not own. In order.
    pub assigned: RefCell<Vec<(ClientId, Entity)>>,
}

impl Scene {
    pub fn entity(&self, id: NetId) -> Option<Entity> {
        self.entities.get(&id).copied().filter(|entity| self.world.contains(*entity))
    }

    /// The entities that a value names, where they are alive.
    pub fn named_by(&self, schema: &Schema, lanes: &[i32]) -> Vec<Option<Entity>> {
        let ids = schema.named_entities(lanes, MOST_NAMED);
        ids.into_iter().map(|id| self.entity(id)).collect()
    }

    pub fn net_id(&self, entity: Entity) -> Option<NetId> {
        let unborn =
            || self.pending.borrow().born.iter().rev().find(|born| born.1 == entity).map(|born| born.0);
        self.world.get::<&NetId>(entity).ok().map(|id| *id).or_else(unborn)
    }

    pub fn entity_or_spawn(&mut self, id: NetId) -> Entity {
        self.entity(id).unwrap_or_else(|| {
            let entity = self.world.spawn((id,));
            self.name(entity, id);
            entity
        })
    }

    pub fn despawn(&mut self, id: NetId) {
        if let Some(entity) = self.entities.remove(&id) {
            _ = self.world.despawn(entity);
        }
    }

    /// Records that `entity` has `id`.
    pub fn name(&mut self, entity: Entity, id: NetId) {
        self.named += 1;
        if self.entities.len() > self.world.len() as usize * 2 + 64 {
            self.entities.retain(|_, entity| self.world.contains(*entity));
        }
        if let Some(earlier) = self.entities.insert(id, entity).filter(|earlier| *earlier != entity) {
            _ = self.world.despawn(earlier);
        }
    }

    pub fn begin_tick(&mut self) {
        self.pending.get_mut().ordinals.clear();
    }

    /// Carries out what a system asked for, and tells of each entity that it spawned.
    pub fn commit(&mut self, mut spawned: impl FnMut(NetId)) {
        let pending = self.pending.get_mut();
        pending.commands.run_on(&mut self.world);
        let mut born = std::mem::take(&mut pending.born);
        for (id, entity) in born.drain(..) {
            self.name(entity, id);
            spawned(id);
        }
        self.pending.get_mut().born = born;
    }
}
