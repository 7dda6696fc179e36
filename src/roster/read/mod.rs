//! From the bytes of a file to its students, in three steps: `cells`, `mapping`, `students`.

mod cells;
mod error;
mod mapping;
mod name_list;
mod options;
mod repeats;
mod students;

pub(crate) use error::ReadError;
pub(crate) use options::{MAX_FILE_BYTES, ReadOptions};

use super::class_list::ClassList;

/// Reads CSV, tab-separated text, a list of names or an `.xlsx` workbook, whatever its file name.
pub(crate) fn read_class_list(bytes: &[u8], options: &ReadOptions) -> Result<ClassList, ReadError> {
    let grids = cells::read(bytes, options)?;
    let mapping = mapping::choose(&grids, options)?;
    students::read(&mapping, options)
}
