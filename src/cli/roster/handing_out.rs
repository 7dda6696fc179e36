//! New passwords: hashing them for the server, and handing them to the teacher.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::accounts::Workspace;
use crate::admin::ConsoleRequest;
use crate::admin::RosterRequest;
use crate::cli::destination::Destination;
use crate::cli::{BYTE_ORDER_MARK, print_private, save_private, tell};
use crate::config::Config;
use crate::export::{rows_to_csv, text_cell};
use crate::model::{PasswordHash, Student};
use crate::net::Addresses;
use crate::roster::{AddressLine, LOGIN_COLUMNS, Login, SlipDetails, slips_page};
use crate::store::{DataFolder, Database, draft_of};

/// At the usual cost, this many hashes take a second or two.
const HASHES_BETWEEN_REPORTS: usize = 50;

/// Where to write slips, and the whole class, whose sections decide their order.
pub(super) struct Slips<'a> {
    pub path: &'a Path,
    pub class: Vec<&'a Student>,
}

/// One at a time, so that a server on the same machine keeps the other cores.
pub(super) fn hash_passwords(logins: &[Login], config: &Config) -> Result<Vec<PasswordHash>> {
    let mut workspace = Workspace::default();
    let mut hashes = Vec::new();
    for login in logins {
        if hashes.len() % HASHES_BETWEEN_REPORTS == 0 && logins.len() > HASHES_BETWEEN_REPORTS {
            tell(&format!("Making passwords: {} of {}\n", hashes.len(), logins.len()));
        }
        let hash = workspace.hash(&login.password, config.accounts.hash_memory_kib);
        hashes.push(hash.map_err(anyhow::Error::msg).context("cannot hash a password")?);
    }
    Ok(hashes)
}

/// Commits the request, and prints the logins that it makes valid.
///
/// The slips are written first, under another name, so that a path that cannot be written changes
/// nothing, and a commit that fails leaves no slips that do not work.
pub(super) async fn commit_and_hand_out(
    destination: Destination,
    request: RosterRequest,
    logins: &[Login],
    slips: Option<Slips<'_>>,
    config: &Config,
) -> Result<()> {
    let draft = match &slips {
        Some(slips) if !logins.is_empty() => {
            Some((write_draft(slips, logins, config)?, slips.path))
        }
        _ => None,
    };
    if let Err(error) = destination.commit(ConsoleRequest::Roster(request)).await {
        if let Some((draft, _)) = draft {
            let _ = fs::remove_file(draft);
        }
        return Err(error);
    }
    print_logins(logins)?;
    if let Some((draft, path)) = draft {
        fs::rename(&draft, path)
            .with_context(|| format!("the slips are in {}", draft.display()))?;
        tell(&format!("Wrote the slips to {}. Print them, then delete it.\n", path.display()));
    } else if let Some(Slips { path, .. }) = slips {
        tell(&format!("There are no new passwords, so {} was not written.\n", path.display()));
    }
    Ok(())
}

fn print_logins(logins: &[Login]) -> Result<()> {
    let header = LOGIN_COLUMNS.map(str::to_owned).to_vec();
    let rows = logins.iter().map(|login| login.cells(text_cell));
    print_private(&format!(
        "{BYTE_ORDER_MARK}{}",
        rows_to_csv(std::iter::once(header).chain(rows))?
    ))
}

fn write_draft(
    Slips { path, class }: &Slips,
    logins: &[Login],
    config: &Config,
) -> Result<PathBuf> {
    // It replaces what is there, which must not be the class list, given twice by mistake.
    let is_html = |extension: &std::ffi::OsStr| {
        ["html", "htm"].iter().any(|one| extension.eq_ignore_ascii_case(one))
    };
    ensure!(path.extension().is_some_and(is_html), "--slips takes a file name that ends in .html");
    let page = slips_page(logins, class, &slip_details(config)?)?;
    let draft = draft_of(path);
    save_private(&draft, &page)?;
    Ok(draft)
}

fn slip_details(config: &Config) -> Result<SlipDetails> {
    let database = Database::open_read_only(&DataFolder::new(&config.server.data))?;
    let ways_in = Addresses::last_published(&database, &config.server)?;
    if database.ways_in()?.is_none() {
        tell("No server has run on this folder yet, so check the addresses on the slips.\n");
    }
    let line = |label: &str, text: String| AddressLine { label: label.to_owned(), text };
    let mut addresses = Vec::new();
    addresses.extend(ways_in.play_url().map(|url| line("Browser", url)));
    for (position, command) in ways_in.terminal_commands().into_iter().enumerate() {
        addresses.push(line(if position == 0 { "Terminal" } else { "or" }, command));
    }
    addresses.extend(ways_in.ssh_fingerprint.clone().map(|key| line("SSH key", key)));
    Ok(SlipDetails {
        server_name: config.server.name.to_string(),
        addresses,
        qr_url: ways_in.play_url(),
    })
}
