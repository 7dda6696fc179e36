//! The echoing editor, judged by what a terminal makes of its output.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unicode_width::UnicodeWidthChar;

use super::echo::EchoingEditor;
use crate::model::{MAX_LINE_BYTES, PlainText};
use crate::session::{Input, Prompt};

/// An editor, and the terminal emulator that shows its output.
struct Terminal {
    editor: EchoingEditor,
    emulator: vt100::Parser,
}

impl Terminal {
    fn at_prompt(columns: u16) -> Self {
        let editor = EchoingEditor::new(columns.into());
        let mut terminal = Self {
            editor,
            emulator: vt100::Parser::new(120.try_into().unwrap(), columns.try_into().unwrap(), 0),
        };
        terminal.show("", "> ", false);
        terminal
    }

    fn show(&mut self, lines: &str, prompt: &str, is_secret: bool) {
        self.editor.show(
            lines,
            prompt,
            Some(if is_secret { &Prompt::Password } else { &Prompt::Menu }),
        );
        self.draw();
    }

    fn press(&mut self, keys: impl AsRef<[u8]>) -> Vec<Input> {
        let inputs = keys.as_ref().iter().filter_map(|&key| self.editor.push(key)).collect();
        self.draw();
        inputs
    }

    fn text(&self) -> String {
        let screen = self.emulator.screen();
        let rows: Vec<_> =
            screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned()).collect();
        rows.join("\n").trim_end().to_owned()
    }

    fn cursor(&self) -> (u16, u16) {
        self.emulator.screen().cursor_position()
    }

    fn draw(&mut self) {
        // Terminals give this character a cell, but the emulator drops it.
        let output = self.editor.take_output().replace(char::REPLACEMENT_CHARACTER, "?");
        self.emulator.process(output.as_bytes());
    }
}

fn line(text: &str) -> Input {
    Input::Line(PlainText::new(text))
}

#[test]
fn backspace_erases_one_whole_character_of_any_width() {
    for character in ["x", "ë", "e\u{308}", "李", "😀", "👍🏽", "👩‍👩‍👧", "🇳🇱", "\t"]
    {
        let mut terminal = Terminal::at_prompt(80);
        terminal.press(format!("a{character}"));
        terminal.press("\x7f");
        assert_eq!((terminal.text().as_str(), terminal.cursor()), ("> a", (0, 3)), "{character}");
        assert_eq!(terminal.press("b\r"), [line("ab")], "{character}");
    }
}

#[test]
fn backspace_climbs_rows_and_stops_at_the_prompt() {
    let mut terminal = Terminal::at_prompt(6);
    terminal.press("abc李defg");
    assert_eq!(terminal.text(), "> abc\n李defg");
    for left in
        ["> abc\n李def", "> abc\n李de", "> abc\n李d", "> abc\n李", "> abc", "> ab", "> a", ">", ">"]
    {
        terminal.press("\x08");
        assert_eq!(terminal.text(), left);
    }
}

#[test]
fn news_goes_above_a_half_typed_line() {
    let mut terminal = Terminal::at_prompt(10);
    terminal.press("say hello th");
    terminal.show("\r\nbob: hi\r\n", "> ", false);
    assert_eq!(terminal.text(), "bob: hi\n> say hell\no th");
    assert_eq!(terminal.press("ere\r\n"), [line("say hello there")]);
}

#[test]
fn a_secret_is_never_shown_even_if_its_prompt_goes_away() {
    let mut terminal = Terminal::at_prompt(80);
    terminal.show("", "Password: ", true);
    assert_eq!(terminal.press("secrex\x7ft\r"), [line("secret")]);
    terminal.show("", "Again: ", true);
    terminal.press("sec");
    terminal.show("\r\nNews\r\n", "Again: ", true);
    terminal.press("r");
    terminal.show("\r\nRound 1\r\n", "Begin: ", false);
    assert_eq!(terminal.text(), "Password:\nNews\nRound 1\nBegin:");
    assert_eq!(terminal.press("\r"), [line("")]);
}

#[test]
fn ctrl_c_drops_the_line_and_ctrl_d_quits_only_an_empty_one() {
    let mut terminal = Terminal::at_prompt(80);
    assert_eq!(terminal.press("junk\x04\x03"), [Input::Interrupt]);
    terminal.show("\r\nType quit.\r\n", "> ", false);
    assert_eq!(terminal.text(), "> junk^C\nType quit.\n>");
    assert_eq!(terminal.press("\x04"), [Input::Quit]);
}

#[test]
fn a_line_over_the_limit_is_refused_once() {
    let mut terminal = Terminal::at_prompt(80);
    assert_eq!(terminal.press("x".repeat(MAX_LINE_BYTES + 9)), [Input::TooLong]);
    terminal.show("Too long.\r\n", "> ", false);
    assert_eq!(terminal.press("xx\r4\r"), [line("4")]);
}

#[test]
fn each_key_works_in_every_spelling_at_a_prompt_or_in_json_mode() {
    for (spellings, keys, edited) in [
        ("\x1b[D \x1bOD \x1b[1;5D", "0KEY5", "50"),
        ("\x1b[C \x1bOC", "ac\x01KEYb", "abc"),
        ("\x1b[H \x1bOH \x1b[1~ \x1b[7~ \x01", "李cKEYa", "a李c"),
        ("\x1b[F \x1bOF \x1b[4~ \x1b[8~ \x05", "ab\x01KEYc", "abc"),
        ("\x1b[3~", "李e\u{308}c\x01KEYKEY", "c"),
        ("\x17", "say one two KEYsix", "say one six"),
        ("\x1b[5~ \x1b[15~ \x1bOP", "aKEYb", "ab"),
    ] {
        for (key, prompt) in spellings.split(' ').flat_map(|key| [(key, "> "), (key, "")]) {
            let mut terminal = Terminal::at_prompt(80);
            terminal.show("", prompt, false);
            for byte in keys.replace("KEY", key).bytes() {
                terminal.press([byte]);
            }
            assert_eq!(terminal.text(), format!("{prompt}{edited}"), "{key:?}");
            assert_eq!(terminal.press("\r"), [line(edited)], "{key:?}");
        }
    }
}

#[test]
fn the_cursor_keeps_its_place_in_a_wrapped_line_when_news_comes() {
    let mut terminal = Terminal::at_prompt(6);
    terminal.press("abc李defg");
    terminal.press("\x1b[D".repeat(5));
    assert_eq!(terminal.cursor(), (1, 0));
    terminal.show("\r\nhi\r\n", "> ", false);
    terminal.press("x");
    assert_eq!((terminal.text().as_str(), terminal.cursor()), ("hi\n> abcx\n李defg", (2, 0)));
}

#[test]
fn up_and_down_recall_earlier_lines_but_none_with_a_password() {
    let mut terminal = Terminal::at_prompt(80);
    terminal.press(
        "who\rconnect ann sesame\r/CREATE ann sesame\rconect ann sesame\radmin sesame\rsay hi\r",
    );
    terminal.editor.show("", "Name: ", Some(&Prompt::Name));
    terminal.press("sesame\r");
    terminal.show("", "Password: ", true);
    assert_eq!(terminal.press("\x1b[Asesame\r"), [line("sesame")]);
    terminal.show("", "> ", false);
    terminal.press("st");
    for (key, shown) in [
        ("\x1b[A", "say hi"),
        ("\x1bOA", "who"),
        ("\x1b[A", "who"),
        ("\x1bOB", "say hi"),
        ("\x1b[B", "st"),
    ] {
        terminal.press(key);
        assert_eq!(terminal.text().lines().last(), Some(format!("> {shown}").as_str()));
    }
}

#[test]
fn an_escape_that_has_expired_eats_no_key() {
    let mut terminal = Terminal::at_prompt(80);
    terminal.press("\x1b");
    assert!(terminal.editor.is_after_escape());
    terminal.editor.forget_escape();
    assert_eq!(terminal.press("25\r"), [line("25")]);
}

/// Keys and pieces of keys. An empty one stands for news.
fn packets() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let keys = "a|bc|word |\t|é|李|😀|\x7f|\x7f|\x08|\x15|\x1b[D|\x1b[D|\x1b[C|\x01|\x05|\x1b[3~|\x17|\u{9b}|";
    let key = prop::sample::select(keys.split('|').map(Vec::from).collect::<Vec<_>>());
    let stray = (0x20..=0xff_u8).prop_map(|byte| vec![byte]);
    prop::collection::vec(prop_oneof![8 => key, 1 => stray], 0..60)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(4022),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn edits_and_news_leave_the_screen_as_one_fresh_drawing_would(
        packets in packets(),
        columns in 4..30_u16,
    ) {
        let mut slow = Terminal::at_prompt(columns);
        for packet in &packets {
            if packet.is_empty() {
                slow.show("\r\n", "> ", false);
            }
            slow.press(packet);
        }
        let mut at_once = Terminal::at_prompt(columns);
        at_once.press(packets.concat());
        // Where an accent lands at the very edge of a row is up to the terminal.
        let spacing = |terminal: &Terminal| terminal.text().replace(|c: char| c.width() == Some(0), "");
        prop_assert_eq!(spacing(&slow), spacing(&at_once));
        prop_assert_eq!(slow.cursor(), at_once.cursor());
        prop_assert_eq!(slow.press("\r"), at_once.press("\r"));
    }
}
