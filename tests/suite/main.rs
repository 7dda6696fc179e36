//! The server as its users meet it: over sockets, through the binary, and in real clients.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod accounts;
mod admin;
mod backups;
mod browser;
mod chat;
mod class_lists;
mod command_line;
mod connect;
mod console;
mod container;
mod crashes;
mod crowds;
mod duels;
mod encryption;
mod examples;
mod fixtures;
mod fixtures_v2;
mod fixtures_v3;
mod forgetting;
mod games;
mod gradebook;
mod hard_class_lists;
mod homework;
mod items;
mod json_mode;
mod layers;
mod limits;
mod marks;
mod mending;
mod mishaps;
mod private_marks;
mod programs;
mod puzzles;
mod real_clients;
mod resources;
mod room;
mod runaways;
mod signups;
mod skill;
mod staff;
#[cfg_attr(not(unix), expect(dead_code, unused_imports, reason = "some tests need Unix"))]
mod support;
mod term;
mod tournaments;
mod typing;
mod web;
mod wire;
