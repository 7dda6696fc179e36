#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| gamehall::fuzzing::money(input));
