//! What an admin can do. Each command is a row of a table, beside the function that carries it out.
//!
//! Sessions and `gamehall admin` both come through [`Admin::run`], having checked the key.

mod console;
mod homework;
mod people;
mod reply;
mod roster_request;
mod server;
mod tournaments;

use std::net::IpAddr;
use std::sync::Arc;

pub(crate) use console::ConsoleRequest;
use futures_util::future::BoxFuture;
pub(crate) use reply::{AdminReply, Confirmation};
pub(crate) use roster_request::RosterRequest;
use tracing::Instrument;

use crate::accounts::Accounts;
use crate::coursework::Official;
use crate::hall::Hall;
use crate::model::{Arguments, Name, Refusal};

type Answer = Result<AdminReply, Refusal>;
type Handler = for<'a> fn(&'a Admin, Arguments<'a>) -> BoxFuture<'a, Answer>;

#[derive(Debug)]
pub(crate) struct AdminCommand {
    pub usage: &'static str,
    pub summary: &'static str,
    logging: Logging,
    staff: Staff,
    handler: Handler,
}

/// Whether staff, who have no key, may give a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Staff {
    May,
    /// Unless its first word names one of them.
    MayOnStudents,
    MayNot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Logging {
    Whole,
    /// The arguments are private: a real name, an ID, or who has extra time.
    WithoutArguments,
    /// The first argument names a tournament or homework. The next may be a student's ID, so the
    /// hall logs the ruling, with the account's name.
    FirstArgument,
    /// Health checks give it every few seconds, so it is logged only at the finest level.
    Routine,
}

const fn command(usage: &'static str, summary: &'static str, handler: Handler) -> AdminCommand {
    AdminCommand { usage, summary, logging: Logging::Whole, staff: Staff::May, handler }
}

impl AdminCommand {
    const fn logged(self, logging: Logging) -> Self {
        Self { logging, ..self }
    }

    const fn staff(self, staff: Staff) -> Self {
        Self { staff, ..self }
    }

    pub(crate) fn needs_the_key(&self) -> bool {
        self.staff == Staff::MayNot
    }
}

/// In the order that `help` lists them.
pub(crate) fn commands() -> impl Iterator<Item = &'static AdminCommand> {
    [server::COMMANDS, people::COMMANDS, tournaments::COMMANDS, homework::COMMANDS]
        .into_iter()
        .flatten()
}

/// Someone who has shown the right to give a command, and what they may act on.
pub(crate) struct Admin {
    pub hall: Arc<Hall>,
    pub accounts: Arc<Accounts>,
    /// `None` for `gamehall admin`.
    pub name: Option<Name>,
    pub address: IpAddr,
    pub official: Official,
}

impl Admin {
    /// For `gamehall roster` and `gamehall game`, which have shown the key.
    pub(crate) fn at_the_console(
        hall: Arc<Hall>,
        accounts: Arc<Accounts>,
        address: IpAddr,
    ) -> Self {
        Self {
            hall,
            accounts,
            name: None,
            address,
            official: Official { account: None, has_key: true },
        }
    }

    /// `text` is what follows the command's own words.
    pub(crate) async fn run(self, command: &'static AdminCommand, text: &str) -> Answer {
        let text = text.to_owned();
        let hall = self.hall.clone();
        run_to_its_end(&hall, async move {
            let words = Arguments { usage: command.usage, text: &text };
            let answer = if self.may_give(command, words) {
                (command.handler)(&self, words).await
            } else {
                Err(Refusal::NotForStaff)
            };
            if command.logging != Logging::Routine {
                // An excuse, a link or a deletion can change who was absent.
                self.hall.review_guest_lists().await;
            }
            self.log(words.command_name(), &text, command.logging, &answer);
            answer
        })
        .await
    }

    pub(crate) async fn run_for_the_console(self, request: ConsoleRequest) -> Answer {
        let hall = self.hall.clone();
        run_to_its_end(&hall, async move {
            let (command, arguments) = request.summary();
            let logging =
                if arguments.is_some() { Logging::Whole } else { Logging::WithoutArguments };
            let answer = request.carry_out(&self.hall).await;
            self.hall.review_guest_lists().await;
            self.log(command, &arguments.unwrap_or_default(), logging, &answer);
            answer
        })
        .await
    }

    fn may_give(&self, command: &AdminCommand, words: Arguments) -> bool {
        match command.staff {
            _ if self.official.has_key => true,
            Staff::May => true,
            Staff::MayNot => false,
            Staff::MayOnStudents => {
                // `rename` also takes a name with its number, as in `Ana.A:12`.
                let name = Name::unchecked(words.first().split(':').next().unwrap_or_default());
                !self.hall.players.find(&name).is_ok_and(|id| self.hall.players.is_staff(id))
            }
        }
    }

    fn log(&self, command: &str, arguments: &str, logging: Logging, answer: &Answer) {
        let admin = self.name.as_ref().map_or("gamehall admin", Name::as_str);
        // Anyone may have been told the key, so a name says little without the address.
        let key_from = self.official.has_key.then(|| tracing::field::display(self.address));
        match (answer, logging) {
            (Ok(_), Logging::Whole) => {
                tracing::info!(admin, key_from, command, arguments, "admin command")
            }
            (Ok(_), Logging::FirstArgument) => {
                let arguments = arguments.split_whitespace().next();
                tracing::info!(admin, key_from, command, arguments, "admin command")
            }
            (Ok(_), Logging::WithoutArguments) => {
                tracing::info!(admin, key_from, command, "admin command")
            }
            (Ok(_), Logging::Routine) => tracing::trace!(admin, key_from, command, "admin command"),
            // A word that names no player may be a student's real name or ID, so it is left out.
            (Err(refusal), _) => {
                let code = <&str>::from(refusal);
                tracing::info!(admin, key_from, command, code, "admin command refused");
            }
        }
    }
}

/// The work has a task of its own, so it reaches its end even if this future is dropped. Otherwise
/// a commit could land on the disk and never in memory.
async fn run_to_its_end(
    hall: &Hall,
    work: impl Future<Output = Answer> + Send + 'static,
) -> Answer {
    hall.tasks.spawn(work.in_current_span()).await.unwrap_or_else(|cause| {
        tracing::error!(%cause, "an admin command did not finish");
        Err(Refusal::Failed)
    })
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::config::Config;
    use crate::hall::Dealer;

    #[tokio::test]
    async fn a_command_runs_to_its_end_when_its_caller_is_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let hall = Hall::open(Config::default().data(folder.path()), Dealer::Random).unwrap();
        let accounts = Arc::new(Accounts::new(hall.clone()).unwrap());
        let admin = Admin::at_the_console(hall.clone(), accounts, [127, 0, 0, 1].into());
        let chat = commands().find(|command| command.usage == "chat on|off").unwrap();
        assert!(
            admin.run(chat, "off").now_or_never().is_none(),
            "it was dropped before it could finish"
        );

        hall.tasks.close();
        hall.tasks.wait().await;
        assert!(!hall.room.chat_is_on());
        hall.close().await;
    }
}
