//! The echoing editor, judged by what a terminal makes of its output.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unicode_width::UnicodeWidthChar;

use super::echo::EchoingEditor;
use crate::model::{MAX_LINE_BYTES, PlainText};
use crate::session::Input;

/// An editor, and a model of the VT100 that shows its output.
struct Terminal {
    editor: EchoingEditor,
    columns: usize,
    /// The second cell of a wide character is an empty string.
    rows: Vec<Vec<String>>,
    row: usize,
    /// One past the last column while the terminal is waiting to wrap.
    column: usize,
}

impl Terminal {
    fn at_prompt(columns: usize) -> Self {
        let editor = EchoingEditor::new(columns as u32);
        let mut terminal = Self { editor, columns, rows: Vec::new(), row: 0, column: 0 };
        terminal.show("", "> ", false);
        terminal
    }

    fn show(&mut self, lines: &str, prompt: &str, is_secret: bool) {
        self.editor.show(lines, prompt, Some(is_secret));
        self.draw();
    }

    fn press(&mut self, keys: impl AsRef<[u8]>) -> Vec<Input> {
        let inputs = keys.as_ref().iter().filter_map(|&key| self.editor.push(key)).collect();
        self.draw();
        inputs
    }

    fn text(&self) -> String {
        let rows: Vec<_> = self.rows.iter().map(|row| row.concat().trim_end().to_owned()).collect();
        rows.join("\n").trim_end().to_owned()
    }

    fn draw(&mut self) {
        let output = self.editor.take_output();
        let mut rest = output.chars();
        while let Some(next) = rest.next() {
            match next {
                '\r' => self.column = 0,
                '\n' => self.row += 1,
                '\x08' => self.column = self.column.min(self.columns - 1).saturating_sub(1),
                '\x1b' => {
                    let end = rest.as_str().find(['A', 'J']).unwrap();
                    let (sequence, after) = rest.as_str().split_at(end + 1);
                    self.obey(sequence);
                    rest = after.chars();
                }
                _ => self.put(next),
            }
        }
    }

    fn obey(&mut self, sequence: &str) {
        if sequence == "[J" {
            assert_eq!(self.column, 0);
            self.rows.truncate(self.row);
        } else {
            self.row -= sequence.trim_matches(['[', 'A']).parse::<usize>().unwrap();
        }
    }

    fn put(&mut self, character: char) {
        let width = character.width().expect("no other control character is sent");
        if self.column + width > self.columns {
            self.row += 1;
            self.column = 0;
        }
        self.rows.resize(self.rows.len().max(self.row + 1), vec![" ".into(); self.columns]);
        let cells = &mut self.rows[self.row][..];
        if width == 0 {
            cells[self.column.saturating_sub(1)].push(character);
        } else {
            cells[self.column..self.column + width].fill(String::new());
            cells[self.column] = character.into();
            self.column += width;
        }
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
        assert_eq!((terminal.text().as_str(), terminal.column), ("> a", 3), "{character}");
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

/// Keys and pieces of keys. An empty one stands for news.
fn packets() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let keys = "a|bc|word |\t|é|李|😀|\x7f|\x7f|\x08|\x15|\x1b[A|\u{9b}|";
    let key = prop::sample::select(keys.split('|').map(Vec::from).collect::<Vec<_>>());
    let stray = (0x20..=0xff_u8).prop_map(|byte| vec![byte]);
    prop::collection::vec(prop_oneof![8 => key, 1 => stray], 0..60)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(4022),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn edits_and_news_leave_the_screen_as_one_fresh_drawing_would(
        packets in packets(),
        columns in 3..30_usize,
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
        prop_assert_eq!((slow.row, slow.column), (at_once.row, at_once.column));
        prop_assert_eq!(slow.press("\r"), at_once.press("\r"));
    }
}
