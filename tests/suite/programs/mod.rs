//! Programs that play.

mod examples;
#[cfg(unix)]
mod handing_in;
mod json_mode;
mod run;
