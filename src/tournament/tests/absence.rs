//! Staying away gains nothing, and skill is what a skill tournament ranks.

use std::time::Duration;

use super::lab::{Lab, best_move};
use crate::games::Move;
use crate::model::{Millionths, Money, PlayerId};
use crate::tournament::{Act, Decider, Edition, Entry, Match, Settings};

const ANN: PlayerId = PlayerId(0);
const BOB: PlayerId = PlayerId(1);

impl Lab {
    fn next_round(&mut self) {
        let round = self.tournament.round();
        while self.tournament.round() == round || self.tournament.require_open_round().is_err() {
            self.jump_to_deadline();
        }
    }

    fn sides(&self, stage: usize, index: usize) -> (PlayerId, PlayerId) {
        let Match { first, second, .. } = self.tournament.scoreboard().bracket()[stage][index];
        (first, second.unwrap())
    }

    fn decider(&self, player: PlayerId, stage: usize) -> Decider {
        self.tournament.standings().of(player).unwrap().run.bouts[stage].unwrap().decider
    }
}

#[test]
fn running_out_of_time_beats_touching_nothing_but_not_under_the_first_rules() {
    for (edition, anns_place, given_away) in
        [(Edition::Second, 1, 630_000), (Edition::First, 2, 632_653)]
    {
        let settings = Settings { edition, ..Settings::parse("games=guess rounds=1").unwrap() };
        let is_below_50 = |lab: &Lab| {
            let name = &lab.tournament.entrant(ANN).unwrap().name;
            lab.tournament.seed().deal(settings.games[0], 1, name).unwrap().dealt()[0] < 50
        };
        let mut lab =
            (0..).map(|seed| Lab::with(settings.clone(), 2, seed)).find(is_below_50).unwrap();
        lab.record(Entry::Started).unwrap();
        lab.jump_to_deadline();
        lab.act(ANN, Act::Begin).unwrap();
        lab.act(ANN, Act::Move(Move::Number(50))).unwrap();
        lab.run_out_the_clock();
        let ann = lab.tournament.standings().of(ANN).unwrap();
        assert_eq!((ann.place, ann.score.given_away.0), (anns_place, given_away));
    }
}

#[test]
fn in_a_bankroll_a_no_show_comes_after_someone_who_lost_everything() {
    let mut lab = Lab::started("format=bankroll rounds=2", 2);
    lab.act(ANN, Act::Begin).unwrap();
    lab.act(ANN, Act::Wager(Money::from_cents(10_000))).unwrap();
    let dice = lab.tournament.entrant(ANN).unwrap().game(1).unwrap().dealt();
    let losing = (1..=6).find(|&point| !dice.contains(&i32::from(point))).unwrap();
    lab.act(ANN, Act::Move(Move::Number(losing))).unwrap();
    lab.run_out_the_clock();
    assert_eq!([lab.place_of(ANN), lab.place_of(BOB)], [1, 2]);
}

#[test]
fn two_who_leave_a_semi_final_unplayed_come_last_even_if_the_final_is_a_walkover() {
    let mut lab = Lab::started("format=knockout games=guess", 4);
    let leavers = lab.sides(0, 0);
    let players = lab.sides(0, 1);
    for player in [leavers.0, leavers.1] {
        lab.record(Entry::Left { player }).unwrap();
    }
    lab.play_best(players.0);
    lab.act(players.1, Act::Begin).unwrap();
    lab.run_out_the_clock();
    let places = [players.0, players.1, leavers.0, leavers.1].map(|player| lab.place_of(player));
    assert_eq!(places, [1, 2, 3, 4]);
    assert_eq!(lab.decider(players.0, 1), Decider::Leaving);
}

#[test]
fn a_later_leave_rewrites_no_match() {
    let mut lab = Lab::started("format=knockout games=guess", 4);
    lab.next_round();
    let first_stage = lab.tournament.scoreboard().bracket()[0].clone();
    assert_eq!(lab.decider(first_stage[0].first, 0), Decider::Slot);
    lab.record(Entry::Left { player: first_stage[0].first }).unwrap();
    lab.run_out_the_clock();
    assert_eq!(lab.tournament.scoreboard().bracket()[0], first_stage);
    assert_eq!(lab.tournament.scoreboard().bracket()[1][0].winner, Some(first_stage[1].first));
}

#[test]
fn a_tied_match_goes_to_the_better_earlier_stages_before_the_slot() {
    let mut lab = Lab::started("format=knockout rank=skill rounds=1 speed=off", 4);
    let (careless, _) = lab.sides(0, 0);
    let (careful, _) = lab.sides(0, 1);
    lab.act(careless, Act::Begin).unwrap();
    lab.act(careless, Act::Move(Move::Number(100))).unwrap();
    lab.play_best(careless);
    lab.play_best(careful);
    lab.next_round();
    lab.play_best(careless);
    lab.play_best(careful);
    assert_eq!((lab.place_of(careful), lab.decider(careful, 1)), (1, Decider::EarlierStages));
}

#[test]
fn flawless_players_share_first_place_unless_speed_counts() {
    for (speed, expected) in [("off", vec![1; 10]), ("on", (1..=10).collect())] {
        let mut lab = Lab::started(&format!("rank=skill rounds=1 games=highlow speed={speed}"), 10);
        // Each takes a little longer over every move than the last.
        for id in 0..10 {
            lab.act(PlayerId(id), Act::Begin).unwrap();
            while let Some(turn) =
                lab.tournament.entrant(PlayerId(id)).unwrap().game(1).unwrap().turn()
            {
                lab.pass(Duration::from_millis(100 + 10 * id as u64));
                lab.act(PlayerId(id), Act::Move(best_move(turn))).unwrap();
            }
        }
        let rows = &lab.tournament.standings().rows;
        assert!(rows.iter().all(|row| row.score.accuracy() == Some(Millionths(1_000_000))));
        assert!(rows.iter().any(|row| row.score.moves != rows[0].score.moves), "luck has differed");
        assert_eq!((0..10).map(|id| lab.place_of(PlayerId(id))).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn accuracy_is_the_mean_over_the_rounds_with_a_decision_missed_ones_included() {
    let mut lab = Lab::started("games=guess,pairs,highlow rounds=3", 2);
    lab.play_best(ANN);
    lab.run_out_the_clock();
    let accuracy = |player| lab.tournament.standings().of(player).unwrap().score.accuracy();
    assert_eq!([accuracy(ANN), accuracy(BOB)], [Some(Millionths(500_000)), Some(Millionths(0))]);
}
