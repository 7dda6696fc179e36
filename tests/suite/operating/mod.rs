//! Keeping a server running.

mod abandoned_work;
mod backups;
mod command_line;
mod console;
mod container;
mod crashes;
mod crowds;
mod limits;
mod resources;
