//! What `gamehall roster` asks of a server, in a form that can cross the admin port.
//!
//! This is not a public interface. It holds real names, so it has no `Debug` and is never logged.

use serde::{Deserialize, Serialize};

use super::{Answer, Confirmation};
use crate::hall::{EnrolledAccount, Enrolment, Hall, Import, NewPassword};
use crate::model::{Name, PasswordHash, PlayerId, SourceCells, Student, StudentKey, StudentParts};

#[derive(Serialize, Deserialize)]
pub(crate) enum RosterRequest {
    Import { layout: String, listed_before: Vec<i64>, students: Vec<SentStudent> },
    NewPasswords(Vec<SentPassword>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SentStudent {
    key: Option<i64>,
    #[serde(with = "Parts")]
    parts: StudentParts,
    account: SentAccount,
    has_withdrawn: bool,
}

/// Lets this file alone write a student's details as JSON.
#[derive(Serialize, Deserialize)]
#[serde(remote = "StudentParts")]
struct Parts {
    full_name: String,
    first_name: String,
    last_name: String,
    id: String,
    user_name: String,
    email: String,
    section: String,
    memberships: Vec<String>,
    source_cells: SourceCells,
}

#[derive(Serialize, Deserialize)]
enum SentAccount {
    Unchanged,
    New { name: String, hash: String },
    Adopted(i64),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SentPassword {
    player: i64,
    hash: String,
    only_if_unused: bool,
}

impl From<Import> for RosterRequest {
    fn from(import: Import) -> Self {
        let students = import.students.into_iter().map(|enrolment| SentStudent {
            key: enrolment.key.map(|key| key.0),
            parts: enrolment.student.reveal(),
            has_withdrawn: enrolment.has_withdrawn,
            account: match enrolment.account {
                EnrolledAccount::Unchanged => SentAccount::Unchanged,
                EnrolledAccount::New(name, hash) => {
                    SentAccount::New { name: name.to_string(), hash: hash.0.to_string() }
                }
                EnrolledAccount::Adopted(player) => SentAccount::Adopted(player.0),
            },
        });
        Self::Import {
            layout: import.layout,
            listed_before: import.listed_before.iter().map(|key| key.0).collect(),
            students: students.collect(),
        }
    }
}

impl From<Vec<NewPassword>> for RosterRequest {
    fn from(passwords: Vec<NewPassword>) -> Self {
        let sent = passwords.into_iter().map(|one| SentPassword {
            player: one.player.0,
            hash: one.hash.0.to_string(),
            only_if_unused: one.only_if_unused,
        });
        Self::NewPasswords(sent.collect())
    }
}

impl RosterRequest {
    pub(super) async fn carry_out(self, hall: &Hall) -> Answer {
        match self {
            Self::Import { layout, listed_before, students } => {
                let listed_before = listed_before.into_iter().map(StudentKey).collect();
                let students = students.into_iter().map(Enrolment::from).collect();
                hall.players.import(Import { layout, listed_before, students }).await?;
            }
            Self::NewPasswords(sent) => {
                let passwords = sent.into_iter().map(|one| NewPassword {
                    player: PlayerId(one.player),
                    hash: PasswordHash(one.hash.into()),
                    only_if_unused: one.only_if_unused,
                });
                hall.reset_passwords(&passwords.collect::<Vec<_>>()).await?;
            }
        }
        Ok(Confirmation::ClassListSaved.into())
    }
}

impl From<SentStudent> for Enrolment {
    fn from(sent: SentStudent) -> Self {
        Self {
            key: sent.key.map(StudentKey),
            student: Student::new(sent.parts),
            has_withdrawn: sent.has_withdrawn,
            account: match sent.account {
                SentAccount::Unchanged => EnrolledAccount::Unchanged,
                SentAccount::New { name, hash } => {
                    EnrolledAccount::New(Name::unchecked(&name), PasswordHash(hash.into()))
                }
                SentAccount::Adopted(player) => EnrolledAccount::Adopted(PlayerId(player)),
            },
        }
    }
}
