//! Bad scripts, and what is said of them.

use super::*;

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
