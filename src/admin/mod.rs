//! What an admin can do: a typed command in, a typed reply out.
//!
//! Sessions and `gamehall admin` both come through [`run`], having checked the key. It knows no
//! command words and no wording.

mod command;
mod reply;
mod roster_request;

use std::net::IpAddr;
use std::sync::Arc;

pub(crate) use command::{AdminCommand, Unlogged};
pub(crate) use reply::{AdminReply, Confirmation};
pub(crate) use roster_request::RosterRequest;
use tracing::Instrument;

use crate::accounts::Accounts;
use crate::export::{self, ExportError, FileFormat, Request, Subject};
use crate::hall::{Hall, Mend};
use crate::model::{Name, Notice, Refusal};

/// Who gave a command, for the log.
pub(crate) struct Caller {
    /// `None` for `gamehall admin`.
    pub name: Option<Name>,
    pub address: IpAddr,
}

/// Carries out a command and logs it.
///
/// The work has a task of its own, so it reaches its end even if this future is dropped. Otherwise
/// a commit could land on the disk and never in memory.
pub(crate) async fn run(
    hall: &Arc<Hall>,
    accounts: &Arc<Accounts>,
    caller: Caller,
    command: AdminCommand,
) -> Result<AdminReply, Refusal> {
    let word: &str = (&command).into();
    let admin = Admin { hall: hall.clone(), accounts: accounts.clone(), address: caller.address };
    let work = async move {
        let who = caller.name.as_ref().map_or("gamehall admin", Name::as_str);
        // Health checks ask for the status every few seconds.
        let is_routine = matches!(command, AdminCommand::Status);
        let details = format!("{command:?}");
        let result = admin.carry_out(command).await;
        match &result {
            Ok(_) if is_routine => tracing::trace!(admin = ?who, command = word, "admin command"),
            Ok(_) => tracing::info!(admin = ?who, command = word, %details, "admin command"),
            // A word that names no player may be a student's real name or ID, so it is left out.
            Err(refusal) => {
                let code = <&str>::from(refusal);
                tracing::info!(admin = ?who, command = word, code, "admin command refused");
            }
        }
        result
    };
    match hall.tasks.spawn(work.in_current_span()).await {
        Ok(result) => result,
        Err(cause) => {
            tracing::error!(%cause, command = word, "an admin command did not finish");
            Err(Refusal::Failed)
        }
    }
}

struct Admin {
    hall: Arc<Hall>,
    accounts: Arc<Accounts>,
    address: IpAddr,
}

impl Admin {
    async fn carry_out(&self, command: AdminCommand) -> Result<AdminReply, Refusal> {
        let hall = &self.hall;
        Ok(match command {
            AdminCommand::Status => AdminReply::Status(hall.status()),
            AdminCommand::Announce(text) => {
                hall.room.broadcast(Notice::Announcement(text));
                Confirmation::Announced { readers: hall.room.online() }.into()
            }
            AdminCommand::SwitchChat { is_on } => {
                hall.room.switch_chat(is_on).await?;
                Confirmation::ChatSwitched(is_on).into()
            }
            AdminCommand::Kick(name) => {
                hall.kick(&name)?;
                Confirmation::Kicked(name).into()
            }
            AdminCommand::Mute(name) => {
                hall.players.edit_account_of(&name, |account| account.muted = true).await?;
                Confirmation::Muted(name).into()
            }
            AdminCommand::Unmute(name) => {
                hall.players.edit_account_of(&name, |account| account.muted = false).await?;
                Confirmation::Unmuted(name).into()
            }
            AdminCommand::Ban(name) => {
                hall.ban(&name).await?;
                Confirmation::Banned(name).into()
            }
            AdminCommand::Unban(name) => {
                hall.players.edit_account_of(&name, |account| account.banned = false).await?;
                Confirmation::Unbanned(name).into()
            }
            AdminCommand::ResetPassword(name) => {
                let password = self.accounts.reset_password(&name, self.address).await?;
                AdminReply::TemporaryPassword { name, password }
            }
            AdminCommand::Delete { name, confirmed } => {
                hall.players.find(&name)?;
                require_confirmation(confirmed, "delete", name.as_str())?;
                hall.delete(&name).await?;
                Confirmation::Deleted(name).into()
            }
            AdminCommand::Rename { old, new } => {
                hall.rename(&old, &new).await.map_err(|refusal| match refusal {
                    Refusal::NameTaken => Refusal::NewNameTaken,
                    other => other,
                })?;
                Confirmation::Renamed { old, new }.into()
            }
            AdminCommand::Erase { name: Unlogged(name), confirmed } => {
                let who = hall.find_erasable(&name).await?;
                require_confirmation(confirmed, "erase", name.as_str())?;
                Confirmation::Erased { maybe_theirs: hall.erase(who).await? }.into()
            }
            AdminCommand::ExtraTime { name: Unlogged(name), extra_time } => {
                hall.set_extra_time(&name, extra_time).await?;
                Confirmation::ExtraTimeSet(name, extra_time).into()
            }
            AdminCommand::Messages(name) => {
                AdminReply::Messages { messages: hall.players.messages_of(&name)?, name }
            }
            AdminCommand::Accounts(page) => {
                AdminReply::Accounts(Box::new(hall.players.register(page)?))
            }
            AdminCommand::Find(Unlogged(text)) => {
                AdminReply::Accounts(Box::new(hall.players.search_register(&text)))
            }
            AdminCommand::Link { name, id } => {
                Confirmation::Linked(Box::new(hall.link(&name, &id).await?)).into()
            }
            AdminCommand::Import(Unlogged(import)) => {
                hall.players.import(import).await?;
                Confirmation::ClassListSaved.into()
            }
            AdminCommand::NewPasswords(Unlogged(passwords)) => {
                hall.reset_passwords(&passwords).await?;
                Confirmation::ClassListSaved.into()
            }
            AdminCommand::StartSeason { name, confirmed } => {
                hall.players.check_season_is_new(&name)?;
                require_confirmation(confirmed, "season", name.as_str())?;
                hall.start_season(name.clone()).await?;
                Confirmation::SeasonStarted(name).into()
            }
            AdminCommand::Export(subject) => AdminReply::Csv(self.export(subject).await?),
            AdminCommand::CreateTournament { title, options } => {
                AdminReply::Tournament(hall.create_tournament(title, options).await?)
            }
            AdminCommand::MendTournament { title, mend: mend @ Mend::Set(_) } => {
                AdminReply::TournamentSet(hall.mend_tournament(&title, mend).await?)
            }
            AdminCommand::MendTournament { title, mend } => {
                AdminReply::Tournament(hall.mend_tournament(&title, mend).await?)
            }
            AdminCommand::DeleteTournament { title, confirmed } => {
                hall.contests.find(&title).await?;
                require_confirmation(confirmed, "tournament delete", title.as_str())?;
                hall.contests.delete(&title).await?;
                Confirmation::TournamentDeleted(title).into()
            }
            AdminCommand::RestoreEntrant { title, name } => {
                hall.restore_entrant(&title, &name).await?;
                Confirmation::EntrantRestored(name).into()
            }
            AdminCommand::Excuse { title, name, is_excused } => {
                hall.excuse(&title, &name, is_excused).await?;
                Confirmation::Excused { name, title, is_excused }.into()
            }
            AdminCommand::ControlTournament { title, control } => {
                AdminReply::Tournament(hall.contests.control(&title, control).await?)
            }
            AdminCommand::RemoveEntrant { title, name } => {
                hall.contests.remove_entrant(&title, &name).await?;
                Confirmation::EntrantRemoved(name).into()
            }
        })
    }

    async fn export(&self, subject: Subject) -> Result<String, Refusal> {
        let folder = self.hall.folder.clone();
        let request = Request { subject, format: FileFormat::Csv, with_answers: true };
        match tokio::task::spawn_blocking(move || export::export(&folder, &request)).await {
            Ok(Ok(exported)) => Ok(exported.text),
            Ok(Err(ExportError::UnknownSeason { known })) => Err(Refusal::UnknownSeason { known }),
            Ok(Err(ExportError::UnknownTournament)) => Err(Refusal::UnknownTournament),
            failure => {
                tracing::error!(?failure, "cannot export");
                Err(Refusal::ExportFailed)
            }
        }
    }
}

/// What cannot be undone is done only when `confirm` ends the command.
fn require_confirmation(
    confirmed: bool,
    command: &'static str,
    target: &str,
) -> Result<(), Refusal> {
    if confirmed {
        Ok(())
    } else {
        Err(Refusal::Unconfirmed { command, target: target.to_owned(), mid_game: Vec::new() })
    }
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
        let caller = Caller { name: None, address: [127, 0, 0, 1].into() };

        let running = run(&hall, &accounts, caller, AdminCommand::SwitchChat { is_on: false });
        assert!(running.now_or_never().is_none(), "it was dropped before it could finish");
        hall.tasks.close();
        hall.tasks.wait().await;
        assert!(!hall.room.chat_is_on());
        hall.close().await;
    }
}
