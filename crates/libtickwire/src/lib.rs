//! The stock C library. It predicts any Luau game, and interpolates any Rust one.

tickwire_c::library!(None);
