//! What a teacher types after `tournament create` or `tournament set`, and what it changes.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Edition, Format, Rank, Settings};
use crate::model::{GameKind, OptionFault, Section, WorksheetGame};

/// The options that were given. Those left out are `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    format: Option<Format>,
    games: Option<Vec<GameKind>>,
    rounds: Option<u32>,
    clock: Option<Duration>,
    break_time: Option<Duration>,
    rank: Option<Rank>,
    speed_counts: Option<bool>,
    /// As typed, which may be part of a name. `Some(None)` is `section=all`.
    pub section: Option<Option<Section>>,
}

impl Options {
    pub(crate) const ROUNDS: RangeInclusive<u32> = 1..=100;
    pub(crate) const CLOCK: RangeInclusive<Duration> =
        Duration::from_secs(1)..=Duration::from_hours(1);
    pub(crate) const BREAK: RangeInclusive<Duration> = Duration::ZERO..=Duration::from_mins(10);

    /// Reads options such as `format=knockout clock=30s`, in any order and case.
    pub(crate) fn parse(text: &str) -> Result<Self, OptionFault> {
        let mut options = Self::default();
        let mut given = Vec::new();
        for (key, value) in split_pairs(text)? {
            if given.contains(&key) {
                return Err(OptionFault::Repeated);
            }
            options.set(&key, &value)?;
            given.push(key);
        }
        Ok(options)
    }

    /// The settings for a tournament that has not started. Games and rounds that were at their
    /// defaults follow a change of format or rank.
    pub(crate) fn applied_to(&self, old: &Settings) -> Result<Settings, OptionFault> {
        let mut new = Settings {
            format: self.format.unwrap_or(old.format),
            rank: self.rank.unwrap_or(old.rank),
            speed_counts: self.speed_counts.unwrap_or(old.speed_counts),
            section: self.section.clone().unwrap_or(old.section.clone()),
            ..self.with_times(old)
        };
        if new.rank != old.rank || new.speed_counts != old.speed_counts {
            // The first edition of the rules has neither option.
            new.edition = Edition::LATEST;
        }
        if let Some(games) = &self.games {
            new.games.clone_from(games);
        } else if old.games == default_games(old) || new.format.facts().only_game.is_some() {
            new.games = default_games(&new);
        }
        if self.rounds.is_none() && Ok(old.rounds) == default_rounds(old) {
            new.rounds = default_rounds(&new)?;
        }
        check_fit(&new)?;
        Ok(new)
    }

    /// The settings for a tournament that has reached `round`.
    pub(super) fn applied_in_play(
        &self,
        old: &Settings,
        round: u32,
    ) -> Result<Settings, OptionFault> {
        let new = self.with_times(old);
        let keeps_the_rest = self.format.is_none_or(|format| format == old.format)
            && self.games.as_ref().is_none_or(|games| *games == old.games)
            && self.rank.is_none_or(|rank| rank == old.rank)
            && self.speed_counts.is_none_or(|counts| counts == old.speed_counts)
            && self.section.as_ref().is_none_or(|section| *section == old.section);
        if !keeps_the_rest {
            Err(OptionFault::FixedAtTheStart)
        } else if new.rounds == old.rounds {
            Ok(new)
        } else if old.format.facts().plays_matches {
            Err(OptionFault::MatchLengthIsFixed)
        } else if new.rounds < round {
            Err(OptionFault::RoundsAlreadyPlayed(round))
        } else {
            Ok(new)
        }
    }

    fn with_times(&self, old: &Settings) -> Settings {
        Settings {
            rounds: self.rounds.unwrap_or(old.rounds),
            clock: self.clock.unwrap_or(old.clock),
            break_time: self.break_time.unwrap_or(old.break_time),
            ..old.clone()
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), OptionFault> {
        match key {
            "format" => self.format = Some(value.parse().map_err(|_| OptionFault::Format)?),
            "games" => {
                let games = value.split(',').map(str::parse).collect::<Result<_, _>>();
                self.games = Some(games.map_err(|_| OptionFault::Games)?);
            }
            "rounds" => {
                let rounds = value.parse().ok().filter(|rounds| Self::ROUNDS.contains(rounds));
                self.rounds = Some(rounds.ok_or(OptionFault::Rounds)?);
            }
            "clock" => self.clock = Some(read_time(value, Self::CLOCK).ok_or(OptionFault::Clock)?),
            "break" => {
                self.break_time = Some(read_time(value, Self::BREAK).ok_or(OptionFault::Break)?);
            }
            "rank" => self.rank = Some(value.parse().map_err(|_| OptionFault::Rank)?),
            "speed" if value == "on" || value == "off" => self.speed_counts = Some(value == "on"),
            "speed" => return Err(OptionFault::Speed),
            "section" if value == "all" => self.section = Some(None),
            "section" => {
                let section = Section::parse(value.trim_matches(['"', '\'']));
                self.section = Some(Some(section.ok_or(OptionFault::Unknown)?));
            }
            _ => return Err(OptionFault::Unknown),
        }
        Ok(())
    }
}

#[cfg(any(test, fuzzing))]
impl Settings {
    pub(crate) fn parse(options: &str) -> Result<Self, OptionFault> {
        Options::parse(options)?.applied_to(&Self::default())
    }
}

/// A time such as `45s`, in whole milliseconds.
pub(crate) fn read_time(typed: &str, allowed: RangeInclusive<Duration>) -> Option<Duration> {
    let time = humantime::parse_duration(typed).ok();
    time.filter(|time| allowed.contains(time) && time.subsec_nanos() % 1_000_000 == 0)
}

fn default_games(settings: &Settings) -> Vec<GameKind> {
    match (settings.format.facts().only_game, settings.rank) {
        (Some(game), _) => vec![game],
        (None, Rank::Skill) => WorksheetGame::OF_SKILL.map(WorksheetGame::kind).to_vec(),
        (None, Rank::Wins) => Settings::default().games,
    }
}

fn default_rounds(settings: &Settings) -> Result<u32, OptionFault> {
    let facts = settings.format.facts();
    match settings.rank {
        Rank::Wins => Ok(facts.default_rounds),
        Rank::Skill => {
            facts.default_skill_rounds.ok_or(OptionFault::FormatHasNoSkill(settings.format.into()))
        }
    }
}

/// Refuses a format, a rank and games that do not go together.
fn check_fit(settings: &Settings) -> Result<(), OptionFault> {
    default_rounds(settings)?;
    if let Some(game) = settings.format.facts().only_game
        && settings.games != [game]
    {
        return Err(OptionFault::FormatHasOneGame(settings.format.into(), game));
    }
    match settings.games.iter().find(|game| !game.has_decisions()) {
        Some(&game) if settings.rank == Rank::Skill => Err(OptionFault::GameHasNoSkill(game)),
        _ => Ok(()),
    }
}

/// People type `games = guess, pairs`, and a section's name may be several words.
fn split_pairs(text: &str) -> Result<Vec<(String, String)>, OptionFault> {
    let spaced = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let closed = spaced.replace(" =", "=").replace("= ", "=").replace(" ,", ",").replace(", ", ",");
    let mut pairs: Vec<(String, String)> = Vec::new();
    for word in closed.split_whitespace() {
        match (word.split_once('='), pairs.last_mut()) {
            (Some((key, value)), _) => pairs.push((key.to_owned(), value.to_owned())),
            (None, Some((key, value))) if key == "section" => *value += &format!(" {word}"),
            (None, _) => return Err(OptionFault::Unknown),
        }
    }
    Ok(pairs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_read_back_as_written() {
        let settings = Settings::parse("Format = KNOCKOUT games=pairs, guess clock=1.5s").unwrap();
        let options = "format=knockout games=pairs,guess rounds=1 clock=1500ms break=5s";
        assert_eq!(settings.options(), options);
        assert_eq!(Settings::parse(options), Ok(settings));

        let settings = Settings::parse("section=\"Lab A\" speed=off rank=skill format=knockout");
        let options = "format=knockout games=guess,highlow rounds=2 clock=60s break=5s \
            rank=skill speed=off\nsection=lab a";
        assert_eq!(settings.unwrap().options(), options);
    }

    #[test]
    fn defaults_follow_a_change_of_format_and_choices_do_not() {
        let change = |from: &str, by: &str| {
            Options::parse(by).unwrap().applied_to(&Settings::parse(from).unwrap())
        };
        assert_eq!(change("clock=9s", "rank=skill"), Settings::parse("clock=9s rank=skill"));
        assert_eq!(
            change("format=bankroll", "format=knockout"),
            Settings::parse("format=knockout")
        );
        assert_eq!(change("games=guess", "format=bankroll"), Settings::parse("format=bankroll"));
        assert_eq!(
            change("games=guess rounds=3", "format=knockout"),
            Settings::parse("games=guess rounds=3 format=knockout")
        );
        assert_eq!(change("section=a", "section=all"), Settings::parse(""));
    }

    #[test]
    fn a_bad_option_is_named() {
        for (options, fault) in [
            ("rounds=0", OptionFault::Rounds),
            ("rounds=101", OptionFault::Rounds),
            ("clock=soon", OptionFault::Clock),
            ("clock=60", OptionFault::Clock),
            ("clock=0s", OptionFault::Clock),
            ("break=1h", OptionFault::Break),
            ("games=chess", OptionFault::Games),
            ("games=", OptionFault::Games),
            ("format=swiss", OptionFault::Format),
            (
                "format=bankroll games=guess",
                OptionFault::FormatHasOneGame("bankroll", GameKind::Chance),
            ),
            ("format=bankroll rank=skill rounds=2", OptionFault::FormatHasNoSkill("bankroll")),
            ("rank=skill games=guess,pairs", OptionFault::GameHasNoSkill(GameKind::Pairs)),
            ("rank=luck", OptionFault::Rank),
            ("speed=fast", OptionFault::Speed),
            ("rounds=2 rounds=3", OptionFault::Repeated),
            ("round=2", OptionFault::Unknown),
            ("knockout", OptionFault::Unknown),
        ] {
            assert_eq!(Settings::parse(options), Err(fault), "{options}");
        }
    }
}
