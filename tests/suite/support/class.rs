//! A class: its list, its tournaments, and the CSV that comes of them.

use std::collections::HashMap;
use std::net::SocketAddr;

use futures_util::future::join_all;

use super::{Bot, Lab};

/// The path of a sample class list.
pub(crate) fn class_list(file: &str) -> String {
    format!("{}/tests/fixtures/rosters/{file}", env!("CARGO_MANIFEST_DIR"))
}

/// Creates a tournament, and has the bots play all of it as well as they can.
pub(crate) async fn contest(lab: &Lab, name: &str, options: &str, bots: &mut [Bot]) {
    lab.admin(&format!("tournament create {name} break=0s {options}")).await;
    for bot in bots.iter_mut() {
        bot.ok(&format!("join {name}")).await;
    }
    lab.admin(&format!("tournament start {name}")).await;
    join_all(bots.iter_mut().map(Bot::play_to_the_end)).await;
}

/// The same for a round of skill that is an item of its own name, unless the options say otherwise.
pub(crate) async fn marked_contest(lab: &Lab, name: &str, options: &str, bots: &mut [Bot]) {
    let says_what_it_counts_for = options.contains("counts=") || options.contains("makeup=");
    let counts = if says_what_it_counts_for { String::new() } else { format!("counts={name}") };
    contest(lab, name, &format!("rank=skill rounds=1 {counts} {options}"), bots).await;
}

/// CSV that the binary printed.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub header: String,
    pub rows: Vec<HashMap<String, String>>,
}

impl Sheet {
    pub(crate) fn read(csv: &str) -> Self {
        let csv = csv.trim_start_matches('\u{feff}');
        let rows = csv::Reader::from_reader(csv.as_bytes()).into_deserialize();
        Self {
            header: csv.lines().next().unwrap_or_default().to_owned(),
            rows: rows.map(Result::unwrap).collect(),
        }
    }

    pub(crate) fn column(&self, heading: &str) -> Vec<&str> {
        self.rows.iter().map(|row| row[heading].as_str()).collect()
    }

    /// From the row with that account name.
    #[track_caller]
    pub(crate) fn cell(&self, name: &str, heading: &str) -> &str {
        let Some(row) = self.rows.iter().find(|row| row["name"] == name) else {
            panic!("no {name} in {self:?}");
        };
        &row[heading]
    }

    /// Logs in with a password that `gamehall roster` printed.
    pub(crate) async fn log_in(&self, server: SocketAddr, name: &str) -> Bot {
        let mut bot = Bot::arrive(server).await;
        bot.ok(&format!("connect {name} {}", self.cell(name, "password"))).await;
        bot
    }
}
