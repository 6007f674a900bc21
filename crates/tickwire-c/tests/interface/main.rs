//! The C interface, called as C calls it. Hosted games run in virtual time.
#![allow(unsafe_code, reason = "the interface takes pointers")]

mod header;
mod hosting;
mod joining;
mod mistakes;
mod player;

use std::cell::RefCell;

thread_local! {
    /// Each test is its own copy of the library.
    static BUILT_IN: RefCell<Option<tickwire::Game>> = const { RefCell::new(None) };
}

tickwire_c::library!(BUILT_IN.with_borrow(Clone::clone));
