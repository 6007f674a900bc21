//! All that goes beneath the VM's safe interface.
//!
//! Copying two vectors into a table and out again takes 244 ns through that interface and 15 ns here, where a
//! script's own loop over the table takes 32. An iterator here saves another 38 ns over one written in Luau. The safe
//! interface also has no way to a function's upvalues, and its VM is not `Send`, as a `Server` and a `Client` are.
#![allow(unsafe_code)]

use super::datum::{KeyId, Listing, RowId, Scalar};
use super::{Mode, Shared, Vm};
use crate::call::Call;
use luau::{Error, Function, Lua, LuaRef, Result, Table, Value};
use luau_vm::internal::RawHandle;
use luau_vm::internal::api::RawStackAccess;
use luau_vm::internal::string::TString;
use luau_vm::internal::table::Table as RawTable;
use luau_vm::thread::{LUA_REGISTRY_INDEX, StackGuard, upvalue_index};
use luau_vm::{NativeCallContext, NativeCallResult, Thread, VmErrorResult, VmExit};
use std::cell::{Cell, Ref, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;
use tickwire_core::scripting::prefetch;

// SAFETY: every `Rc` and pointer in a `Vm` leads to something that this `Vm` alone owns, none is handed out beyond a
// borrow of it, and the `luau` crates keep nothing in thread-local storage.
unsafe impl Send for Vm {}

/// The slot of the registry through which values pass between the two interfaces.
const HANDOVER: &str = "tickwire.handover";
/// How many entities early a loop asks for a row.
const AHEAD: usize = 3;

/// The call that is running, for the functions that a script calls back.
#[derive(Default)]
pub struct CurrentCall(Cell<Option<NonNull<()>>>);

impl CurrentCall {
    pub fn lend<R>(&self, call: &Call<'_, '_>, work: impl FnOnce() -> R) -> R {
        struct Restore<'a>(&'a CurrentCall, Option<NonNull<()>>);
        impl Drop for Restore<'_> {
            fn drop(&mut self) {
                self.0.0.set(self.1);
            }
        }
        let _restore = Restore(self, self.0.replace(Some(NonNull::from(call).cast())));
        work()
    }

    pub fn with<R>(&self, work: impl FnOnce(&Call<'_, '_>) -> R) -> Option<R> {
        // SAFETY: the pointer is set only while `lend` has its borrow, and `work` must suit any lifetimes.
        self.0.get().map(|call| work(unsafe { call.cast().as_ref() }))
    }
}

/// Where one loop over a [`Listing`] has got to.
struct Cursor {
    rest: Listing,
    /// The random stream that it began in, and how to go back to that.
    outer_stream: u64,
    outer_place: (u64, u64),
}

/// Rows and keys are anchored in the registry for the VM's whole life, and Luau never moves an object.
#[derive(Default)]
pub struct RowStore {
    tables: Vec<RawTable>,
    references: Vec<i32>,
    keys: Vec<TString>,
    /// These three last for one call.
    entities: Vec<f64>,
    listed: Vec<Option<RawTable>>,
    cursors: Vec<Cursor>,
}

impl RowStore {
    pub fn end_call(&mut self) {
        self.entities.clear();
        self.listed.clear();
        self.cursors.clear();
    }

    pub fn list(
        &mut self,
        entities: impl ExactSizeIterator<Item = f64>,
        width: usize,
        row_at: impl Fn(usize, usize) -> Option<RowId>,
    ) -> Listing {
        let listing = Listing {
            first_entity: self.entities.len(),
            first_row: self.listed.len(),
            length: entities.len(),
            width,
        };
        self.entities.extend(entities);
        self.listed.resize(listing.first_row + listing.length * width, None);
        for term in 0..width {
            for (place, listed) in self.listed[listing.first_row..].chunks_exact_mut(width).enumerate() {
                listed[term] = row_at(place, term).map(|row| self.tables[row.0 as usize]);
            }
        }
        listing
    }
}

/// Reads and writes the fields of rows.
pub struct RowFields<'a>(Ref<'a, RowStore>);

impl<'a> RowFields<'a> {
    pub(super) fn new(store: &'a RefCell<RowStore>) -> Self {
        Self(store.borrow())
    }

    /// The commonest kind of field, which a `Scalar` would pass through memory.
    #[inline(always)]
    pub fn get_vector(&self, row: RowId, key: KeyId) -> Option<[f32; 3]> {
        // SAFETY: both are alive, and no script runs meanwhile.
        let value = unsafe { self.0.tables[row.0 as usize].get_str(self.0.keys[key.0]) };
        value.is_vector().then(|| value.vector_value())
    }

    #[inline(always)]
    pub fn get(&self, row: RowId, key: KeyId) -> Scalar {
        // SAFETY: both are alive, and no script runs meanwhile.
        let value = unsafe { self.0.tables[row.0 as usize].get_str(self.0.keys[key.0]) };
        if value.is_vector() {
            Scalar::Vector(value.vector_value())
        } else if value.is_number() {
            Scalar::Number(value.number_value())
        } else if value.is_boolean() {
            Scalar::Bool(value.boolean_value() != 0)
        } else if value.is_nil() {
            Scalar::Nil
        } else {
            Scalar::Other
        }
    }

    /// False if the table has no slot for that key.
    #[inline(always)]
    pub fn set(&self, row: RowId, key: KeyId, value: Scalar) -> bool {
        // SAFETY: as above. A scalar is nothing that the collector follows, so it needs no barrier.
        let slot = unsafe {
            let Some(node) = self.0.tables[row.0 as usize].get_str_node(self.0.keys[key.0]) else {
                return false;
            };
            node.node_unchecked().value_unchecked()
        };
        match value {
            Scalar::Vector(vector) => slot.set_vector(vector),
            Scalar::Number(number) => slot.set_number(number),
            Scalar::Bool(is_true) => slot.set_boolean(is_true.into()),
            Scalar::Nil | Scalar::Other => slot.set_nil(),
        }
        true
    }
}

/// Runs `work` on the raw stack, and puts that back as it was. It can fail only for want of memory.
fn on_stack<R>(lua: LuaRef<'_>, work: impl FnOnce(&Thread) -> VmErrorResult<R>) -> Result<R> {
    let thread = lua.current_thread();
    let thread: &Thread = thread.as_ref();
    // SAFETY: the thread is the running one.
    let _restore = unsafe { StackGuard::new(thread) };
    work(thread).map_err(|_| Error::MemoryError("not enough memory".into()))
}

/// The value that `push` leaves on the stack.
fn take<'lua>(lua: LuaRef<'lua>, push: impl FnOnce(&Thread) -> VmErrorResult) -> Result<Value<'lua>> {
    on_stack(lua, |thread| {
        push(thread)?;
        // SAFETY: there is a value on the stack.
        unsafe { thread.raw_set_field(LUA_REGISTRY_INDEX, HANDOVER) }
    })?;
    lua.named_registry_value(HANDOVER)
}

pub fn add_key(lua: LuaRef<'_>, store: &RefCell<RowStore>, name: &str) -> Result<KeyId> {
    // SAFETY: the top of the stack is the string that was just pushed.
    let key = on_stack(lua, |thread| unsafe {
        thread.push_string(name)?;
        thread.ref_value(-1)?;
        Ok(thread.to_object(-1).map(|key| key.string_value()))
    })?;
    let keys = &mut store.borrow_mut().keys;
    keys.extend(key);
    Ok(KeyId(keys.len() - 1))
}

pub fn add_row<'lua>(lua: LuaRef<'lua>, store: &RefCell<RowStore>, table: Table<'lua>) -> Result<RowId> {
    lua.set_named_registry_value(HANDOVER, table)?;
    // SAFETY: the top of the stack is that table.
    let (table, reference) = on_stack(lua, |thread| unsafe {
        thread.raw_get_field(LUA_REGISTRY_INDEX, HANDOVER)?;
        Ok((thread.to_object(-1).map(|table| table.table_value()), thread.ref_value(-1)?))
    })?;
    let store = &mut *store.borrow_mut();
    store.tables.extend(table);
    store.references.push(reference);
    Ok(RowId(store.tables.len() as u32 - 1))
}

pub fn row<'lua>(lua: LuaRef<'lua>, store: &RefCell<RowStore>, row: RowId) -> Result<Value<'lua>> {
    let reference = store.borrow().references[row.0 as usize];
    // SAFETY: the reference is never released.
    take(lua, |thread| unsafe { thread.get_ref(reference).map(drop) })
}

/// Nil past the last.
pub fn upvalue<'lua>(lua: LuaRef<'lua>, function: &Function<'lua>, index: u8) -> Result<Value<'lua>> {
    lua.set_named_registry_value(HANDOVER, function)?;
    // SAFETY: the top of the stack is that function.
    take(lua, |thread| unsafe {
        thread.raw_get_field(LUA_REGISTRY_INDEX, HANDOVER)?;
        if thread.is_lua_function(-1) == 0 || thread.get_upvalue(-1, i32::from(index) + 1)?.is_none() {
            thread.push_nil()?;
        }
        Ok(())
    })
}

/// # Safety
///
/// The running function must have been pushed with its VM's `Shared` as its first upvalue.
#[inline]
unsafe fn shared_of<'a>(thread: &Thread) -> &'a Shared {
    // SAFETY: that outlives the VM's functions.
    unsafe { &*thread.to_light_userdata(upvalue_index(1)).cast() }
}

pub fn iterator<'lua>(lua: LuaRef<'lua>, shared: &Shared, listing: Listing) -> Result<Value<'lua>> {
    let cursor = Cursor {
        rest: listing,
        outer_stream: shared.random.stream(),
        outer_place: shared.random.place.get(),
    };
    let index = shared.rows.borrow().cursors.len();
    shared.rows.borrow_mut().cursors.push(cursor);
    // SAFETY: these are the upvalues that `next_entity` expects.
    take(lua, |thread| unsafe {
        thread.push_light_userdata(std::ptr::from_ref(shared).cast_mut().cast())?;
        thread.push_vector([index as u32, shared.call_number.get() as u32, 0].map(f32::from_bits))?;
        thread.push_native_closure(next_entity, Some("query"), 2)
    })
}

fn next_entity(context: NativeCallContext<'_>) -> NativeCallResult {
    let thread = context.raw_thread();
    // SAFETY: `iterator` made this function, and listed tables are rows, whose nodes are as many as they say.
    unsafe {
        let shared = shared_of(thread);
        let [index, call_number, _] =
            thread.to_vector(upvalue_index(2)).unwrap_or_default().map(f32::to_bits);
        let RowStore { entities, listed, cursors, .. } = &mut *shared.rows.borrow_mut();
        let Some(cursor) =
            cursors.get_mut(index as usize).filter(|_| call_number == shared.call_number.get() as u32)
        else {
            return luau_vm::error!(thread, "a query lasts only until its system returns")
                .map_err(Into::into);
        };
        let Listing { first_entity, first_row, length, width } = cursor.rest;
        if length == 0 {
            shared.random.place.set(cursor.outer_place);
            return Ok(0);
        }
        cursor.rest = Listing {
            first_entity: first_entity + 1,
            first_row: first_row + width,
            length: length - 1,
            width,
        };
        // A loop goes in order of id, which is not that of memory.
        let ahead = |entities: usize| listed[first_row..].get(entities * width..(entities + 1) * width);
        for table in ahead(2 * AHEAD).unwrap_or_default().iter().flatten() {
            prefetch(&*table.as_ptr());
        }
        for table in ahead(AHEAD).unwrap_or_default().iter().flatten().map(|table| &*table.as_ptr()) {
            prefetch(std::slice::from_raw_parts(table.node, 1 << table.lsize_node));
        }
        let entity = entities[first_entity];
        shared.random.place.set((cursor.outer_stream, entity.to_bits()));
        thread.push_number(entity)?;
        for row in &listed[first_row..first_row + width] {
            match row {
                Some(table) => thread.push_table(*table)?,
                None => thread.push_nil()?,
            }
        }
        Ok(1 + width)
    }
}

/// `compile` passes what each `for` loops over through this. Tables and functions hash by their addresses, so a table
/// with such keys has another order on every machine.
fn check_order(context: NativeCallContext<'_>) -> NativeCallResult {
    let thread = context.raw_thread();
    // SAFETY: `install` made this function, and each index is checked to hold what it is used as.
    unsafe {
        let shared = shared_of(thread);
        let count = thread.get_top();
        if shared.mode.get() == Mode::Free || count == 0 || thread.is_table(1) == 0 {
            return Ok(count as usize);
        }
        let table = thread.to_object(1).map(|table| table.table_value());
        let mut at = table.map_or(0, |table| (*table.as_ptr()).size_array);
        loop {
            at = thread.raw_iter(1, at)?;
            if at < 0 {
                return Ok(count as usize);
            }
            _ = shared.budget.charge(1);
            let is_by_address =
                thread.to_object(-2).is_some_and(|key| key.is_collectable() && !key.is_string());
            thread.pop(2);
            if is_by_address && thread.get_metafield(1, "__iter")? == 0 {
                let problem = "this table has tables or functions as keys, so its order differs between the server \
                               and a client; key it by numbers or strings";
                return luau_vm::error!(thread, problem).map_err(Into::into);
            } else if is_by_address {
                thread.pop(1);
                return Ok(count as usize);
            }
        }
    }
}

/// Calls the function at `place` with all above it, and gives what `pcall` does. The VM's own `pcall` and `xpcall` write
/// through a freed pointer when the call has grown the call stack. This one cannot yield; `sandbox.luau` adds that.
///
/// # Safety
///
/// The thread must be the running one, with a value at `place` and, if that is 2, an error handler beneath it.
unsafe fn protected_call(thread: &Thread, place: i32) -> NativeCallResult {
    const ALL_RESULTS: i32 = -1;
    // SAFETY: the call leaves its results or its error from `place` up.
    unsafe {
        let has_returned = match thread.protected_call(thread.get_top() - place, ALL_RESULTS, place - 1) {
            Ok(()) => true,
            Err(VmExit::Error(_)) => false,
            Err(exit) => return Err(exit),
        };
        thread.raw_check_stack(1)?;
        thread.push_boolean(has_returned.into())?;
        thread.insert(place);
        Ok((thread.get_top() - place + 1) as usize)
    }
}

fn pcall(context: NativeCallContext<'_>) -> NativeCallResult {
    let thread = context.raw_thread();
    // SAFETY: the argument is checked to be there.
    unsafe {
        thread.check_any(1)?;
        protected_call(thread, 1)
    }
}

fn xpcall(context: NativeCallContext<'_>) -> NativeCallResult {
    let thread = context.raw_thread();
    // SAFETY: the handler is checked to be there, and goes beneath the function.
    unsafe {
        thread.check_type(2, luau_vm::types::LUA_TFUNCTION)?;
        thread.push_value(2)?;
        thread.insert(1);
        thread.remove(3);
        protected_call(thread, 2)
    }
}

/// Where the registry has the `xpcall` that cannot yield.
pub const XPCALL: &str = "tickwire.xpcall";

pub fn install(lua: &Lua, shared: &Rc<Shared>) -> Result<()> {
    let globals = lua.globals()?;
    // SAFETY: neither has upvalues.
    let native = |function, name| {
        take(lua.as_ref(), |thread| unsafe { thread.push_native_closure(function, Some(name), 0) })
    };
    globals.set("pcall", native(pcall, "pcall")?)?;
    globals.set("xpcall", native(xpcall, "xpcall")?)?;
    lua.set_named_registry_value(XPCALL, globals.get::<Function>("xpcall")?)?;
    // SAFETY: this is the upvalue that `check_order` expects.
    let function = take(lua.as_ref(), |thread| unsafe {
        thread.push_light_userdata(Rc::as_ptr(shared).cast_mut().cast())?;
        thread.push_native_closure(check_order, Some("for"), 1)
    });
    globals.set("__tw_ordered", function?)
}
