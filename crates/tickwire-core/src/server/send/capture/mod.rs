//! First in a send: reads the world once, for every client.
//!
//! Each component's values go into a `column`, which finds what changed and rounds it. The `history` of the last sends
//! serves as every client's baselines. Components that go on the stream are kept apart, in `rich`. `Static` entities are
//! read only when their `census` says so.

mod census;
mod column;
mod history;
mod placements;
mod rich;

pub use history::{NONE, SendHistory};
pub use placements::{Placement, Placements};
pub use rich::Packing;

use crate::base::{Cadence, ClientId, SendNumber, WorkerPool, is_budget_tight};
use crate::game::Rules;
use crate::model::{ComponentSet, Mobility, Owner, Priority, Room, Scene, Show};
use crate::protocol::{Feed, FeedFormat, SlotKey};
use census::StaticCensus;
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
    pub placements: Placements,
    cadence: Cadence,
    census: StaticCensus,
    /// Records that have nothing to show, and are closed once their entities are gone.
    unshown: Vec<u32>,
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
            placements: Placements::default(),
            cadence,
            census: StaticCensus::default(),
            unshown: Vec::new(),
            owned_entities: Vec::new(),
            assigned_entities: Vec::new(),
            has_rooms: false,
            has_unowned_predictions: false,
            record_of: Vec::new(),
            marked: Vec::new(),
            holders: Vec::new(),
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
        self.unshown.push(record);
        record
    }

    pub fn run(&mut self, rules: &Rules, scene: &mut Scene, send: SendNumber, pool: &WorkerPool) {
        self.shared.begin(send);
        self.private.begin(send);
        let are_movers_the_same = self.capture_public(rules, &scene.world, Mobility::Moving);
        let mut are_statics_others = self.census.update(scene, are_movers_the_same);
        let reads_static = are_statics_others || self.census.is_due(send);
        let read = &Mobility::ALL[..1 + usize::from(reads_static)];
        let world = &scene.world;
        if reads_static {
            self.census.note_reading(send, self.cadence);
            are_statics_others |= !self.capture_public(rules, world, Mobility::Static);
        }
        self.rich.capture(rules, world, send);
        self.capture_traits(rules, world);
        self.capture_assigned(rules, world, scene.assigned.get_mut());
        self.shared.finish(read, pool);
        self.private.finish(&[Mobility::Moving], pool);
        if reads_static {
            self.note_static(are_statics_others);
        }
        self.close_despawned(world);
        let mut placements = std::mem::take(&mut self.placements);
        placements.update(rules, world, self, read);
        self.placements = placements;
    }

    /// Returns whether each component has the holders that it last had.
    fn capture_public(&mut self, rules: &Rules, world: &World, mobility: Mobility) -> bool {
        let mut entities = std::mem::take(&mut self.holders);
        let mut are_the_same = true;
        for component in rules.public.iter() {
            let component_type = &rules.components[component];
            let holders = &mut self.shared.columns[component].holders[mobility as usize];
            let lanes = (!component_type.is_rich()).then_some(&mut holders.arriving_lanes);
            component_type.read_all(world, Some(mobility), &mut entities, lanes);
            if entities == holders.entities {
                holders.arriving.extend(&holders.members);
            } else {
                are_the_same = false;
                holders.entities.clone_from(&entities);
                let mut records = std::mem::take(&mut holders.arriving);
                records.extend(entities.iter().map(|entity| self.record_or_open(world, *entity)));
                self.shared.columns[component].holders[mobility as usize].arriving = records;
            }
            entities.clear();
        }
        self.holders = entities;
        are_the_same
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
            let column = self.private.columns[component].moving();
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
            self.private.columns[rules.simulated].moving().arriving.push(*record);
        }
        *record
    }

    fn close_despawned(&mut self, world: &World) {
        self.unshown.extend(&self.shared.hidden);
        self.unshown.retain(|&record| {
            if self.shared.is_shown[record as usize] {
                return false;
            }
            let captured = &mut self.entities[record as usize];
            if captured.entity.take_if(|entity| !world.contains(*entity)).is_some() {
                self.shared.close(record);
                self.private.close(captured.owned);
                self.private.close(captured.unowned);
            }
            captured.entity.is_some()
        });
    }

    /// After a capture that read the static entities.
    fn note_static(&mut self, have_others_come: bool) {
        let SendHistory { is_static, columns, records, changed, send, static_changed, .. } = &mut self.shared;
        let members = || columns.iter().flat_map(|column| &column.holders[Mobility::Static as usize].members);
        if have_others_come || members().any(|record| changed[*record as usize] == *send) {
            *static_changed = *send;
            is_static.clear();
            is_static.resize(records.len(), false);
            for record in members() {
                is_static[*record as usize] = true;
            }
        }
    }
}
