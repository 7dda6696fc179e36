//! The vocabulary that every other layer shares. Nothing here does I/O.

mod board;
mod ids;
mod money;
mod name;
mod notice;
mod page;
mod password;
mod record;
mod refusal;
mod text;
mod time;
mod title;
mod window;

pub use board::{Board, Figure, RATE_MINIMUM_GAMES};
pub use ids::{PlayerId, SeasonId, TournamentId};
pub use money::{Money, MoneyFault};
pub use name::{Name, NameFault};
pub use notice::{ChallengeEnd, CloseReason, Notice};
pub use page::{Page, PageRequest};
pub use password::{Password, PasswordFault, PasswordHash};
pub use record::{GameKind, Outcome, Record, Tallies, Tally};
pub use refusal::{OptionFault, Refusal, Turnaway, WagerFault};
pub use text::{PlainText, hex};
pub use time::Timestamp;
pub use title::Title;
pub use window::Window;

/// The most bytes in one line of input.
pub const MAX_LINE_BYTES: usize = 1024;
/// The most characters in a chat message.
pub const MAX_CHAT_CHARS: usize = 300;
/// The most characters in the answer to the sign-up question.
pub const MAX_ANSWER_CHARS: usize = 100;
