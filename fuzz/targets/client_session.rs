#![no_main]

libfuzzer_sys::fuzz_target!(init: tickwire_fuzz::fill_corpus("client_session"), |bytes: &[u8]| tickwire_fuzz::client_session(bytes));
