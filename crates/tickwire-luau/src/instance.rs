//! One side's running copy of a program.

use crate::call::{Call, Context};
use crate::program::Program;
use crate::rows::Rows;
use crate::types::ScriptType;
use crate::vm::{CallOptions, Datum, FunctionId, Mode, Outcome, Tag, Vm};
use crate::{api, declare, log};
use hecs::World;
use parking_lot::{ReentrantMutex, ReentrantMutexGuard};
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::sync::{Arc, OnceLock, Weak};
use tickwire_core::scripting::{Script, Scripted, Side, intern};
use tickwire_core::{Client, Game, GameError, Tick};

/// A unit is a call, a return or a turn of a loop. What crosses to the engine costs some too.
pub const WORK_A_CALL: u64 = 5_000_000;
const WORK_A_TICK: u64 = 4 * WORK_A_CALL;
/// A function that is stopped twice running sits out this many calls, then twice as many each time, up to the most.
const FIRST_SUSPENSION: u32 = 60;
const LONGEST_SUSPENSION: u32 = 3_840;
const MOST_KEPT_ERRORS: usize = 64;
/// Of actions, keys, hitbox parts and the like, which the engine keeps for good.
const MOST_NAMES: usize = 1_024;
const LONGEST_NAME: usize = 100;

const MOST_WORLD_BYTES: usize = 256 << 20;
/// About what an entity takes, and a component beside its lanes.
pub const OVERHEAD_BYTES: usize = 128;
pub const WORLD_IS_FULL: &str = "the world's components have reached their limit of 256 MiB";

pub struct Instance {
    pub program: Arc<Program>,
    /// A method may call back into the script, as a cast does for its hitboxes.
    state: ReentrantMutex<State>,
    /// The server's, and a client's.
    pub layouts: OnceLock<[u64; 2]>,
}

#[derive(Default)]
struct FunctionRecord {
    calls: u64,
    stops_running: u32,
    calls_to_skip: u32,
}

pub struct State {
    pub vm: Vm,
    pub instance: Weak<Instance>,
    pub types: RefCell<Vec<Arc<ScriptType>>>,
    pub rows: RefCell<Rows>,
    /// What the script made as it loaded, such as levels, by the number of each.
    objects: RefCell<Vec<Arc<dyn Any + Send + Sync>>>,
    pub declared: RefCell<declare::Declared>,
    names: RefCell<FxHashSet<&'static str>>,
    records: RefCell<FxHashMap<FunctionId, FunctionRecord>>,
    /// The tick that is running, and the work that it has left.
    tick_work: Cell<(Tick, u64)>,
    /// The world's size when it was last measured, and what has been added since.
    world_bytes: Cell<(usize, usize)>,
    error_count: Cell<u64>,
    errors: RefCell<Vec<String>>,
    /// The first function that has had to be stopped twice running.
    runaway: Cell<Option<FunctionId>>,
}

impl Instance {
    pub fn new(program: &Arc<Program>, side: &'static str) -> Outcome<Arc<Self>> {
        let vm = Vm::new(Arc::clone(&program.compiled), move |line| log::print(side, line))?;
        Ok(Arc::new_cyclic(|instance| {
            let state = State {
                vm,
                instance: instance.clone(),
                types: RefCell::default(),
                rows: RefCell::default(),
                objects: RefCell::default(),
                declared: RefCell::default(),
                names: RefCell::default(),
                records: RefCell::default(),
                tick_work: Cell::new((Tick(0), WORK_A_TICK)),
                world_bytes: Cell::default(),
                error_count: Cell::default(),
                errors: RefCell::default(),
                runaway: Cell::default(),
            };
            Self { program: Arc::clone(program), state: ReentrantMutex::new(state), layouts: OnceLock::new() }
        }))
    }

    pub fn of(holder: &impl Scripted) -> Option<&Self> {
        (holder.script()? as &dyn Any).downcast_ref()
    }

    pub fn state(&self) -> ReentrantMutexGuard<'_, State> {
        self.state.lock()
    }
}

/// Calling.
impl State {
    /// Calls one of the game's functions, and hands what it returns to `finish`. A failure is counted and logged, and
    /// what the function did before it stands.
    pub fn run<'a, 'f, R>(
        &'a self,
        function: FunctionId,
        context: Context<'a, 'f>,
        arguments: Vec<Datum>,
        finish: impl FnOnce(&Call<'a, 'f>, Datum) -> Outcome<R>,
    ) -> Option<R> {
        let is_nested = self.vm.is_running();
        let calls = self.begin(function)?;
        let tick = context.tick();
        let work = tick.map_or(WORK_A_CALL, |tick| self.work_left_in(tick).min(WORK_A_CALL));
        let mode = if matches!(context, Context::Predicted(_)) { Mode::Predicted } else { Mode::Free };
        let call = Call::new(self, context, Some((function, calls)));
        let result = self.vm.call(&call, CallOptions { mode, work, is_timed: true }, function, arguments);
        if !is_nested {
            let left = self.vm.work_left();
            if let Some(tick) = tick {
                self.tick_work.set((tick, self.work_left_in(tick) - (work - left.unwrap_or(0))));
            }
            self.note_ending(function, left.is_none());
            self.vm.allow(WORK_A_TICK);
        }
        let at_function = |problem| format!("{}: {problem}", self.vm.locate(function).1);
        let stored = call.store_rows().map_err(at_function);
        let result = result.and_then(|value| stored.and_then(|()| finish(&call, value).map_err(at_function)));
        result.map_err(|message| self.report(message)).ok()
    }

    /// The same for one that returns nothing.
    pub fn notify<'a, 'f>(&'a self, function: FunctionId, context: Context<'a, 'f>, arguments: Vec<Datum>) {
        self.run(function, context, arguments, |_, _| Ok(()));
    }

    /// How often it has been called, unless it sits this call out.
    fn begin(&self, function: FunctionId) -> Option<u64> {
        let mut records = self.records.borrow_mut();
        let record = records.entry(function).or_default();
        if record.calls_to_skip > 0 {
            record.calls_to_skip -= 1;
            return None;
        }
        record.calls += 1;
        Some(record.calls)
    }

    fn work_left_in(&self, tick: Tick) -> u64 {
        let (last, left) = self.tick_work.get();
        if last == tick { left } else { WORK_A_TICK }
    }

    /// An endless loop would otherwise take its whole allowance on every tick.
    fn note_ending(&self, function: FunctionId, was_stopped: bool) {
        let mut records = self.records.borrow_mut();
        let record = records.entry(function).or_default();
        record.stops_running = if was_stopped { record.stops_running.saturating_add(1) } else { 0 };
        if let Some(times) = record.stops_running.checked_sub(2) {
            record.calls_to_skip = (FIRST_SUSPENSION << times.min(16)).min(LONGEST_SUSPENSION);
            self.runaway.set(self.runaway.get().or(Some(function)));
        }
    }

    fn report(&self, message: String) {
        log::error(&message);
        self.error_count.set(self.error_count.get() + 1);
        self.remember(message);
    }

    fn remember(&self, message: String) {
        let mut errors = self.errors.borrow_mut();
        if errors.len() < MOST_KEPT_ERRORS && !errors.contains(&message) {
            errors.push(message);
        }
    }
}

/// What the script has made.
impl State {
    pub fn type_at(&self, id: f64) -> Outcome<Arc<ScriptType>> {
        self.types
            .borrow()
            .get(id as usize)
            .cloned()
            .ok_or_else(|| "that is not one of the game's types".into())
    }

    pub fn type_named(&self, name: &str) -> Option<Arc<ScriptType>> {
        self.types.borrow().iter().find(|it| it.name == name && it.declared.is_some()).cloned()
    }

    pub fn add_type(&self, make: impl FnOnce(usize) -> Outcome<ScriptType>) -> Outcome<Arc<ScriptType>> {
        let index = self.types.borrow().len();
        let made = Arc::new(make(index)?);
        self.types.borrow_mut().push(Arc::clone(&made));
        Ok(made)
    }

    pub fn add_object(&self, object: impl Any + Send + Sync) -> usize {
        let mut objects = self.objects.borrow_mut();
        objects.push(Arc::new(object));
        objects.len() - 1
    }

    pub fn object<T: Any + Send + Sync>(&self, id: f64) -> Outcome<Arc<T>> {
        let object = self.objects.borrow().get(id as usize).cloned();
        object
            .and_then(|object| object.downcast().ok())
            .ok_or_else(|| "that is not one of Tickwire's objects".into())
    }

    pub fn name(&self, name: &str) -> Outcome<&'static str> {
        let mut names = self.names.borrow_mut();
        if let Some(known) = names.get(name) {
            return Ok(known);
        } else if name.is_empty() || name.len() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(format!("a name is from 1 to {LONGEST_NAME} bytes of one line"));
        } else if names.len() == MOST_NAMES {
            return Err(format!("a game may have {MOST_NAMES} names of types, actions, attacks and parts"));
        }
        let name = intern(name);
        names.insert(name);
        Ok(name)
    }
}

/// The world is outside the VM, so it has a limit of its own.
impl State {
    pub fn note_growth(&self, bytes: usize) {
        let (measured, added) = self.world_bytes.get();
        self.world_bytes.set((measured, added + bytes));
    }

    /// It measures the world only once that may be full.
    pub fn has_room(&self, world: &World) -> bool {
        let (mut measured, added) = self.world_bytes.get();
        if measured + added <= MOST_WORLD_BYTES || added < MOST_WORLD_BYTES / 64 {
            // While it is full, each attempt brings the next measuring nearer.
            self.note_growth(if measured > MOST_WORLD_BYTES { MOST_WORLD_BYTES / 4_096 } else { 0 });
            return measured <= MOST_WORLD_BYTES;
        }
        measured = world.len() as usize * OVERHEAD_BYTES;
        for storage in self.types.borrow().iter().filter_map(|it| it.storage.as_ref()) {
            for archetype in world.archetypes() {
                storage.each(archetype, &mut |_, parts| {
                    measured += OVERHEAD_BYTES + 4 * (parts[0].len() + parts[1].len())
                });
            }
        }
        _ = self.vm.charge(world.len() as usize);
        self.world_bytes.set((measured, 0));
        measured <= MOST_WORLD_BYTES
    }
}

/// Whether it means the same in another VM.
fn is_plain_data(datum: &Datum) -> bool {
    match datum {
        Datum::Nil | Datum::Bool(_) | Datum::Number(_) | Datum::Vector(_) | Datum::Text(_) => true,
        Datum::Table(table) => {
            let mut values =
                table.items.iter().chain(table.fields.iter().flat_map(|(key, value)| [key, value]));
            matches!(table.tag, Tag::Plain | Tag::Value(_)) && values.all(is_plain_data)
        }
        _ => false,
    }
}

impl Script for Instance {
    fn source(&self, side: Side) -> &[u8] {
        self.program.source(side)
    }

    fn source_hash(&self) -> u64 {
        self.program.client_hash
    }

    fn layout(&self, side: Side) -> u64 {
        self.layouts.get().map_or(0, |layouts| layouts[usize::from(side == Side::Client)])
    }

    fn restart(&self, side: Side) -> Result<Game, GameError> {
        declare::declare(&self.program, side)
    }

    fn inherit(&self, earlier: &dyn Script) {
        let state = self.state();
        state.error_count.set(state.error_count.get() + earlier.error_count());
        for message in earlier.errors() {
            state.remember(message);
        }
        let Some(earlier) =
            (earlier as &dyn Any).downcast_ref::<Self>().filter(|it| it.layouts == self.layouts)
        else {
            return;
        };
        let earlier = earlier.state();
        state.world_bytes.set(earlier.world_bytes.get());
        earlier.vm.allow(WORK_A_TICK);
        state.vm.allow(WORK_A_TICK);
        for (name, value) in earlier.vm.copy_kept() {
            if value.ok().filter(is_plain_data).is_none_or(|value| state.vm.keep(&name, value).is_err()) {
                tracing::warn!("the {name} starts afresh, since it holds more than plain data");
            }
        }
    }

    fn on_frame(&self, client: &mut dyn Any) {
        if let Some(client) = client.downcast_mut::<Client>() {
            api::run_frame_hooks(&self.state(), client);
        }
    }

    fn error_count(&self) -> u64 {
        self.state().error_count.get()
    }

    fn runaway(&self) -> Option<String> {
        let state = self.state();
        Some(format!("{}: the function does not end", state.vm.locate(state.runaway.get()?).1))
    }

    fn errors(&self) -> Vec<String> {
        self.state().errors.borrow().clone()
    }
}
