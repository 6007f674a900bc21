#![no_main]

libfuzzer_sys::fuzz_target!(init: tickwire_fuzz::fill_corpus("luau"), |bytes: &[u8]| tickwire_fuzz::luau(bytes));
