//! What a teacher types after `tournament create` or `tournament set`, and what it changes.

use std::time::Duration;

use super::option_table::{OPTIONS, OptionRule, SECTION, Until};
use super::{Edition, Format, Rank, Settings};
use crate::games::Catalogue;
use crate::model::{GameKind, OptionFault, Section};

/// The options that were given, each with a value that it accepts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    given: Vec<(&'static OptionRule, String)>,
    /// What `section=` was found to mean.
    whole_section: Option<Section>,
}

impl Options {
    /// Reads options such as `format=knockout clock=30s`, in any order and case.
    pub(crate) fn parse(text: &str, games: &Catalogue) -> Result<Self, OptionFault> {
        Self::from_pairs(split_pairs(text)?, games)
    }

    pub(crate) fn from_pairs(
        pairs: Vec<(String, String)>,
        games: &Catalogue,
    ) -> Result<Self, OptionFault> {
        let mut options = Self::default();
        for (key, value) in pairs {
            if options.gives(&key) {
                return Err(OptionFault::Repeated);
            }
            let option = OptionRule::named(&key).ok_or(OptionFault::Unknown)?;
            let value = if key == "games" { with_versions(&value, games)? } else { value };
            let mut trial = Settings::default();
            if (option.read)(&value, &mut trial).is_none() || !(option.is_allowed)(&trial) {
                return Err(OptionFault::BadValue {
                    key: option.key,
                    expected: (option.expected)(),
                });
            }
            options.given.push((option, value));
        }
        let is_a_make_up =
            options.given.iter().any(|(one, value)| one.key == "makeup" && value != "no");
        if is_a_make_up && options.gives("counts") {
            return Err(OptionFault::CountsAndMakeUp);
        }
        Ok(options)
    }

    /// A teacher may type part of a section's name. `find` gives the whole of it.
    pub(crate) fn complete_section<Fault>(
        &mut self,
        find: impl FnOnce(&Section) -> Result<Section, Fault>,
    ) -> Result<(), Fault> {
        if let Some(typed) = self.laid_over(&Settings::default()).section {
            self.whole_section = Some(find(&typed)?);
        }
        Ok(())
    }

    /// The settings for a tournament that has not started. Games and rounds that were at their
    /// defaults follow a change of format or rank.
    pub(crate) fn applied_to(&self, old: &Settings) -> Result<Settings, OptionFault> {
        let mut new = self.laid_over(old);
        if new.rank != old.rank || new.speed_counts != old.speed_counts {
            // The first edition of the rules has neither option.
            new.edition = Edition::LATEST;
        }
        let games_follow =
            old.games == default_games(old) || new.format.facts().only_game.is_some();
        if !self.gives("games") && games_follow {
            new.games = default_games(&new);
        }
        if !self.gives("rounds") && Ok(old.rounds) == default_rounds(old) {
            new.rounds = default_rounds(&new)?;
        }
        if !self.gives("clock") && old.clock == default_clock(old) {
            new.clock = default_clock(&new);
        }
        check_fit(&new)?;
        check_it_can_count(old, &new)?;
        Ok(new)
    }

    /// The settings for a tournament that has reached `round`.
    pub(super) fn applied_in_play(
        &self,
        old: &Settings,
        round: u32,
    ) -> Result<Settings, OptionFault> {
        let new = self.laid_over(old);
        check_it_can_count(old, &new)?;
        let (fixed, free): (Vec<_>, Vec<_>) =
            OPTIONS.iter().partition(|option| option.may_change == Until::Start);
        if fixed.iter().any(|option| (option.show)(&new) != (option.show)(old)) {
            Err(OptionFault::FixedAtTheStart {
                free: free.iter().map(|option| option.key).collect(),
            })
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

    /// The settings for a tournament that has finished. `None` if they would change how it was played.
    pub(super) fn applied_afterwards(
        &self,
        old: &Settings,
    ) -> Option<Result<Settings, OptionFault>> {
        let new = self.laid_over(old);
        let is_allowed = self.given.iter().all(|(option, _)| option.may_change == Until::Always);
        is_allowed.then(|| check_it_can_count(old, &new).map(|()| new))
    }

    pub(crate) fn gives(&self, key: &str) -> bool {
        self.given.iter().any(|(option, _)| option.key == key)
    }

    pub(crate) fn laid_over(&self, old: &Settings) -> Settings {
        let mut new = old.clone();
        for (option, value) in &self.given {
            (option.read)(value, &mut new);
        }
        new.section = self.whole_section.clone().or(new.section);
        new
    }
}

#[cfg(any(test, fuzzing))]
impl Settings {
    pub(crate) fn parse(options: &str) -> Result<Self, OptionFault> {
        Options::parse(options, &Catalogue::default())?.applied_to(&Self::default())
    }
}

/// What is set keeps the version of each script that its name means now.
fn with_versions(names: &str, games: &Catalogue) -> Result<String, OptionFault> {
    let ids: Result<Vec<String>, _> =
        names.split(',').map(|name| games.find(name).map(GameKind::id)).collect();
    ids.map(|ids| ids.join(",")).map_err(|_| {
        let known: Vec<String> = games.names().iter().map(ToString::to_string).collect();
        OptionFault::BadValue {
            key: "games",
            expected: format!("a list, with commas, from: {}", known.join(", ")),
        }
    })
}

fn default_games(settings: &Settings) -> Vec<GameKind> {
    match (settings.format.facts().only_game, settings.rank) {
        (Some(game), _) => vec![game],
        (None, Rank::Skill) => GameKind::OF_SKILL.to_vec(),
        (None, Rank::Wins) => Settings::default().games,
    }
}

fn default_rounds(settings: &Settings) -> Result<u32, OptionFault> {
    let facts = settings.format.facts();
    match settings.rank {
        Rank::Wins => Ok(facts.default_rounds.max(settings.rounds_on_one_deal())),
        Rank::Skill => {
            facts.default_skill_rounds.ok_or(OptionFault::FormatHasNoSkill(settings.format.into()))
        }
    }
}

fn default_clock(settings: &Settings) -> Duration {
    if settings.is_for_two() { Settings::TIME_FOR_A_MOVE } else { Settings::default().clock }
}

/// Refuses a format, a rank and games that do not go together.
fn check_fit(settings: &Settings) -> Result<(), OptionFault> {
    default_rounds(settings)?;
    if let Some(game) = settings.format.facts().only_game
        && settings.games != [game]
    {
        return Err(OptionFault::FormatHasOneGame(settings.format.into(), game));
    }
    if settings.is_for_two() {
        let refuse =
            |key, expected: &str| Err(OptionFault::BadValue { key, expected: expected.into() });
        if !settings.games.iter().all(|game| game.is_for_two()) {
            return refuse("games", "all for two players, or all for one.");
        } else if settings.rank == Rank::Skill {
            return refuse("rank", "wins, in a game for two.");
        } else if settings.format.facts().plays_matches && settings.rounds != 2 {
            return refuse("rounds", "2 in a knockout of games for two, so that each starts once.");
        }
    }
    match settings.games.iter().find(|game| !game.has_decisions()) {
        Some(&game) if settings.rank == Rank::Skill => Err(OptionFault::GameHasNoSkill(game)),
        _ => Ok(()),
    }
}

fn check_it_can_count(old: &Settings, new: &Settings) -> Result<(), OptionFault> {
    // A database of version 3 can hold a marked knockout, which keeps its marks.
    let was_so_already = old.counts.is_marked() && old.format == new.format;
    if !new.counts.is_marked() {
        Ok(())
    } else if new.is_for_two() {
        Err(OptionFault::MarkedButForTwo)
    } else if !new.has_decisions() {
        Err(OptionFault::NothingToMark)
    } else if new.format != Format::Points && !was_so_already {
        Err(OptionFault::MarkedButNotPoints)
    } else {
        Ok(())
    }
}

/// People type `games = guess, pairs`, and a section's name or a deadline may be several words.
pub(crate) fn split_pairs(text: &str) -> Result<Vec<(String, String)>, OptionFault> {
    let spaced = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let closed = spaced.replace(" =", "=").replace("= ", "=").replace(" ,", ",").replace(", ", ",");
    let mut pairs: Vec<(String, String)> = Vec::new();
    for word in closed.split_whitespace() {
        match (word.split_once('='), pairs.last_mut()) {
            (Some((key, value)), _) => pairs.push((key.to_owned(), value.to_owned())),
            (None, Some((key, value))) if key == SECTION || key == "due" => {
                *value += &format!(" {word}")
            }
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
            Options::parse(by, &Default::default())
                .unwrap()
                .applied_to(&Settings::parse(from).unwrap())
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
    fn a_bad_value_names_its_option() {
        for options in
            "rounds=0 rounds=101 clock=soon clock=60 clock=0s break=1h games=chess games= \
            format=swiss rank=luck speed=fast section="
                .split_whitespace()
        {
            let Err(OptionFault::BadValue { key, .. }) = Settings::parse(options) else {
                panic!("{options}")
            };
            assert!(options.starts_with(key));
        }
    }

    #[test]
    fn options_that_do_not_go_together_are_refused() {
        for (options, fault) in [
            (
                "format=bankroll games=guess",
                OptionFault::FormatHasOneGame("bankroll", GameKind::Chance),
            ),
            ("format=bankroll rank=skill rounds=2", OptionFault::FormatHasNoSkill("bankroll")),
            ("rank=skill games=guess,pairs", OptionFault::GameHasNoSkill(GameKind::Pairs)),
            ("rounds=2 rounds=3", OptionFault::Repeated),
            ("makeup=a counts=b", OptionFault::CountsAndMakeUp),
            ("games=pairs counts=a", OptionFault::NothingToMark),
            ("round=2", OptionFault::Unknown),
            ("knockout", OptionFault::Unknown),
        ] {
            assert_eq!(Settings::parse(options), Err(fault), "{options}");
        }
    }
}
