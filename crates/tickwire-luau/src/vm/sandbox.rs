//! A script's globals: no files, clock or bytecode, and all frozen.

use super::{Shared, math, raw};
use luau::{Bytecode, Compiler, Error, Function, Lua, MultiValue, RegistryKey, Result, StdLib, Table, Value};
use std::rc::Rc;
use std::sync::LazyLock;

/// The name that `sandbox.luau` has in a stack trace.
pub const NAME: &str = "[tickwire]";

/// They tell of the collector, or reach round the frozen globals.
const REMOVED: [&str; 4] = ["gcinfo", "getfenv", "setfenv", "newproxy"];

static SANDBOX: LazyLock<Bytecode> =
    LazyLock::new(|| Compiler::new().compile(include_str!("sandbox.luau")).expect("the sandbox compiles"));

pub fn libraries() -> StdLib {
    let data = StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::BUFFER;
    StdLib::BASE | StdLib::COROUTINE | StdLib::MATH | StdLib::BIT32 | StdLib::VECTOR | data
}

/// Returns the function that makes the metatable of a type's values.
pub fn install(lua: &Lua, shared: &Rc<Shared>) -> Result<RegistryKey> {
    let globals = lua.globals()?;
    for name in REMOVED {
        globals.set(name, Value::Nil)?;
    }
    math::install(lua, shared)?;
    install_guards(lua, shared)?;
    raw::install(lua, shared)?;

    let state = Rc::clone(shared);
    let begin_require = lua.create_function(move |lua, mut arguments| {
        let module = state.begin_require(lua, &arguments.next::<String>()?)?;
        arguments.finish(module)
    })?;
    let state = Rc::clone(shared);
    let end_require = lua.create_function(move |lua, mut arguments| {
        state.end_require(lua, arguments.next()?, arguments.next()?)?;
        arguments.finish(())
    })?;

    let state = Rc::clone(shared);
    let charge = lua.create_function(move |_, mut arguments| {
        state.budget.charge(arguments.next::<f64>()? as usize).map_err(Error::runtime)?;
        arguments.finish(())
    })?;
    let sandbox = lua.load_bytecode(SANDBOX.clone()).set_name(format!("={NAME}"));
    let make_metatable: Function = sandbox.call((&globals, charge, begin_require, end_require))?;

    let of_strings: Table = globals.get::<Function>("getmetatable")?.call("")?;
    of_strings.set_readonly(true)?;
    globals.for_each(|_: Value, value: Value| value.as_table().map_or(Ok(()), |it| it.set_readonly(true)))?;
    globals.set_readonly(true)?;
    globals.set_safe_env(true);
    lua.create_registry_value(make_metatable)
}

/// What `compile` puts before an assignment to an upvalue.
fn install_guards(lua: &Lua, shared: &Rc<Shared>) -> Result<()> {
    let state = Rc::clone(shared);
    let call = lua.create_function(move |_, arguments| arguments.finish(state.call_number.get() as f64));
    lua.globals()?.set("__tw_call", call?)?;

    let state = Rc::clone(shared);
    let upvalue = lua.create_function(move |_, mut arguments| {
        if state.mode.get() == super::Mode::Predicted && arguments.next::<f64>()? != state.call_number.get() as f64 {
            return Err(Error::runtime(format_args!(
                "a predicted system changes the upvalue `{}`, which a rollback cannot undo; keep it in a component",
                arguments.next::<String>()?
            )));
        }
        arguments.finish(MultiValue::new())
    });
    lua.globals()?.set("__tw_upvalue", upvalue?)
}
