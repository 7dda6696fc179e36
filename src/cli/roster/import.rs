//! `gamehall roster import`.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result};

use super::arguments::ImportOptions;
use super::handing_out::{Slips, commit_and_hand_out, hash_passwords};
use super::snapshot::Snapshot;
use crate::cli::destination::Destination;
use crate::cli::tell;
use crate::config::Config;
use crate::hall::{Directory, EnrolledAccount, Enrolment, Import};
use crate::model::{Name, PasswordHash, PlayerId};
use crate::roster::{
    Account, AccountStep, ClassList, Layout, ListedStudent, Login, MAX_FILE_BYTES, NameStyle,
    OtherAccount, Plan, closing_warning, describe_list, describe_plan, plan_import,
    random_password, read_class_list, refuse_other_ids,
};

pub(super) async fn import(options: &ImportOptions, config: &Config) -> Result<()> {
    let list =
        read_file(options).with_context(|| format!("cannot import {}", options.file.display()))?;
    tell(&describe_list(&list));
    if options.dry_run {
        tell(&describe_plan(&plan(&list, &Snapshot::read(config)?, options)?));
        tell("This was a dry run, so nothing was changed.\n");
        tell(&closing_warning(&list));
        return Ok(());
    }

    let destination = Destination::open(config)?;
    let snapshot = Snapshot::read(config)?;
    let plan = plan(&list, &snapshot, options)?;
    let logins = new_logins(&plan);
    let hashes = hash_passwords(&logins, config)?;
    let earlier_layout = snapshot.layout.as_deref().and_then(Layout::from_word);
    let import = Import {
        layout: list.layout.or_earlier(earlier_layout).word().to_owned(),
        listed_before: snapshot.students.iter().map(|stored| stored.key).collect(),
        students: enrolments(&plan, hashes)?,
    };
    let in_file = plan.students.iter().map(|planned| &planned.student);
    let class = in_file.chain(plan.gone.iter().map(|gone| &gone.student)).collect();
    let slips = options.slips.as_deref().map(|path| Slips { path, class });
    commit_and_hand_out(destination, import.into(), &logins, slips, config).await?;
    tell(&describe_plan(&plan));
    if logins.is_empty() && plan.options.names == NameStyle::Random {
        tell("--names applies to new accounts only. \"gamehall admin rename\" changes a name.\n");
    }
    tell("The class list is saved.\n");
    tell(&closing_warning(&list));
    Ok(())
}

fn read_file(options: &ImportOptions) -> Result<ClassList> {
    let mut bytes = Vec::new();
    // One byte more than is allowed is enough to get the refusal, however large the file.
    File::open(&options.file)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(read_class_list(&bytes, &options.for_reading())?)
}

fn plan(list: &ClassList, snapshot: &Snapshot, options: &ImportOptions) -> Result<Plan> {
    let account =
        |id: PlayerId| Some(Account { id, name: snapshot.players.get(&id)?.name.clone() });
    let mut listed = Vec::new();
    for stored in &snapshot.students {
        let account = stored.account.and_then(account);
        listed.push(ListedStudent {
            key: stored.key,
            account,
            student: stored.student.clone(),
            has_withdrawn: stored.history.has_withdrawn(),
        });
    }

    let on_the_list: HashSet<PlayerId> =
        snapshot.students.iter().filter_map(|one| one.account).collect();
    let mut directory = Directory::default();
    let mut others = Vec::new();
    for player in snapshot.players.values() {
        directory.insert(&player.name, player.id);
        if !on_the_list.contains(&player.id) {
            others.push(OtherAccount {
                account: Account { id: player.id, name: player.name.clone() },
                signup_answer: player.account.signup_answer.clone(),
            });
        }
    }
    others.sort_by_key(|other| other.account.id);

    let is_free = |name: &Name| directory.is_free_with_any_accents(name) && !name.is_login_word();
    let plan =
        plan_import(list, &listed, &others, options.for_planning(), is_free, &mut rand::rng())?;
    if !options.force {
        refuse_other_ids(list, &plan).context("nothing was saved")?;
    }
    Ok(plan)
}

fn new_logins(plan: &Plan) -> Vec<Login> {
    let mut logins = Vec::new();
    for planned in &plan.students {
        if let AccountStep::Create(name) = &planned.account {
            let password = random_password(&mut rand::rng());
            logins.push(Login { name: name.clone(), password, student: planned.student.clone() });
        }
    }
    logins
}

/// `hashes` are those of the plan's new accounts, in order.
fn enrolments(plan: &Plan, hashes: Vec<PasswordHash>) -> Result<Vec<Enrolment>> {
    let mut hashes = hashes.into_iter();
    let mut enrolments = Vec::new();
    for planned in &plan.students {
        let account = match &planned.account {
            AccountStep::Keep | AccountStep::Wait => EnrolledAccount::Unchanged,
            AccountStep::Adopt(account) => EnrolledAccount::Adopted(account.id),
            AccountStep::Create(name) => {
                EnrolledAccount::New(name.clone(), hashes.next().context("a password is missing")?)
            }
        };
        let key = planned.known.as_ref().map(|known| known.key);
        enrolments.push(Enrolment {
            key,
            student: planned.student.clone(),
            account,
            has_withdrawn: false,
        });
    }
    enrolments.extend(plan.withdrawn.iter().map(|listed| Enrolment {
        key: Some(listed.key),
        student: listed.student.clone(),
        account: EnrolledAccount::Unchanged,
        has_withdrawn: true,
    }));
    Ok(enrolments)
}
