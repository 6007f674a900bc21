//! Values between the VM and [`Datum`].

use super::datum::{Datum, FunctionId, Table, Tag};
use super::math::from_vector;
use super::{Class, Method, Shared, raw};
use crate::arguments::Arguments;
use luau::{Error, Function, LuaRef, Result, Value, Vector};
use std::rc::Rc;

/// Of tables within tables, which also stops a table that holds itself.
const MOST_DEPTH: usize = 64;
/// The work that one value costs to cross, beside its bytes.
const WORK_A_VALUE: usize = 4;
const BYTES_A_WORK: usize = 16;

impl Shared {
    fn charge_value(&self, bytes: usize) -> Result<()> {
        self.budget.charge(WORK_A_VALUE + bytes / BYTES_A_WORK).map_err(Error::runtime)
    }

    pub(super) fn read<'lua>(&self, lua: LuaRef<'lua>, value: Value<'lua>, depth: usize) -> Result<Datum> {
        self.charge_value(value.as_string().map_or(0, |text| text.as_bytes().len()))?;
        Ok(match value {
            Value::Nil => Datum::Nil,
            Value::Boolean(is_true) => Datum::Bool(is_true),
            Value::Number(number) => Datum::Number(number),
            Value::Vector(vector) => Datum::Vector(from_vector(vector)),
            Value::String(text) => Datum::Text(text.to_str_lossy().into_owned()),
            Value::Table(table) => self.read_table(lua, &table, depth)?.into(),
            Value::Function(function) => Datum::Function(self.keep_function(lua, function)?),
            other => Datum::Other(other.type_name()),
        })
    }

    fn read_table<'lua>(&self, lua: LuaRef<'lua>, table: &luau::Table<'lua>, depth: usize) -> Result<Table> {
        if depth == MOST_DEPTH {
            return Err(Error::runtime(format_args!(
                "a table holds itself, or nests over {MOST_DEPTH} deep"
            )));
        }
        let tag = table.metatable()?.map_or(Tag::Plain, |metatable| {
            self.tags.borrow().get(&metatable.to_pointer()).copied().unwrap_or(Tag::Foreign)
        });
        let mut read = Table { tag, ..Table::default() };
        if let Tag::Object(class, _) = tag {
            read.tag = Tag::Object(class, table.raw_get(1)?);
            return Ok(read);
        }
        let length = table.raw_len();
        table.for_each(|key: Value<'lua>, value: Value<'lua>| {
            let value = self.read(lua, value, depth + 1)?;
            match self.read(lua, key, depth + 1)? {
                Datum::Number(index) if index >= 1.0 && index <= length as f64 && index.fract() == 0.0 => {
                    let index = index as usize;
                    self.charge_value(index.saturating_sub(read.items.len() + 1) * size_of::<[u64; 4]>())?;
                    read.items.resize(read.items.len().max(index), Datum::Nil);
                    read.items[index - 1] = value;
                }
                key => read.fields.push((key, value)),
            }
            Ok(())
        })?;
        Ok(read)
    }

    fn keep_function<'lua>(&self, lua: LuaRef<'lua>, function: Function<'lua>) -> Result<FunctionId> {
        let address = function.to_pointer();
        let is_loading = self.is_loading.get();
        if is_loading && let Some(known) = self.function_ids.borrow().get(&address) {
            return Ok(*known);
        }
        let key = lua.create_registry_value(function)?;
        let mut functions = self.functions.borrow_mut();
        let id = FunctionId(functions.len());
        functions.push(key);
        if is_loading {
            self.function_ids.borrow_mut().insert(address, id);
        }
        Ok(id)
    }

    pub(super) fn function<'lua>(&self, lua: LuaRef<'lua>, id: FunctionId) -> Result<Function<'lua>> {
        lua.registry_value(self.functions.borrow().get(id.0).ok_or(Error::CallbackDestructed)?)
    }

    pub(super) fn write<'lua>(self: &Rc<Self>, lua: LuaRef<'lua>, datum: Datum) -> Result<Value<'lua>> {
        self.charge_value(if let Datum::Text(text) = &datum { text.len() } else { 0 })?;
        Ok(match datum {
            Datum::Nil | Datum::Other(_) => Value::Nil,
            Datum::Bool(is_true) => Value::Boolean(is_true),
            Datum::Number(number) => Value::Number(number),
            Datum::Vector(vector) => Value::Vector(Vector::new(vector.x, vector.y, vector.z)),
            Datum::Text(text) => Value::String(lua.create_string(text)?),
            Datum::Table(table) => {
                let made = lua.create_table_with_capacity(table.items.len(), table.fields.len())?;
                self.fill(lua, &made, *table)?;
                Value::Table(made)
            }
            Datum::Function(id) => Value::Function(self.function(lua, id)?),
            Datum::Method(name, method, id) => {
                Value::Function(self.native(lua, name, method, Receiver::Bound(id))?)
            }
            Datum::Row(row) => raw::row(lua, &self.rows, row)?,
            Datum::Loop(listing) => raw::iterator(lua, self, listing)?,
            Datum::Kept(name) => {
                self.kept.borrow().get(&name).map_or(Ok(Value::Nil), |key| lua.registry_value(key))?
            }
        })
    }

    pub(super) fn fill<'lua>(
        self: &Rc<Self>,
        lua: LuaRef<'lua>,
        into: &luau::Table<'lua>,
        table: Table,
    ) -> Result<()> {
        for (index, item) in (1..).zip(table.items) {
            into.raw_seti(index, self.write(lua, item)?)?;
        }
        for (key, value) in table.fields {
            into.raw_set(self.write(lua, key)?, self.write(lua, value)?)?;
        }
        match table.tag {
            Tag::Plain | Tag::Foreign => Ok(()),
            Tag::Value(index) => {
                into.set_metatable(Some(&lua.registry_value(&self.value_metatables.borrow()[index])?))
            }
            Tag::Object(class, id) => {
                into.raw_seti(1, id)?;
                into.set_metatable(Some(&self.class_metatable(lua, class)?))?;
                into.set_readonly(true)
            }
        }
    }

    fn class_metatable<'lua>(
        self: &Rc<Self>,
        lua: LuaRef<'lua>,
        class: &'static Class,
    ) -> Result<luau::Table<'lua>> {
        if let Some(key) = self.class_metatables.borrow().get(&std::ptr::from_ref(class)) {
            return lua.registry_value(key);
        }
        let methods = lua.create_table()?;
        for (name, method) in class.methods.iter().copied().flatten() {
            methods.raw_set(*name, self.native(lua, name, *method, Receiver::First(class))?)?;
        }
        methods.set_readonly(true)?;
        let metatable = lua.create_table_from([("__index", methods)])?;
        metatable.set_readonly(true)?;
        let key = lua.create_registry_value(&metatable)?;
        self.class_metatables.borrow_mut().insert(class, key);
        self.tags.borrow_mut().insert(metatable.to_pointer(), Tag::Object(class, 0.0));
        Ok(metatable)
    }

    fn native<'lua>(
        self: &Rc<Self>,
        lua: LuaRef<'lua>,
        name: &'static str,
        method: Method,
        receiver: Receiver,
    ) -> Result<Function<'lua>> {
        let shared = Rc::clone(self);
        lua.create_function(move |lua, mut arguments| {
            let mut given = Vec::with_capacity(arguments.len());
            while arguments.remaining() > 0 {
                given.push(shared.read(lua, arguments.next()?, 0)?);
            }
            let mut given = given.into_iter();
            let this = match receiver {
                Receiver::Bound(id) => id,
                Receiver::First(class) => {
                    given.next().and_then(|first| class.id_of(&first)).ok_or_else(|| {
                        Error::runtime(format_args!(
                            "`{name}` is a method of {}; call it with a colon",
                            class.name
                        ))
                    })?
                }
            };
            let result = shared.current.with(|call| method(call, &mut Arguments::new(name, this, given)));
            let result = result.ok_or(Error::CallbackDestructed)?.map_err(Error::runtime)?;
            arguments.finish(shared.write(lua, result)?)
        })
    }
}

/// Where a native function gets the number of the object that it is for.
#[derive(Clone, Copy)]
enum Receiver {
    Bound(f64),
    First(&'static Class),
}
