//! Where a command's words go: to the person at the terminal, to standard output, or to a file.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::store::create_private;

/// For the person at the terminal, while standard output may be going to a file.
pub(super) fn tell(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// A reader that has had enough, such as `head`, is no error.
pub(super) fn print(text: &str) -> Result<()> {
    let mut output = io::stdout();
    match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

/// For marks, IDs and passwords. After `> FILE`, it is the shell that has made the file.
pub(super) fn print_private(text: &str) -> Result<()> {
    // What is printed may be the only copy of some passwords, so a failure must not stop it.
    if let Err(cause) = make_standard_output_private() {
        tell(&format!("Others may be able to read the output file: {cause}\n"));
    }
    print(text)
}

pub(super) fn save(file: &Path, text: &str) -> Result<()> {
    fs::write(file, text).with_context(|| format!("cannot write {}", file.display()))
}

/// For marks, IDs and passwords.
pub(super) fn save_private(file: &Path, text: &str) -> Result<()> {
    let written = create_private(file).and_then(|mut file| file.write_all(text.as_bytes()));
    written.with_context(|| format!("cannot write {}", file.display()))
}

#[cfg(unix)]
fn make_standard_output_private() -> io::Result<()> {
    use std::os::fd::AsFd;
    crate::store::make_private(&io::stdout().as_fd().try_clone_to_owned()?.into())
}

/// Elsewhere a file inherits the access rules of its folder.
#[cfg(not(unix))]
fn make_standard_output_private() -> io::Result<()> {
    Ok(())
}
