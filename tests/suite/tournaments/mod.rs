//! Running a tournament.

mod corrections;
mod formats;
mod interruptions;
mod skill;
