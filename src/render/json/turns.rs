//! Each game's question, as the fields of a `prompt` event, and as `gamehall run` is sent it.

use serde::{Deserialize, Serialize};

use crate::games::{Answers, Move, Turn, Value};
use crate::model::{GameKind, ShortWord, as_object};

#[derive(Serialize)]
pub(crate) struct TurnShape {
    prompt: &'static str,
    #[serde(flatten, serialize_with = "as_object")]
    fields: Vec<(ShortWord, Value)>,
    /// Only for a script.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moves: Vec<Move>,
}

/// It comes before each such prompt in `mode run`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename = "question")]
pub(crate) struct QuestionShape {
    pub line: String,
    pub answers: Answers,
}

impl From<&Turn> for TurnShape {
    fn from(turn: &Turn) -> Self {
        let fields = turn.fields().filter(|(field, _)| field.is_in_the_prompt);
        Self {
            prompt: prompt_word(turn.game()),
            fields: fields.map(|(field, value)| (field.name, value)).collect(),
            moves: if let Turn::Script(position) = turn {
                position.moves.clone()
            } else {
                Vec::new()
            },
        }
    }
}

impl From<&Turn> for QuestionShape {
    fn from(turn: &Turn) -> Self {
        Self { line: turn.line(), answers: turn.answers() }
    }
}

fn prompt_word(game: GameKind) -> &'static str {
    if game == GameKind::WAGERED { "point" } else { game.word() }
}

/// The pages' checker is told each game's fields.
#[cfg(test)]
impl ts_rs::TS for TurnShape {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(_: &ts_rs::Config) -> String {
        let mut prompts = Vec::new();
        for game in GameKind::COMPILED.into_iter().filter(|&game| game != GameKind::Pairs) {
            let fields = game.fields().iter().filter(|field| field.is_in_the_prompt).map(|field| {
                let is_a_list = field.shape != crate::games::Shape::Number;
                format!(" {}: number{},", field.name, if is_a_list { "[]" } else { "" })
            });
            prompts.push(format!(
                "{{ prompt: {:?},{} }}",
                prompt_word(game),
                fields.collect::<String>()
            ));
        }
        // A script's prompt is its name, which the checker cannot tell from the other prompts' words.
        prompts.push(r#"{ prompt: "(script)", moves: (number | string)[] }"#.to_owned());
        prompts.join(" | ")
    }

    fn inline(config: &ts_rs::Config) -> String {
        Self::name(config)
    }
}
