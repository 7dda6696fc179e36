//! The student's program: started once, asked a line at a time, and never left running.

use std::io::Write;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::PASSWORD_VARIABLE;
use super::build::Launch;
use super::mistake::{Mistake, cannot_start};
use crate::cli::remote::shown_safely;
use crate::games::Move;
use crate::model::Language;
use crate::render::json::QuestionShape;

/// No answer is anywhere near this long, even with blank lines before it.
const MOST_BYTES: u64 = 16 * 1024;
/// How long a program gets to show what it is doing wrong, or to exit by itself.
const GRACE: Duration = Duration::from_millis(300);

pub(super) struct Program {
    child: Child,
    /// Kept apart, since `Child` forgets its id once it has exited.
    id: Option<u32>,
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    pub patience: Duration,
    language: Option<Language>,
    last_question: Option<QuestionShape>,
    slowest_answer: Duration,
    input_has_ended: Arc<AtomicBool>,
    last_words: JoinHandle<Vec<u8>>,
}

impl Program {
    pub(super) fn start(launch: &Launch, patience: Duration) -> Result<Self> {
        let (name, arguments) = launch.words.split_first().context("name a program after --")?;
        let mut command = Command::new(name);
        command
            .args(arguments)
            .env_remove(PASSWORD_VARIABLE)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true);
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.spawn().map_err(|cause| anyhow!(cannot_start(name, &cause)))?;
        let output = BufReader::new(child.stdout.take().context("the program has no output")?);
        let errors = child.stderr.take().context("the program has no standard error")?;
        let input_has_ended = Arc::new(AtomicBool::new(false));
        Ok(Self {
            id: child.id(),
            input: child.stdin.take(),
            output,
            child,
            patience,
            language: launch.language,
            last_question: None,
            slowest_answer: Duration::ZERO,
            last_words: tokio::spawn(pass_on(errors, input_has_ended.clone())),
            input_has_ended,
        })
    }

    pub(super) async fn ask(&mut self, question: &QuestionShape) -> Result<Move> {
        let asked = Instant::now();
        let answer = self.exchange(question).await;
        self.slowest_answer = self.slowest_answer.max(asked.elapsed());
        self.last_question = Some(question.clone());
        match answer {
            Ok(made) => Ok(made),
            Err(mistake) => {
                let mistake = self.look_closer(mistake).await;
                Err(self.explain(&mistake))
            }
        }
    }

    /// Ends its input. What it then says on standard error is shown only if it ends well, since many a
    /// correct program just fails to read.
    pub(super) async fn finish(&mut self) {
        // What it has written so far is not held back.
        tokio::time::sleep(Duration::from_millis(5)).await;
        self.input_has_ended.store(true, Ordering::Relaxed);
        self.input = None;
        let ended_well =
            matches!(timeout(GRACE, self.child.wait()).await, Ok(Ok(status)) if status.success());
        if ended_well && let Ok(Ok(last_words)) = timeout(GRACE, &mut self.last_words).await {
            let _ = std::io::stderr().write_all(&last_words);
        }
    }

    /// One stray line puts every later answer a question late. Each may still be legal, so it shows only
    /// here, as one answer too many. What comes once its input has ended is no answer: many a correct
    /// program goes round its loop once more.
    pub(super) async fn finish_and_count_answers(&mut self) -> Result<()> {
        let extra = self
            .another_line((3 * self.slowest_answer).clamp(GRACE / 6, self.patience.max(GRACE)))
            .await;
        self.finish().await;
        extra.map_or(Ok(()), |line| Err(self.explain(&Mistake::SecondLine(line))))
    }

    fn explain(&self, mistake: &Mistake) -> anyhow::Error {
        let question =
            self.last_question.as_ref().map(|last| shown_safely(&last.line)).unwrap_or_default();
        anyhow!(mistake.explain(question.as_str(), self.language))
    }

    /// `None` if it prints nothing but white space in that time.
    async fn another_line(&mut self, wait: Duration) -> Option<String> {
        let mut printed = Vec::new();
        let _ = timeout(wait, self.read_a_line(&mut printed)).await;
        Some(as_text(&printed)).filter(|line| !line.is_empty())
    }

    async fn exchange(&mut self, question: &QuestionShape) -> Result<Move, Mistake> {
        let mut printed = Vec::new();
        let reading =
            timeout(self.patience, self.send_and_read(&question.line, &mut printed)).await;
        let text = as_text(&printed);
        reading
            .map_err(|_| Mistake::Silent { waited: self.patience, unfinished: text.clone() })??;

        let answers = question.answers.clone();
        let made = answers.read(&text).map_err(|_| {
            let looks_like_a_move =
                text.parse::<f64>().is_ok() || Move::read(&text).is_some() || text.len() == 1;
            if looks_like_a_move {
                Mistake::Illegal(text, answers.clone())
            } else {
                Mistake::NotAMove(text)
            }
        })?;
        match as_text(self.output.buffer()).lines().next() {
            Some(second) => Err(Mistake::SecondLine(second.to_owned())),
            None => Ok(made),
        }
    }

    async fn send_and_read(
        &mut self,
        question: &str,
        printed: &mut Vec<u8>,
    ) -> Result<(), Mistake> {
        let input = self.input.as_mut().ok_or(Mistake::Stopped(None))?;
        // If it has stopped reading, what it printed or how it exited says more than this error.
        let _ = input.write_all(format!("{question}\n").as_bytes()).await;
        self.read_a_line(printed).await
    }

    /// Reads up to the end of the first line that is not blank.
    async fn read_a_line(&mut self, printed: &mut Vec<u8>) -> Result<(), Mistake> {
        let mut output = (&mut self.output).take(MOST_BYTES);
        while printed.trim_ascii().is_empty() || !printed.ends_with(b"\n") {
            if output.read_until(b'\n', printed).await.unwrap_or(0) == 0 {
                return Err(if output.limit() == 0 {
                    Mistake::Endless
                } else {
                    Mistake::Stopped(None)
                });
            }
        }
        Ok(())
    }

    /// A wrong line may be the first of a flood, and a closed pipe the first sign of a crash.
    async fn look_closer(&mut self, mistake: Mistake) -> Mistake {
        if let Mistake::Stopped(None) = mistake {
            let status = timeout(GRACE, self.child.wait()).await.ok().and_then(Result::ok);
            // Its own account of a crash comes first.
            let _ = timeout(GRACE, &mut self.last_words).await;
            return Mistake::Stopped(status);
        }
        // An answer that is illegal here may have been meant for the question before.
        let second_line =
            if let Mistake::Illegal(..) = mistake { self.another_line(GRACE).await } else { None };
        let mistake = second_line.map_or(mistake, Mistake::SecondLine);
        let mut more = (&mut self.output).take(MOST_BYTES);
        let _ = timeout(GRACE, tokio::io::copy(&mut more, &mut tokio::io::sink())).await;
        if more.limit() == 0 { Mistake::Endless } else { mistake }
    }
}

/// Some tools begin their output with a byte order mark, and a C string may be written with its end.
fn as_text(printed: &[u8]) -> String {
    String::from_utf8_lossy(printed).replace(['\u{feff}', '\0'], "").trim().to_owned()
}

/// Copies standard error to ours. What comes once the input has ended is returned instead.
async fn pass_on(mut errors: ChildStderr, input_has_ended: Arc<AtomicBool>) -> Vec<u8> {
    let (mut held, mut chunk) = (Vec::new(), [0; 8192]);
    while let Ok(length @ 1..) = errors.read(&mut chunk).await {
        if !input_has_ended.load(Ordering::Relaxed) {
            let _ = std::io::stderr().write_all(&chunk[..length]);
            // A flood of it must not keep the time limit from being looked at.
            tokio::task::yield_now().await;
        } else if held.len() < MOST_BYTES as usize {
            held.extend(&chunk[..length]);
        }
    }
    held
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Some(id) = self.id {
            kill_with_its_children(id);
        }
    }
}

/// The program may be a script or a launcher, with the real one as its child.
#[cfg(unix)]
fn kill_with_its_children(id: u32) {
    use nix::sys::signal::{Signal, killpg};
    let _ = killpg(nix::unistd::Pid::from_raw(id.cast_signed()), Signal::SIGKILL);
}

#[cfg(not(unix))]
fn kill_with_its_children(id: u32) {
    let mut taskkill = std::process::Command::new("taskkill");
    let _ = taskkill.args(["/F", "/T", "/PID", &id.to_string()]).output();
}
