//! `gamehall roster slips`. A password is stored only as a hash, so a new slip needs a new one.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::destination::{Destination, Snapshot};
use super::handing_out::{commit_and_hand_out, hash_passwords};
use crate::cli::tell;
use crate::config::Config;
use crate::hall::NewPassword;
use crate::model::Name;
use crate::roster::{Login, random_password};

pub(super) async fn reissue(names: &[String], slips: Option<&Path>, config: &Config) -> Result<()> {
    let snapshot = Snapshot::read(config)?;
    ensure!(
        !snapshot.students.is_empty(),
        "there is no class list yet: gamehall roster import FILE"
    );
    let named: Vec<Name> =
        names.iter().map(|name| Name::unchecked(name.trim_matches([' ', ',']))).collect();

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
        if is_wanted {
            let password = random_password(&mut rand::rng());
            players.push(player.id);
            logins.push(Login {
                name: player.name.clone(),
                password,
                student: stored.student.clone(),
            });
        }
    }
    if let Some(name) = named.iter().find(|&name| !logins.iter().any(|login| login.name == *name)) {
        bail!(
            "nobody on the class list has the account {name:?}; \"gamehall admin find\" looks them up"
        );
    }

    let mut passwords = Vec::new();
    for (player, hash) in players.into_iter().zip(hash_passwords(&logins, config)?) {
        passwords.push(NewPassword { player, hash, only_if_unused: named.is_empty() });
    }
    commit_and_hand_out(Destination::open(config)?, passwords.into(), &logins, slips, config)
        .await?;
    tell(&match logins.len() {
        0 => {
            "Everyone on the class list has logged in. Name those who need a new password.\n".into()
        }
        count => {
            format!("New passwords: {count}. Those students' earlier slips have stopped working.\n")
        }
    });
    Ok(())
}
