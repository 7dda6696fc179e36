//! The play page in Chromium, used as a student would use it.

mod accounts;
mod bad_network;
mod contests;
mod games;
mod proxy;
mod reading;
mod student;
