//! Events to text or JSON. All of a session's wording lives here.

mod contests;
mod games;
pub(crate) mod json;
mod refusals;
mod remarks;
mod reports;
mod screen;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub(crate) use contests::{pause_reason, ranking_rule};
pub(crate) use refusals::message as refusal;
pub(crate) use remarks::turnaway;
pub(crate) use reports::{activity, tie_rule};

use self::screen::Screen;
use crate::session::{Asking, Event, Mode};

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
}

impl Frame {
    pub(crate) fn goodbye(text: String) -> Self {
        Self { prompt_start: text.len(), text, asking: None, closes: true }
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
        let (mut prompt_start, mut asking, mut closes) = (None, None, false);
        let switches_to_json = |event: &Event| matches!(event, Event::Mode(Mode::Json));
        if self.mode == Mode::Text && events.iter().any(switches_to_json) {
            screen.blank();
            self.mode = Mode::Json;
        }
        for event in events {
            match event {
                Event::Mode(mode) => self.mode = mode,
                Event::Color(color) | Event::LoggedIn { color, .. } => self.color = color,
                Event::Closed(_) => closes = true,
                _ => {}
            }
            screen.color = self.color;
            match self.mode {
                Mode::Text => text::write(&mut screen, &event),
                Mode::Json => {
                    json::event(&event).into_iter().for_each(|object| screen.line(object))
                }
            }
            if let Event::Prompt(asked) = event {
                if self.mode == Mode::Text {
                    prompt_start = Some(screen.len());
                    text::write_prompt(&mut screen, &asked);
                }
                asking = Some(asked);
            }
        }
        let prompt_start = prompt_start.unwrap_or(screen.len());
        Frame { text: screen.into_text(), prompt_start, asking, closes }
    }
}
