//! What a beginner's program does wrong, each with what to do about it.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use crate::games::{Answers, Move};
use crate::model::Language;

const MOST_QUOTED_CHARS: usize = 80;
const EXITED: &str = "your program exited without answering.\n\
    It is started once, and must answer questions in a loop until its input ends.";
const ENDLESS: &str = "your program prints without end.\n\
    It must print one line, and then wait for the next question.\n\
    Look for a loop that goes on after a read has failed.";
/// With this, Windows' stand-in for Python says that there is none.
const STORE_PYTHON: i32 = 9009;

pub(super) enum Mistake {
    /// With no status, it closed its output and ran on.
    Stopped(Option<ExitStatus>),
    Silent {
        waited: Duration,
        unfinished: String,
    },
    NotAMove(String),
    Illegal(String, Answers),
    SecondLine(String),
    Endless,
}

impl Mistake {
    pub(super) fn explain(&self, question: &str, language: Option<Language>) -> String {
        let only_the_move = only_the_move(language);
        let explanation = match self {
            Self::Stopped(Some(status)) if status.code() == Some(STORE_PYTHON) => {
                "Windows has no Python of that name. Give just the file, as in: gamehall run bot.py".to_owned()
            }
            Self::NotAMove(text) if text == "None" => {
                "your program printed \"None\". A function has ended without a return, in this case at least.".to_owned()
            }
            Self::Stopped(Some(status)) if status.success() => EXITED.to_owned(),
            Self::Stopped(Some(status)) => format!(
                "your program crashed ({status}).\n\
                 To see why, run it yourself and type the question."
            ),
            Self::Stopped(None) => "your program closed its input or output.".to_owned(),
            Self::Silent { waited, unfinished } if could_be_a_move(unfinished) => {
                format!("your program gave no answer in {waited:?}.\n{}", causes_of_silence(language))
            }
            Self::Silent { unfinished: text, .. } | Self::NotAMove(text) => {
                let text = quoted(text);
                format!("your program printed {text}, which is not a move.\n{only_the_move}")
            }
            Self::Illegal(text, answers) => {
                let (text, legal) = (quoted(text), legal(answers));
                format!(
                    "your program answered {text}, which is an illegal move.\nIt must be {legal}."
                )
            }
            Self::SecondLine(text) => {
                let text = quoted(text);
                format!("your program printed a second line, {text}, so it gave more answers than it had questions.\n\
                    Look for a leftover print, which may be at its start.\n{only_the_move}")
            }
            Self::Endless => ENDLESS.to_owned(),
        };
        format!("{explanation}\nThe question was: {question}")
    }
}

fn only_the_move(language: Option<Language>) -> String {
    let how = match language {
        Some(Language::Python) => "print(..., file=sys.stderr)",
        Some(Language::Java) => "System.err",
        Some(Language::C) => "fprintf(stderr, ...)",
        Some(Language::Cpp) => "cerr",
        None => "cerr in C++, or fprintf(stderr, ...) in C",
    };
    format!(
        "Print only the move. Send prompts and debugging text to standard error,\nwhich is shown to you: {how}."
    )
}

fn causes_of_silence(language: Option<Language>) -> String {
    let flush = match language {
        Some(Language::Python) => "print(move, flush=True)",
        Some(Language::Java) => "System.out.println(move);",
        Some(Language::C) => "printf(\"%d\\n\", move); fflush(stdout);",
        Some(Language::Cpp) => "cout << move << endl;",
        None => "cout << move << endl; in C++, or fflush(stdout); in C",
    };
    format!(
        "The likely causes:\n\
         - A loop or a recursion never ends.\n\
         - The answer needs a line end and a flush: {flush}\n\
         - It reads more numbers than the question has.\n\
         - It is just slow. If so, raise --timeout."
    )
}

pub(super) fn cannot_start(program: &OsStr, cause: &io::Error) -> String {
    let path = Path::new(program);
    let name = path.display();
    match path.extension().and_then(OsStr::to_str) {
        _ if !path.exists() && name.to_string().contains(' ') => {
            format!("no program is called \"{name}\". Leave out the quotes: -- {name}")
        }
        Some(extension) if extension.parse::<Language>().is_ok() => {
            format!("{name} is source code. Leave out the --, and it is built and started for you")
        }
        None if path.with_extension("exe").is_file() => {
            format!(
                "the program {name} was not found. For the one in this folder, write: .\\{name}.exe"
            )
        }
        _ if cause.kind() != io::ErrorKind::NotFound => format!("cannot start {name}: {cause}"),
        _ if path.is_file() && path.components().count() == 1 => {
            format!("the program {name} was not found. For the one in this folder, write: ./{name}")
        }
        _ => format!(
            "the program {name} was not found. Has it been compiled, and is it in this folder?"
        ),
    }
}

fn could_be_a_move(unfinished: &str) -> bool {
    unfinished.is_empty() || Move::read(unfinished).is_some()
}

fn legal(answers: &Answers) -> String {
    match answers.all().last() {
        _ if let Answers::Listed(_) = answers => format!("one of: {}", answers.in_words()),
        Some(Move::Number(highest)) => format!("a whole number from 1 to {highest}"),
        _ => "h or l".to_owned(),
    }
}

/// A character that cannot be seen is shown by its code.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(MOST_QUOTED_CHARS).collect::<String>())
}
