//! Admin commands. The dispatcher has checked the right by now.

use super::commands::{AdminAction, Command, split_word};
use super::dispatch::read_switch;
use super::{Event, Handled, Info, Session};
use crate::export::{self, ExportError, FileFormat, Request, Subject};
use crate::model::{Board, Name, PlainText, Refusal, Title};
use crate::tournament::Settings;

impl Session {
    pub(super) async fn administer(
        &mut self,
        command: &'static Command,
        action: AdminAction,
        arguments: &str,
    ) -> Handled {
        let admin = self.visit.as_ref().map_or("gamehall admin", |visit| visit.name.as_str());
        let address = self.address;
        tracing::info!(?admin, %address, command = command.name(), ?arguments, "admin command");
        let hall = self.hall.clone();
        let (first, rest) = split_word(arguments);
        let (name, title) = (Name::unchecked(first), Title::unchecked(first));
        let confirmed = || match rest {
            "" => Err(Refusal::Unconfirmed { command: command.name(), target: first.to_owned() }),
            _ if rest.eq_ignore_ascii_case("confirm") => Ok(()),
            _ => Err(command.misuse()),
        };
        let event: Event = match action {
            AdminAction::Status => {
                self.emit(Event::Status(Box::new(hall.status())));
                // As a refusal, so that `gamehall admin status` can serve as a health check.
                return if hall.can_save() { Ok(()) } else { Err(Refusal::NotSaved) };
            }
            AdminAction::Announce => {
                hall.announce(PlainText::new(arguments));
                Info::Announced { readers: hall.online_count() }.into()
            }
            AdminAction::Chat => {
                let is_on = read_switch(command, arguments)?;
                hall.switch_chat(is_on).await?;
                Info::ChatSwitched(is_on).into()
            }
            AdminAction::Kick => {
                hall.kick(&name)?;
                Info::Kicked(name).into()
            }
            AdminAction::Mute => {
                hall.set_muted(&name, true).await?;
                Info::Muted(name).into()
            }
            AdminAction::Unmute => {
                hall.set_muted(&name, false).await?;
                Info::Unmuted(name).into()
            }
            AdminAction::Ban => {
                hall.ban(&name).await?;
                Info::Banned(name).into()
            }
            AdminAction::Unban => {
                hall.unban(&name).await?;
                Info::Unbanned(name).into()
            }
            AdminAction::ResetPassword => {
                let password = self.accounts.reset_password(&name, self.address).await?;
                Event::TemporaryPassword { name, password }
            }
            AdminAction::Delete => {
                hall.find(&name).and_then(|_| confirmed())?;
                hall.delete(&name).await?;
                Info::Deleted(name).into()
            }
            AdminAction::Season => {
                let title = Title::parse(first)?;
                hall.check_season_is_new(&title).and_then(|()| confirmed())?;
                hall.start_season(title.clone()).await?;
                Info::SeasonStarted(title).into()
            }
            AdminAction::ExportLeaderboard => {
                self.export(read_export_options(command, arguments)?).await?
            }
            AdminAction::ExportTournament => self.export(Subject::Tournament(title)).await?,
            AdminAction::CreateTournament => {
                let title = Title::parse(first)?;
                let settings = Settings::parse(rest).map_err(Refusal::BadOption)?;
                Event::TournamentState(hall.create_tournament(title, settings).await?.into())
            }
            AdminAction::Order(order) => {
                Event::TournamentState(hall.order(&title, order).await?.into())
            }
            AdminAction::RemoveEntrant => {
                let name = Name::unchecked(rest);
                hall.remove_entrant(&title, &name).await?;
                Info::EntrantRemoved(name).into()
            }
        };
        self.reply(event)
    }

    async fn export(&self, subject: Subject) -> Result<Event, Refusal> {
        let folder = self.hall.folder.clone();
        let request = Request { subject, format: FileFormat::Csv, with_answers: true };
        match tokio::task::spawn_blocking(move || export::export(&folder, &request)).await {
            Ok(Ok(csv)) => Ok(Event::Export(csv)),
            Ok(Err(ExportError::UnknownSeason { known })) => Err(Refusal::UnknownSeason { known }),
            Ok(Err(ExportError::UnknownTournament)) => Err(Refusal::UnknownTournament),
            failure => {
                tracing::error!(?failure, "cannot export");
                Err(Refusal::ExportFailed)
            }
        }
    }
}

/// The same words as on the command line: `--season NAME` and `--board BOARD`.
fn read_export_options(command: &Command, arguments: &str) -> Result<Subject, Refusal> {
    let (mut board, mut season) = (Board::default(), None);
    let mut words = arguments.split([' ', '=']).filter(|word| !word.is_empty());
    while let Some(option) = words.next() {
        match (option.trim_start_matches('-').to_ascii_lowercase().as_str(), words.next()) {
            ("season", Some(name)) => season = Some(Title::unchecked(name)),
            ("board", Some(name)) => board = name.parse().map_err(|_| Refusal::UnknownBoard)?,
            _ => return Err(command.misuse()),
        }
    }
    Ok(Subject::Leaderboard { board, season })
}
