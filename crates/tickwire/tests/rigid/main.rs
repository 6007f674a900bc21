//! Rigid bodies, characters, vehicles, parents and levels.

mod bodies;
mod chaos;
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
#[allow(dead_code, reason = "it is shared with the tests of behaviour")]
#[path = "../behaviour/chaos/trouble.rs"]
mod trouble;
mod vehicles;
