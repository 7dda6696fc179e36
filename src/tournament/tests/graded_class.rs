//! How closely place follows skill. The manual prints these figures, and is held to them.

use std::time::Instant;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::lab::{applicant, best_move, random_move};
use crate::games::{Game, RandomDraws};
use crate::model::{Accuracies, GameKind, PlayerId};
use crate::tournament::{Act, Entry, Seed, Settings, Tournament};

const MANUAL: &str = include_str!("../../../docs/marks.md");
const STUDENTS: i64 = 30;
const CLASSES: u64 = 100;
const ROUNDS_REPORTED: [u32; 3] = [6, 12, 24];

/// The place of each student, from the best to the worst, after each number of rounds reported.
fn play_a_class(options: &str, rng: &mut StdRng) -> Vec<Vec<usize>> {
    let now = Instant::now();
    let settings = Settings::parse(&format!("{options} rounds=100")).unwrap();
    let mut tournament = Tournament::new(settings, Seed::from_bytes(rng.random()));
    let students = || (0..STUDENTS).map(PlayerId);
    for player in students() {
        tournament.apply(&Entry::Joined(applicant(player)), now);
    }
    tournament.apply(&Entry::Started, now);
    let mut places = Vec::new();
    for round in 1..=ROUNDS_REPORTED[2] {
        tournament.apply(&Entry::RoundOpened, now);
        for player in students() {
            let chance_of_the_best_move = 1.0 - 0.02 * player.0 as f64;
            let mut next = Some(Act::Begin);
            let mut millis = 0;
            while let Some(act) = next {
                tournament.apply(&Entry::Acted { player, round, act, millis, by_bot: false }, now);
                millis += rng.random_range(1000..5000);
                next = tournament.entrant(player).unwrap().game(round).and_then(Game::turn).map(
                    |turn| {
                        let knows = rng.random_bool(chance_of_the_best_move);
                        Act::Move(if knows { best_move(turn) } else { random_move(turn, rng) })
                    },
                );
            }
        }
        tournament.apply(&Entry::RoundClosed, now);
        if ROUNDS_REPORTED.contains(&round) {
            places.push(
                students().map(|one| tournament.standings().of(one).unwrap().place).collect(),
            );
        }
    }
    places
}

/// Spearman's: 1 if place follows skill exactly, and 0 if it has nothing to do with it.
fn rank_correlation(places: &[usize]) -> f64 {
    let count = places.len() as f64;
    let squared_gaps: usize = (1..).zip(places).map(|(due, &got)| got.abs_diff(due).pow(2)).sum();
    1.0 - 6.0 * squared_gaps as f64 / (count * (count * count - 1.0))
}

fn check_the_manuals_rows(options: &str) {
    let mut rng = StdRng::seed_from_u64(1);
    let classes: Vec<_> = (0..CLASSES).map(|_| play_a_class(options, &mut rng)).collect();
    let mut rows = String::new();
    for (index, rounds) in ROUNDS_REPORTED.iter().enumerate() {
        let tables = || classes.iter().map(|class| &class[index]);
        let correlation =
            tables().map(|places| rank_correlation(places)).sum::<f64>() / CLASSES as f64;
        let first = tables().filter(|places| places[0] == 1).count();
        let bottom_half = tables().filter(|places| places[0] > 15).count();
        rows +=
            &format!("| `{options}` | {rounds} | {correlation:.2} | {first} | {bottom_half} |\n");
    }
    assert!(MANUAL.contains(&rows), "the manual should have:\n{rows}");
}

#[test]
fn ranked_by_wins() {
    check_the_manuals_rows("rank=wins");
}

#[test]
fn ranked_by_skill() {
    check_the_manuals_rows("rank=skill");
}

#[test]
fn random_play() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut draws = RandomDraws::new(StdRng::seed_from_u64(2));
    let [guess, high_low] = GameKind::OF_SKILL.map(|played| {
        let mut accuracies = Accuracies::default();
        for _ in 0..20_000 {
            let mut game = Game::deal(played, &mut draws).unwrap();
            while let Some(turn) = game.turn() {
                game.play(random_move(turn, &mut rng)).unwrap();
            }
            accuracies.count(game.accuracy().unwrap());
        }
        accuracies.mean().unwrap().0 as f64 / 1e4
    });
    let figures = format!("{guess:.0}% in Guess the Number and {high_low:.0}% in High Low");
    assert!(MANUAL.replace('\n', " ").contains(&figures), "the manual should have: {figures}");
}
