//! What a teacher types after `homework create`, `homework set` or `homework extend`.

use std::ops::RangeInclusive;

use jiff::tz::TimeZone;

use super::Scoring;
use crate::games::Catalogue;
use crate::model::{Counts, DueDate, GameKind, OptionFault, Section, Title};
use crate::tournament::{Options, Settings, split_pairs};

const ATTEMPTS: RangeInclusive<u32> = 1..=100;
/// Those that a tournament has too are read as its are.
const ALL_KEYS: &[&str] =
    &["games", "due", "rounds", "attempts", "section", "counts", "score", "source"];

/// Each is `None` if it was not given.
#[derive(Clone, Debug, Default)]
pub(crate) struct HomeworkOptions {
    pub games: Option<Vec<GameKind>>,
    pub rounds: Option<u32>,
    /// `section=all` is `Some(None)`.
    pub section: Option<Option<Section>>,
    pub counts: Option<Counts>,
    pub due: Option<DueDate>,
    pub attempts: Option<u32>,
    pub scoring: Option<Scoring>,
    pub needs_source: Option<bool>,
}

impl HomeworkOptions {
    /// `name` is the homework's.
    pub(crate) fn parse(
        name: &Title,
        text: &str,
        zone: &TimeZone,
        games: &Catalogue,
    ) -> Result<Self, OptionFault> {
        Self::parse_among(ALL_KEYS, name, text, zone, games)
    }

    /// One student can be given more time and more attempts, and nothing else.
    pub(crate) fn parse_extension(
        name: &Title,
        text: &str,
        zone: &TimeZone,
    ) -> Result<Self, OptionFault> {
        Self::parse_among(&["due", "attempts"], name, text, zone, &Catalogue::default())
    }

    fn parse_among(
        keys: &'static [&'static str],
        name: &Title,
        text: &str,
        zone: &TimeZone,
        catalogue: &Catalogue,
    ) -> Result<Self, OptionFault> {
        let mut options = Self::default();
        let mut shared = Vec::new();
        for (key, value) in split_pairs(text).map_err(|_| OptionFault::NotForHomework(keys))? {
            match key.as_str() {
                other if !keys.contains(&other) => return Err(OptionFault::NotForHomework(keys)),
                "due" if options.due.is_none() => {
                    let due = DueDate::parse(value.trim_matches(['"', '\'']), zone);
                    options.due = Some(due.map_err(OptionFault::BadDeadline)?);
                }
                "attempts" if options.attempts.is_none() => {
                    options.attempts = Some(read_attempts(&value)?)
                }
                "score" if options.scoring.is_none() => {
                    let expected = "flawless or accuracy.".into();
                    options.scoring = Some(
                        value
                            .parse()
                            .map_err(|_| OptionFault::BadValue { key: "score", expected })?,
                    );
                }
                "source" if options.needs_source.is_none() => match value.as_str() {
                    "required" | "optional" => options.needs_source = Some(value == "required"),
                    _ => {
                        return Err(OptionFault::BadValue {
                            key: "source",
                            expected: "required or optional.".into(),
                        });
                    }
                },
                "due" | "attempts" | "score" | "source" => return Err(OptionFault::Repeated),
                _ => shared.push((key, value)),
            }
        }
        let is_its_own_item = shared.iter().any(|(key, value)| key == "counts" && value == "auto");
        let shared = Options::from_pairs(shared, catalogue)?;
        let Settings { games, rounds, section, counts, .. } =
            shared.laid_over(&Settings::default());
        options.games =
            shared.gives("games").then(|| with_accuracies(games, catalogue)).transpose()?;
        options.rounds = shared.gives("rounds").then_some(rounds);
        options.section = shared.gives("section").then_some(section);
        let counts = if is_its_own_item { Counts::Towards(name.clone()) } else { counts };
        options.counts = shared.gives("counts").then_some(counts);
        Ok(options)
    }
}

fn with_accuracies(
    games: Vec<GameKind>,
    catalogue: &Catalogue,
) -> Result<Vec<GameKind>, OptionFault> {
    if games.iter().all(|game| game.has_decisions()) {
        return Ok(games);
    }
    let allowed =
        catalogue.games().into_iter().filter(|game| game.has_decisions()).map(GameKind::word);
    let expected =
        format!("from those with an accuracy: {}", allowed.collect::<Vec<_>>().join(", "));
    Err(OptionFault::BadValue { key: "games", expected })
}

fn read_attempts(typed: &str) -> Result<u32, OptionFault> {
    typed.parse().ok().filter(|number| ATTEMPTS.contains(number)).ok_or_else(|| {
        OptionFault::BadValue {
            key: "attempts",
            expected: format!("a number from {} to {}.", ATTEMPTS.start(), ATTEMPTS.end()),
        }
    })
}
