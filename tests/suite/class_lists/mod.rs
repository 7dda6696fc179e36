//! Importing a class list.

mod importing;
mod odd_files;
