//! Changing a tournament while it runs.

use std::time::Duration;

use super::lab::Lab;
use crate::games::Move;
use crate::model::{ExtraTime, OptionFault, PlayerId, Refusal};
use crate::tournament::{Act, Entry, Exit, Options, Part, Phase};

const ANN: PlayerId = PlayerId(0);
const BOB: PlayerId = PlayerId(1);

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

impl Lab {
    fn set(&mut self, options: &str) -> Result<(), Refusal> {
        let settings =
            self.tournament.changed_by(&Options::parse(options, &Default::default()).unwrap())?;
        self.record(Entry::SettingsChanged(Box::new(settings)))
    }

    fn millis_of(&self, player: PlayerId) -> u64 {
        self.tournament.standings().of(player).unwrap().score.millis
    }
}

#[test]
fn each_round_is_charged_the_clock_that_it_had() {
    let mut lab = Lab::started("rounds=2", 1);
    lab.set("clock=10s rounds=3").unwrap();
    assert_eq!(lab.tournament.progress(lab.now).remaining, seconds(60));
    lab.record(Entry::Extended(seconds(30))).unwrap();
    lab.pass(seconds(89));
    assert_eq!(lab.tournament.closed_rounds(), 0);
    lab.run_out_the_clock();
    lab.restart();
    assert_eq!(lab.millis_of(ANN), 90_000 + 10_000 + 10_000);
}

#[test]
fn only_the_times_and_the_rounds_can_change_after_the_start() {
    let refused = |fault| Err(Refusal::BadOption(fault));
    let mut points = Lab::started("games=pairs", 1);
    points.finish_game(ANN);
    assert_eq!(points.record(Entry::Extended(seconds(5))), Err(Refusal::BetweenRounds));
    for options in ["games=guess", "format=knockout", "rank=skill", "speed=off", "section=a"] {
        assert_eq!(
            points.set(options),
            refused(OptionFault::FixedAtTheStart {
                free: vec!["rounds", "clock", "break", "counts", "makeup"]
            }),
            "{options}"
        );
    }
    assert_eq!(points.set("rounds=1"), refused(OptionFault::RoundsAlreadyPlayed(2)));
    assert_eq!(points.set("rounds=2 games=pairs"), Ok(()));

    let mut knockout = Lab::new("", 2, 1);
    knockout.set("format=knockout").unwrap();
    knockout.record(Entry::Started).unwrap();
    assert_eq!(knockout.set("rounds=3"), refused(OptionFault::MatchLengthIsFixed));
    knockout.restart();
    assert_eq!(knockout.tournament.scoreboard().bracket().len(), 1);
}

#[test]
fn extra_time_lengthens_one_clock_and_scales_its_time() {
    let mut lab = Lab::started("games=chance rounds=1", 2);
    lab.record(Entry::ExtraTimeChanged { player: BOB, extra_time: ExtraTime(50) }).unwrap();
    assert_eq!(lab.tournament.progress(lab.now).remaining, seconds(60));
    assert_eq!(lab.tournament.view(BOB, lab.now).progress.remaining, seconds(90));
    for player in [ANN, BOB] {
        lab.act(player, Act::Begin).unwrap();
    }
    lab.pass(seconds(75));
    assert_eq!(lab.tournament.view(ANN, lab.now).part, Part::Wait);
    assert_eq!(lab.act(ANN, Act::Move(Move::Number(1))), Err(Refusal::NoRound));
    lab.act(BOB, Act::Move(Move::Number(1))).unwrap();
    assert_eq!(lab.tournament.phase(), Phase::Finished);
    assert_eq!([lab.millis_of(ANN), lab.millis_of(BOB)], [60_000, 50_000]);
}

#[test]
fn spectators_see_no_play_after_the_ordinary_clock_and_an_extension_then_counts_from_now() {
    let mut lab = Lab::started("games=chance rounds=1", 2);
    lab.record(Entry::ExtraTimeChanged { player: BOB, extra_time: ExtraTime(50) }).unwrap();
    lab.pass(seconds(75));
    lab.act(BOB, Act::Begin).unwrap();
    assert_eq!(
        lab.tournament.scoreboard().scoreboard().round_state(BOB),
        lab.tournament.scoreboard().round_state(ANN)
    );
    lab.record(Entry::Extended(seconds(10))).unwrap();
    assert_eq!(lab.tournament.view(ANN, lab.now).progress.remaining, seconds(10));
}

#[test]
fn a_round_does_not_wait_out_the_extra_time_of_someone_who_is_not_there() {
    let mut lab = Lab::new("rounds=1", 2, 1);
    lab.record(Entry::ExtraTimeChanged { player: BOB, extra_time: ExtraTime(100) }).unwrap();
    lab.tournament.set_online(BOB, false);
    lab.record(Entry::Started).unwrap();
    lab.jump_to_deadline();
    lab.pass(seconds(60));
    assert_eq!(lab.tournament.phase(), Phase::Finished);
}

#[test]
fn restoring_gives_back_the_game_that_the_removal_forfeited() {
    let mut lab = Lab::started("games=guess", 2);
    assert_eq!(lab.record(Entry::Restored { player: ANN }), Err(Refusal::NotRemoved));
    lab.act(ANN, Act::Begin).unwrap();
    let before = lab.tournament.view(ANN, lab.now).part;
    lab.record(Entry::Removed { player: ANN }).unwrap();
    lab.record(Entry::Restored { player: ANN }).unwrap();
    lab.restart();
    assert_eq!(lab.tournament.view(ANN, lab.now).part, before);

    for entry in [
        Entry::Left { player: ANN },
        Entry::Removed { player: ANN },
        Entry::Restored { player: ANN },
    ] {
        lab.record(entry).unwrap();
    }
    assert_eq!(lab.tournament.view(ANN, lab.now).part, Part::Out(Exit::Left));

    let mut unstarted = Lab::new("", 2, 1);
    unstarted.record(Entry::Removed { player: ANN }).unwrap();
    unstarted.record(Entry::Restored { player: ANN }).unwrap();
    assert_eq!(unstarted.tournament.players().count(), 2);
}

#[test]
fn nobody_is_restored_once_the_match_that_they_were_removed_from_is_decided() {
    let mut lab = Lab::started("format=knockout games=pairs rounds=2", 4);
    let [early, late] = [0, 1].map(|index| lab.tournament.scoreboard().bracket()[0][index].first);
    for player in [early, late] {
        lab.record(Entry::Removed { player }).unwrap();
    }
    lab.record(Entry::RoundClosed).unwrap();
    assert_eq!(lab.record(Entry::Restored { player: early }), Ok(()));
    lab.jump_to_deadline();
    lab.record(Entry::RoundClosed).unwrap();
    assert_eq!(lab.record(Entry::Restored { player: late }), Err(Refusal::MatchDecided));
}
