//! The parts of `math` and `vector` that differ between machines, made from `libm` so that they do not.

use super::Shared;
use glam::Vec3;
use luau::{Error, Lua, Result, Table, Vector};
use std::rc::Rc;

/// The compiler would otherwise call the VM's own versions of these, whatever the libraries hold.
pub const REPLACED: &[&str] = &[
    "math.acos",
    "math.asin",
    "math.atan",
    "math.atan2",
    "math.cos",
    "math.cosh",
    "math.exp",
    "math.frexp",
    "math.ldexp",
    "math.log",
    "math.log10",
    "math.pow",
    "math.sin",
    "math.sinh",
    "math.tan",
    "math.tanh",
    "setmetatable",
];

type Unary = (&'static str, fn(f64) -> f64);
type Binary = (&'static str, fn(f64, f64) -> f64);

const UNARY: [Unary; 11] = [
    ("acos", libm::acos),
    ("asin", libm::asin),
    ("atan", libm::atan),
    ("cos", libm::cos),
    ("cosh", libm::cosh),
    ("exp", libm::exp),
    ("log10", libm::log10),
    ("sin", libm::sin),
    ("sinh", libm::sinh),
    ("tan", libm::tan),
    ("tanh", libm::tanh),
];
const BINARY: [Binary; 3] =
    [("atan2", libm::atan2), ("pow", libm::pow), ("ldexp", |value, power| libm::ldexp(value, power as i32))];

fn log(value: f64, base: Option<f64>) -> f64 {
    match base {
        None => libm::log(value),
        Some(2.0) => libm::log2(value),
        Some(10.0) => libm::log10(value),
        Some(base) => libm::log(value) / libm::log(base),
    }
}

fn angle(from: Vec3, to: Vec3, axis: Option<Vec3>) -> f64 {
    let cross = from.cross(to);
    let angle = libm::atan2(cross.length().into(), from.dot(to).into());
    if axis.is_some_and(|axis| cross.dot(axis) < 0.0) { -angle } else { angle }
}

/// As `math.random`, given a number from 0 up to 1.
fn scale(unit: f64, first: Option<f64>, second: Option<f64>) -> Result<f64> {
    let (low, high) = match (first, second) {
        (None, _) => return Ok(unit),
        (Some(high), None) => (1.0, high.trunc()),
        (Some(low), Some(high)) => (low.trunc(), high.trunc()),
    };
    if low <= high && (high - low).is_finite() {
        Ok(low + (unit * (high - low + 1.0)).floor())
    } else {
        Err(Error::runtime("invalid argument to 'random' (interval is empty)"))
    }
}

pub fn from_vector(vector: Vector) -> Vec3 {
    Vec3::new(vector.x(), vector.y(), vector.z())
}

pub fn install(lua: &Lua, shared: &Rc<Shared>) -> Result<()> {
    let math: Table = lua.globals()?.get("math")?;
    for (name, function) in UNARY {
        let native = lua.create_function(move |_, mut arguments| {
            let result = function(arguments.next()?);
            arguments.finish(result)
        });
        math.set(name, native?)?;
    }
    for (name, function) in BINARY {
        let native = lua.create_function(move |_, mut arguments| {
            let result = function(arguments.next()?, arguments.next()?);
            arguments.finish(result)
        });
        math.set(name, native?)?;
    }
    let log = lua.create_function(|_, mut arguments| {
        let result = log(arguments.next()?, arguments.next()?);
        arguments.finish(result)
    });
    math.set("log", log?)?;
    let frexp = lua.create_function(|_, mut arguments| {
        let (fraction, exponent) = libm::frexp(arguments.next()?);
        arguments.finish((fraction, f64::from(exponent)))
    });
    math.set("frexp", frexp?)?;

    let state = Rc::clone(shared);
    let random = lua.create_function(move |_, mut arguments| {
        let result = scale(state.draw(), arguments.next()?, arguments.next()?)?;
        arguments.finish(result)
    });
    math.set("random", random?)?;
    let state = Rc::clone(shared);
    let randomseed = lua.create_function(move |_, mut arguments| {
        state.random.reseed(arguments.next::<f64>()? as i64 as u64);
        arguments.finish(())
    });
    math.set("randomseed", randomseed?)?;

    let angle = lua.create_function(|_, mut arguments| {
        let from = from_vector(arguments.next()?);
        let to = from_vector(arguments.next()?);
        let axis = arguments.next::<Option<Vector>>()?.map(from_vector);
        arguments.finish(angle(from, to, axis))
    });
    lua.globals()?.get::<Table>("vector")?.set("angle", angle?)
}
