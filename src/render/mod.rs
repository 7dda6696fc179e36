//! Events to text or JSON. A session's wording lives here; only the rules of tournament formats and
//! options are stated beside their own code.

mod admin;

mod contests;
pub(crate) mod games;
mod homework;
pub(crate) mod json;
mod marks;
mod menu;
mod puzzles;
mod refusals;
mod register;
mod remarks;
mod reports;
mod review;
mod room;
mod screen;
mod scripts;
mod standings;
pub(crate) mod starters;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod tournament_list;
mod words;

pub(crate) use contests::rounds_and_games;
pub(crate) use homework::scoring;
pub(crate) use refusals::message as refusal;
pub(crate) use remarks::rejection;
pub(crate) use reports::{activity, tie_rule};
pub(crate) use room::headline;
pub(crate) use scripts::{list_of_games, script_check};
pub(crate) use words::{count, pause_reason, percent, range};

use self::screen::Screen;
use crate::session::{Asking, Cause, Event, Mode, Prompt};

/// Remembers what one reader has asked for: text or JSON, and colour.
#[derive(Default)]
pub(crate) struct Renderer {
    mode: Mode,
    color: bool,
}

/// One batch of events, ready to send.
#[derive(Default)]
pub(crate) struct Frame {
    /// Whole lines, each ended by CR LF, and then the prompt if it is a text one.
    pub text: String,
    pub prompt_start: usize,
    pub asking: Option<Asking>,
    pub closes: bool,
    /// What the text was made from, for a transport that sends the events too.
    pub events: Vec<Event>,
}

impl Frame {
    pub(crate) fn goodbye(text: String) -> Self {
        Self { prompt_start: text.len(), text, closes: true, ..Self::default() }
    }
}

impl Renderer {
    /// `interrupts` says that the reader has not ended the prompt's line with an answer.
    pub(crate) fn render(&mut self, events: Vec<Event>, interrupts: bool) -> Frame {
        if events.is_empty() {
            return Frame::default();
        }
        let mut screen = Screen::new(self.color);
        if self.mode == Mode::Text && interrupts {
            screen.blank();
        }
        let mut prompt_start = None;
        let mut asking = None;
        let mut closes = false;
        // The greeting's prompt has no line end, and the first JSON must start a line of its own.
        let switches_to_json = |event: &Event| matches!(event, Event::Mode(Mode::Json | Mode::Run));
        if self.mode == Mode::Text && events.iter().any(switches_to_json) {
            screen.blank();
            self.mode = Mode::Json;
        }
        for event in &events {
            match *event {
                Event::Mode(mode) => self.mode = mode,
                Event::Color(color) | Event::LoggedIn { color, .. } => self.color = color,
                Event::Closed(_) => closes = true,
                _ => {}
            }
            screen.color = self.color;
            match self.mode {
                Mode::Text => text::write(&mut screen, event),
                Mode::Json | Mode::Run => write_json(&mut screen, event, self.mode),
            }
            if let Event::Prompt(asked) = event {
                if self.mode == Mode::Text {
                    prompt_start = Some(screen.len());
                    text::write_prompt(&mut screen, asked);
                }
                asking = Some(asked.clone());
            }
        }
        let prompt_start = prompt_start.unwrap_or(screen.len());
        Frame { text: screen.into_text(), prompt_start, asking, closes, events }
    }
}

fn write_json(screen: &mut Screen, event: &Event, mode: Mode) {
    // A program does not need to hear a question again just because news came in between.
    if !matches!(event, Event::Prompt(Asking { cause: Cause::Repeat, .. })) {
        if let (Mode::Run, Event::Prompt(Asking { prompt: Prompt::Turn(turn), .. })) = (mode, event)
        {
            screen.line(json::to_text(&json::QuestionShape::from(turn)));
        }
        screen.line(json::to_text(&json::WireEvent::from(event)));
    }
}
