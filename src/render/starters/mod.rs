//! Programs for students to start from. Each reads its games' fields, and plays legally and badly.

use askama::Template;

use super::games::texts;
use crate::games::{Answers, Catalogue, FormulaDraws, Game, Shape, script};
use crate::model::{GameKind, Language, Name};

/// A field of one of these names gets an underscore after it.
const RESERVED: &str = "abstract and as asm assert async auto await bool boolean break byte case catch char cin \
    class const continue cout def default del delete do double elif else endl enum except export extends extern \
    false final finally float for friend from game global goto if implements import in inline input int interface \
    is lambda len long main namespace native new next nonlocal not null numbers operator or package pass print private \
    protected public raise range register return short signed static string struct super switch sys template this throw \
    throws true try typedef union unsigned using vector virtual void volatile while with xor yield";

struct Function {
    game: GameKind,
    /// What follows `gamehall run --game`.
    option: String,
    comment: Vec<String>,
    parameters: Vec<Parameter>,
    /// An expression that gives a move.
    answer: String,
    returns_a_word: bool,
}

struct Parameter {
    name: String,
    is_a_list: bool,
    /// That of a list whose length the line does not give.
    fixed_length: Option<usize>,
}

#[derive(Template)]
#[template(path = "bot.cpp.txt")]
struct Cpp<'a>(&'a [Function]);

#[derive(Template)]
#[template(path = "bot.c.txt")]
struct C<'a>(&'a [Function]);

#[derive(Template)]
#[template(path = "bot.py.txt")]
struct Python<'a>(&'a [Function]);

#[derive(Template)]
#[template(path = "Bot.java.txt")]
struct Java<'a>(&'a [Function]);

impl Language {
    pub(crate) fn starter(self, games: &[GameKind]) -> String {
        let different = games.iter().enumerate().filter(|&(at, game)| !games[..at].contains(game));
        let functions: Vec<Function> = different.map(|(_, &game)| Function::new(game)).collect();
        let source = match self {
            Self::Cpp => Cpp(&functions).to_string(),
            Self::C => C(&functions).to_string(),
            Self::Python => Python(&functions).to_string(),
            Self::Java => Java(&functions).to_string(),
        };
        source + "\n"
    }
}

impl Function {
    fn new(game: GameKind) -> Self {
        let parameters = game.fields().iter().filter(|field| field.is_in_the_line).map(|field| {
            let is_reserved = RESERVED.split(' ').any(|word| word == field.name.as_str());
            Parameter {
                name: format!("{}{}", field.name, if is_reserved { "_" } else { "" }),
                is_a_list: field.shape != Shape::Number,
                fixed_length: if let Shape::ListOf(length) = field.shape {
                    Some(length)
                } else {
                    None
                },
            }
        });
        // In a comment, a backslash joins two lines in C and begins an escape in Java.
        let mut comment: Vec<String> =
            texts(game).for_programs.lines().map(|line| line.replace('\\', "/")).collect();
        let answer =
            match game.script().map(|script| script::usual_moves(script).unwrap_or_default()) {
                Some(moves) => {
                    let examples: Vec<String> =
                        moves.iter().take(6).map(ToString::to_string).collect();
                    comment.push(format!("Return a move, such as: {}", examples.join(", ")));
                    let first = examples.first().map_or("1", String::as_str);
                    if moves.iter().all(|made| made.whole_number().is_some()) {
                        first.to_owned()
                    } else {
                        format!("\"{first}\"")
                    }
                }
                None => compiled_answer(game).to_owned(),
            };
        let comes_with_gamehall = Catalogue::default().named(game.name()) == Some(game);
        Self {
            game,
            option: format!("{game}{}", if comes_with_gamehall { "" } else { ".lua" }),
            comment,
            parameters: parameters.collect(),
            returns_a_word: answer.starts_with('"'),
            answer,
        }
    }

    /// The parameters with commas between, each written as `number` or `list` with its name for `NAME`.
    fn list(&self, number: &str, list: &str) -> String {
        let written =
            |one: &Parameter| if one.is_a_list { list } else { number }.replace("NAME", &one.name);
        self.parameters.iter().map(written).collect::<Vec<_>>().join(", ")
    }
}

fn compiled_answer(game: GameKind) -> &'static str {
    let example =
        Game::deal(game, &mut FormulaDraws::new("starter", 1, &Name::unchecked("starter")));
    match example.and_then(|example| example.turn()).map(|turn| turn.answers()) {
        Some(Answers::Guesses { .. }) => "low",
        Some(Answers::Calls) => "\"h\"",
        _ => "1",
    }
}

impl Parameter {
    /// `reading` is the expression that reads a number.
    fn length(&self, reading: &str) -> String {
        self.fixed_length.map_or(reading.to_owned(), |length| length.to_string())
    }
}
