//! Commands about one player or student.

use futures_util::FutureExt;

use super::{Admin, AdminCommand, AdminReply, Answer, Confirmation, Logging, Staff, command};
use crate::model::{Arguments, AtStake, ExtraTime, Name, Refusal, StudentId};
use crate::store::StoreError;

#[rustfmt::skip]
pub(super) const COMMANDS: &[AdminCommand] = &[
    command("kick NAME", "Disconnect a player", |admin, words| kick(admin, words.name()).boxed()),
    command("mute NAME", "Stop a player's chat", |admin, words| mute(admin, words.name()).boxed()),
    command("unmute NAME", "Allow a player's chat again",
        |admin, words| unmute(admin, words.name()).boxed()),
    command("ban NAME", "Keep a player out and off the boards",
        |admin, words| ban(admin, words.name()).boxed())
        .staff(Staff::MayOnStudents),
    command("unban NAME", "Let a player back in", |admin, words| unban(admin, words.name()).boxed())
        .staff(Staff::MayOnStudents),
    command("reset-password NAME", "Give a player a temporary password",
        |admin, words| reset_password(admin, words.name()).boxed())
        .staff(Staff::MayOnStudents),
    command("delete NAME [confirm]", "Delete an account for good",
        |admin, words| delete(admin, words).boxed())
        .staff(Staff::MayNot),
    command("erase NAME [confirm]", "Delete someone from everything",
        |admin, words| erase(admin, words).boxed())
        .staff(Staff::MayNot)
        .logged(Logging::WithoutArguments),
    command("rename OLD NEW", "Change a name everywhere", |admin, words| rename(admin, words).boxed())
        .staff(Staff::MayOnStudents),
    command("extra-time PLAYER PERCENT", "Lengthen a clock by 50%, say; or \"off\"",
        |admin, words| extra_time(admin, words).boxed())
        .logged(Logging::WithoutArguments),
    command("messages NAME", "Read a player's recent chat",
        |admin, words| messages(admin, words.name()).boxed()),
    command("accounts [PAGE]", "See who is who, and who has not logged in",
        |admin, words| accounts(admin, words).boxed()),
    command("find TEXT", "Look someone up by name or ID", |admin, words| find(admin, words).boxed())
        .logged(Logging::WithoutArguments),
    command("link NAME ID", "Give a listed student that account",
        |admin, words| link(admin, words).boxed())
        .staff(Staff::MayNot)
        .logged(Logging::WithoutArguments),
    command("withdraw NAME [off]", "Keep a student's records, and set no more",
        |admin, words| withdraw(admin, words).boxed())
        .staff(Staff::MayNot)
        .logged(Logging::WithoutArguments),
    command("staff", "List the teaching assistants", |admin, _| staff(admin).boxed()),
    command("staff add NAME", "Let an account, new or not, run lessons",
        |admin, words| add_staff(admin, words.name()).boxed())
        .staff(Staff::MayNot),
    command("staff remove NAME", "Take that right away",
        |admin, words| remove_staff(admin, words.name()).boxed())
        .staff(Staff::MayNot),
];

async fn kick(admin: &Admin, name: Name) -> Answer {
    admin.hall.kick(&name)?;
    Ok(Confirmation::Kicked(name).into())
}

async fn mute(admin: &Admin, name: Name) -> Answer {
    admin.hall.players.edit_account_of(&name, |account| account.muted = true).await?;
    Ok(Confirmation::Muted(name).into())
}

async fn unmute(admin: &Admin, name: Name) -> Answer {
    admin.hall.players.edit_account_of(&name, |account| account.muted = false).await?;
    Ok(Confirmation::Unmuted(name).into())
}

async fn ban(admin: &Admin, name: Name) -> Answer {
    admin.hall.ban(admin.official, &name).await?;
    Ok(Confirmation::Banned(name).into())
}

async fn unban(admin: &Admin, name: Name) -> Answer {
    admin.hall.players.edit_account_of(&name, |account| account.banned = false).await?;
    Ok(Confirmation::Unbanned(name).into())
}

async fn reset_password(admin: &Admin, name: Name) -> Answer {
    let password = admin.accounts.reset_password(&name, admin.address).await?;
    Ok(AdminReply::TemporaryPassword { name, password })
}

async fn delete(admin: &Admin, words: Arguments<'_>) -> Answer {
    let name = words.name();
    admin.hall.players.find(&name)?;
    words.require_confirmation(AtStake::ItsTarget)?;
    admin.hall.delete(&name).await?;
    Ok(Confirmation::Deleted(name).into())
}

async fn erase(admin: &Admin, words: Arguments<'_>) -> Answer {
    let who = admin.hall.find_erasable(&words.name()).await?;
    let folder = &admin.hall.folder;
    words.require_confirmation(AtStake::Copies(folder.copies().map_err(log_failure)?))?;
    // The copies go first. If that fails, the person is still there to be erased again.
    folder.remove_copies().map_err(log_failure)?;
    Ok(Confirmation::Erased { maybe_theirs: admin.hall.erase(who).await? }.into())
}

fn log_failure(cause: StoreError) -> Refusal {
    tracing::error!(%cause, "cannot remove the copies of the database");
    Refusal::Failed
}

async fn rename(admin: &Admin, words: Arguments<'_>) -> Answer {
    let old = words.name();
    let new = Name::choose(words.rest().text).map_err(Refusal::BadName)?;
    admin.hall.rename(&old, &new).await.map_err(|refusal| match refusal {
        Refusal::NameTaken => Refusal::NewNameTaken,
        other => other,
    })?;
    Ok(Confirmation::Renamed { old, new }.into())
}

async fn extra_time(admin: &Admin, words: Arguments<'_>) -> Answer {
    let extra_time = ExtraTime::parse(words.rest().text)?;
    admin.hall.set_extra_time(&words.name(), extra_time).await?;
    Ok(Confirmation::ExtraTimeSet(words.name(), extra_time).into())
}

async fn messages(admin: &Admin, name: Name) -> Answer {
    Ok(AdminReply::Messages { messages: admin.hall.players.messages_of(&name)?, name })
}

async fn accounts(admin: &Admin, words: Arguments<'_>) -> Answer {
    Ok(AdminReply::Accounts(Box::new(admin.hall.players.register(words.page()?)?)))
}

async fn find(admin: &Admin, words: Arguments<'_>) -> Answer {
    Ok(AdminReply::Accounts(Box::new(admin.hall.players.search_register(words.text))))
}

async fn link(admin: &Admin, words: Arguments<'_>) -> Answer {
    let id = StudentId::parse(words.rest().text).ok_or(Refusal::UnknownStudent)?;
    Ok(Confirmation::Linked(Box::new(admin.hall.link(&words.name(), &id).await?)).into())
}

async fn withdraw(admin: &Admin, words: Arguments<'_>) -> Answer {
    let has_withdrawn = words.rest().text.is_empty() || words.rest().switch()?;
    admin.hall.players.set_withdrawn(&words.name(), has_withdrawn).await?;
    admin.hall.room.openings_changed();
    Ok(Confirmation::Withdrawn(words.name(), has_withdrawn).into())
}

async fn staff(admin: &Admin) -> Answer {
    Ok(AdminReply::Staff(admin.hall.players.staff()))
}

async fn add_staff(admin: &Admin, name: Name) -> Answer {
    // `Zoe.B` must not become a second account beside `Zoë.B`.
    let name = admin.hall.players.name_meant(name.as_str());
    let password = admin.accounts.add_staff(&name, admin.address).await?;
    Ok(Confirmation::StaffAdded(name, password).into())
}

async fn remove_staff(admin: &Admin, name: Name) -> Answer {
    admin.hall.players.edit_account_of(&name, |account| account.is_staff = false).await?;
    Ok(Confirmation::StaffRemoved(name).into())
}
