//! `gamehall connect`: a client for people, which needs no other program.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::address::Address;
use super::{ssh, tell};

/// How the prompts for a secret end. They are published, so they do not change.
const SECRET_PROMPTS: [&str; 3] = ["assword: ", "Admin key: ", "Sign-up code: "];
const PROMPTS: [&str; 3] = [": ", "> ", "\"unasked\":false}\r\n"];
const LONGEST_ENDING: usize = 32;

pub(super) async fn connect(server: &Address) -> Result<()> {
    let mut stream = ssh::connect(server).await?;
    let (turns, waiting) = mpsc::channel();
    let (typed, mut lines) = unbounded_channel();
    // A read of the keyboard cannot be cancelled, so it gets a thread that nobody waits for.
    thread::Builder::new().spawn(move || read_lines(&waiting, &typed)).context("cannot start")?;

    let mut ending = Vec::new();
    // While a line is being typed, whether it is hidden.
    let mut typing = None;
    let mut has_input = true;
    loop {
        let mut arrived = Vec::with_capacity(4096);
        tokio::select! {
            count = stream.read_buf(&mut arrived) => {
                if count.context("the connection broke")? == 0 {
                    break;
                }
            }
            line = lines.recv(), if has_input => {
                typing = None;
                ending.clear();
                has_input = line.is_some();
                match line {
                    Some(line) => stream.write_all(&line).await?,
                    None => stream.shutdown().await?,
                }
            }
        }
        io::stdout().write_all(&arrived).and_then(|()| io::stdout().flush())?;
        ending.extend(arrived);
        ending.drain(..ending.len().saturating_sub(LONGEST_ENDING));
        let ends_with =
            |endings: [&str; 3]| endings.iter().any(|one| ending.ends_with(one.as_bytes()));
        // The next line is read only at a prompt, since only then is it known to be a secret.
        if typing.is_none() && ends_with(PROMPTS) {
            typing = Some(ends_with(SECRET_PROMPTS) && io::stdin().is_terminal());
            let _ = turns.send(typing == Some(true));
        }
    }
    if typing == Some(true) {
        // Leaving now would leave the terminal showing nothing that is typed.
        tell("Press Enter.");
        lines.recv().await;
    }
    Ok(())
}

/// Reads a line for each turn, which says whether to hide it. It stops at the end of the input.
fn read_lines(turns: &mpsc::Receiver<bool>, typed: &UnboundedSender<Vec<u8>>) -> Option<()> {
    for is_secret in turns {
        let line = if is_secret {
            rpassword::read_password().ok()?
        } else {
            io::stdin().lines().next()?.ok()?
        };
        typed.send(format!("{line}\n").into_bytes()).ok()?;
    }
    None
}
