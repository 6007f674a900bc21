//! Games in Luau. What scripts can call is tested from Luau, in `tickwire-cli/tests/games`.

mod actions;
mod chaos;
mod determinism;
mod errors;
mod kit;
mod limits;
mod manual;
mod oracle;
mod reloading;
mod rich;
mod rigid;
mod source;
#[allow(dead_code, reason = "it is shared with the tests of behaviour")]
#[path = "../behaviour/chaos/trouble.rs"]
mod trouble;
mod with_rust;
