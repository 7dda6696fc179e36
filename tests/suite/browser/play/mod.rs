//! The play page in Chromium, used as a student would use it.

mod accounts;
mod bad_network;
mod contests;
mod games;
#[cfg(target_os = "linux")]
mod in_webkit;
mod proxy;
mod puzzles;
mod reading;
mod student;
mod truth;
mod typing;
