#![no_main]

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8])| gamehall::fuzzing::ssh_keys(input.0, input.1));
