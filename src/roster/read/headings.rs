//! Finds the row of headings, which may have a title and other notes above it.

use strum::IntoEnumIterator;

use super::row::Row;
use super::{Field, HEADING_SEARCH_ROWS, ReadOptions};

/// The row that looks most like headings. It may not be any.
#[derive(Default)]
pub(super) struct HeadingRow {
    /// Its position among the rows that are not empty.
    pub position: usize,
    pub texts: Vec<String>,
    known_fields: usize,
}

impl HeadingRow {
    pub(super) fn find(rows: &[Row], options: &ReadOptions) -> Self {
        let mut best = Self::default();
        let mut widest_above = 1;
        for (position, row) in rows.iter().enumerate().take(HEADING_SEARCH_ROWS) {
            let fields = Field::iter().filter(|field| !field.columns_in(row, options).is_empty());
            let mut known_fields = fields.count();
            // One known word proves little. It may be the title "Students", or somebody's role.
            if known_fields == 1 && row.filled_cells() <= widest_above {
                known_fields = 0;
            }
            widest_above = widest_above.max(row.filled_cells());

            let candidate = Self { position, texts: row.texts(), known_fields };
            if candidate.is_likelier_than(&best) {
                best = candidate;
            }
        }
        best
    }

    pub(super) fn is_likelier_than(&self, other: &Self) -> bool {
        if self.known_fields == other.known_fields {
            self.texts.len() > other.texts.len()
        } else {
            self.known_fields > other.known_fields
        }
    }

    /// If not, the file is a single column of names or cannot be understood.
    pub(super) fn starts_a_table(&self) -> bool {
        self.known_fields > 0
    }
}
