#![no_main]

libfuzzer_sys::fuzz_target!(init: tickwire_fuzz::fill_corpus("client_handshake"), |bytes: &[u8]| tickwire_fuzz::client_handshake(bytes));
