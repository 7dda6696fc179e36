//! The options that a tournament is created with.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::Format;
use crate::model::{GameKind, OptionFault};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub format: Format,
    /// Never empty.
    pub games: Vec<GameKind>,
    /// In a knockout, the rounds of one match.
    pub rounds: u32,
    pub clock: Duration,
    pub break_time: Duration,
}

impl Settings {
    pub(crate) const ROUNDS: RangeInclusive<u32> = 1..=100;
    pub(crate) const CLOCK: RangeInclusive<Duration> =
        Duration::from_secs(1)..=Duration::from_hours(1);
    pub(crate) const BREAK: RangeInclusive<Duration> = Duration::ZERO..=Duration::from_mins(10);

    /// Reads options such as `format=knockout clock=30s`, in any order and case.
    pub(crate) fn parse(options: &str) -> Result<Self, OptionFault> {
        let mut settings = Self::default();
        let options = close_gaps(&options.to_lowercase());
        let mut given = Vec::new();
        for option in options.split(' ').filter(|option| !option.is_empty()) {
            let (key, value) = option.split_once('=').ok_or(OptionFault::Unknown)?;
            if given.contains(&key) {
                return Err(OptionFault::Repeated);
            }
            given.push(key);
            settings.set(key, value)?;
        }
        let facts = settings.format.facts();
        if !given.contains(&"rounds") {
            settings.rounds = facts.default_rounds;
        }
        if let Some(game) = facts.only_game {
            if given.contains(&"games") && settings.games != [game] {
                return Err(OptionFault::FormatHasOneGame(settings.format.into(), game));
            }
            settings.games = vec![game];
        }
        Ok(settings)
    }

    /// Three rounds of one game, or one round of each of the default games.
    pub(crate) fn duel(game: Option<GameKind>, clock: Duration, break_time: Duration) -> Self {
        let games = game.map_or_else(|| Self::default().games, |game| vec![game]);
        Self { games, rounds: 3, clock, break_time, ..Self::default() }
    }

    /// The game of a round, counted from 1.
    pub(crate) fn game_of(&self, round: u32) -> GameKind {
        self.games[round.saturating_sub(1) as usize % self.games.len()]
    }

    pub(crate) fn total_rounds(&self, entrants: usize) -> u32 {
        self.format.rules().total_rounds(self, entrants)
    }

    /// How places are decided, in a line for players.
    pub(crate) fn ranking_rule(&self) -> String {
        self.format.rules().ranking_rule(self)
    }

    /// The time taken if every round runs to the clock.
    pub(crate) fn longest(&self, entrants: usize) -> Duration {
        (self.clock + self.break_time) * self.total_rounds(entrants)
    }

    /// The options in the form that [`Settings::parse`] reads.
    pub(crate) fn options(&self) -> String {
        let games: Vec<&str> = self.games.iter().map(|&game| game.into()).collect();
        let short = |time: Duration| match time.as_millis() {
            millis if millis % 1000 == 0 => format!("{}s", millis / 1000),
            millis => format!("{millis}ms"),
        };
        format!(
            "format={} games={} rounds={} clock={} break={}",
            self.format,
            games.join(","),
            self.rounds,
            short(self.clock),
            short(self.break_time)
        )
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), OptionFault> {
        let time = |allowed: RangeInclusive<Duration>| {
            let time = humantime::parse_duration(value).ok();
            time.filter(|time| allowed.contains(time) && time.subsec_nanos() % 1_000_000 == 0)
        };
        match key {
            "format" => self.format = value.parse().map_err(|_| OptionFault::Format)?,
            "games" => {
                let games = value.split(',').map(str::parse).collect::<Result<_, _>>();
                self.games = games.map_err(|_| OptionFault::Games)?;
            }
            "rounds" => {
                let rounds = value.parse().ok().filter(|rounds| Self::ROUNDS.contains(rounds));
                self.rounds = rounds.ok_or(OptionFault::Rounds)?;
            }
            "clock" => self.clock = time(Self::CLOCK).ok_or(OptionFault::Clock)?,
            "break" => self.break_time = time(Self::BREAK).ok_or(OptionFault::Break)?,
            _ => return Err(OptionFault::Unknown),
        }
        Ok(())
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format::default(),
            games: vec![GameKind::Guess, GameKind::HighLow, GameKind::Pairs],
            rounds: Format::default().facts().default_rounds,
            clock: Duration::from_secs(60),
            break_time: Duration::from_secs(5),
        }
    }
}

/// People type `games = guess, pairs`.
fn close_gaps(options: &str) -> String {
    let spaced = options.split_whitespace().collect::<Vec<_>>().join(" ");
    spaced.replace(" =", "=").replace("= ", "=").replace(" ,", ",").replace(", ", ",")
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
            ("rounds=2 rounds=3", OptionFault::Repeated),
            ("round=2", OptionFault::Unknown),
            ("knockout", OptionFault::Unknown),
        ] {
            assert_eq!(Settings::parse(options), Err(fault), "{options}");
        }
    }
}
