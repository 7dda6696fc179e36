//! The server as its users meet it: over sockets, through the binary, and in real clients.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod browser;
mod class_lists;
mod encryption;
mod layers;
mod marks;
mod operating;
mod people;
mod playing;
mod programs;
mod releases;
mod scripts;
#[cfg_attr(not(unix), expect(dead_code, reason = "some tests need Unix"))]
mod support;
mod tournaments;
