//! CSV that a spreadsheet shows and does not run.

use super::ExportError;

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// One column of a table: its heading, and how to get its cell from a row.
pub(super) struct Column<'a, Row> {
    pub heading: String,
    cell: Box<dyn Fn(&Row) -> String + 'a>,
}

impl<'a, Row> Column<'a, Row> {
    /// For numbers, and words of the server's own choosing.
    pub(super) fn plain<T: ToString>(heading: &str, cell: impl Fn(&Row) -> T + 'a) -> Self {
        Self::optional(heading, move |row| Some(cell(row)))
    }

    /// As [`Column::plain`], with an empty cell for `None`.
    pub(super) fn optional<T: ToString>(
        heading: &str,
        cell: impl Fn(&Row) -> Option<T> + 'a,
    ) -> Self {
        let cell = move |row: &Row| cell(row).map(|value| value.to_string()).unwrap_or_default();
        Self { heading: heading.to_owned(), cell: Box::new(cell) }
    }

    /// For anything that a user wrote, which a spreadsheet must not run.
    pub(super) fn text(heading: &str, cell: impl Fn(&Row) -> Option<&str> + 'a) -> Self {
        Self::optional(heading, move |row| cell(row).map(text_cell))
    }
}

pub(super) fn table<Row>(columns: &[Column<Row>], rows: &[Row]) -> Result<String, ExportError> {
    let header = columns.iter().map(|column| column.heading.clone()).collect();
    let rows = rows.iter().map(|row| columns.iter().map(|column| (column.cell)(row)).collect());
    rows_to_csv(std::iter::once(header).chain(rows))
}

/// The cells are written as they are, so users' text must have been through [`text_cell`].
pub(crate) fn rows_to_csv(rows: impl Iterator<Item = Vec<String>>) -> Result<String, ExportError> {
    let mut bytes = Vec::new();
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(&mut bytes);
    for row in rows {
        writer.write_record(row)?;
    }
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Puts an apostrophe before anything that could start a formula. In much of Europe a spreadsheet
/// splits cells at `;`, so what follows one counts as a start too.
pub(crate) fn text_cell(text: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    text.split(';').map(defuse).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_other_text_is_kept() {
        for (text, cell) in [
            ("=1+1", "'=1+1"),
            ("@SUM(A1)", "'@SUM(A1)"),
            ("-2+3", "'-2+3"),
            ("a; +1", "a;' +1"),
            ("Zoë, s-123", "Zoë, s-123"),
        ] {
            assert_eq!(text_cell(text), cell);
        }
    }
}
