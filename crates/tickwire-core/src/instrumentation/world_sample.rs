//! Some entities' replicated components at one instant.

use super::rollback::Difference;
use crate::game::Rules;
use crate::model::Scene;
use hecs::{Entity, World};
use std::collections::BTreeSet;
use tickwire_wire::{NetId, Schema};

/// An entity and one of its components.
pub type EntityComponent = (NetId, usize);

/// Exact lanes, in order of entity and component. Each entity has a `Simulated` cell, which says that it exists.
#[derive(Clone, Default, PartialEq)]
pub struct WorldSample {
    cells: Vec<(EntityComponent, std::ops::Range<usize>)>,
    lanes: Vec<i32>,
}

impl WorldSample {
    pub fn of(rules: &Rules, world: &World, entities: impl Iterator<Item = (NetId, Entity)>) -> Self {
        let mut sample = Self::default();
        for (id, entity) in entities {
            for (component, component_type) in rules.components.iter().enumerate() {
                let start = sample.lanes.len();
                if component == rules.simulated || component_type.read(world, entity, &mut sample.lanes) {
                    sample.cells.push(((id, component), start..sample.lanes.len()));
                }
            }
        }
        sample.cells.sort_by_cached_key(|cell| cell.0.0);
        sample
    }

    pub fn of_scene(rules: &Rules, scene: &Scene) -> Self {
        Self::of(
            rules,
            &scene.world,
            scene.world.query::<(&NetId, Entity)>().iter().map(|(id, it)| (*id, it)),
        )
    }

    fn find(&self, cell: EntityComponent) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&cell, |other| other.0)
    }

    pub fn get(&self, cell: EntityComponent) -> Option<&[i32]> {
        self.find(cell).ok().map(|at| &self.lanes[self.cells[at].1.clone()])
    }

    pub fn set(&mut self, cell: EntityComponent, lanes: Option<&[i32]>) {
        let found = self.find(cell);
        let (Ok(at) | Err(at)) = found;
        if found.is_ok() {
            self.cells.remove(at);
        }
        if let Some(lanes) = lanes {
            self.cells.insert(at, (cell, self.lanes.len()..self.lanes.len() + lanes.len()));
            self.lanes.extend(lanes);
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = EntityComponent> {
        self.cells.iter().map(|cell| cell.0)
    }

    pub fn has(&self, rules: &Rules, id: NetId) -> bool {
        self.find((id, rules.simulated)).is_ok()
    }

    /// The cells that are not the same, bit for bit, in the two.
    pub fn unequal(&self, other: &Self) -> BTreeSet<EntityComponent> {
        self.cells().chain(other.cells()).filter(|cell| self.get(*cell) != other.get(*cell)).collect()
    }

    /// Writes some of its cells into a scene, where an absent one is removed.
    pub fn write(&self, rules: &Rules, cells: impl IntoIterator<Item = EntityComponent>, scene: &mut Scene) {
        for cell @ (id, component) in cells {
            let component_type = &rules.components[component];
            match (self.get(cell), scene.entity(id)) {
                (Some(lanes), _) => {
                    let entity = scene.entity_or_spawn(id);
                    component_type.write(&mut scene.world, entity, lanes);
                }
                (None, _) if component == rules.simulated => scene.despawn(id),
                (None, Some(entity)) => component_type.remove(&mut scene.world, entity),
                (None, None) => {}
            }
        }
    }

    /// The first difference from `actual` that would make a client roll back, among the entities that `count`.
    pub fn misprediction(
        &self,
        rules: &Rules,
        actual: &Self,
        claimant: Option<NetId>,
        counts: impl Fn(NetId) -> bool,
    ) -> Option<Difference> {
        let is_wrong = |cell @ (id, component): EntityComponent| {
            let schema = &rules.components[component].schema;
            let is_owned = claimant == Some(id);
            match (self.get(cell), actual.get(cell)) {
                _ if component == rules.simulated => true,
                _ if !rules.stepped.has(component) => false,
                (Some(ours), Some(theirs)) if is_owned && rules.claimed.has(component) => {
                    schema.is_cut(ours, theirs)
                }
                (Some(ours), Some(theirs)) => schema.first_difference(ours, theirs).is_some(),
                _ => true,
            }
        };
        let cell = self.unequal(actual).into_iter().find(|cell| counts(cell.0) && is_wrong(*cell))?;
        Some(self.describe(rules, actual, cell))
    }

    /// How one cell differs from that of `actual`.
    pub fn describe(
        &self,
        rules: &Rules,
        actual: &Self,
        cell @ (id, component): EntityComponent,
    ) -> Difference {
        let sides = [self, actual];
        if self.has(rules, id) != actual.has(rules, id) {
            let [predicted, actual] = sides.map(|side| presence(side.has(rules, id)));
            let own =
                self.cells().chain(sides[1].cells()).filter(|cell| cell.0 == id && cell.1 < rules.owner);
            let components = own.map(|cell| rules.components[cell.1].key.name.into()).collect();
            return Difference { entity: id, component: None, field: None, components, predicted, actual };
        }
        value_difference(id, &rules.components[component].schema, sides.map(|side| side.get(cell)))
    }
}

fn presence(is_present: bool) -> String {
    if is_present { "present" } else { "absent" }.into()
}

/// Between two values of one type, either of which may be missing.
pub fn value_difference(entity: NetId, schema: &Schema, values: [Option<&[i32]>; 2]) -> Difference {
    let field = values[0].zip(values[1]).and_then(|(ours, theirs)| {
        let unequal = || schema.fields.iter().find(|field| ours[field.range()] != theirs[field.range()]);
        schema.first_difference(ours, theirs).or_else(unequal)
    });
    let [predicted, actual] = values.map(|lanes| match (field, lanes) {
        (Some(field), Some(lanes)) => schema.show(field, lanes),
        _ => presence(lanes.is_some()),
    });
    let field = field.map(|field| field.path.clone());
    Difference {
        entity,
        component: Some(schema.name.clone()),
        field,
        components: Vec::new(),
        predicted,
        actual,
    }
}
