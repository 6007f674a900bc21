//! Internal to Tickwire: simple and rigid bodies, hitboxes, rewound casts and claim checks. Use it through the
//! `tickwire` crate.

#![allow(clippy::duplicate_mod, reason = "`space` is compiled once for each number of dimensions")]

// The derived code names `::tickwire`.
extern crate tickwire_wire as tickwire;

pub mod d2;
pub mod d3;
#[cfg(feature = "rigid")]
mod geometry_error;
mod referee;
