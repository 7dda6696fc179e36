//! `gamehall roster slips`. A password is stored only as a hash, so a new slip needs a new one.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::handing_out::{Slips, commit_and_hand_out, hash_passwords};
use super::snapshot::Snapshot;
use crate::cli::destination::Destination;
use crate::cli::tell;
use crate::config::Config;
use crate::hall::NewPassword;
use crate::model::{Name, Section, Sections, Student};
use crate::render;
use crate::roster::{Login, random_password};

pub(super) async fn reissue(
    names: &[String],
    section: Option<&str>,
    slips: Option<&Path>,
    config: &Config,
) -> Result<()> {
    let snapshot = Snapshot::read(config)?;
    ensure!(
        !snapshot.students.is_empty(),
        "there is no class list yet: gamehall roster import FILE"
    );
    let named: Vec<Name> =
        names.iter().map(|name| Name::unchecked(name.trim_matches([' ', ',']))).collect();

    let class: Vec<&Student> = snapshot.students.iter().map(|stored| &stored.student).collect();
    let section = section.map(|typed| find_section(typed, &class)).transpose()?;
    let mut players = Vec::new();
    let mut logins = Vec::new();
    for stored in &snapshot.students {
        let Some(player) = stored.account.and_then(|id| snapshot.players.get(&id)) else {
            continue;
        };
        let is_wanted = if named.is_empty() {
            !player.account.has_logged_in
        } else {
            named.contains(&player.name)
        };
        if is_wanted && section.as_ref().is_none_or(|one| stored.student.sections().include(one)) {
            let password = random_password(&mut rand::rng());
            players.push(player.id);
            logins.push(Login {
                name: player.name.clone(),
                password,
                student: stored.student.clone(),
            });
        }
    }
    let place = section.map_or("on the class list".into(), |section| format!("in {section}"));
    if let Some(name) = named.iter().find(|&name| !logins.iter().any(|login| login.name == *name)) {
        bail!("nobody {place} has the account {name:?}; \"gamehall admin find\" looks them up");
    }

    let mut passwords = Vec::new();
    for (player, hash) in players.into_iter().zip(hash_passwords(&logins, config)?) {
        passwords.push(NewPassword { player, hash, only_if_unused: named.is_empty() });
    }
    let slips = slips.map(|path| Slips { path, class });
    commit_and_hand_out(Destination::open(config)?, passwords.into(), &logins, slips, config)
        .await?;
    tell(&match logins.len() {
        0 => format!("Everyone {place} has logged in. Name those who need a new password.\n"),
        count => format!("New passwords: {count}. Earlier slips voided: {count}.\n"),
    });
    Ok(())
}

fn find_section(typed: &str, class: &[&Student]) -> Result<Section> {
    let typed = Section::parse(typed).context("--section takes a section's name")?;
    Sections::find(&typed, class.iter().map(|student| student.sections()))
        .map_err(|refusal| anyhow!(render::refusal(&refusal)))
}
