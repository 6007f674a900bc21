//! `tw.d2.rigid` and `tw.d3.rigid`: their `components`, the `geometry` and `definitions` of bodies, and `physics`.

mod components;
mod definitions;
pub(in crate::physics) mod geometry;
pub(in crate::physics) mod physics;

use super::super::only;
use crate::instance::State;
use crate::vm::{Datum, Outcome};

pub fn library(state: &State) -> Outcome<Datum> {
    let mut types = components::add_all(state)?;
    let body = types[0].index as f64;
    types.extend(only::components(state)?);
    let functions = [geometry::FUNCTIONS, physics::FUNCTIONS, only::FUNCTIONS].into_iter().flatten();
    let functions = functions.map(|(name, function)| (*name, Datum::Method(name, *function, body)));
    let types = types.iter().map(|component| (component.name, component.handle()));
    Ok(Datum::record(functions.chain(types).chain([("ASLEEP", components::asleep())])))
}
