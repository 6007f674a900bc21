//! Some entities' replicated components at one instant.

use super::Difference;
use crate::game::{Rules, Scene};
use hecs::{Entity, World};
use std::collections::BTreeSet;
use tickwire_wire::{NetId, Schema};

/// An entity and one of its components.
pub type Cell = (NetId, usize);

/// Exact lanes, in order of entity and component. Each entity has a `Simulated` cell, which says that it exists.
#[derive(Clone, Default, PartialEq)]
pub struct Still {
    cells: Vec<(Cell, std::ops::Range<usize>)>,
    lanes: Vec<i32>,
}

impl Still {
    pub fn of(rules: &Rules, world: &World, entities: impl Iterator<Item = (NetId, Entity)>) -> Self {
        let mut still = Self::default();
        for (id, entity) in entities {
            for (component, replica) in rules.replicas.iter().enumerate() {
                let start = still.lanes.len();
                if component == rules.simulated || replica.read(world, entity, &mut still.lanes) {
                    still.cells.push(((id, component), start..still.lanes.len()));
                }
            }
        }
        still.cells.sort_unstable_by_key(|cell| cell.0);
        still
    }

    pub fn of_scene(rules: &Rules, scene: &Scene) -> Self {
        Self::of(
            rules,
            &scene.world,
            scene.world.query::<(&NetId, Entity)>().iter().map(|(id, it)| (*id, it)),
        )
    }

    fn find(&self, cell: Cell) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&cell, |other| other.0)
    }

    pub fn get(&self, cell: Cell) -> Option<&[i32]> {
        self.find(cell).ok().map(|at| &self.lanes[self.cells[at].1.clone()])
    }

    pub fn set(&mut self, cell: Cell, lanes: Option<&[i32]>) {
        let at = self.find(cell).inspect(|at| _ = self.cells.remove(*at)).unwrap_or_else(|at| at);
        if let Some(lanes) = lanes {
            self.cells.insert(at, (cell, self.lanes.len()..self.lanes.len() + lanes.len()));
            self.lanes.extend(lanes);
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().map(|cell| cell.0)
    }

    pub fn has(&self, rules: &Rules, id: NetId) -> bool {
        self.find((id, rules.simulated)).is_ok()
    }

    /// The cells that are not the same, bit for bit, in the two.
    pub fn unequal(&self, other: &Self) -> BTreeSet<Cell> {
        self.cells().chain(other.cells()).filter(|cell| self.get(*cell) != other.get(*cell)).collect()
    }

    /// Writes some of its cells into a scene, where an absent one is removed.
    pub fn write(&self, rules: &Rules, cells: impl IntoIterator<Item = Cell>, scene: &mut Scene) {
        for cell @ (id, component) in cells {
            let replica = &rules.replicas[component];
            match (self.get(cell), scene.entity(id)) {
                (Some(lanes), _) => {
                    let entity = scene.entity_or_spawn(id);
                    replica.write(&mut scene.world, entity, lanes);
                }
                (None, _) if component == rules.simulated => scene.despawn(id),
                (None, entity) => entity.into_iter().for_each(|it| replica.remove(&mut scene.world, it)),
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
        let is_wrong = |cell @ (id, component): Cell| {
            let (schema, is_owned) = (&rules.replicas[component].schema, claimant == Some(id));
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
    pub fn describe(&self, rules: &Rules, actual: &Self, cell @ (id, component): Cell) -> Difference {
        let sides = [self, actual];
        if self.has(rules, id) != actual.has(rules, id) {
            let [predicted, actual] = sides.map(|side| presence(side.has(rules, id)));
            let own =
                self.cells().chain(sides[1].cells()).filter(|cell| cell.0 == id && cell.1 < rules.owner);
            let components = own.map(|cell| rules.replicas[cell.1].name.into()).collect();
            return Difference { entity: id, component: None, field: None, components, predicted, actual };
        }
        difference(id, &rules.replicas[component].schema, sides.map(|side| side.get(cell)))
    }
}

fn presence(is_present: bool) -> String {
    if is_present { "present" } else { "absent" }.into()
}

/// Between two values of one type, either of which may be missing.
pub fn difference(entity: NetId, schema: &Schema, values: [Option<&[i32]>; 2]) -> Difference {
    let field = values[0].zip(values[1]).filter(|_| schema.is_fixed()).and_then(|(ours, theirs)| {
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
