//! Components as Luau tables.
//!
//! Each entity's component has one table, its row, which is made once. A call loads the rows that it asks for, works
//! on them at the speed of plain tables, and they are stored when it returns.

use crate::entity;
use crate::form::{Absent, Form};
use crate::types::{PlainField, ScriptType};
use crate::vm::{Datum, Listing, Outcome, RowFields, RowId, Scalar, Vm};
use hecs::{Archetype, Entity, World};
use std::sync::Arc;
use tickwire_core::scripting::Parts;
use tickwire_wire::NetId;

/// Queries whose order is remembered.
const MOST_SELECTIONS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filter {
    Required,
    Optional,
    Without,
}

#[derive(Clone)]
pub struct Term {
    pub component: Arc<ScriptType>,
    pub filter: Filter,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    row: Option<RowId>,
    /// The call that it was last loaded in.
    loaded_in: u32,
}

/// The rows of one type.
#[derive(Default)]
struct Column {
    /// By hecs's index of the entity.
    slots: Vec<Slot>,
    /// What this call has loaded: whole archetypes, by their places, and single entities.
    archetypes: Vec<usize>,
    entities: Vec<Entity>,
}

/// What one query last found. Most ticks it finds the same, and need not sort.
#[derive(Default)]
struct Selection {
    terms: Vec<(usize, Filter)>,
    found: Vec<(NetId, u32)>,
    sorted: Vec<(f64, u32)>,
    /// Nothing is spawned or removed within a call, so this holds for the rest of the one that it names.
    listing: Option<(u32, Listing)>,
}

#[derive(Default)]
pub struct Rows {
    call: u32,
    /// By the index of the type.
    columns: Vec<Column>,
    touched: Vec<Arc<ScriptType>>,
    selections: Vec<Selection>,
    found: Vec<(NetId, u32)>,
}

impl Column {
    #[inline]
    fn slot(&mut self, entity: u32) -> &mut Slot {
        if self.slots.len() <= entity as usize {
            self.slots.resize(entity as usize + 1, Slot::default());
        }
        &mut self.slots[entity as usize]
    }

    fn row(&mut self, vm: &Vm, component: &ScriptType, entity: u32) -> Outcome<RowId> {
        let slot = self.slot(entity);
        Ok(match slot.row {
            Some(row) => row,
            None => *slot.row.insert(vm.add_row(component.index, component.fields().count())?),
        })
    }

    #[inline]
    fn loaded(&self, entity: u32, call: u32) -> Option<RowId> {
        self.slots.get(entity as usize).filter(|slot| slot.loaded_in == call)?.row
    }

    /// `each` visits the values to load. Those that this call has loaded are left, unless they are `stale`.
    fn load(
        &mut self,
        vm: &Vm,
        component: &ScriptType,
        (call, is_stale): (u32, bool),
        each: impl FnOnce(&mut dyn FnMut(usize, &Parts)),
        entities: &[u32],
    ) -> Outcome<()> {
        let mut unfilled = Vec::new();
        let fields = vm.row_fields();
        each(&mut |index, parts| {
            let slot = self.slot(entities[index]);
            if slot.loaded_in == call && !is_stale {
                return;
            }
            if let (Some(row), Some(plain)) = (slot.row, &component.plain)
                && plain.iter().all(|field| fields.set(row, field.key, field.read(parts)))
            {
                slot.loaded_in = call;
            } else if vm.charge(parts[0].len() / 4).is_ok() {
                unfilled.push((entities[index], component.to_table(parts)));
            }
        });
        drop(fields);
        // All are made first, so that they lie together in the order that they are loaded and stored in.
        for (entity, _) in &unfilled {
            self.row(vm, component, *entity)?;
        }
        for (entity, table) in unfilled {
            vm.fill_row(self.row(vm, component, entity)?, table)?;
            self.slot(entity).loaded_in = call;
        }
        vm.charge(entities.len())
    }
}

/// Writes rows back into one type's components.
struct Storer<'a> {
    vm: &'a Vm,
    fields: RowFields<'a>,
    component: &'a ScriptType,
    may_write: bool,
    /// Lanes that collections have gained.
    growth: usize,
    may_grow: bool,
    error: Option<String>,
}

impl Storer<'_> {
    #[inline(always)]
    fn store(&mut self, row: RowId, parts: &mut Parts) {
        let Some(plain) = &self.component.plain else {
            if let Err(error) = self.store_whole(row, parts) {
                self.error.get_or_insert(error);
            }
            return;
        };
        for field in plain {
            let held = &mut parts[field.part][field.lane..][..field.lanes];
            if self.may_write
                && matches!(field.field.form, Form::Vector2 | Form::Vector3)
                && let Some([x, y, z]) = self.fields.get_vector(row, field.key)
                && !(x + y + z).is_nan()
            {
                held[0] = x.to_bits() as i32;
                held[1] = y.to_bits() as i32;
                if let Some(lane) = held.get_mut(2) {
                    *lane = z.to_bits() as i32;
                }
                continue;
            }
            let value = self.fields.get(row, field.key);
            match field.lanes_of(value) {
                Some(lanes) if self.may_write => match held {
                    [x] => *x = lanes[0],
                    [x, y] => [*x, *y] = [lanes[0], lanes[1]],
                    _ => held.copy_from_slice(&lanes),
                },
                Some(lanes) if held.iter().zip(lanes).all(|(held, lane)| *held == lane) => {}
                _ => self.refuse(field, value, parts),
            }
        }
    }

    #[cold]
    fn refuse(&mut self, field: &PlainField, value: Scalar, held: &Parts) {
        if self.error.is_some() {
            return;
        }
        self.error = match field.lanes_of(value) {
            // An id that names nothing reads as nil, which is no change.
            Some(lanes) if field.lanes_of(field.read(held)) == Some(lanes) => None,
            Some(_) => Some(self.component.unpredicted()),
            None if field.field.is_stepped && value.has_nan() => Some(format!(
                "`{}.{}` came to NaN, as 0/0 does, and `vector.normalize` of a zero vector",
                self.component.name, field.name
            )),
            None => {
                let given = match value {
                    Scalar::Nil => Datum::Nil,
                    Scalar::Bool(is_true) => is_true.into(),
                    Scalar::Number(number) => number.into(),
                    Scalar::Vector(vector) => Datum::Vector(vector.into()),
                    Scalar::Other => Datum::Other("string, table or function"),
                };
                Some(format!("`{}.{}{}", self.component.name, field.name, field.field.mismatch(&given)))
            }
        };
    }

    fn store_whole(&mut self, row: RowId, parts: &mut Parts) -> Outcome<()> {
        let Datum::Table(table) = self.vm.read_row(row)? else { return Ok(()) };
        let changed = self.component.to_parts(&table, Absent::Nil)?;
        if changed == *parts {
            return Ok(());
        } else if !self.may_write {
            let as_loaded = self.component.to_parts(&self.component.to_table(parts), Absent::Nil)?;
            return if changed == as_loaded { Ok(()) } else { Err(self.component.unpredicted()) };
        }
        let growth = (changed[0].len() + changed[1].len()).saturating_sub(parts[0].len() + parts[1].len());
        if growth > 0 && !self.may_grow {
            return Err(crate::instance::WORLD_IS_FULL.into());
        }
        self.vm.charge(growth / 4)?;
        self.growth += growth;
        *parts = changed;
        Ok(())
    }
}

fn matches(archetype: &Archetype, terms: &[Term]) -> bool {
    terms.iter().all(|term| {
        let has =
            term.component.storage.as_ref().is_some_and(|storage| archetype.has_dynamic(storage.rust_type()));
        term.filter == Filter::Optional || has == (term.filter == Filter::Required)
    })
}

impl Rows {
    /// Forgets what the last call loaded.
    pub fn begin_call(&mut self) {
        for component in self.touched.drain(..) {
            self.columns[component.index].archetypes.clear();
            self.columns[component.index].entities.clear();
        }
        self.call = self.call.wrapping_add(1);
        if self.call <= 1 {
            self.call = 1;
            self.selections.clear();
            for slot in self.columns.iter_mut().flat_map(|column| &mut column.slots) {
                slot.loaded_in = 0;
            }
        }
    }

    fn touch(&mut self, component: &Arc<ScriptType>) -> &mut Column {
        if self.columns.len() <= component.index {
            self.columns.resize_with(component.index + 1, Column::default);
        }
        if !self.touched.iter().any(|other| other.index == component.index) {
            self.touched.push(Arc::clone(component));
        }
        &mut self.columns[component.index]
    }

    /// One entity's row, if it has the component.
    pub fn get(
        &mut self,
        vm: &Vm,
        world: &World,
        entity: Entity,
        component: &Arc<ScriptType>,
    ) -> Outcome<Option<RowId>> {
        let storage = component.storage()?;
        let Ok(held) = world.entity(entity) else { return Ok(None) };
        let call = self.call;
        let column = self.touch(component);
        if column.loaded(entity.id(), call).is_none() {
            let each =
                |load: &mut dyn FnMut(usize, &Parts)| storage.inspect(held, &mut |parts| load(0, parts));
            column.load(vm, component, (call, false), each, &[entity.id()])?;
            column.entities.extend(column.loaded(entity.id(), call).map(|_| entity));
        }
        Ok(column.loaded(entity.id(), call))
    }

    /// The entities that match, in order of `NetId`, with a row for each term that is not `Without`.
    pub fn select(&mut self, vm: &Vm, world: &World, terms: &[Term]) -> Outcome<Listing> {
        let place = self.selection_of(terms);
        if let Some((_, listing)) = self.selections[place].listing.filter(|listing| listing.0 == self.call) {
            return Ok(listing);
        }
        let given: Vec<_> = terms.iter().filter(|term| term.filter != Filter::Without).collect();
        self.sort(vm, world, terms, place)?;
        let call = self.call;
        for (index, archetype) in world.archetypes().enumerate() {
            if archetype.is_empty() || !matches(archetype, terms) {
                continue;
            }
            for Term { component, .. } in &given {
                let storage = component.storage()?;
                let column = self.touch(component);
                if !column.archetypes.contains(&index) {
                    column.archetypes.push(index);
                    column.load(
                        vm,
                        component,
                        (call, false),
                        |load| storage.each(archetype, load),
                        archetype.ids(),
                    )?;
                }
            }
        }
        let selection = &mut self.selections[place];
        vm.charge(selection.sorted.len() * given.len() / 4 + world.archetypes().len())?;
        let columns: Vec<_> = given.iter().map(|term| self.columns.get(term.component.index)).collect();
        let entities = selection.sorted.iter().map(|entry| entry.0);
        let listing = vm.list(entities, given.len(), |place, term| {
            columns[term]?.loaded(selection.sorted[place].1, call)
        });
        selection.listing = Some((call, listing));
        Ok(listing)
    }

    fn selection_of(&mut self, terms: &[Term]) -> usize {
        let key = || terms.iter().map(|term| (term.component.index, term.filter));
        self.selections.iter().position(|selection| selection.terms.iter().copied().eq(key())).unwrap_or_else(
            || {
                if self.selections.len() == MOST_SELECTIONS {
                    self.selections.clear();
                }
                self.selections.push(Selection { terms: key().collect(), ..Selection::default() });
                self.selections.len() - 1
            },
        )
    }

    fn sort(&mut self, vm: &Vm, world: &World, terms: &[Term], place: usize) -> Outcome<()> {
        self.found.clear();
        for archetype in world.archetypes().filter(|archetype| matches(archetype, terms)) {
            if let Some(ids) = archetype.get::<&NetId>() {
                self.found.extend(ids.iter().copied().zip(archetype.ids().iter().copied()));
            }
        }
        vm.charge(self.found.len())?;
        let selection = &mut self.selections[place];
        if self.found == selection.found {
            return Ok(());
        }
        selection.found.clone_from(&self.found);
        self.found.sort_by_cached_key(|entry| entry.0);
        selection.sorted.clear();
        selection
            .sorted
            .extend(self.found.iter().filter_map(|(id, index)| Some((entity::to_number(*id)?, *index))));
        Ok(())
    }

    /// Writes this call's rows into the world. A field that cannot be written is left, and the first such is the
    /// error. Returns by how many lanes the world grew too.
    pub fn store(
        &self,
        vm: &Vm,
        world: &World,
        may_write: impl Fn(&ScriptType) -> bool,
        may_grow: bool,
    ) -> (usize, Outcome<()>) {
        let mut growth = 0;
        let mut error = None;
        for component in &self.touched {
            let Some(storage) = &component.storage else { continue };
            let column = &self.columns[component.index];
            let may_write = may_write(component);
            let mut storer =
                Storer { vm, fields: vm.row_fields(), component, may_write, growth, may_grow, error };
            for (_, archetype) in
                world.archetypes().enumerate().filter(|it| column.archetypes.contains(&it.0))
            {
                let entities = archetype.ids();
                storage.each_mut(archetype, &mut |index, parts| {
                    if let Some(row) = column.loaded(entities[index], self.call) {
                        storer.store(row, parts);
                    }
                });
            }
            for entity in &column.entities {
                if let (Ok(held), Some(row)) = (world.entity(*entity), column.loaded(entity.id(), self.call))
                {
                    storage.edit(held, &mut |parts| storer.store(row, parts));
                }
            }
            Storer { growth, error, .. } = storer;
        }
        (growth, error.map_or(Ok(()), Err))
    }

    /// Loads this call's rows again, after Rust has changed the world.
    pub fn refresh(&mut self, vm: &Vm, world: &World) -> Outcome<()> {
        let stale = (self.call, true);
        for component in &self.touched {
            let storage = component.storage()?;
            let column = &mut self.columns[component.index];
            for (index, archetype) in world.archetypes().enumerate() {
                if column.archetypes.contains(&index) {
                    column.load(
                        vm,
                        component,
                        stale,
                        |load| storage.each(archetype, load),
                        archetype.ids(),
                    )?;
                }
            }
            for entity in column.entities.clone() {
                let Ok(held) = world.entity(entity) else { continue };
                let each =
                    |load: &mut dyn FnMut(usize, &Parts)| storage.inspect(held, &mut |parts| load(0, parts));
                column.load(vm, component, stale, each, &[entity.id()])?;
            }
        }
        Ok(())
    }
}
