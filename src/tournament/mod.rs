//! Tournaments and duels as a state machine with no I/O and no clock of its own.
//!
//! A change takes two steps, so that the caller can store it in between: [`Tournament::check`]
//! says whether an [`Entry`] is allowed, and [`Tournament::apply`] carries it out. Replaying the
//! stored entries rebuilds the tournament. [`Tournament::due`] names the entry that time calls for.

mod checks;
mod class_result;
mod clock;
mod debrief;
mod ending;
mod entrant;
mod entrants;
mod entry;
mod formats;
mod machine;
mod option_table;
mod past_round;
mod rounds;
mod schedule;
mod table;
mod table_view;
mod turnout;

mod options;
mod phase;
mod progress;
mod score;
mod scoreboard;
mod sections;
mod seed;
mod settings;
mod standings;
#[cfg(test)]
mod tests;
mod timing;
mod verdict;
mod view;

pub(crate) use class_result::ClassResult;
pub(crate) use debrief::{Debrief, Mistake};
pub(crate) use ending::{Ending, FinalRow};
pub(crate) use entrant::{Applicant, Entrant, EntrantStatus, Erased, PlayResult, Role};
pub(crate) use entry::{Act, Entry};
pub(crate) use formats::{Decider, Format, Match, SwissScore};
pub(crate) use machine::{GuestList, Tournament};
pub(crate) use option_table::{CLOCK, OPTIONS, SECTION, read_time};
pub(crate) use options::{Options, split_pairs};
pub(crate) use past_round::PastRound;
pub(crate) use phase::{Pause, Phase};
pub(crate) use progress::Progress;
pub(crate) use score::Score;
pub(crate) use scoreboard::{RoundState, Row, Scoreboard};
pub(crate) use sections::{Measure, SectionStandings};
pub(crate) use seed::Seed;
pub(crate) use settings::{Edition, Rank, Settings};
pub(crate) use standings::{Bout, Field, Run, Standing, Standings};
pub(crate) use table::{Plays, Seating};
pub(crate) use table_view::{Finish, TableResult, TableView};
pub(crate) use verdict::{Margin, Verdict};
pub(crate) use view::{Exit, MatchScore, Part, Stake, View};
