//! Rigid bodies, characters, vehicles, parents and levels.

mod bodies;
mod characters;
#[allow(dead_code, unused_imports, reason = "it is shared with the tests of behaviour")]
#[path = "../behaviour/kit.rs"]
mod driving;
mod flat;
mod kit;
mod levels;
mod parents;
mod prediction;
mod shots;
mod vehicles;
