//! Accounts, and what admins do to them.

mod accounts;
mod admin_commands;
mod renaming_and_erasing;
mod signups;
mod staff;
