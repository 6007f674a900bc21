//! The Luau VM. Nothing outside this folder names the `luau` crates.
//!
//! `compile` turns source into bytecode, and `sandbox` makes the globals that it runs with, among them `math` and
//! `random`. Values cross as a `datum`, through `convert`, except that queries take the quick way in `raw`. `budget`
//! stops a call, and `failure` says where.

mod budget;
mod compile;
mod convert;
mod datum;
mod failure;
mod math;
mod random;
mod raw;
mod sandbox;

pub use compile::{CompiledModule, Wanted, compile};
pub use datum::{Datum, FunctionId, KeyId, Listing, RowId, Scalar, Table, Tag};
pub use random::mix;
pub use raw::RowFields;

use crate::arguments::Arguments;
use crate::call::Call;
use budget::{Budget, Interrupts};
use luau::{Error, Function, Lua, LuaRef, MultiValue, RegistryKey, Value};
use random::RandomStreams;
use raw::{CurrentCall, RowStore};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

const MOST_MEMORY: usize = 128 << 20;

/// An error is words for the script's author.
pub type Outcome<T> = Result<T, String>;
pub type Method = fn(&Call<'_, '_>, &mut Arguments) -> Outcome<Datum>;
pub type Methods = &'static [(&'static str, Method)];
pub type CompiledModules = BTreeMap<String, CompiledModule>;

/// A kind of object that scripts call methods on. Each is a `static`, and is known by its address.
pub struct Class {
    /// With its article, for errors.
    pub name: &'static str,
    pub methods: &'static [Methods],
}

impl Class {
    /// An object's number, if it is of this class.
    pub fn id_of(&self, datum: &Datum) -> Option<f64> {
        let Datum::Table(table) = datum else { return None };
        let Tag::Object(class, id) = table.tag else { return None };
        std::ptr::eq(class, self).then_some(id)
    }
}

/// How alike the two sides must run a call.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    /// It runs on one side.
    #[default]
    Free,
    /// It runs on both, and must come to the same.
    Shared,
    /// It may also be run again, so it must leave nothing behind.
    Predicted,
}

/// How one call is run. One that is made from within another goes by the outer one's.
#[derive(Clone, Copy)]
pub struct CallOptions {
    pub mode: Mode,
    pub work: u64,
    pub is_timed: bool,
}

/// What the VM's native functions reach.
#[derive(Default)]
struct Shared {
    budget: Rc<Budget>,
    current: CurrentCall,
    mode: Cell<Mode>,
    is_loading: Cell<bool>,
    call_number: Cell<u64>,
    random: RandomStreams,
    rows: RefCell<RowStore>,
    functions: RefCell<Vec<RegistryKey>>,
    function_ids: RefCell<FxHashMap<*const (), FunctionId>>,
    /// By the address of a metatable.
    tags: RefCell<FxHashMap<*const (), Tag>>,
    value_metatables: RefCell<Vec<RegistryKey>>,
    class_metatables: RefCell<FxHashMap<*const Class, RegistryKey>>,
    kept: RefCell<BTreeMap<String, RegistryKey>>,
    modules: Arc<CompiledModules>,
    /// What each module has returned, or `None` while it runs.
    loaded: RefCell<BTreeMap<String, Option<RegistryKey>>>,
    /// Where the last error was raised.
    failed_at: RefCell<Vec<String>>,
    /// The last failure in words, which an outer call passes on as it is.
    described: RefCell<String>,
}

impl Shared {
    fn draw(&self) -> f64 {
        self.random.draw(|| self.current.with(|call| call.random_seed()).unwrap_or_default())
    }

    /// What a module has returned; or with `false`, the function that runs it, whose result `end_require` takes.
    fn begin_require<'lua>(&self, lua: LuaRef<'lua>, name: &str) -> luau::Result<(bool, Value<'lua>)> {
        match self.loaded.borrow().get(name) {
            Some(Some(key)) => return Ok((true, lua.registry_value(key)?)),
            Some(None) => {
                return Err(Error::runtime(format_args!("{name} requires itself, through this line")));
            }
            None => {}
        }
        let Some(module) = self.modules.get(name).filter(|_| self.is_loading.get()) else {
            return Err(Error::runtime("call `require` at the top of a module, with a path in quotes"));
        };
        self.loaded.borrow_mut().insert(name.into(), None);
        let chunk = lua.load_bytecode(module.bytecode.clone()).set_name(format!("={name}"));
        Ok((false, Value::Function(chunk.into_function()?)))
    }

    fn end_require<'lua>(&self, lua: LuaRef<'lua>, name: String, result: Value<'lua>) -> luau::Result<()> {
        self.loaded.borrow_mut().insert(name, Some(lua.create_registry_value(result)?));
        Ok(())
    }
}

pub struct Vm {
    lua: Lua,
    shared: Rc<Shared>,
    depth: Cell<usize>,
    make_metatable: RegistryKey,
    /// `xpcall`, and the handler that notes where an error was raised.
    protection: [RegistryKey; 2],
}

fn words(error: Error) -> String {
    failure::cause_of(&error)
}

/// Starting, and loading modules.
impl Vm {
    pub fn new(modules: Arc<CompiledModules>, print: impl Fn(&str) + 'static) -> Outcome<Self> {
        Self::start(modules, print).map_err(words)
    }

    fn start(modules: Arc<CompiledModules>, print: impl Fn(&str) + 'static) -> luau::Result<Self> {
        let shared = Rc::new(Shared { modules, ..Shared::default() });
        let mut lua = Lua::new_with_libs(sandbox::libraries())?;
        let make_metatable = sandbox::install(&lua, &shared)?;
        lua.set_memory_limit(MOST_MEMORY);
        lua.set_interrupt_handler(Interrupts(Rc::clone(&shared.budget)));
        lua.set_output(move |line| {
            print(String::from_utf8_lossy(line).trim_end_matches('\n'));
            Ok(())
        });
        let state = Rc::clone(&shared);
        let handler = lua.create_function(move |lua, mut arguments| {
            state.failed_at.replace(failure::running_lines(lua));
            let error: Value = arguments.next()?;
            arguments.finish(error)
        });
        let xpcall = lua.create_registry_value(lua.named_registry_value::<Function>(raw::XPCALL)?)?;
        let protection = [xpcall, lua.create_registry_value(handler?)?];
        // What is declared before the first call is not the script's work.
        shared.budget.start(u32::MAX.into(), false);
        shared.is_loading.set(true);
        Ok(Self { lua, shared, depth: Cell::new(0), make_metatable, protection })
    }

    /// Has `require` give this for a name.
    pub fn provide(&self, name: &str, module: Datum) -> Outcome<()> {
        let lua = self.lua.as_ref();
        let module = self.shared.write(lua, module).map_err(words)?;
        module.try_clone().and_then(|copy| self.shared.end_require(lua, name.into(), copy)).map_err(words)?;
        self.freeze(vec![module]).map_err(words)
    }

    /// Runs a module, and gives what it returns.
    pub fn require(&self, call: &Call<'_, '_>, options: CallOptions, name: &str) -> Outcome<Datum> {
        let require = || self.lua.globals()?.get::<Function>("require");
        let place = || format!("{name}:1");
        self.run(call, options, require, vec![name.into()], place, |value| {
            self.shared.read(self.lua.as_ref(), value, 0)
        })
    }

    /// From here on, no module can be run, and a function that a script hands over lasts for one call.
    pub fn end_loading(&self) {
        self.shared.is_loading.set(false);
    }

    /// Gives values of a type the next [`Tag::Value`].
    pub fn add_value_type(&self, name: &str, fields: &[&str]) -> Outcome<()> {
        let add = || {
            let fields = self.lua.create_table_from(fields.iter().map(|field| (*field, true)))?;
            let metatable: luau::Table =
                self.lua.registry_value::<Function>(&self.make_metatable)?.call((name, fields))?;
            let key = self.lua.create_registry_value(&metatable)?;
            let mut metatables = self.shared.value_metatables.borrow_mut();
            self.shared.tags.borrow_mut().insert(metatable.to_pointer(), Tag::Value(metatables.len()));
            metatables.push(key);
            Ok(())
        };
        add().map_err(words)
    }

    /// Freezes every table that these functions can reach through their upvalues.
    pub fn freeze_reach(&self, functions: impl Iterator<Item = FunctionId>) -> Outcome<()> {
        let roots =
            functions.map(|function| self.shared.function(self.lua.as_ref(), function).map(Value::Function));
        roots.collect::<luau::Result<_>>().and_then(|roots| self.freeze(roots)).map_err(words)
    }

    fn freeze<'lua>(&'lua self, mut waiting: Vec<Value<'lua>>) -> luau::Result<()> {
        let mut met = FxHashSet::default();
        while let Some(value) = waiting.pop() {
            match value {
                Value::Table(table) if met.insert(table.to_pointer()) => {
                    table.set_readonly(true)?;
                    waiting.extend(table.metatable()?.map(Value::Table));
                    table.for_each(|key: Value<'lua>, value: Value<'lua>| {
                        waiting
                            .extend([key, value].into_iter().filter(|it| it.is_table() || it.is_function()));
                        Ok(())
                    })?;
                }
                Value::Function(function) if met.insert(function.to_pointer()) => {
                    for index in 0..function.info()?.num_upvalues {
                        waiting.push(raw::upvalue(self.lua.as_ref(), &function, index)?);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A function's own name, if it has one, and where it is written, as `module:line`.
    pub fn locate(&self, function: FunctionId) -> (Option<String>, String) {
        let Ok(info) = self.shared.function(self.lua.as_ref(), function).and_then(|it| it.info()) else {
            return Default::default();
        };
        let place = format!("{}:{}", info.short_src.unwrap_or_default(), info.line_defined.unwrap_or(0));
        (info.name.map(|name| name.to_string()).filter(|name| !name.is_empty()), place)
    }
}

/// Calling.
impl Vm {
    pub fn call(
        &self,
        call: &Call<'_, '_>,
        options: CallOptions,
        function: FunctionId,
        arguments: Vec<Datum>,
    ) -> Outcome<Datum> {
        let lua = self.lua.as_ref();
        let find = || self.shared.function(lua, function);
        self.run(
            call,
            options,
            find,
            arguments,
            || self.locate(function).1,
            |value| self.shared.read(lua, value, 0),
        )
    }

    /// The same, but the result stays in the VM, as [`Datum::Kept`].
    pub fn call_and_keep(
        &self,
        call: &Call<'_, '_>,
        options: CallOptions,
        function: FunctionId,
        name: &str,
    ) -> Outcome<()> {
        let find = || self.shared.function(self.lua.as_ref(), function);
        self.run(
            call,
            options,
            find,
            Vec::new(),
            || self.locate(function).1,
            |value| self.keep_value(name, value),
        )
    }

    fn run<'lua, R>(
        &'lua self,
        call: &Call<'_, '_>,
        options: CallOptions,
        function: impl FnOnce() -> luau::Result<Function<'lua>>,
        arguments: Vec<Datum>,
        place: impl FnOnce() -> String,
        finish: impl FnOnce(Value<'lua>) -> luau::Result<R>,
    ) -> Outcome<R> {
        let shared = &self.shared;
        let is_outermost = !self.is_running();
        if is_outermost {
            shared.call_number.set(shared.call_number.get() + 1);
            shared.mode.set(options.mode);
            shared.budget.start(options.work, options.is_timed);
            shared.random.restart(None);
            shared.rows.borrow_mut().end_call();
        }
        let functions = shared.functions.borrow().len();
        shared.failed_at.take();
        self.depth.set(self.depth.get() + 1);
        let result = shared.current.lend(call, || finish(self.protected_call(function()?, arguments)?));
        self.depth.set(self.depth.get() - 1);
        if !shared.is_loading.get() {
            for key in shared.functions.borrow_mut().drain(functions..) {
                _ = self.lua.remove_registry_value(key);
            }
        }
        result.map_err(|error| {
            let mut lines = shared.failed_at.take();
            if lines.is_empty() {
                lines.push(place());
            }
            // Luau does not collect before it refuses memory.
            if is_outermost && self.lua.used_memory() > MOST_MEMORY / 2 {
                _ = self.lua.gc_collect();
            }
            let cause = failure::cause_of(&error);
            if cause != *shared.described.borrow() {
                shared.described.replace(failure::describe(&cause, &lines));
            }
            shared.described.borrow().clone()
        })
    }

    fn protected_call<'lua>(
        &'lua self,
        function: Function<'lua>,
        arguments: Vec<Datum>,
    ) -> luau::Result<Value<'lua>> {
        let mut values = vec![Value::Function(function), self.lua.registry_value(&self.protection[1])?];
        for argument in arguments {
            values.push(self.shared.write(self.lua.as_ref(), argument)?);
        }
        let xpcall: Function = self.lua.registry_value(&self.protection[0])?;
        match xpcall.call(MultiValue::from_vec(values))? {
            (true, result) => Ok(result),
            (false, Value::Error(error)) => Err(*error),
            (false, Value::String(message)) => Err(Error::runtime(message.to_str_lossy())),
            (false, other) => Err(Error::runtime(format_args!("an error of type {}", other.type_name()))),
        }
    }

    pub fn call_number(&self) -> u64 {
        self.shared.call_number.get()
    }

    pub fn is_running(&self) -> bool {
        self.depth.get() > 0
    }

    /// Counts the work of a method against the call that it is part of.
    pub fn charge(&self, work: usize) -> Outcome<()> {
        Ok(self.shared.budget.charge(work)?)
    }

    /// Of the last call. `None` if that was stopped.
    pub fn work_left(&self) -> Option<u64> {
        self.shared.budget.work_left()
    }

    /// Allows this much work for what is done between calls.
    pub fn allow(&self, work: u64) {
        if !self.is_running() {
            self.shared.budget.start(work, false);
        }
    }

    /// As `math.random()`.
    pub fn draw(&self) -> f64 {
        self.shared.draw()
    }

    pub fn used_memory(&self) -> usize {
        self.lua.used_memory()
    }
}

/// Values that last from call to call, by name.
impl Vm {
    pub fn has_kept(&self, name: &str) -> bool {
        self.shared.kept.borrow().contains_key(name)
    }

    pub fn keep(&self, name: &str, datum: Datum) -> Outcome<()> {
        self.shared
            .write(self.lua.as_ref(), datum)
            .and_then(|value| self.keep_value(name, value))
            .map_err(words)
    }

    fn keep_value<'lua>(&'lua self, name: &str, value: Value<'lua>) -> luau::Result<()> {
        let key = self.lua.create_registry_value(value)?;
        self.shared.kept.borrow_mut().insert(name.into(), key);
        Ok(())
    }

    pub fn copy_kept(&self) -> Vec<(String, Outcome<Datum>)> {
        let copy = |key| self.shared.read(self.lua.as_ref(), self.lua.registry_value(key)?, 0);
        self.shared.kept.borrow().iter().map(|(name, key)| (name.clone(), copy(key).map_err(words))).collect()
    }
}

/// Rows.
impl Vm {
    pub fn add_key(&self, name: &str) -> Outcome<KeyId> {
        raw::add_key(self.lua.as_ref(), &self.shared.rows, name).map_err(words)
    }

    /// An empty one of the type with this index, with room for so many fields.
    pub fn add_row(&self, of_type: usize, fields: usize) -> Outcome<RowId> {
        let table = self.lua.create_table_with_capacity(0, fields).map_err(words)?;
        self.shared
            .fill(self.lua.as_ref(), &table, Table { tag: Tag::Value(of_type), ..Table::default() })
            .map_err(words)?;
        raw::add_row(self.lua.as_ref(), &self.shared.rows, table).map_err(words)
    }

    pub fn fill_row(&self, row: RowId, table: Table) -> Outcome<()> {
        let fill = || {
            let Value::Table(into) = raw::row(self.lua.as_ref(), &self.shared.rows, row)? else {
                return Ok(());
            };
            into.set_readonly(false)?;
            into.clear()?;
            self.shared.fill(self.lua.as_ref(), &into, table)
        };
        fill().map_err(words)
    }

    pub fn read_row(&self, row: RowId) -> Outcome<Datum> {
        let lua = self.lua.as_ref();
        raw::row(lua, &self.shared.rows, row).and_then(|value| self.shared.read(lua, value, 0)).map_err(words)
    }

    pub fn row_fields(&self) -> RowFields<'_> {
        RowFields::new(&self.shared.rows)
    }

    /// `row_at` is given an entity's place, and which of its `width` rows is wanted.
    pub fn list(
        &self,
        entities: impl ExactSizeIterator<Item = f64>,
        width: usize,
        row_at: impl Fn(usize, usize) -> Option<RowId>,
    ) -> Listing {
        self.shared.rows.borrow_mut().list(entities, width, row_at)
    }
}
