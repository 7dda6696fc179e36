//! The student's program: started once, asked a line at a time, and never left running.

use std::ffi::OsString;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

use super::PASSWORD_VARIABLE;
use super::mistake::{Mistake, cannot_start};
use crate::cli::remote::shown_safely;
use crate::games::Move;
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
    patience: Duration,
}

impl Program {
    pub(super) fn start(words: &[OsString], patience: Duration) -> Result<Self> {
        let (name, arguments) = words.split_first().context("name a program after --")?;
        let mut command = Command::new(name);
        command
            .args(arguments)
            .env_remove(PASSWORD_VARIABLE)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true);
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.spawn().map_err(|cause| anyhow!(cannot_start(name, &cause)))?;
        let output = BufReader::new(child.stdout.take().context("the program has no output")?);
        Ok(Self { id: child.id(), input: child.stdin.take(), output, child, patience })
    }

    pub(super) async fn ask(&mut self, question: &QuestionShape) -> Result<Move> {
        match self.exchange(question).await {
            Ok(made) => Ok(made),
            Err(mistake) => Err(anyhow!(
                self.look_closer(mistake).await.explain(shown_safely(&question.line).as_str())
            )),
        }
    }

    /// Ends its input, and gives it a moment to print any last words to standard error.
    pub(super) async fn finish(mut self) {
        self.input = None;
        let _ = timeout(GRACE, self.child.wait()).await;
    }

    async fn exchange(&mut self, question: &QuestionShape) -> Result<Move, Mistake> {
        let mut printed = Vec::new();
        let reading =
            timeout(self.patience, self.send_and_read(&question.line, &mut printed)).await;
        let text = String::from_utf8_lossy(&printed).trim().to_owned();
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
        match String::from_utf8_lossy(self.output.buffer()).trim().lines().next() {
            Some(second) => Err(Mistake::SecondLine(second.to_owned())),
            None => Ok(made),
        }
    }

    /// Reads up to the end of the first line that is not blank.
    async fn send_and_read(
        &mut self,
        question: &str,
        printed: &mut Vec<u8>,
    ) -> Result<(), Mistake> {
        let input = self.input.as_mut().ok_or(Mistake::Stopped(None))?;
        // If it has stopped reading, what it printed or how it exited says more than this error.
        let _ = input.write_all(format!("{question}\n").as_bytes()).await;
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
            return Mistake::Stopped(
                timeout(GRACE, self.child.wait()).await.ok().and_then(Result::ok),
            );
        }
        let mut more = (&mut self.output).take(MOST_BYTES);
        let _ = timeout(GRACE, tokio::io::copy(&mut more, &mut tokio::io::sink())).await;
        if more.limit() == 0 { Mistake::Endless } else { mistake }
    }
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
