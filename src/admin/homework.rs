//! Commands that set homework.

use futures_util::FutureExt;

use super::{Admin, AdminCommand, Answer, Confirmation, Logging, Staff, command, tournaments};
use crate::coursework::HomeworkOptions;
use crate::model::{Arguments, AtStake, Refusal, Title};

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
    let name = Title::parse(words.first())?;
    let options = options(admin, &name, words.rest())?;
    let (assignment, students) =
        admin.hall.create_homework(admin.official, &name, &options).await?;
    Ok(Confirmation::HomeworkSet(Box::new(assignment), students).into())
}

async fn set(admin: &Admin, words: Arguments<'_>) -> Answer {
    let (words, is_confirmed) = words.split_off_confirmation();
    let name = admin.hall.coursework.homework(&words.title())?.name.clone();
    let options = options(admin, &name, words.rest())?;
    let may_end = |attempts| may_end_attempts(words, is_confirmed, attempts);
    let (assignment, students) =
        admin.hall.change_homework(admin.official, &name, &options, may_end).await?;
    Ok(Confirmation::HomeworkSet(Box::new(assignment), students).into())
}

async fn extend(admin: &Admin, words: Arguments<'_>) -> Answer {
    let (words, is_confirmed) = words.split_off_confirmation();
    let (name, student, terms) = (words.title(), words.rest().name(), words.rest().rest().text);
    let options = HomeworkOptions::parse_extension(&name, terms, &admin.hall.zone())?;
    let may_end = |attempts| may_end_attempts(words, is_confirmed, attempts);
    let assignment =
        admin.hall.extend_homework(admin.official, &name, &student, &options, may_end).await?;
    Ok(Confirmation::HomeworkExtended(Box::new(assignment), student).into())
}

/// A deadline in the past may be a slip of the finger, and what it ends stays ended.
fn may_end_attempts(words: Arguments, is_confirmed: bool, attempts: usize) -> Result<(), Refusal> {
    if is_confirmed { Ok(()) } else { Err(words.unconfirmed(AtStake::Attempts(attempts))) }
}

async fn excuse(admin: &Admin, words: Arguments<'_>) -> Answer {
    tournaments::excuse(admin, words).await.map_err(|refusal| match refusal {
        Refusal::UnknownTournament => Refusal::UnknownHomework,
        other => other,
    })
}

async fn delete(admin: &Admin, words: Arguments<'_>) -> Answer {
    admin.hall.coursework.homework(&words.title())?;
    words.require_confirmation(AtStake::ItsTarget)?;
    admin.hall.delete_homework(admin.official, &words.title()).await?;
    Ok(Confirmation::HomeworkDeleted(words.title()).into())
}

fn options(admin: &Admin, name: &Title, words: Arguments) -> Result<HomeworkOptions, Refusal> {
    let mut options = HomeworkOptions::parse(
        name,
        words.text,
        &admin.hall.zone(),
        &admin.hall.scripts.catalogue(),
    )?;
    // A teacher may type part of a section's name.
    if let Some(Some(section)) = &mut options.section {
        *section = admin.hall.players.class_list().find_section(section)?;
    }
    Ok(options)
}
