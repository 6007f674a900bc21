//! What a predicted system is handed.

use super::ordered::Ordered;
use crate::base::{ClientId, Tick};
use crate::model::{Channel, ChannelKind, ComponentType, EmittedEffect, GLOBALS, Owner, Scene, Show};
use hecs::{Component, DynamicBundle, Entity, EntityRef, Fetch, Query, QueryOne, World};
use siphasher::sip::SipHasher13;
use std::any::{TypeId, type_name};
use std::marker::PhantomData;
use tickwire_wire::{NetId, Wire, from_lanes, to_lanes};

/// Notes what a predicted system reads beyond its own entities.
pub(crate) trait ReadObserver {
    fn note(
        &self,
        context: &StepContext<'_>,
        component: usize,
        rounded: bool,
        ids: &mut dyn Iterator<Item = NetId>,
    );

    /// The same for a read of some of the entities, which others may follow.
    fn note_some(&self, context: &StepContext<'_>, component: usize, ids: &mut dyn Iterator<Item = NetId>);

    /// A query has borrowed a component that is not replicated.
    fn note_undeclared(&self, query: &'static str);
}

/// Everything about a step but the system that runs in it.
#[derive(Clone, Copy)]
pub(crate) struct StepContext<'a> {
    pub scene: &'a Scene,
    /// On a client, the `nearby` components of what it does not predict.
    pub heard: Option<&'a Scene>,
    pub components: &'a [ComponentType],
    pub channels: &'a [Channel],
    pub tick: Tick,
    pub tick_rate: u64,
    pub replaying: bool,
    pub read_observer: Option<&'a dyn ReadObserver>,
}

/// One tick of a predicted system, which runs on the server and ahead of it on clients.
///
/// It offers nothing that the two sides could disagree on: no clock, no random stream, no messages.
/// Spawns, despawns, insertions, removals and effects apply when the system returns.
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire, Clone)]
/// struct Ball { height: f32, speed: f32 }
///
/// fn fall(step: &Step) {
///     for ball in &mut step.query::<&mut Ball>() {
///         ball.speed -= 9.8 * step.dt();
///         ball.height += ball.speed * step.dt();
///     }
/// }
///
/// Game::new("balls").predict::<Ball>().predicted_system(fall).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[doc(alias = "FixedUpdate")]
pub struct Step<'a> {
    pub(crate) context: StepContext<'a>,
    /// The system that is running.
    pub(crate) name: &'a str,
    /// Whether that is a predicted one, whose writes are checked.
    pub(crate) is_predicted: bool,
}

impl<'a> Step<'a> {
    /// The tick being run. A replay sees the number that the server did.
    pub fn tick(&self) -> Tick {
        self.context.tick
    }

    /// Seconds in a tick.
    pub fn dt(&self) -> f32 {
        1.0 / self.context.tick_rate as f32
    }

    /// Whether a client is running this tick again after a rollback.
    pub fn is_replay(&self) -> bool {
        self.context.replaying
    }

    /// Queries the world. On a client that is just the entities that it predicts.
    #[track_caller]
    pub fn query<Q: Query>(&self) -> Ordered<'a, Q> {
        self.check_borrows::<Q>();
        Ordered(PhantomData, self.context.scene.world.query())
    }

    /// Queries one entity: `step.query_one::<&mut Health>(entity).get()`.
    #[track_caller]
    pub fn query_one<Q: Query>(&self, entity: Entity) -> QueryOne<'a, Q> {
        self.check_borrows::<Q>();
        self.context.scene.world.query_one(entity)
    }

    /// A copy of every `C`, in order of `NetId`. A client has those of entities that it does not
    /// predict as last heard. Call it before a query that writes `C`, not inside one.
    #[track_caller]
    pub fn nearby<C: Component + Clone>(&self) -> Vec<(NetId, C)> {
        self.gather(false, |_, value: &C| value.clone())
    }

    /// As [`nearby`](Self::nearby), but on both sides rounded to its steps. What rests then looks the
    /// same to the server as to a client, so that leaning on it causes no rollback.
    #[track_caller]
    pub fn nearby_rounded<C: Wire + Clone>(&self) -> Vec<(NetId, C)> {
        let mut lanes = Vec::new();
        self.gather(true, |component_type, value: &C| {
            lanes.clear();
            value.write(&mut lanes);
            component_type.schema.settle(&mut lanes);
            from_lanes(&lanes)
        })
    }

    /// As [`nearby`](Self::nearby), but lends the values to `read` and copies none: for large ones, such as terrain.
    #[track_caller]
    pub fn read_nearby<C: Component, R>(&self, read: impl FnOnce(&[(NetId, &C)]) -> R) -> R {
        let mut own = self.context.scene.world.query::<(&NetId, &C)>();
        let mut heard = self.context.heard.map(|heard| heard.world.query::<(&NetId, &C)>());
        let mut worlds = [Some(own.iter()), heard.as_mut().map(|heard| heard.iter())].into_iter();
        read(&self.gather_nearby(TypeId::of::<C>(), type_name::<C>(), false, |_, _, _, found| {
            found.extend(worlds.next().flatten().into_iter().flatten().map(|(id, value)| (*id, value)));
        }))
    }

    /// `copy` is for the values that this side has exactly.
    #[track_caller]
    fn gather<C: Component + Clone>(
        &self,
        rounded: bool,
        mut copy: impl FnMut(&ComponentType, &C) -> C,
    ) -> Vec<(NetId, C)> {
        self.gather_nearby(
            TypeId::of::<C>(),
            type_name::<C>(),
            rounded,
            |component_type, world, is_exact, found| {
                for (id, value) in &mut world.query::<(&NetId, &C)>() {
                    found.push((*id, if is_exact { copy(component_type, value) } else { value.clone() }));
                }
            },
        )
    }

    /// `find` appends the values in one world, and is told whether this side has those exactly.
    pub(crate) fn gather_nearby<V>(
        &self,
        storage: TypeId,
        name: &str,
        rounded: bool,
        mut find: impl FnMut(&ComponentType, &World, bool, &mut Vec<(NetId, V)>),
    ) -> Vec<(NetId, V)> {
        let mut found = Vec::new();
        let Some(component_type) = self.component_type(storage).filter(|it| it.nearby) else {
            self.fault(format!("reads `{name}` as nearby; declare it with `.nearby::<{name}>()`"));
            return found;
        };
        find(component_type, &self.context.scene.world, true, &mut found);
        if let Some(heard) = self.context.heard {
            find(component_type, &heard.world, false, &mut found);
        }
        found.sort_by_cached_key(|entry| entry.0);
        found.dedup_by_key(|entry| entry.0);
        self.report_read(storage, rounded, &mut found.iter().map(|entry| entry.0));
        found
    }

    /// A copy of some world-wide state. A client has it as last heard, or not yet.
    pub fn global<G: Component + Clone>(&self) -> Option<G> {
        self.read_global(TypeId::of::<G>(), |globals| globals.get::<&G>().map(|value| G::clone(&value)))
    }

    pub(crate) fn read_global<V>(
        &self,
        storage: TypeId,
        copy: impl FnOnce(EntityRef<'_>) -> Option<V>,
    ) -> Option<V> {
        let scene = self.context.heard.unwrap_or(self.context.scene);
        let value = copy(scene.world.entity(scene.entity(GLOBALS)?).ok()?)?;
        self.report_read(storage, false, &mut [GLOBALS].into_iter());
        Some(value)
    }

    fn report_read(&self, storage: TypeId, rounded: bool, ids: &mut dyn Iterator<Item = NetId>) {
        if let Some(read_observer) = self.context.read_observer
            && let Some(component) = self.context.components.iter().position(|it| it.key.storage == storage)
        {
            read_observer.note(&self.context, component, rounded, ids);
        }
    }

    /// An entity's `NetId`, even if it was spawned by this very system.
    pub fn net_id(&self, entity: Entity) -> Option<NetId> {
        self.context.scene.net_id(entity)
    }

    /// The entity that a `NetId` names, if it is alive and, on a client, predicted.
    pub fn entity(&self, id: NetId) -> Option<Entity> {
        self.context.scene.entity(id)
    }

    /// Spawns an entity on behalf of `spawner`, whose [`Owner`] it takes, and whose [`Show`] too.
    ///
    /// On a client this is a shadow: it shows at once, and the server's takes its place, because both
    /// sides derive the same `NetId` from the spawner, the tick and a count.
    #[doc(alias = "predicted spawn", alias = "prespawn")]
    pub fn spawn_from(&self, spawner: Entity, components: impl DynamicBundle) -> Entity {
        let world = &self.context.scene.world;
        let parent = self.net_id(spawner).unwrap_or_default();
        let mut pending = self.context.scene.pending.borrow_mut();
        let ordinal = pending.ordinals.entry(parent).and_modify(|count| *count += 1).or_default();
        let hash =
            SipHasher13::new_with_keys(parent.to_bits(), self.context.tick.0).hash(&ordinal.to_le_bytes());
        // Ids are 63 bits, and the top one sets these apart from those that the server counts out.
        let id = NetId::from_bits(hash >> 2 | 1 << 62);
        let entity = world.reserve_entity();
        pending.born.push((id, entity));
        if let Ok(owner) = world.get::<&Owner>(spawner) {
            pending.commands.insert_one(entity, *owner);
        }
        if let Ok(show) = world.get::<&Show>(spawner) {
            pending.commands.insert_one(entity, *show);
        }
        pending.commands.insert(entity, components);
        pending.commands.insert_one(entity, id);
        entity
    }

    /// Despawns an entity. A client hides it at once, and brings it back if the server disagrees.
    pub fn despawn(&self, entity: Entity) {
        self.context.scene.pending.borrow_mut().commands.despawn(entity);
    }

    /// Adds or replaces components.
    #[track_caller]
    pub fn insert(&self, entity: Entity, components: impl DynamicBundle) {
        components.with_ids(|types| types.iter().for_each(|written| self.check_write(*written)));
        self.context.scene.pending.borrow_mut().commands.insert(entity, components);
    }

    /// Removes one component, if the entity has it.
    #[track_caller]
    pub fn remove<C: Component>(&self, entity: Entity) {
        self.check_write(TypeId::of::<C>());
        self.context.scene.pending.borrow_mut().commands.remove_one::<C>(entity);
    }

    /// Emits an effect, such as a sound or a flash, for every client that holds `source`.
    #[track_caller]
    pub fn effect<E: Wire>(&self, source: Entity, effect: E) {
        let key = effect.type_key();
        let Ok((channel, declared)) = Channel::find(self.context.channels, key, ChannelKind::Effect) else {
            return self.fault(format!("emits `{0}`; declare it with `.effect::<{0}>()`", key.name));
        };
        let lanes =
            if declared.schema.is_fixed() { Ok(to_lanes(&effect)) } else { declared.measure(&effect) };
        let mut lanes = match lanes {
            Ok(lanes) => lanes,
            Err(error) => return tracing::error!(effect = key.name, %error, "an effect was not emitted"),
        };
        declared.schema.settle(&mut lanes);
        if let Some(id) = self.net_id(source) {
            let emitted = EmittedEffect {
                channel,
                source: id,
                tick: self.context.tick,
                lanes,
                is_predictable: self.is_predicted,
            };
            self.context.scene.pending.borrow_mut().effects.push((emitted, source, self.owner(source)));
        }
    }

    /// The player who holds an entity. A client knows only of its own.
    pub fn owner(&self, entity: Entity) -> Option<ClientId> {
        self.context.scene.world.get::<&Owner>(entity).ok().map(|owner| owner.0)
    }

    fn component_type(&self, type_id: TypeId) -> Option<&ComponentType> {
        self.context.components.iter().find(|component_type| component_type.key.storage == type_id)
    }

    #[track_caller]
    fn check_borrows<Q: Query>(&self) {
        Q::Fetch::for_each_borrow(|type_id, writes| {
            if writes {
                self.check_write(type_id);
            }
            self.check_read(type_id, type_name::<Q>());
        });
    }

    /// Tells an explanation of a query that has a component which is not replicated.
    pub(crate) fn check_read(&self, type_id: TypeId, query: &'static str) {
        if let Some(read_observer) = self.context.read_observer
            && type_id != TypeId::of::<NetId>()
            && self.component_type(type_id).is_none()
        {
            read_observer.note_undeclared(query);
        }
    }

    /// The component, if it is one that this system may not write.
    pub(crate) fn unwritable(&self, type_id: TypeId) -> Option<&ComponentType> {
        if !self.is_predicted {
            return None;
        }
        self.component_type(type_id).filter(|component| !component.predicted)
    }

    pub(crate) fn check_write(&self, type_id: TypeId) {
        if let Some(component) = self.unwritable(type_id) {
            let name = component.key.name;
            self.fault(format!(
                "writes `{name}`, which is not predicted; declare `.predict::<{name}>()`, \
                 or write it from a server system"
            ));
        }
    }

    pub(crate) fn fault(&self, what: String) {
        self.context.scene.mistakes.note(self.blame(&what));
    }

    #[track_caller]
    pub(crate) fn abandon(&self, what: &str) -> ! {
        self.context.scene.mistakes.abandon(self.blame(what))
    }

    fn blame(&self, what: &str) -> String {
        format!("the {}system `{}` {what}", if self.is_predicted { "predicted " } else { "" }, self.name)
    }
}
