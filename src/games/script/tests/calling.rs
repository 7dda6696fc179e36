//! A call is given just its position and its move, and can keep nothing for the next.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::script::engine::Engine;
use crate::games::script::function::{ScriptFunction, SealedCopy};
use crate::games::script::meter::Trust;
use crate::games::script::reading::Destination;
use crate::games::script::sandbox::Sandbox;
use crate::games::{Move, Turn};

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
