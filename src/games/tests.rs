use rand::SeedableRng;
use rand::rngs::StdRng;

use super::guess::Position;
use super::*;
use crate::model::{GameKind, Millionths, Name, Outcome};

fn best_move(turn: Turn) -> Move {
    let best = turn.solver().unwrap().best_moves();
    best[(best.len() - 1) / 2]
}

/// A game of Guess the Number with that secret, after those guesses.
fn guessed(secret: u64, guesses: &[u16]) -> Game {
    let mut game = Game::deal(GameKind::Guess, &mut vec![secret - 1].into_iter()).unwrap();
    guesses.iter().for_each(|&guess| game.play(Move::Number(guess)).unwrap());
    game
}

#[test]
fn exact_odds_are_the_published_ones() {
    let odds = GameKind::WORKSHEET.map(|game| format!("{:.5}", game.best_odds().unwrap().0));
    assert_eq!(odds, ["0.63000", "0.20357", "0.68751", "0.42130"]);
}

#[test]
fn seeded_best_play_lands_on_the_exact_odds() {
    const GAMES: u32 = 20_000;
    let mut draws = RandomDraws::new(StdRng::seed_from_u64(1));
    for kind in GameKind::WORKSHEET {
        let mut wins = 0;
        for _ in 0..GAMES {
            let mut game = Game::deal(kind, &mut draws).unwrap();
            while let Some(turn) = game.turn() {
                game.play(best_move(turn)).unwrap();
            }
            assert_eq!(game.given_away(), Millionths(0), "{game:?}");
            assert_eq!(game.accuracy(), kind.has_decisions().then_some(Millionths(1_000_000)));
            wins += u32::from(game.outcome() == Some(Outcome::Won));
        }
        let (seen, exact) = (f64::from(wins) / f64::from(GAMES), kind.best_odds().unwrap().0);
        let standard_error = (exact * (1.0 - exact) / f64::from(GAMES)).sqrt();
        assert!((seen - exact).abs() < 4.0 * standard_error, "{kind}: {seen} against {exact}");
    }
}

#[test]
fn the_formula_matches_sha256sum() {
    // printf %s "$SEED:2:zoë:$K" | sha256sum | cut -c1-12, for K from 0 to 2
    let hashes = [0xfd07_f52e_7cbc_u64, 0x6457_cca9_a16c, 0x00cc_4814_0241];
    let draws = || FormulaDraws::new(&"ab".repeat(32), 2, &Name::unchecked("zoë"));
    let mut raw = draws();
    assert_eq!(hashes.map(|_| raw.draw(1 << 48)), hashes);

    let dealt = |kind| {
        Game::deal(kind, &mut draws())
            .unwrap()
            .dealt()
            .into_iter()
            .map(|number| number as u16)
            .collect::<Vec<_>>()
    };
    assert_eq!(dealt(GameKind::Guess), [1 + (hashes[0] % 100) as u16]);
    assert_eq!(dealt(GameKind::Chance), hashes.map(|hash| 1 + (hash % 6) as u16));
    let (first, next) = (1 + (hashes[0] % 1000) as u16, 1 + (hashes[1] % 999) as u16);
    assert_eq!(dealt(GameKind::HighLow)[..2], [first, next + u16::from(next >= first)]);
}

#[test]
fn high_low_never_deals_a_tie_or_leaves_its_range() {
    struct Always(u64);
    impl Draws for Always {
        fn draw(&mut self, among: u64) -> u64 {
            self.0.min(among - 1)
        }
    }
    for value in 0..1000 {
        let numbers = Game::deal(GameKind::HighLow, &mut Always(value)).unwrap().dealt();
        assert!(numbers.iter().all(|number| (1..=1000).contains(number)));
        assert!(numbers.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

/// Tries every way to go on from this guess, wasted guesses included.
fn search_guess(low: u16, high: u16, tries: u8, guess: u16) -> u16 {
    let best = |low: u16, high: u16| match tries - 1 {
        0 => 0,
        left => (low..=high).map(|next| search_guess(low, high, left, next)).max().unwrap_or(0),
    };
    if (low..=high).contains(&guess) {
        1 + best(low, guess - 1) + best(guess + 1, high)
    } else {
        best(low, high)
    }
}

#[test]
fn guess_odds_match_brute_force() {
    for (high, tries_left) in (2..=18).flat_map(|high| (1..=4).map(move |tries| (high, tries))) {
        let position = Position { low: 2, high, tries_left };
        let searched = |guess| search_guess(2, high, tries_left, guess);
        for guess in 1..=high + 1 {
            assert_eq!(position.findable_after(guess), searched(guess));
        }
        assert_eq!(Some(position.most_findable()), (2..=high).map(searched).max());
        let best = (2..=high).filter(|&guess| searched(guess) == position.most_findable());
        assert!(best.map(Move::Number).eq(position.best_moves()));
    }
    assert_eq!(guessed(1, &[2]).decisions()[0].best(), BestMove::AnyNumber(32..=69));
}

fn search_call(number: usize, highest: usize, calls_after: usize, call: Call) -> f64 {
    let survives = |&next: &usize| next != number && (next > number) == (call == Call::Higher);
    let go_on = |next| match calls_after {
        0 => 1.0,
        _ => search_call(next, highest, calls_after - 1, Call::Higher).max(search_call(
            next,
            highest,
            calls_after - 1,
            Call::Lower,
        )),
    };
    (1..=highest).filter(survives).map(go_on).sum::<f64>() / (highest - 1) as f64
}

#[test]
fn high_low_odds_match_brute_force() {
    for highest in 2..=8 {
        for (calls_after, row) in high_low::odds_table(4, highest).iter().enumerate() {
            for (number, odds) in (1..).zip(row) {
                for call in [Call::Higher, Call::Lower] {
                    let searched = search_call(number, highest, calls_after, call);
                    assert!((odds.after(call).0 - searched).abs() < 1e-12);
                }
            }
        }
    }
}

#[test]
fn an_unfinished_game_gives_away_all_that_it_had_left() {
    let mut game = guessed(62, &[]);
    assert_eq!(game.given_away(), Millionths(630_000));
    game.play(Move::Number(1)).unwrap();
    // 63 findable numbers fell to 32 of 100, and 31 of the 99 left are still findable.
    assert_eq!(game.given_away(), Millionths(310_000 + 313_131));
}

fn finish_with_best_play(game: &mut Game) {
    while let Some(turn) = game.turn() {
        game.play(best_move(turn)).unwrap();
    }
}

#[test]
fn opening_with_a_hundred_keeps_32_of_the_63_numbers_win_or_lose() {
    for secret in 1..=100 {
        let mut game = guessed(secret, &[100]);
        if secret < 100 {
            assert_eq!(game.accuracy(), Some(Millionths(0)), "it is not finished");
        }
        finish_with_best_play(&mut game);
        assert_eq!(game.accuracy(), Some(Millionths(507_937)));
    }
}

/// Deals High Low's numbers from a list, in which no number repeats the one before.
struct Numbers(Vec<u64>, u64);

impl Draws for Numbers {
    fn draw(&mut self, _: u64) -> u64 {
        let number = self.0.remove(0);
        let stepped_over = self.1 > 0 && number > self.1;
        self.1 = number;
        number - 1 - u64::from(stepped_over)
    }
}

#[test]
fn calling_lower_at_400_keeps_less_in_the_last_round_than_in_the_first() {
    for (numbers, kept) in
        [([400, 10, 900, 10, 900, 10], 739_710), ([10, 900, 10, 900, 400, 10], 665_000)]
    {
        let mut game = Game::deal(GameKind::HighLow, &mut Numbers(numbers.to_vec(), 0)).unwrap();
        while let Some(turn) = game.turn() {
            let at_400 = matches!(turn, Turn::HighLow(high_low::Position { number: 400, .. }));
            game.play(if at_400 { Move::Call(Call::Lower) } else { best_move(turn) }).unwrap();
        }
        assert!(game.accuracy().unwrap().0.abs_diff(kept) <= 5, "{:?}", game.accuracy());
    }
}

#[test]
fn no_game_gives_away_more_than_best_play_had() {
    let game = guessed(62, &[50]);
    assert_eq!(game.chance_left(), Millionths(620_000));
    let game = guessed(12, &[50]);
    assert_eq!(game.given_away_uncapped(), Millionths(632_653));
    assert_eq!(game.given_away(), Millionths(630_000));
}

#[test]
fn every_game_keeps_the_contract() {
    let mut draws = RandomDraws::new(StdRng::seed_from_u64(2));
    for kind in GameKind::COMPILED {
        for _ in 0..100 {
            let mut game = Game::deal(kind, &mut draws).unwrap();
            assert_eq!(game.kind(), kind);
            while let Some(turn) = game.turn() {
                assert_eq!(game.outcome(), None);
                assert_eq!(game.steps().len(), game.moves().len());
                assert_eq!((turn.game(), turn.values().len()), (kind, kind.fields().len()));
                let before = game.clone();
                assert!(game.play(Move::Number(0)).is_err());
                assert_eq!(game, before);
                assert_eq!(
                    turn.answers().read(&best_move(turn.clone()).to_string()),
                    Ok(best_move(turn.clone()))
                );
                game.play(best_move(turn)).unwrap();
            }
            assert!(game.outcome().is_some());
            assert_eq!(game.decisions().is_empty(), !kind.has_decisions());
        }
    }
}
