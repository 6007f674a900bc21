//! Games in Luau. What scripts can call is tested from Luau, in `tickwire-cli/tests/games`.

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
mod with_rust;
