//! Whole tournaments on a virtual clock.

mod edges;
mod lab;
mod simulation;
