//! Step one: bytes to cells. It knows nothing of headings or students.

mod text;
mod workbook;

use super::error::ReadError;
use super::options::{MAX_FILE_BYTES, ReadOptions};
use crate::roster::row::Grid;

/// Every table that the file could mean: each sheet, or the text cut at each usual separator.
pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Vec<Grid>, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::FileTooLarge);
    }
    let mut grids = match workbook::read(bytes, options)? {
        Some(sheets) => sheets,
        None => text::read(bytes, options)?,
    };
    grids.retain(|grid| !grid.rows.is_empty());
    Ok(grids)
}
