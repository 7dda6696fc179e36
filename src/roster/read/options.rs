//! What the teacher says about a file, and the limits on its size.

use std::collections::BTreeMap;

use encoding_rs::Encoding;

use crate::roster::field::Field;

pub(super) const MEGABYTE: usize = 1024 * 1024;
/// A caller need read no more than one byte past this to get the refusal.
pub(crate) const MAX_FILE_BYTES: usize = 10 * MEGABYTE;
pub(super) const MAX_UNPACKED_BYTES: usize = 50 * MEGABYTE;
/// Not counting empty rows, the headings, or what is above them.
pub(super) const MAX_ROWS: usize = 10_000;
pub(super) const MAX_CELL_CHARS: usize = 300;
/// The headings must be among this many rows at the top.
pub(super) const HEADING_SEARCH_ROWS: usize = 50;
/// Reading stops here, since a list that gets this far is too long wherever its headings are.
pub(super) const ROWS_TO_READ: usize = HEADING_SEARCH_ROWS + MAX_ROWS + 1;

#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// A heading or, with `no_header`, a number. An empty one says that there is no such column.
    pub columns: BTreeMap<Field, String>,
    pub no_header: bool,
    pub encoding: Option<&'static Encoding>,
    pub sheet: Option<String>,
    /// The command that was typed, without its column flags, for a refusal to build on.
    pub command: String,
}
