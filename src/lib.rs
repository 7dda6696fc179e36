//! A multiplayer game server for classrooms, played over netcat, telnet or a browser.
//!
//! The library is for tests and bots: start a [`Server`] from a [`Config`], and talk to it with a
//! [`Client`]. With a seed, every casual game is dealt the same way in every release.
//!
//! ```
//! use gamehall::{Client, Config, Server};
//!
//! # #[tokio::main]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let folder = tempfile::tempdir()?;
//! let config = Config::default().listen(([127, 0, 0, 1], 0)).data(folder.path()).seed(7);
//! let server = Server::start(config).await?;
//!
//! let mut alice = Client::connect(server.address()).await?;
//! alice.read_prompt().await?;
//! assert!(alice.ask("create alice opensesame").await?.contains("Welcome, alice!"));
//! assert!(alice.ask("1").await?.ends_with("Attempt 1/6 : "));
//! assert!(alice.ask("36").await?.contains("You WIN!"));
//!
//! drop(alice);
//! server.stop().await;
//! # Ok(())
//! # }
//! ```
//!
//! [`Server::admin`] and [`Client::ask_json`] are enough to test a whole tournament. The manual's
//! page on bots, `docs/bots.md`, has an example.

mod accounts;
mod admin;
mod cli;
mod client;
mod config;
mod coursework;
mod export;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod games;
mod hall;

mod metrics;
mod model;
mod net;
mod render;
mod roster;
mod server;
mod session;
mod store;
mod tournament;
mod web;

/// The binary's entry point, and no part of the API.
#[doc(hidden)]
pub use cli::main as __main;
pub use client::Client;
pub use config::{Config, ConfigError};
pub use server::{AdminError, Server, StartError};

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/bots.md")]
struct Manual;
