//! The flags of `gamehall roster`.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};

use encoding_rs::Encoding;

use crate::roster::{Field, NameStyle, PlanOptions, ReadOptions, shell_word};

#[derive(Subcommand)]
pub(in crate::cli) enum RosterCommand {
    /// Give each student in a file an account, and print the new passwords as CSV
    Import(Box<ImportOptions>),
    /// Issue new passwords to students who have never logged in, or to those named
    Slips {
        /// Account names
        names: Vec<String>,
        /// Only the students of this section
        #[arg(long, value_name = "NAME")]
        section: Option<String>,
        /// Also write slips to print
        #[arg(long, value_name = "FILE.html")]
        slips: Option<PathBuf>,
    },
}

#[derive(Args)]
pub(in crate::cli) struct ImportOptions {
    /// CSV, tab-separated text, .xlsx, or a list of names
    pub file: PathBuf,
    /// Say what would be done, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Also write slips to print
    #[arg(long, value_name = "FILE.html")]
    pub slips: Option<PathBuf>,
    /// How accounts are named: like Ana.A, or like BraveOtter
    #[arg(long, value_enum, ignore_case = true, default_value = "real")]
    names: Names,
    /// Give a student the one account whose sign-up answer is their ID
    #[arg(long)]
    adopt: bool,
    /// Go ahead though most students are on the list already under other IDs
    #[arg(long)]
    pub force: bool,
    /// The text's encoding, such as macintosh or windows-1250, if the guess is wrong
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    #[command(flatten, next_help_heading = "Columns, when their headings are not recognised")]
    columns: Columns,
}

#[derive(Clone, Copy, ValueEnum)]
enum Names {
    Real,
    Random,
}

#[derive(Args)]
struct Columns {
    /// The whole name
    #[arg(long, value_name = "HEADING")]
    name_column: Option<String>,
    /// The given name
    #[arg(long, value_name = "HEADING")]
    first_name_column: Option<String>,
    /// The family name
    #[arg(long, value_name = "HEADING")]
    last_name_column: Option<String>,
    /// The student ID
    #[arg(long, value_name = "HEADING")]
    id_column: Option<String>,
    /// The email address
    #[arg(long, value_name = "HEADING")]
    email_column: Option<String>,
    /// The login at the school
    #[arg(long, value_name = "HEADING")]
    user_column: Option<String>,
    /// The section or group
    #[arg(long, value_name = "HEADING")]
    section_column: Option<String>,
    /// What the student likes to be called, from which the account's name is made
    #[arg(long, value_name = "HEADING")]
    preferred_name_column: Option<String>,
    /// Whether the student is enrolled; the dropped and withdrawn are skipped
    #[arg(long, value_name = "HEADING")]
    status_column: Option<String>,
    /// The file has no headings, so the flags above take numbers, from 1
    #[arg(long)]
    no_header: bool,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl ImportOptions {
    pub(super) fn for_reading(&self) -> ReadOptions {
        let columns = &self.columns;
        let flags = [
            (Field::Name, &columns.name_column),
            (Field::FirstName, &columns.first_name_column),
            (Field::LastName, &columns.last_name_column),
            (Field::Id, &columns.id_column),
            (Field::Email, &columns.email_column),
            (Field::UserName, &columns.user_column),
            (Field::Section, &columns.section_column),
            (Field::PreferredName, &columns.preferred_name_column),
            (Field::Status, &columns.status_column),
        ];
        let given = flags.into_iter().filter_map(|(field, flag)| Some((field, flag.clone()?)));
        ReadOptions {
            columns: given.collect(),
            no_header: columns.no_header,
            encoding: self.encoding,
            sheet: columns.sheet.clone(),
            command: command_without_columns(),
        }
    }

    pub(super) fn for_planning(&self) -> PlanOptions {
        let names = match self.names {
            Names::Real => NameStyle::Real,
            Names::Random => NameStyle::Random,
        };
        PlanOptions { names, adopt: self.adopt }
    }
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("try utf-8, utf-16le, macintosh, windows-1252, windows-1251, gbk or shift_jis")
}

/// As it was typed, so that a command built on it uses the same file and data folder.
fn command_without_columns() -> String {
    let mut typed = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let mut kept = Vec::new();
    while let Some(word) = typed.next() {
        let is_a_flag = word.starts_with("--");
        if is_a_flag && word.ends_with("-column") {
            typed.next();
        } else if !(is_a_flag && (word.contains("-column=") || word == "--no-header")) {
            kept.push(shell_word(&word));
        }
    }
    kept.join(" ")
}
