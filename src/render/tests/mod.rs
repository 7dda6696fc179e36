//! What players and bots are sent, held to snapshots and to the manual.

mod contest_news;
mod manual;
mod protocol;
mod worksheet;

mod words;
