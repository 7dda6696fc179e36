//! The play page in Chromium, used as a student would use it.

mod accounts;
mod bad_network;
mod changed_contests;
mod contests;
mod games;
mod homework;
#[cfg(target_os = "linux")]
mod in_webkit;
mod proxy;
mod puzzles;
mod reading;
mod scripts;
mod student;
mod truth;
mod typing;
