#![no_main]

libfuzzer_sys::fuzz_target!(init: tickwire_fuzz::fill_corpus("server_session"), |bytes: &[u8]| tickwire_fuzz::server_session(bytes));
