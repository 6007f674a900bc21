//! The world that a renderer reads, and the writing of one entity into it.

use crate::base::SendNumber;
use crate::client::connection::Event;
use crate::client::receive::CharacterChanges;
use crate::game::Rules;
use crate::model::{ComponentSet, Owner};
use hecs::{Entity, World};
use rustc_hash::FxHashMap;
use tickwire_wire::{NetId, Offset};

/// What hides the network from a player. All are on by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aids {
    /// Off, predicted entities are shown as the others are.
    pub prediction: bool,
    /// Off, entities are shown as last received, which is not what the server rewinds to.
    pub interpolation: bool,
    /// Off, corrections snap.
    pub bending: bool,
}

impl Default for Aids {
    fn default() -> Self {
        Self { prediction: true, interpolation: true, bending: true }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Predicted,
    Interpolated,
    Latest,
}

/// One entity's place in the view.
pub struct ViewEntity {
    pub entity: Entity,
    pub id: NetId,
    /// `None` until it is first drawn, and while it is hidden.
    pub mode: Option<Mode>,
    pub archetype: ComponentSet,
    pub offsets: Vec<(usize, Offset)>,
    /// The first send of the state that it rests at, if drawing it again would change nothing.
    pub resting: Option<SendNumber>,
    /// The first send of the state that all of its components were last written from, by `batch`.
    pub written: Option<SendNumber>,
    /// Whether it is predicted, or is being bent back from that, and is not the player's own.
    pub is_displaced: bool,
    /// Where its components wait while prediction has despawned it.
    parked: Option<Entity>,
}

impl ViewEntity {
    /// Hides a jump of one component's true value.
    pub fn absorb(&mut self, rules: &Rules, component: usize, before: &[i32], after: &[i32]) {
        if before != after && !rules.rich.has(component) {
            let schema = &rules.components[component].schema;
            if self.offsets.iter().all(|offset| offset.0 != component) {
                self.offsets.push((component, Offset::new(schema)));
            }
            let offset = self.offsets.iter_mut().filter(|offset| offset.0 == component);
            for offset in offset {
                offset.1.absorb(schema, before, after);
            }
        }
    }
}

#[derive(Default)]
pub struct View {
    pub world: World,
    pub aids: Aids,
    pub character: Option<NetId>,
    pub by_id: FxHashMap<NetId, Entity>,
    /// By the index of the store's entry.
    pub shown: Vec<Option<ViewEntity>>,
    parking: World,
}

impl View {
    /// Takes out the `ViewEntity` at `index`, making or restoring it if need be. The caller puts it back.
    pub fn open(&mut self, index: usize, id: NetId, events: &mut Vec<Event>) -> ViewEntity {
        let mut shown = self.shown[index].take().unwrap_or_else(|| ViewEntity {
            entity: self.world.spawn((id,)),
            id,
            mode: None,
            archetype: ComponentSet::EMPTY,
            offsets: Vec::new(),
            resting: None,
            written: None,
            is_displaced: false,
            parked: None,
        });
        if let Some(components) = shown.parked.take().and_then(|parked| self.parking.take(parked).ok())
            && self.world.contains(shown.entity)
        {
            self.world.spawn_at(shown.entity, components);
        }
        if shown.mode.is_none() {
            self.by_id.insert(id, shown.entity);
            events.push(Event::Spawned(shown.entity, id));
        }
        shown
    }

    /// Empties an entity, keeping its handle and all that the game has put on it for a return.
    pub fn hide(&mut self, index: usize, events: &mut Vec<Event>) {
        if let Some(shown) = self.shown[index].as_mut().filter(|shown| shown.mode.is_some()) {
            shown.parked =
                self.world.take(shown.entity).ok().map(|components| self.parking.spawn(components));
            if shown.parked.is_some() {
                self.world.spawn_at(shown.entity, ());
            }
            shown.mode = None;
            shown.offsets = Vec::new();
            self.by_id.remove(&shown.id);
            events.push(Event::Despawned(shown.entity, shown.id));
        }
    }

    pub fn remove(&mut self, index: usize, events: &mut Vec<Event>) {
        if let Some(shown) = self.shown[index].take() {
            _ = self.world.despawn(shown.entity);
            if let Some(parked) = shown.parked {
                _ = self.parking.despawn(parked);
            }
            if let Some(entity) = self.by_id.remove(&shown.id) {
                events.push(Event::Despawned(entity, shown.id));
            }
        }
    }

    pub fn clear(&mut self, events: &mut Vec<Event>) {
        for index in 0..self.shown.len() {
            self.remove(index, events);
        }
        self.shown.clear();
        self.character = None;
    }

    /// Each takes its entities along. So the world on show is always the same one: what the game has spawned there
    /// stays, and no handle comes to name another entity.
    pub fn trade_worlds(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.world, &mut other.world);
        self.fetch_entities(&mut other.world);
        other.fetch_entities(&mut self.world);
    }

    fn fetch_entities(&mut self, from: &mut World) {
        for shown in self.shown.iter_mut().flatten() {
            shown.entity = from.take(shown.entity).map_or(Entity::DANGLING, |taken| self.world.spawn(taken));
            if let Some(entity) = self.by_id.get_mut(&shown.id).filter(|_| shown.mode.is_some()) {
                *entity = shown.entity;
            }
        }
    }

    /// Call it once the view has been drawn at `view_send`. What is predicted shows a change sooner than that.
    pub fn follow_character(&mut self, changes: &mut CharacterChanges, view_send: SendNumber) {
        let is_owned = |id: NetId| self.by_id.get(&id).is_some_and(|it| self.world.satisfies::<&Owner>(*it));
        let is_shown = |send, character: Option<NetId>| {
            send <= view_send || character.map_or(!self.character.is_some_and(is_owned), is_owned)
        };
        if let Some(character) = changes.take_shown(is_shown) {
            self.character = character;
        }
    }

    /// Removes the components that an entity no longer has, and tells of each change of archetype.
    pub fn reshape(
        &mut self,
        rules: &Rules,
        shown: &mut ViewEntity,
        archetype: ComponentSet,
        events: &mut Vec<Event>,
    ) {
        for component in (shown.archetype & !archetype | archetype & !shown.archetype).iter() {
            let component_type = &rules.components[component];
            let is_added = archetype.has(component);
            if !is_added {
                component_type.remove(&mut self.world, shown.entity);
                shown.offsets.retain(|offset| offset.0 != component);
            }
            let event = if is_added { Event::Added } else { Event::Removed };
            if shown.mode.is_some() {
                events.push(event(shown.entity, component_type.key.name));
            }
        }
        shown.archetype = archetype;
    }
}
