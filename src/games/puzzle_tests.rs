//! Each puzzle's solver against a plain search, and what simple strategies score.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::*;
use crate::model::{Accuracies, GameKind, Millionths, Outcome};

fn assert_solves(position: &dyn Question, search: impl Fn(Move) -> f64) {
    let moves = position.answers().all();
    for &made in &moves {
        let (solved, searched) = (position.chance_after(made).0, search(made));
        assert!((solved - searched).abs() < 1e-12, "{made}: {solved} against {searched}");
    }
    let best = moves.into_iter().map(search).fold(0.0, f64::max);
    assert!((position.best_chance().0 - best).abs() < 1e-12);
    assert!(!position.best_moves().is_empty());
}

fn search_deck(card: u16, left: &[u16], call: Call) -> f64 {
    let mut chance = 0.0;
    for &next in left.iter().filter(|&&next| call.is_right(card, next)) {
        let rest: Vec<u16> = left.iter().copied().filter(|&other| other != next).collect();
        let [higher, lower] =
            [Call::Higher, Call::Lower].map(|call| search_deck(next, &rest, call));
        chance += if rest.is_empty() { 1.0 } else { higher.max(lower) } / left.len() as f64;
    }
    chance
}

#[test]
fn deck_matches_a_search_of_every_order() {
    let cards = [41, 3, 17, 18, 40, 9, 25, 30];
    for count in 2..=cards.len() {
        for &card in &cards[..count] {
            let left: Vec<u16> =
                cards[..count].iter().copied().filter(|&one| one != card).collect();
            let position = deck::Position::new(card, &left).unwrap();
            assert_solves(&position, |made| search_deck(card, &left, made.call().unwrap()));
        }
    }
}

/// The tickets found by `guess` and then the best guesses from 1 to `highest`, wasted ones included.
fn search_guesses(secrets: &[(u16, u8)], highest: u16, tries: u16, lives: u16, guess: u16) -> f64 {
    let best = |is_left: &dyn Fn(u16) -> bool, lives: u16| {
        let left: Vec<_> = secrets.iter().copied().filter(|&(number, _)| is_left(number)).collect();
        if tries == 1 || lives == 0 || left.is_empty() {
            return 0.0;
        }
        let found =
            (1..=highest).map(|next| search_guesses(&left, highest, tries - 1, lives, next));
        found.fold(0.0, f64::max)
    };
    let hit =
        secrets.iter().find(|&&(number, _)| number == guess).map_or(0, |&(_, tickets)| tickets);
    best(&|number| number < guess, lives - 1)
        + f64::from(hit)
        + best(&|number| number > guess, lives)
}

#[test]
fn loaded_matches_a_search_of_every_guess() {
    let mut draws = RandomDraws::new(StdRng::seed_from_u64(3));
    for case in 0..30 {
        let tickets: loaded::Tickets = std::array::from_fn(|_| draws.between(1..=9) as u8);
        let low = draws.between(1..=8);
        let high = draws.between(low..=20);
        let tries_left = 1 + case % 3;
        let secrets: Vec<_> = (low..=high).map(|n| (n, tickets[usize::from(n) - 1])).collect();
        let all: f64 = secrets.iter().map(|&(_, tickets)| f64::from(tickets)).sum();
        assert_solves(&loaded::Position { low, high, tries_left, tickets }, |made| {
            search_guesses(&secrets, 20, tries_left.into(), 9, made.number().unwrap()) / all
        });
    }
}

#[test]
fn fragile_matches_a_search_of_every_guess() {
    for (tries, lives) in (1..=4).flat_map(|tries| (1..=3).map(move |lives| (tries, lives))) {
        for high in [2, 3, 6, 9] {
            let secrets: Vec<_> = (2..=high).map(|number| (number, 1)).collect();
            let highest = high + 1;
            assert_solves(&fragile::Position { low: 2, high, tries, lives, highest }, |made| {
                search_guesses(&secrets, highest, tries, lives, made.number().unwrap())
                    / secrets.len() as f64
            });
        }
    }
}

fn search_target(chips: u16, wagers: u16, limit: u16, wager: u16) -> f64 {
    let best = |chips: u16| match wagers - 1 {
        _ if chips >= 100 => 1.0,
        0 => 0.0,
        left => (1..=chips.min(limit))
            .map(|next| search_target(chips, left, limit, next))
            .fold(0.0, f64::max),
    };
    (91.0 * best(chips + wager) + 125.0 * best(chips - wager)) / 216.0
}

#[test]
fn target_matches_a_search_of_every_wager() {
    for (wagers, limit) in [(1, 30), (2, 30), (3, 15), (3, 22)] {
        for chips in [10, 40, 55, 71, 85, 99] {
            assert_solves(&target::Position { chips, wagers, limit }, |made| {
                search_target(chips, wagers, limit, made.number().unwrap())
            });
        }
    }
}

fn scripted(kind: GameKind, draws: &[u64]) -> Game {
    Game::deal(kind, &mut Vec::from(draws).into_iter()).unwrap()
}

#[test]
fn target_is_lost_as_soon_as_the_goal_is_out_of_reach() {
    // 50 chips, 5 wagers and a limit of 15. Every die shows 1.
    let deal = scripted(GameKind::Target, &[0; 18]);
    for (wager, outcome) in [(10, None), (11, Some(Outcome::Lost))] {
        let mut game = deal.clone();
        assert!(game.play(Move::Number(16)).is_err());
        game.play(Move::Number(wager)).unwrap();
        assert_eq!(game.outcome(), outcome, "{} chips, and four wagers of 15", 50 - wager);
    }
}

#[test]
fn a_wasted_guess_in_fragile_is_legal_and_can_cost_the_last_life() {
    // 8 tries and 2 lives reach 36, and the secret is 1.
    let mut game = scripted(GameKind::Fragile, &[0, 0, 0]);
    assert!(game.play(Move::Number(37)).is_err());
    game.play(Move::Number(8)).unwrap();
    game.play(Move::Number(36)).unwrap();
    assert_eq!((game.outcome(), game.accuracy()), (Some(Outcome::Lost), Some(Millionths(0))));
    let largest = scripted(GameKind::Fragile, &[4, 1, 0]).turn().unwrap();
    assert_eq!(largest.answers(), Answers::Guesses { highest: 298 });
}

const GAMES: u32 = 4000;

/// The mean accuracy, and the share won as a percentage.
fn play(kind: GameKind, mut strategy: impl FnMut(Turn) -> Move) -> (Millionths, f64) {
    let mut draws = RandomDraws::new(StdRng::seed_from_u64(4));
    let (mut accuracies, mut wins) = (Accuracies::default(), 0);
    for _ in 0..GAMES {
        let mut game = Game::deal(kind, &mut draws).unwrap();
        while let Some(turn) = game.turn() {
            game.play(strategy(turn)).unwrap();
        }
        accuracies.count(game.accuracy().unwrap());
        wins += u32::from(game.outcome() == Some(Outcome::Won));
    }
    assert!(accuracies.sum.0 <= u64::from(GAMES) * 1_000_000);
    (Millionths(accuracies.sum.0 / u64::from(GAMES)), 100.0 * f64::from(wins) / f64::from(GAMES))
}

fn higher_if(is_likely: bool) -> Move {
    Move::Call(if is_likely { Call::Higher } else { Call::Lower })
}

fn last_weeks_rule(turn: Turn) -> Move {
    match turn {
        Turn::Deck(at) => higher_if(at.card <= 50),
        Turn::Loaded(at) => Move::Number(at.low.midpoint(at.high)),
        Turn::Fragile(at) => Move::Number(at.low.midpoint(at.high)),
        Turn::Target(at) => Move::Number(at.largest_wager().min(10)),
        _ => panic!("{turn:?} is no puzzle"),
    }
}

fn a_fair_idea(turn: Turn) -> Move {
    match turn {
        Turn::Deck(at) => higher_if(at.card * (at.left().len() as u16) < at.left().iter().sum()),
        Turn::Loaded(at) => Move::Number(
            (at.low..=at.high).rev().max_by_key(|&n| at.tickets[usize::from(n) - 1]).unwrap(),
        ),
        Turn::Fragile(at) if at.lives == 1 => Move::Number(at.low),
        Turn::Fragile(at) => Move::Number(at.low + (at.high - at.low) / 3),
        Turn::Target(at) => Move::Number(at.largest_wager().min(target::GOAL - at.chips)),
        _ => panic!("{turn:?} is no puzzle"),
    }
}

#[test]
fn best_play_is_perfect_and_the_manual_has_what_simple_strategies_score() {
    let rng = &mut StdRng::seed_from_u64(5);
    let mut table = String::new();
    for kind in GameKind::compiled_puzzles() {
        let (best, wins) =
            play(kind, |turn| *turn.solver().unwrap().best_moves().choose(rng).unwrap());
        assert_eq!(best, Millionths(1_000_000), "{kind}");
        let random =
            play(kind, |turn| *turn.solver().unwrap().sensible_moves().choose(rng).unwrap());
        let [random, old, fair] = [random, play(kind, last_weeks_rule), play(kind, a_fair_idea)]
            .map(|(mean, _)| mean.0 as f64 / 1e4);
        table += &format!("| `{kind}` | {random:.0}% | {old:.0}% | {fair:.0}% | {wins:.0}% |\n");
    }
    let manual = include_str!("../../docs/marks.md").replace("\r\n", "\n");
    assert!(manual.contains(&table), "the manual should have:\n{table}");
}
