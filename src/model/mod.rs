//! The vocabulary that every other layer shares. Nothing here does I/O.

mod accuracy;
mod arguments;
mod board;
mod caseless;
mod counts;
mod deadline;
mod extra_time;
mod field;
mod game_kind;
mod game_record;
mod host_key;
mod ids;
mod keyboards;
mod login_token;
mod money;
mod name;
mod notice;
mod page;
mod password;
mod rate_window;
mod reader;
mod record;
mod refusal;
mod script;
mod section;
mod short_word;
mod source;
mod student;
mod text;
mod time;
mod title;

pub(crate) use accuracy::{Accuracies, Millionths};
pub(crate) use arguments::{Arguments, command_name, optional, read_page, split_word};
pub(crate) use board::{Board, Figure, RATE_MINIMUM_GAMES, SKILL_MINIMUM_GAMES};
pub(crate) use caseless::caseless;
pub(crate) use counts::Counts;
pub(crate) use deadline::{DeadlineFault, DueDate, LocalTime};
pub(crate) use extra_time::ExtraTime;
pub(crate) use field::{Field, Shape};
pub(crate) use game_kind::{GameKind, GameName, as_object};
pub(crate) use game_record::{Form, GameRecord, PuzzleScore, RECENT_GAMES, RUN_THAT_SOLVES};
pub(crate) use host_key::HostKey;
pub(crate) use ids::{PlayerId, SeasonId, TournamentId};
pub(crate) use keyboards::{as_ascii, has_other_numerals};
pub(crate) use login_token::{LoginToken, TokenHash};
pub(crate) use money::{Money, MoneyFault};
pub(crate) use name::{Name, NameFault};
pub(crate) use notice::{ChallengeEnd, CloseReason, Notice};
pub(crate) use page::{Page, PageRequest};
pub(crate) use password::{Password, PasswordFault, PasswordHash};
pub(crate) use rate_window::RateWindow;
pub(crate) use reader::Reader;
pub(crate) use record::{Outcome, Record, Tallies, Tally};
pub(crate) use refusal::{AtStake, Namesake, OptionFault, Refusal, Rejection, WagerFault};
pub(crate) use script::Script;
pub(crate) use section::{Joining, Section, Sections};
pub(crate) use short_word::ShortWord;
pub(crate) use source::{Language, Source};
pub(crate) use student::{SourceCells, Student, StudentId, StudentKey, StudentParts};
pub(crate) use text::{PlainText, from_hex, hex, without_accents};
pub(crate) use time::{Timestamp, read_duration};
pub(crate) use title::Title;

/// The most bytes in one line of input.
pub(crate) const MAX_LINE_BYTES: usize = 1024;
/// The most characters in a chat message.
pub(crate) const MAX_CHAT_CHARS: usize = 300;
/// The most characters in the answer to the sign-up question.
pub(crate) const MAX_ANSWER_CHARS: usize = 100;
