//! Connecting, playing and talking.

mod chat;
mod connect;
mod duels;
mod games;
mod puzzles;
pub(crate) mod real_clients;
mod room;
mod telnet;
mod typing;
