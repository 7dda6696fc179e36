//! Programs that play.

mod examples;
mod json_mode;
mod run;
