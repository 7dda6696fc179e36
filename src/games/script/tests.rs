//! The solver against a plain search, the built-in games against known figures, and bad scripts.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::engine::Engine;
use super::function::{ScriptFunction, SealedCopy};
use super::meter::Trust;
use super::reading::Destination;
use super::sandbox::Sandbox;
use super::solver::Solution;
use super::*;
use crate::games::{Catalogue, Draws, FormulaDraws, Game, Move, Turn};
use crate::model::{GameKind, GameName, Millionths, Name, Outcome, Script};

const COUNTDOWN: &str = r#"title = "Test"
players = 1
rules = "Count down."
fields = { "n" }
function deal(draw) return { n = 3 } end
function moves(at) return { 1, 2 } end
function outcomes(at, move) return { { to = at.n <= move and "win" or { n = at.n - move } } } end
"#;

/// `changes` begins on line 8, and its definitions replace the earlier ones.
fn script(changes: &str) -> Result<&'static Script, Fault> {
    load(GameName::from_typed("test").unwrap(), &format!("{COUNTDOWN}{changes}"))
}

fn draws(round: u64) -> FormulaDraws {
    FormulaDraws::new("7", round, &Name::unchecked("ann"))
}

fn open(kind: GameKind, round: u64) -> Game {
    Game::open(kind, draws(round), Opponent::House, &mut Vec::new()).unwrap()
}

fn open_script(changes: &str) -> Game {
    open(GameKind::Script(script(changes).unwrap()), 1)
}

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

#[test]
fn nothing_is_kept_between_calls_and_nothing_has_an_address() {
    let mut game = open_script(
        r#"local calls = 0
        function show(at)
          calls, total = calls + 1, (total or 0) + 1
          local keys, sorted = {}, { 3, 1, 2 }
          for key in pairs({ z = 1, a = 1, m = 1, [2] = 1, [1] = 1 }) do table.insert(keys, 1, key) end
          table.sort(sorted)
          at.n = 99
          return "  " .. calls .. total .. table.concat(keys) .. table.remove(sorted, 1) .. sorted[1]
            .. tostring(at) .. ("%s"):format(show) .. "\27[2J\n\u{202e}!"
        end"#,
    );
    for _ in 0..2 {
        let Some(Turn::Script(position)) = game.turn() else { panic!() };
        assert_eq!(position.picture(), "  11zma2112tablefunction[2J\n!");
        game.play(Move::Number(1)).unwrap();
    }
    assert_eq!(game.turn().unwrap().line(), "test 1");
}

/// Each would lose a later game if it could remember an earlier call.
#[test]
fn nothing_is_kept_between_the_calls_of_a_solve() {
    for (setting_up, counting) in [
        ("", "calls = (calls or 0) + 1 local count = calls"),
        ("calls = 0", "calls = calls + 1 local count = calls"),
        ("local calls = 0", "calls = calls + 1 local count = calls"),
        ("seen = {}", "seen[#seen + 1] = 1 local count = #seen"),
        ("local seen = {}", "seen[#seen + 1] = 1 local count = #seen"),
        ("", "fields[#fields + 1] = 1 local count = #fields - 1"),
        ("local n = 0 function next_one() n = n + 1 return n end", "local count = next_one()"),
        ("", "_ENV = { calls = (calls or 0) + 1 } local count = calls"),
        ("calls = 0", "local count = calls + 1 _ENV = { calls = count }"),
        ("calls = 1", "local count = calls calls = nil"),
        ("", "local count = math and 1 math = nil"),
        ("math = { calls = 0 }", "math.calls = math.calls + 1 local count = math.calls"),
        ("function once() once = nil return 1 end", "local count = once()"),
        ("next_key = pairs({ 5, 6 })", "local count = next_key()"),
        (
            "local seen = {} function all() return seen end",
            "all()[#all() + 1] = 1 local count = #all()",
        ),
        ("kept = false", "local count = kept == false and 1 if move == 1 then kept = true end"),
    ] {
        let script = script(&format!(
            r#"{setting_up}
            function outcomes(at, move)
              {counting}
              return {{ {{ to = count == 1 and "win" or "loss" }} }}
            end"#
        ));
        let solution = Solution::of(script.unwrap(), &[3]).unwrap();
        assert_eq!(solution.chances(&[3]).unwrap(), [1.0, 1.0], "{setting_up} {counting}");
    }
}

/// At `n` 1 it needs a fresh run, and from then on every call gets one.
fn sealed_until_one(in_the_file: &str, in_the_call: &str) -> &'static Script {
    let changes = format!(
        r#"{in_the_file}
        endings = {{ "win" }}
        function outcomes(at)
          {in_the_call}
          return {{ {{ to = at.n == 1 and endings[1] or "win" }} }}
        end"#
    );
    script(&changes).unwrap()
}

#[test]
fn a_function_that_can_change_nothing_has_no_fresh_run() {
    let script = sealed_until_one("local made = {} for i = 1, 5000 do made[i] = i end", "");
    let sandbox = Sandbox::new(&script.source).unwrap();
    let copy = SealedCopy::of(script, &sandbox).unwrap();
    let outcomes = ScriptFunction::named("outcomes", script, &sandbox, copy.as_ref()).unwrap();
    sandbox.lua.gc_stop();
    let bytes_made_at = |n: i32| {
        let before = sandbox.lua.used_memory();
        outcomes.call(&sandbox, Trust::New, || (1, n)).unwrap();
        sandbox.lua.used_memory() - before
    };
    assert!(bytes_made_at(2) < 5000);
    assert!(bytes_made_at(1) > 50_000);
}

#[test]
fn a_call_counts_as_the_same_work_with_a_fresh_run_or_without() {
    let script = sealed_until_one("for i = 1, 50000 do end", "for i = 1, 20000 do end");
    let works = [2, 1, 2].map(|n| Solution::of(script, &[n]).unwrap().work);
    // One call of `moves`, and two of `outcomes`.
    assert!(works.iter().all(|work| work.abs_diff(3 * 50_000 + 2 * 20_000) < 2000), "{works:?}");

    let long = "for i = 1, 600000 do end";
    let fault = Solution::of(sealed_until_one(long, long), &[2]).err().unwrap();
    assert!(fault.to_string().contains("one call takes more than"), "{fault}");
}

#[test]
fn whether_a_call_has_enough_memory_does_not_depend_on_earlier_ones() {
    let table_of = |mebibytes: u32| {
        format!("local held = {{}} for i = 1, {mebibytes} * 100 do held[i] = ('a'):rep(10000) end")
    };
    let too_much = sealed_until_one(&format!("{} kept = held", table_of(4)), &table_of(5));
    for n in [2, 1, 2] {
        assert!(Solution::of(too_much, &[n]).err().unwrap().to_string().contains("8 MiB"));
    }

    // `rep` asks for memory without collecting what the call before has left.
    let after_garbage = script(&format!(
        "function moves(at) {} return {{ 1 }} end
        function outcomes(at)
          local text = ('a'):rep(300):rep(10000)
          return {{ {{ to = at.n == 1 and 'win' or {{ n = at.n - 1 }} }} }}
        end",
        table_of(6)
    ));
    assert_eq!(
        Solution::of(after_garbage.unwrap(), &[20]).map(|solved| solved.positions()),
        Ok(20)
    );
}

#[test]
fn a_position_reaches_the_script_whole_whatever_its_fields_are() {
    let mut rng = StdRng::seed_from_u64(2);
    for _ in 0..100 {
        let (mut names, mut entries, mut numbers) = (String::new(), String::new(), Vec::new());
        let is_a_list: Vec<bool> = (0..rng.random_range(1..=16)).map(|_| rng.random()).collect();
        for (index, &is_a_list) in is_a_list.iter().enumerate() {
            // Lua's own words, and those of the function that hands the position over.
            let awkward = ["end", "move", "call", "table", "field0"].get(index);
            let name = awkward.map_or_else(|| format!("f{index}"), |name| name.to_string());
            let count = if is_a_list { rng.random_range(0..14) } else { 1 };
            let items: Vec<i32> = (0..count).map(|_| rng.random()).collect();
            let (open, close) = if is_a_list { ("{", "}") } else { ("", "") };
            let written = format!("{items:?}").replace('[', open).replace(']', close);
            names += &format!("'{name}', ");
            entries += &format!("['{name}'] = {written}, ");
            numbers.extend(is_a_list.then_some(count));
            numbers.extend(items);
        }
        let script = script(&format!(
            "fields = {{ {names} }}
            function deal() return {{ {entries} }} end
            function outcomes(at) return {{ {{ to = at }} }} end"
        ));
        let returned = Engine::with(script.unwrap(), |engine| {
            engine.outcomes(&numbers, Move::Number(1), Trust::New)
        });
        let Destination::Position(returned) = &returned.unwrap()[0].to else { panic!() };
        assert_eq!(**returned, numbers, "{entries}");
    }
}

#[test]
fn a_move_reaches_the_script_as_it_was_listed_however_many_there_are() {
    let script = script(
        r#"function moves(at)
          local list = { -at.n, 100000 + at.n, 2.0 }
          for i = 1, 600 do list[#list + 1] = "w" .. at.n .. "x" .. i end
          return list
        end
        function outcomes(at, move)
          local is_right = move == -at.n or move == 100000 + at.n or tostring(move) == "2"
            or type(move) == "string" and move:sub(1, 3) == "w" .. at.n .. "x"
          return { { to = not is_right and "loss" or at.n == 1 and "win" or { n = at.n - 1 } } }
        end"#,
    );
    let solution = Solution::of(script.unwrap(), &[3]).unwrap();
    for n in 1..=3 {
        assert_eq!(solution.chances(&[n]).unwrap(), [1.0; 603]);
    }
}

#[test]
fn each_mistake_in_a_script_is_named_with_its_place() {
    let outcome = |text: &str| format!("function outcomes(at, move) return {{ {text} }} end");
    let moves = |text: &str| format!("function moves(at) {text} end");
    let cases = [
        ("if".to_owned(), "line 8: unexpected symbol"),
        ("title = nil".into(), "title is missing"),
        ("deal = 3".into(), "deal is 3, and must be a function"),
        ("players = 3".into(), "must be 1 or 2"),
        ("fields = { 'n', 'moves' }".into(), "the JSON prompt has \"moves\""),
        ("fields = { 'n', 'm' }".into(), "m is missing"),
        (
            "function deal(draw) return { n = draw(0) } end".into(),
            "line 8: draw needs a whole number",
        ),
        ("function show(at) return 5 end".into(), "what show returns is 5"),
        (moves("return {}"), "no legal move. The move that leads here must end the game (at n 3)"),
        (moves("return { 'quit' }"), "\"quit\" is a command"),
        (moves("return { 'x' }"), "\"x\" is a command"),
        (moves("return { 'Left' }"), "a move is \"Left\""),
        (moves("return { 1, 1 }"), "listed twice"),
        (moves("return { 1, nil, 3 }"), "an item of what moves returns is missing"),
        (moves("return { [0] = 1, 2, 3 }"), "no names in it and no gaps"),
        ("function deal() return { n = { 1, '2', 3.5 } } end".into(), "an item of n is \"2\""),
        (moves("return { math.random(2) }"), "line 8: a game cannot use math.random"),
        (moves("math.kept = 1"), "line 8: a game cannot change math"),
        (moves("return ('a'):find('a')"), "cannot use string.find"),
        (moves("return string.format('%p', 'a')"), "no %p"),
        (moves("for _ in pairs(nil) do end"), "line 8: "),
        (outcome("to = 'win'"), "must be a list"),
        (outcome("{ to = 'won' }"), "to is \"won\""),
        (outcome("{ to = 'win', wieght = 2 }"), "only to, weight, say and again"),
        (outcome("{ to = 'win', weight = 0.5 }"), "a weight is 0.5"),
        (outcome("{ to = 'win', weight = 0 }"), "add up to 0"),
        (outcome("{ to = 'loss' }"), "cannot win any"),
        (outcome("{ to = { n = at.n / 2 } }"), "n is 1.5, and must be a whole number"),
        (outcome("{ to = at }"), "counts the turns down (after the move 1 at n 3)"),
        (outcome("{ to = { n = at.n + 1 } }"), "more than 500 moves"),
        (moves("while true do end"), "one call takes more than"),
        (moves("table.move({}, 1, 1 << 50, 1)"), "one call takes more than"),
        (moves("local text = 'a' while true do text = text .. text end"), "8 MiB"),
        (moves("return { moves(at) }"), "more than"),
        (moves("return (''):rep(1 << 60)"), "at most 10000 times"),
        (format!("--{}", "-".repeat(40_000)), "at most 32 KiB"),
    ];
    for (changes, expected) in cases {
        let fault = script(&changes).and_then(check).err().map(|fault| fault.to_string());
        assert!(
            fault.as_ref().is_some_and(|fault| fault.contains(expected)),
            "{changes:.80}: {fault:?}"
        );
    }
    for name in [
        "io",
        "os",
        "load",
        "require",
        "pcall",
        "setmetatable",
        "getmetatable",
        "rawset",
        "next",
        "_G",
        "print",
    ] {
        assert!(
            script(&format!("title = {name} or 'absent'"))
                .is_ok_and(|script| script.title.as_str() == "absent")
        );
    }
}

#[test]
fn a_deal_may_have_two_hundred_thousand_positions_but_not_a_million() {
    let halves = |levels: u32| {
        let script = script(&format!(
            "function moves(at) return {{ 1 }} end
            function outcomes(at)
              if at.n >= {levels} then return {{ {{ to = 'win' }} }} end
              return {{ {{ to = {{ n = 2 * at.n }} }}, {{ to = {{ n = 2 * at.n + 1 }} }} }}
            end"
        ));
        Solution::of(script.unwrap(), &[1]).map(|solution| solution.positions())
    };
    assert_eq!(halves(100_001), Ok(200_001));
    assert!(halves(500_000).unwrap_err().to_string().contains("more than 250000 positions"));
}

#[test]
fn a_games_name_follows_its_files_and_is_no_other_word() {
    assert_eq!(name_for_a_new_game("Tic-Tac_Toe").unwrap().to_string(), "tictactoe");
    for name in ["guess", "help", "wins", "2048", "café", "a-name-that-is-far-too-long"] {
        assert!(name_for_a_new_game(name).is_err(), "{name}");
    }
}
