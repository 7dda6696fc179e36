//! What a beginner's program does wrong, each with what to do about it.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use crate::games::{Answers, Move};
use crate::model::PlainText;

const MOST_QUOTED_CHARS: usize = 80;
const EXITED: &str = "your program exited without answering.\n\
    It is started once, and must answer questions in a loop until its input ends.";
const ENDLESS: &str = "your program prints without end.\n\
    It must print one line, and then wait for the next question.\n\
    Look for a loop that goes on after a read has failed.";
const FLUSH: &str = "End the answer with a line end, and flush it:\n\
    cout << move << endl; in C++, or print(move, flush=True) in Python.\n\
    It may also be reading more numbers than there are. If it is slow, raise --timeout.";
const ONLY_THE_MOVE: &str = "Print only the move. Send prompts and debugging text to standard error,\n\
    which is shown to you: cerr in C++, or file=sys.stderr in Python.";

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
    pub(super) fn explain(&self, question: &str) -> String {
        let explanation = match self {
            Self::Stopped(Some(status)) if status.success() => EXITED.to_owned(),
            Self::Stopped(Some(status)) => format!(
                "your program crashed ({status}).\n\
                 To see why, run it yourself and type the question."
            ),
            Self::Stopped(None) => "your program closed its input or output.".to_owned(),
            Self::Silent { waited, unfinished } if could_be_a_move(unfinished) => {
                format!("your program gave no answer in {waited:?}.\n{FLUSH}")
            }
            Self::Silent { unfinished: text, .. } | Self::NotAMove(text) => {
                let text = quoted(text);
                format!("your program printed {text}, which is not a move.\n{ONLY_THE_MOVE}")
            }
            Self::Illegal(text, answers) => {
                let (text, legal) = (quoted(text), legal(answers));
                format!(
                    "your program answered {text}, which is an illegal move.\nIt must be {legal}."
                )
            }
            Self::SecondLine(text) => {
                let text = quoted(text);
                format!("your program printed a second line, {text}.\n{ONLY_THE_MOVE}")
            }
            Self::Endless => ENDLESS.to_owned(),
        };
        format!("{explanation}\nThe question was: {question}")
    }
}

pub(super) fn cannot_start(program: &OsStr, cause: &io::Error) -> String {
    let path = Path::new(program);
    let name = path.display();
    match path.extension().and_then(OsStr::to_str) {
        Some("cpp" | "cc" | "c") => {
            format!("{name} is source code. Compile it, and run the result: g++ {name} -o bot")
        }
        Some("py") if path.exists() => {
            format!("cannot start {name} by itself. Put Python in front: -- python3 {name}")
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

fn quoted(text: &str) -> String {
    format!("\"{}\"", PlainText::new(text.chars().take(MOST_QUOTED_CHARS).collect::<String>()))
}
