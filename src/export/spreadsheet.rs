//! CSV that a spreadsheet shows and does not run.

use super::ExportError;

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// `header` names the columns, with commas between.
pub(super) fn table(
    header: &str,
    rows: impl Iterator<Item = Vec<String>>,
) -> Result<String, ExportError> {
    let mut bytes = Vec::new();
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(&mut bytes);
    writer.write_record(header.split(','))?;
    for row in rows {
        writer.write_record(row)?;
    }
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Puts an apostrophe before anything that could start a formula. In much of Europe a spreadsheet
/// splits cells at `;`, so what follows one counts as a start too.
pub(super) fn text_cell(text: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    text.split(';').map(defuse).collect::<Vec<_>>().join(";")
}

pub(super) fn optional_cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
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
