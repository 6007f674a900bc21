#![no_main]

libfuzzer_sys::fuzz_target!(init: tickwire_fuzz::fill_corpus("replay"), |bytes: &[u8]| tickwire_fuzz::replay(bytes));
