//! Whole tournaments on a virtual clock.

mod absence;
mod edges;
mod graded_class;
mod lab;
mod mending;
mod simulation;
mod tables;
