#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gamehall::fuzzing::class_list(bytes));
