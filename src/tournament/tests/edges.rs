//! The edges of the rules, one by one.

use std::time::Duration;

use super::lab::{Lab, applicant};
use crate::games::Move;
use crate::model::{Money, PlayerId, Refusal};
use crate::tournament::{Act, Entry, Match, Pause, Phase};

#[test]
fn any_number_of_entrants_finishes_or_is_refused() {
    for (options, needed) in [("format=points", 1), ("format=bankroll", 1), ("format=knockout", 2)]
    {
        for entrants in [0, 1, 2, 3, 33] {
            let mut lab = Lab::new(options, entrants, 5);
            if (entrants as usize) < needed {
                assert_eq!(lab.record(Entry::Started), Err(Refusal::TooFewEntrants { needed }));
            } else {
                lab.record(Entry::Started).unwrap();
                lab.play_to_the_end();
                assert_eq!((lab.places().len(), lab.places()[0]), (entrants as usize, 1));
            }
        }
    }
}

#[test]
fn a_knockout_has_byes_in_its_first_stage_only_and_places_by_stage() {
    let mut lab = Lab::started("format=knockout", 33);
    assert_eq!(lab.join(PlayerId(40)), Err(Refusal::EntryClosed));
    lab.play_to_the_end();
    let byes = |stage: &Vec<Match>| stage.iter().filter(|one| one.second.is_none()).count();
    assert_eq!(
        lab.tournament.scoreboard().bracket().iter().map(byes).collect::<Vec<_>>(),
        [31, 0, 0, 0, 0, 0]
    );
    let expected = [vec![1, 2], vec![3; 2], vec![5; 4], vec![9; 8], vec![17; 16], vec![33]];
    assert_eq!(lab.places(), expected.concat());

    let slots = lab.tournament.scoreboard().bracket()[0]
        .iter()
        .flat_map(|one| [Some(one.first), one.second])
        .flatten();
    assert!(
        slots
            .map(|id| lab.tournament.seed().bracket_draw(&lab.tournament.entrant(id).unwrap().name))
            .is_sorted()
    );
}

#[test]
fn when_all_are_absent_they_tie_and_a_dead_tie_goes_to_the_earlier_slot() {
    for (options, places) in [("rounds=2", [1, 1, 1, 1]), ("format=knockout", [1, 2, 3, 3])] {
        let mut lab = Lab::started(options, 4);
        while lab.tournament.phase().is_running() {
            lab.jump_to_deadline();
        }
        assert_eq!(lab.places(), places);
        let first = &lab.tournament.standings().rows[0];
        assert_eq!((first.played, first.score.wins, first.score.millis), (0, 0, 120_000));
        assert_eq!(first.score.given_away.0, 630_000 + 203_568);
        assert!(
            lab.tournament
                .scoreboard()
                .bracket()
                .iter()
                .flatten()
                .all(|one| one.winner == Some(one.first))
        );
    }
}

#[test]
fn a_bankroll_ends_when_all_are_broke_and_ranks_who_lasted_longer() {
    let mut lab = Lab::started("format=bankroll rounds=50", 2);
    // Beginning a game and not rolling costs as much as missing it, but counts as taking part.
    lab.act(PlayerId(1), Act::Begin).unwrap();
    let player = PlayerId(0);
    lab.act(player, Act::Begin).unwrap();
    assert!(matches!(
        lab.act(player, Act::Wager(Money::from_cents(999))),
        Err(Refusal::BadWager(_))
    ));
    lab.act(player, Act::Wager(Money::from_cents(10_000))).unwrap();
    let dice = lab.tournament.entrant(player).unwrap().game(1).unwrap().dealt();
    let losing = (1..=6).find(|&point| !dice.contains(&i32::from(point))).unwrap();
    lab.act(player, Act::Move(Move::Number(losing))).unwrap();
    while lab.tournament.phase().is_running() {
        lab.jump_to_deadline();
    }
    let rows =
        lab.tournament.standings().rows.iter().map(|row| (row.player.0, row.place, row.run.out_in));
    assert_eq!(rows.collect::<Vec<_>>(), [(1, 1, Some(10)), (0, 2, Some(1))]);
}

#[test]
fn a_move_counts_if_it_was_accepted_before_the_clock_ran_out() {
    let mut lab = Lab::started("games=pairs rounds=2", 2);
    let last_moment = lab.now + Duration::from_millis(59_999);
    let buzzer = lab.now + Duration::from_secs(60);
    let begin = |id, at| lab.tournament.act(PlayerId(id), 1, Act::Begin, false, at);
    let (in_time, late) = (begin(0, last_moment), begin(1, buzzer));
    assert_eq!(lab.tournament.check(&in_time, last_moment), Ok(()));
    assert_eq!(lab.tournament.check(&late, buzzer), Err(Refusal::NoRound));

    lab.tournament.apply(&in_time, buzzer + Duration::from_secs(1));
    lab.pass(Duration::from_secs(61));
    lab.jump_to_deadline();
    assert_eq!(
        lab.tournament.check(&late, lab.now),
        Err(Refusal::NoRound),
        "nor in the next round"
    );
    let played = |id| lab.tournament.standings().of(PlayerId(id)).unwrap().played;
    assert_eq!([played(0), played(1)], [1, 0]);
}

#[test]
fn a_round_waits_for_the_last_move_of_those_who_were_shown_it_and_for_nobody_else() {
    let mut lab = Lab::new("games=chance rounds=1", 3, 1);
    lab.tournament.set_online(PlayerId(2), false);
    lab.record(Entry::Started).unwrap();
    lab.jump_to_deadline();
    lab.finish_game(PlayerId(0));
    lab.act(PlayerId(1), Act::Begin).unwrap();
    lab.tournament.set_online(PlayerId(1), false);
    lab.pass(Duration::from_secs(59));
    assert_eq!(lab.tournament.phase(), Phase::Round);
    lab.finish_game(PlayerId(1));
    assert_eq!(lab.tournament.phase(), Phase::Finished);
}

#[test]
fn pauses_and_restarts_cost_no_time() {
    let (mut lab, player) = (Lab::started("games=chance rounds=1", 1), PlayerId(0));
    lab.pass(Duration::from_secs(50));
    lab.act(player, Act::Begin).unwrap();
    lab.pass(Duration::from_secs(5));
    lab.restart();
    lab.pass(Duration::from_secs(900));
    lab.tournament.set_online(player, true);
    lab.tournament.resume(lab.now).unwrap();
    assert_eq!(lab.tournament.progress(lab.now).remaining, Duration::from_secs(60));
    lab.pass(Duration::from_secs(2));
    lab.tournament.pause(Pause::Admin, lab.now).unwrap();
    lab.pass(Duration::from_secs(900));
    lab.tournament.resume(lab.now).unwrap();
    lab.pass(Duration::from_secs(1));
    lab.finish_game(player);
    assert_eq!(lab.tournament.standings().rows[0].score.millis, 3000);
}

#[test]
fn a_removal_loses_the_match_in_hand_and_leaves_earlier_ones_alone() {
    let mut lab = Lab::started("format=knockout", 4);
    (0..4).for_each(|id| lab.finish_game(PlayerId(id)));
    let first_stage = lab.tournament.scoreboard().bracket()[0].clone();
    let Match { first: player, second, .. } = lab.tournament.scoreboard().bracket()[1][0].clone();
    lab.record(Entry::Removed { player }).unwrap();
    assert_eq!(lab.join(player), Err(Refusal::Removed));
    while lab.tournament.phase().is_running() {
        lab.jump_to_deadline();
    }
    assert_eq!(lab.tournament.scoreboard().bracket()[0], first_stage);
    let rows = &lab.tournament.standings().rows;
    assert_eq!((Some(rows[0].player), rows[3].player), (second, player));
}

#[test]
fn a_tournament_that_all_have_left_ends() {
    let mut lab = Lab::started("", 2);
    lab.tournament.pause(Pause::Admin, lab.now).unwrap();
    (0..2).for_each(|id| lab.record(Entry::Left { player: PlayerId(id) }).unwrap());
    assert_eq!(lab.tournament.phase(), Phase::Finished);
}

#[test]
fn in_a_knockout_whoever_begins_beats_whoever_does_not() {
    for player in [PlayerId(0), PlayerId(1)] {
        let mut lab = Lab::started("format=knockout games=highlow", 2);
        lab.act(player, Act::Begin).unwrap();
        lab.act(player, Act::Forfeit).unwrap();
        lab.record(Entry::Left { player: PlayerId(1 - player.0) }).unwrap();
        assert_eq!(lab.tournament.scoreboard().bracket()[0][0].winner, Some(player));
    }
}

#[test]
fn a_bankroll_takes_nobody_who_would_have_no_chips() {
    let mut lab = Lab::started("format=bankroll rounds=20", 2);
    let (winner, idler, newcomer) = (PlayerId(0), PlayerId(1), PlayerId(2));
    lab.act(winner, Act::Begin).unwrap();
    lab.act(winner, Act::Wager(Money::from_cents(10_000))).unwrap();
    let first_die = lab.tournament.entrant(winner).unwrap().game(1).unwrap().dealt()[0];
    lab.act(winner, Act::Move(Move::Number(first_die as u16))).unwrap();
    while lab.tournament.closed_rounds() < 10 {
        assert!(lab.tournament.would_admit(&applicant(newcomer)));
        lab.jump_to_deadline();
    }
    for player in [idler, newcomer] {
        assert_eq!(lab.join(player), Err(Refusal::Eliminated));
    }
}

#[test]
fn joining_and_leaving_cannot_fill_the_journal() {
    let (mut lab, player) = (Lab::new("", 0, 1), PlayerId(0));
    for _ in 0..20 {
        lab.join(player).unwrap();
        lab.record(Entry::Left { player }).unwrap();
    }
    assert_eq!(lab.join(player), Err(Refusal::TooManyJoins));
}
