//! Commands that set homework.

use futures_util::FutureExt;

use super::{Admin, AdminCommand, Answer, Confirmation, Logging, Staff, command, tournaments};
use crate::model::{Arguments, AtStake, Refusal, Title};
use crate::store::Homework;
use crate::tournament::HomeworkOptions;

#[rustfmt::skip]
pub(super) const COMMANDS: &[AdminCommand] = &[
    command("homework create NAME OPTIONS...", "Set homework; needs games= and due=",
        |admin, words| create(admin, words).boxed()),
    command("homework set NAME OPTIONS...", "Change its options",
        |admin, words| set(admin, words).boxed()),
    command("homework extend NAME PLAYER TERMS...", "Give one student due= or attempts=",
        |admin, words| extend(admin, words).boxed())
        .logged(Logging::FirstArgument),
    command("homework excuse NAME PLAYER [off]", "Leave its item out of a student's mark",
        |admin, words| excuse(admin, words).boxed())
        .logged(Logging::FirstArgument),
    command("homework delete NAME [confirm]", "Delete it and every attempt for good",
        |admin, words| delete(admin, words).boxed())
        .staff(Staff::MayNot),
];

async fn create(admin: &Admin, words: Arguments<'_>) -> Answer {
    let title = Title::parse(words.first())?;
    let terms =
        options(admin, words.rest())?.for_new_homework(&title).map_err(Refusal::BadOption)?;
    confirm(admin, &*admin.hall.create_homework(title, terms).await?).await
}

async fn set(admin: &Admin, words: Arguments<'_>) -> Answer {
    let options = options(admin, words.rest())?;
    confirm(admin, &*admin.hall.change_homework(&words.title(), &options, admin.has_key).await?)
        .await
}

async fn confirm(admin: &Admin, homework: &Homework) -> Answer {
    admin.hall.room.openings_changed();
    let students = admin.hall.audience(&homework.terms.settings).await?.len();
    Ok(Confirmation::HomeworkSet(Box::new(admin.hall.assignment(homework, None, None)), students)
        .into())
}

async fn extend(admin: &Admin, words: Arguments<'_>) -> Answer {
    let (name, terms) = (words.rest().name(), words.rest().rest().text);
    let options = HomeworkOptions::parse_extension(terms, &admin.hall.local_time())
        .map_err(Refusal::BadOption)?;
    let assignment = admin.hall.extend_homework(&words.title(), &name, &options).await?;
    admin.hall.room.openings_changed();
    Ok(Confirmation::HomeworkExtended(Box::new(assignment), name).into())
}

async fn excuse(admin: &Admin, words: Arguments<'_>) -> Answer {
    tournaments::excuse(admin, words).await.map_err(|refusal| match refusal {
        Refusal::UnknownTournament => Refusal::UnknownHomework,
        other => other,
    })
}

async fn delete(admin: &Admin, words: Arguments<'_>) -> Answer {
    admin.hall.contests.homework(&words.title())?;
    words.require_confirmation(AtStake::ItsTarget)?;
    admin.hall.contests.delete_homework(&words.title()).await?;
    admin.hall.room.openings_changed();
    Ok(Confirmation::HomeworkDeleted(words.title()).into())
}

fn options(admin: &Admin, words: Arguments) -> Result<HomeworkOptions, Refusal> {
    let mut options =
        HomeworkOptions::parse(words.text, &admin.hall.local_time()).map_err(Refusal::BadOption)?;
    options.shared.complete_section(|typed| admin.hall.players.class_list().find_section(typed))?;
    Ok(options)
}
