//! The terms of a piece of homework, and what a teacher types to set them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use jiff::ZonedDateTime;

use super::options::split_pairs;
use super::{Options, Rank, Settings};
use crate::model::{Counts, Deadline, DeadlineFault, GameKind, OptionFault, Title};

const ATTEMPTS: RangeInclusive<u32> = 1..=100;
const DEFAULT_ATTEMPTS: u32 = 3;
const DEFAULT_ROUNDS: u32 = 100;
/// All but `due` and `attempts` are a tournament's options too.
const ALL_KEYS: &[&str] = &["games", "due", "rounds", "attempts", "section", "counts"];

#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub settings: Arc<Settings>,
    pub due: Deadline,
    pub attempts: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct HomeworkOptions {
    pub shared: Options,
    pub due: Option<Deadline>,
    pub attempts: Option<u32>,
    /// `counts=auto`, which makes it an item of its own name.
    is_its_own_item: bool,
}

impl HomeworkOptions {
    pub(crate) fn parse(text: &str, now: &ZonedDateTime) -> Result<Self, OptionFault> {
        Self::parse_among(text, now, ALL_KEYS)
    }

    fn parse_among(
        text: &str,
        now: &ZonedDateTime,
        keys: &'static [&'static str],
    ) -> Result<Self, OptionFault> {
        let mut options = Self::default();
        let mut shared = Vec::new();
        let pairs = split_pairs(text).map_err(|_| OptionFault::NotForHomework(keys))?;
        for (key, value) in pairs {
            match key.as_str() {
                "due" if options.due.is_none() => {
                    let due = Deadline::parse(value.trim_matches(['"', '\'']), now);
                    options.due = Some(due.map_err(OptionFault::BadDeadline)?);
                }
                "attempts" if options.attempts.is_none() => {
                    options.attempts = Some(read_attempts(&value)?)
                }
                "counts" if value == "auto" && keys.contains(&"counts") => {
                    options.is_its_own_item = true
                }
                "due" | "attempts" => return Err(OptionFault::Repeated),
                known if keys.contains(&known) => shared.push((key, value)),
                _ => return Err(OptionFault::NotForHomework(keys)),
            }
        }
        options.shared = Options::from_pairs(shared)?;
        Ok(options)
    }

    pub(crate) fn for_new_homework(&self, name: &Title) -> Result<Terms, OptionFault> {
        if !self.shared.gives("games") {
            return Err(OptionFault::Missing("games=GAMES"));
        }
        let due = self.due.clone().ok_or(OptionFault::Missing("due=WHEN"))?;
        if due.has_passed() {
            return Err(OptionFault::BadDeadline(DeadlineFault::Past));
        }
        let settings = Settings {
            rank: Rank::Skill,
            rounds: DEFAULT_ROUNDS,
            counts: Counts::Towards(name.clone()),
            ..Settings::default()
        };
        self.applied_to(
            name,
            &Terms { settings: Arc::new(settings), due, attempts: DEFAULT_ATTEMPTS },
        )
    }

    pub(crate) fn applied_to(&self, name: &Title, old: &Terms) -> Result<Terms, OptionFault> {
        let mut settings = self.shared.laid_over(&old.settings);
        if self.is_its_own_item {
            settings.counts = Counts::Towards(name.clone());
        }
        if !settings.games.iter().all(|game| game.has_decisions()) {
            let games = GameKind::all().filter(|game| game.has_decisions()).map(<&str>::from);
            let expected =
                format!("from those with an accuracy: {}", games.collect::<Vec<_>>().join(", "));
            return Err(OptionFault::BadValue { key: "games", expected });
        }
        Ok(Terms {
            settings: Arc::new(settings),
            due: self.due.clone().unwrap_or(old.due.clone()),
            attempts: self.attempts.unwrap_or(old.attempts),
        })
    }

    /// One student can be given more time and more attempts, and nothing else.
    pub(crate) fn parse_extension(text: &str, now: &ZonedDateTime) -> Result<Self, OptionFault> {
        Self::parse_among(text, now, &["due", "attempts"])
    }
}

fn read_attempts(typed: &str) -> Result<u32, OptionFault> {
    typed.parse().ok().filter(|number| ATTEMPTS.contains(number)).ok_or_else(|| {
        OptionFault::BadValue {
            key: "attempts",
            expected: format!("a number from {} to {}.", ATTEMPTS.start(), ATTEMPTS.end()),
        }
    })
}
