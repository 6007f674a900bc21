//! The wasm of the npm package. It has no game, and follows one by its server's schema.

extern crate tickwire_web;

fn main() {}
