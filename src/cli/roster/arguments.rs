//! The flags of `gamehall roster`.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};

use crate::roster::{NameStyle, PlanOptions, ReadOptions};

#[derive(Subcommand)]
pub(in crate::cli) enum RosterCommand {
    /// Give each student in a file an account, and print the new passwords as CSV
    Import(Box<ImportOptions>),
    /// Issue new passwords to students who have never logged in, or to those named
    Slips {
        /// Account names
        names: Vec<String>,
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
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl ImportOptions {
    pub(super) fn for_reading(&self) -> ReadOptions {
        let columns = &self.columns;
        ReadOptions {
            name_column: columns.name_column.clone(),
            first_name_column: columns.first_name_column.clone(),
            last_name_column: columns.last_name_column.clone(),
            id_column: columns.id_column.clone(),
            email_column: columns.email_column.clone(),
            user_column: columns.user_column.clone(),
            section_column: columns.section_column.clone(),
            sheet: columns.sheet.clone(),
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
