//! First in a send: reads the world once, for every client.
//!
//! Each component's values go into a `column`, which finds what changed and rounds it. The `history` of the last sends
//! serves as every client's baselines. Components that go on the stream are kept apart, in `rich`.

mod column;
mod history;
mod rich;

pub use history::{NONE, SendHistory};
pub use rich::Packing;

use crate::base::{Cadence, ClientId, SendNumber, WorkerPool, is_budget_tight};
use crate::game::Rules;
use crate::model::{AlwaysRelevant, ComponentSet, InterestRadius, Owner, Priority, Reach, Room, Scene, Show};
use crate::protocol::{Feed, FeedFormat, SlotKey};
use glam::Vec3;
use hecs::{Entity, World};
use rich::{RichValue, RichValues};
use tickwire_wire::NetId;

/// What the capture knows of an entity beside its values. It shares its shared record's index.
#[derive(Clone, Copy, Default)]
pub struct CapturedEntity {
    /// `None` once it is despawned.
    pub entity: Option<Entity>,
    /// Its private records: as its owner sees it, and as anyone else who predicts it does.
    owned: u32,
    unowned: u32,
    pub traits: Traits,
}

/// What an entity's marker components say.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub owner: Option<ClientId>,
    pub room: Option<Room>,
    pub priority: Option<f32>,
    /// Its private record, if every client that holds it predicts it.
    pub unowned: u32,
    /// The same record, if only the players to whom it is assigned do.
    assigned: u32,
}

/// Where an entity is, and from how far it stays in interest.
#[derive(Clone, Copy)]
pub struct Placement {
    pub position: Vec3,
    /// Squared. Infinite for an entity that is relevant anywhere, negative for one that is not at all.
    pub kept_within: f32,
}

/// An entity that a player owns, or is assigned to predict.
#[derive(Clone, Copy)]
pub struct OwnedEntity {
    pub owner: ClientId,
    pub shared: u32,
    pub private: u32,
}

/// `entities` are in order of owner.
fn those_of(entities: &[OwnedEntity], player: ClientId) -> &[OwnedEntity] {
    let rest = &entities[entities.partition_point(|owned| owned.owner < player)..];
    &rest[..rest.iter().take_while(|owned| owned.owner == player).count()]
}

pub struct Capture {
    pub shared: SendHistory,
    pub private: SendHistory,
    pub rich: RichValues,
    pub entities: Vec<CapturedEntity>,
    pub placements: Vec<Placement>,
    /// Whether those may differ from the last send's. With no reach they follow from the population.
    pub has_moved: bool,
    located_population: Option<(u64, usize)>,
    /// In order of owner.
    pub owned_entities: Vec<OwnedEntity>,
    assigned_entities: Vec<OwnedEntity>,
    pub has_rooms: bool,
    pub has_unowned_predictions: bool,
    /// By an entity's index in the world: the entity that last had it, and its shared record.
    record_of: Vec<(Entity, u32)>,
    /// Records whose traits are not the default.
    marked: Vec<u32>,
    holders: Vec<Entity>,
    located: Vec<(Entity, Vec3)>,
}

impl Capture {
    pub fn new(rules: &Rules, cadence: Cadence) -> Self {
        // Enough for the rewind, and for baselines over a round trip of a second.
        let seconds = rules.settings.rewind.history_ms.max(1_000) as f64 / 1e3;
        let least_depth = ((seconds * cadence.state_rate as f64) as u64 + 3).next_power_of_two().max(32);
        // A rewind needs the states from before a gap too.
        let for_gaps = if is_budget_tight(&rules.settings) { 4 } else { 2 };
        let depth = least_depth * if rules.perceives { for_gaps } else { 1 };
        let history = |feed| SendHistory::new(rules, FeedFormat::new(rules, feed, cadence), depth);
        Self {
            shared: history(Feed::Shared),
            private: history(Feed::Private),
            rich: RichValues::default(),
            entities: vec![CapturedEntity::default()],
            placements: Vec::new(),
            has_moved: true,
            located_population: None,
            owned_entities: Vec::new(),
            assigned_entities: Vec::new(),
            has_rooms: false,
            has_unowned_predictions: false,
            record_of: Vec::new(),
            marked: Vec::new(),
            holders: Vec::new(),
            located: Vec::new(),
        }
    }

    pub fn owned_by(&self, player: ClientId) -> &[OwnedEntity] {
        those_of(&self.owned_entities, player)
    }

    pub fn assigned_to(&self, player: ClientId) -> &[OwnedEntity] {
        those_of(&self.assigned_entities, player)
    }

    /// An entity's shared record, or `NONE` if no capture has met it.
    #[inline]
    pub fn record(&self, entity: Entity) -> u32 {
        self.record_of
            .get(entity.id() as usize)
            .filter(|entry| entry.0 == entity)
            .map_or(NONE, |entry| entry.1)
    }

    #[inline]
    fn record_or_open(&mut self, world: &World, entity: Entity) -> u32 {
        match self.record(entity) {
            NONE => self.open(world, entity),
            record => record,
        }
    }

    #[cold]
    fn open(&mut self, world: &World, entity: Entity) -> u32 {
        let id = world.get::<&NetId>(entity).map(|id| *id).unwrap_or_default();
        let record = self.shared.open(SlotKey { id, owned: false });
        let index = entity.id() as usize;
        self.entities.resize(self.shared.records.len(), CapturedEntity::default());
        self.entities[record as usize] = CapturedEntity { entity: Some(entity), ..CapturedEntity::default() };
        self.record_of.resize(self.record_of.len().max(index + 1), (Entity::DANGLING, NONE));
        self.record_of[index] = (entity, record);
        record
    }

    pub fn run(&mut self, rules: &Rules, scene: &mut Scene, send: SendNumber, pool: &WorkerPool) {
        let world = &mut scene.world;
        self.shared.begin(send);
        self.private.begin(send);
        self.capture_public(rules, world);
        self.rich.capture(rules, world, send);
        self.capture_traits(rules, world);
        self.capture_assigned(rules, world, scene.assigned.get_mut());
        self.shared.finish(pool);
        self.private.finish(pool);
        self.close_despawned(world);
        self.locate(rules, world);
    }

    fn capture_public(&mut self, rules: &Rules, world: &mut World) {
        let mut entities = std::mem::take(&mut self.holders);
        for component in rules.public.iter() {
            let component_type = &rules.components[component];
            let column = &mut self.shared.columns[component];
            if component_type.is_rich() {
                component_type.read_all(world, &mut entities, None)
            } else {
                component_type.read_all(world, &mut entities, Some(&mut column.arriving_lanes))
            }
            if entities == column.entities {
                column.arriving.extend(&column.members);
            } else {
                let mut records = std::mem::take(&mut column.arriving);
                records.extend(entities.iter().map(|entity| self.record_or_open(world, *entity)));
                self.shared.columns[component].arriving = records;
                self.shared.columns[component].entities.clone_from(&entities);
            }
            entities.clear();
        }
        self.holders = entities;
    }

    fn traits(&mut self, record: u32) -> &mut Traits {
        self.marked.push(record);
        &mut self.entities[record as usize].traits
    }

    fn capture_traits(&mut self, rules: &Rules, world: &World) {
        for record in self.marked.drain(..) {
            self.entities[record as usize].traits = Traits::default();
        }
        self.has_rooms = false;
        self.has_unowned_predictions = false;
        self.owned_entities.clear();
        for (entity, Owner(owner), show) in &mut world.query::<(Entity, &Owner, Option<&Show>)>() {
            let shared = self.record_or_open(world, entity);
            let predicted = show.is_none_or(|show| *show == Show::Predicted);
            let own = rules.own & !ComponentSet::EMPTY.with(rules.simulated);
            let private = self.capture_private(rules, world, shared, true, own, predicted);
            self.traits(shared).owner = Some(*owner);
            self.owned_entities.push(OwnedEntity { owner: *owner, shared, private });
        }
        self.owned_entities.sort_unstable_by_key(|owned| (owned.owner, owned.shared));
        for (entity, _) in
            world.query::<(Entity, &Show)>().iter().filter(|(_, show)| **show == Show::Predicted)
        {
            let shared = self.record_or_open(world, entity);
            let input = ComponentSet::from_iter(rules.forward_input.then_some(rules.input));
            self.traits(shared).unowned = self.capture_private(rules, world, shared, false, input, true);
            self.has_unowned_predictions = true;
        }
        for (entity, room) in &mut world.query::<(Entity, &Room)>() {
            self.traits(self.record(entity)).room = Some(*room);
            self.has_rooms = true;
        }
        for (entity, Priority(priority)) in &mut world.query::<(Entity, &Priority)>() {
            self.traits(self.record(entity)).priority =
                (!priority.is_nan()).then(|| priority.clamp(0.01, 1e3));
        }
    }

    fn capture_assigned(&mut self, rules: &Rules, world: &World, assigned: &[(ClientId, Entity)]) {
        self.assigned_entities.clear();
        for &(owner, entity) in assigned {
            if !world.entity(entity).is_ok_and(|it| !it.has::<Show>() && !it.has::<Owner>()) {
                continue;
            }
            let shared = self.record_or_open(world, entity);
            let mut private = self.entities[shared as usize].traits.assigned;
            if private == NONE {
                private = self.capture_private(rules, world, shared, false, ComponentSet::EMPTY, true);
                self.traits(shared).assigned = private;
            }
            self.assigned_entities.push(OwnedEntity { owner, shared, private });
        }
    }

    /// Captures the components `wanted`, and the public ones that a client steps if it is `predicted`.
    fn capture_private(
        &mut self,
        rules: &Rules,
        world: &World,
        shared: u32,
        owned: bool,
        wanted: ComponentSet,
        predicted: bool,
    ) -> u32 {
        let captured = &mut self.entities[shared as usize];
        let Some(entity) = captured.entity else { return NONE };
        let record = if owned { &mut captured.owned } else { &mut captured.unowned };
        if *record == NONE {
            *record = self.private.open(SlotKey { owned, ..self.shared.records[shared as usize].key });
        }
        let wanted = if predicted { wanted | rules.stepped & rules.public } else { wanted };
        let id = self.shared.records[shared as usize].key.id;
        let mut steps = false;
        for component in wanted.iter().take_while(|component| *component < rules.components.len()) {
            let component_type = &rules.components[component];
            let column = &mut self.private.columns[component];
            let is_present = if component_type.is_rich() {
                let value = self.rich.values.get(&(id, component));
                let version = value.filter(|_| component_type.predicted).map(RichValue::version);
                column.arriving_lanes.extend(version);
                value.is_some()
            } else {
                component_type.read(world, entity, &mut column.arriving_lanes)
            };
            if is_present {
                column.arriving.push(*record);
                steps |= rules.stepped.has(component) || component == rules.input;
            }
        }
        if predicted && steps {
            self.private.columns[rules.simulated].arriving.push(*record);
        }
        *record
    }

    fn close_despawned(&mut self, world: &World) {
        for record in 0..self.entities.len() {
            if self.shared.is_shown[record] {
                continue;
            }
            let captured = &mut self.entities[record];
            if captured.entity.take_if(|entity| !world.contains(*entity)).is_some() {
                self.shared.close(record as u32);
                self.private.close(captured.owned);
                self.private.close(captured.unowned);
            }
        }
    }

    /// Finds each entity's placement.
    fn locate(&mut self, rules: &Rules, world: &mut World) {
        let population = (self.shared.population_version, self.entities.len());
        self.has_moved =
            rules.reach.is_some() || self.located_population.replace(population) != Some(population);
        if !self.has_moved {
            return;
        }
        let unplaced = |is_shown: &bool| Placement {
            position: Vec3::ZERO,
            kept_within: if *is_shown { f32::INFINITY } else { -1.0 },
        };
        self.placements.clear();
        self.placements.extend(self.shared.is_shown.iter().map(unplaced));
        let Some(reach) = &rules.reach else { return };
        let kept_within = (reach.radius() * Reach::LEAVING).powi(2).min(f32::MAX);
        self.located.clear();
        for locator in rules.locators.iter().rev() {
            (locator.all)(world, &mut self.located);
        }
        for &(entity, position) in &self.located {
            let record = self.record(entity) as usize;
            if self.placements[record].kept_within >= 0.0 {
                let lost = Placement { position: Vec3::ZERO, kept_within: -1.0 };
                self.placements[record] =
                    if position.is_finite() { Placement { position, kept_within } } else { lost };
            }
        }
        for (entity, radius) in world.query_mut::<(Entity, &InterestRadius)>() {
            let record = self.record(entity) as usize;
            if self.placements[record].kept_within == kept_within {
                let own = (radius.within(reach.radius()) * Reach::LEAVING).powi(2);
                self.placements[record].kept_within = own.min(kept_within);
            }
        }
        for entity in world.query_mut::<Entity>().with::<&AlwaysRelevant>() {
            let record = self.record(entity) as usize;
            if self.shared.is_shown[record] {
                self.placements[record].kept_within = f32::INFINITY;
            }
        }
    }
}
