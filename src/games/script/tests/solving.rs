//! The solver against a plain search, the built-in games against known figures, and dealing.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::{Catalogue, Draws, Move, Turn};
use crate::model::{Millionths, Outcome};

/// For each position, its moves; for each move, its outcomes as weight, destination and `again`.
/// A destination is a lower position, or -1 for a loss, -2 for a draw and -3 for a win.
type Tree = Vec<Vec<Vec<(u32, i32, bool)>>>;

fn random_tree(rng: &mut StdRng) -> Tree {
    let mut tree = Tree::new();
    for position in 0..rng.random_range(1..9) {
        let mut moves = Vec::new();
        for _ in 0..rng.random_range(1..4) {
            // Any weight but the first may be 0.
            let weights = 0..rng.random_range(1..4);
            let outcome = |at| {
                (
                    rng.random_range(u32::from(at == 0)..5),
                    rng.random_range(-3..position),
                    rng.random_bool(0.3),
                )
            };
            moves.push(weights.map(outcome).collect());
        }
        tree.push(moves);
    }
    tree
}

/// It remembers nothing, and shares no code with the solver.
fn exhaustive(tree: &Tree, position: usize, is_for_two: bool) -> Vec<f64> {
    let chance = |outcomes: &Vec<(u32, i32, bool)>| {
        let total: u32 = outcomes.iter().map(|outcome| outcome.0).sum();
        let share = |&(weight, to, again): &(u32, i32, bool)| {
            let best = |next| exhaustive(tree, next, is_for_two).into_iter().fold(0.0, f64::max);
            let worth = match usize::try_from(to) {
                Ok(next) if is_for_two && !again => 1.0 - best(next),
                Ok(next) => best(next),
                Err(_) => f64::from(-1 - to) / 2.0,
            };
            worth * f64::from(weight) / f64::from(total)
        };
        outcomes.iter().map(share).sum()
    };
    tree[position].iter().map(chance).collect()
}

#[test]
fn the_solver_agrees_with_an_exhaustive_search_on_generated_games() {
    let mut rng = StdRng::seed_from_u64(1);
    for players in [1, 2].into_iter().cycle().take(200) {
        let tree = random_tree(&mut rng);
        let table = format!("{tree:?}").replace(['[', '('], "{").replace([']', ')'], "}");
        let script = script(&format!(
            r#"players = {players}
            local tree, endings = {table}, {{ "loss", "draw", "win" }}
            function moves(at) return {{ table.unpack({{ 1, 2, 3 }}, 1, #tree[at.n + 1]) }} end
            function outcomes(at, move)
              local list = {{}}
              for i, o in ipairs(tree[at.n + 1][move]) do
                list[i] = {{ weight = o[1], to = endings[-o[2]] or {{ n = o[2] }}, again = o[3] }}
              end
              return list
            end"#
        ));
        let first = [tree.len() as i32 - 1];
        let solution = Solution::of(script.unwrap(), &first).unwrap();
        let expected = exhaustive(&tree, tree.len() - 1, players == 2);
        let found = solution.chances(&first).unwrap();
        assert_eq!(found.len(), expected.len());
        assert!(
            found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-12),
            "{tree:?}: {found:?}, {expected:?}"
        );
    }
}

/// The share of flawless games and the mean accuracy, in percent.
fn showing(name: &str, games: u64, choose: impl Fn(&[i32], &[Move]) -> Move) -> (u64, u64) {
    let (mut flawless, mut accuracy) = (0, 0);
    for round in 1..=games {
        let mut game = open(Catalogue::default().find(name).unwrap(), round);
        while let Some(Turn::Script(position)) = game.turn() {
            assert!(position.try_to_show().unwrap().unwrap().lines().all(|line| line.len() <= 50));
            game.play(choose(&position.numbers, &position.moves)).unwrap();
        }
        flawless += u64::from(game.is_flawless());
        accuracy += game.accuracy().unwrap().0;
    }
    (100 * flawless / games, accuracy / games / 10_000)
}

#[test]
fn shortcuts_fail_at_the_built_in_puzzles() {
    let best_median = |n: &[i32], moves: &[Move]| {
        moves[(1..=5).max_by_key(|die| n[11 * die + 5] + n[11 * die + 6]).unwrap() - 1]
    };
    assert!((20..45).contains(&showing("dice", 150, best_median).0));
    assert!((1..20).contains(&showing("exact", 60, |_, moves| moves[0]).0));
    assert!(
        (15..50).contains(&showing("bridges", 150, |n, moves| moves[usize::from(n[3] > n[2])]).0)
    );
}

#[test]
fn the_games_for_two_have_their_known_chances() {
    let first_movers = |name| {
        let kind = Catalogue::default().find(name).unwrap();
        (1..=30).map(|round| open(kind, round).opening_chance().0).sum::<f64>() / 30.0
    };
    assert!((0.62..0.66).contains(&first_movers("hunt")));
    assert!((0.55..0.57).contains(&first_movers("hog")));
    assert_eq!(first_movers("chomp"), 1.0);
    let halving = showing("hunt", 100, |n, _| Move::Number(n[0] as u16 / 2)).1;
    let five_dice = showing("hog", 100, |_, _| Move::Number(5)).1;
    assert!((68..80).contains(&halving) && (75..92).contains(&five_dice), "{halving} {five_dice}");
    assert_eq!(showing("chomp", 5, |_, moves| moves[moves.len() - 1]), (0, 0));
}

#[test]
fn best_play_is_flawless_and_its_stored_moves_replay_with_no_solving() {
    for kind in Catalogue::default().games().into_iter().filter(|kind| kind.script().is_some()) {
        let mut game = open(kind, 3);
        while let Some(best) = game.best_move() {
            game.play(best).unwrap();
        }
        assert!(game.is_flawless() && game.accuracy() == Some(Millionths::WHOLE), "{kind}");
        let opening = game.opening().unwrap().to_string().parse().unwrap();
        let mut replayed = Game::reopen(kind, draws(3), Opponent::House, opening).unwrap();
        for ply in game.plies() {
            replayed.replay(ply.judged.to_string().parse().unwrap()).unwrap();
        }
        assert_eq!(replayed, game);
    }
}

#[test]
fn one_counter_runs_through_the_deal_and_the_outcomes() {
    let mut game = open_script(
        r#"function deal(draw) return { n = draw(1000) } end
        function outcomes(at)
          local list = { { weight = 0, to = "nowhere" } }
          for i = 1, 50 do list[i + 1] = { weight = 2, to = "win", say = "" .. i } end
          return list
        end"#,
    );
    game.play(Move::Number(1)).unwrap();
    let mut expected = draws(1);
    assert_eq!(game.dealt(), [1 + expected.draw(1000) as i32]);
    assert_eq!(
        game.plies()[0].said.as_ref().unwrap().to_string(),
        (1 + expected.draw(100) / 2).to_string()
    );
}

#[test]
fn a_draw_is_half_a_win_and_only_a_billionth_is_forgiven() {
    let with_weight = |weight: u64| {
        let mut game = open_script(&format!(
            r#"function outcomes(at, move)
              return {{ {{ weight = move == 1 and {weight} or 0, to = "loss" }}, {{ weight = 100000000000, to = "draw" }} }}
            end"#
        ));
        assert_eq!(game.opening_chance().0, 0.5);
        game.play(Move::Number(1)).unwrap();
        assert_eq!(game.outcome(), Some(Outcome::Drawn));
        (game.is_flawless(), game.accuracy().unwrap().0)
    };
    assert_eq!([with_weight(90), with_weight(110)], [(true, 1_000_000), (false, 999_999)]);
}

#[test]
fn a_deal_that_is_hopeless_or_fails_is_dealt_again() {
    let kind = GameKind::Script(
        script(
            r#"function deal(draw) return { n = draw(10) } end
            function outcomes(at) return { { to = at.n == 1 and at.nothing.here or at.n < 6 and "loss" or "win" } } end"#,
        )
        .unwrap(),
    );
    let mut all_faults = Vec::new();
    for round in 1..=40 {
        let mut faults = Vec::new();
        let game = Game::open(kind, draws(round), Opponent::House, &mut faults).unwrap();
        assert!(game.dealt()[0] >= 6);
        assert_eq!(
            Game::reopen(kind, draws(round), Opponent::House, game.opening().unwrap()),
            Some(game)
        );
        all_faults.extend(faults);
    }
    assert!(all_faults[0].to_string().ends_with("(after the move 1 at n 1)"), "{all_faults:?}");
}
