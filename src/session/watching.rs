//! Following two other people's game.

use std::sync::Arc;

use super::commands::Handler::Now;
use super::commands::{Command, Right, command};
use super::{Event, Handled, Info, Place, Session};
use crate::hall::{Contest, Ended};
use crate::model::{Arguments, Name, PlayerId, Refusal};
use crate::tournament::TableView;

const MOST_LISTED: usize = 20;

pub(super) const COMMANDS: &[Command] = &[command(
    "watch [PLAYER]",
    Right::Player,
    "List the games for two, or follow one",
    Now(Session::watch),
)];

pub(super) struct Watched {
    contest: Arc<Contest>,
    player: PlayerId,
    /// As the watcher last saw it. One who is slow skips no move, since this holds them all.
    pub table: TableView,
}

impl Session {
    fn watch(&mut self, words: Arguments) -> Handled {
        if words.text.is_empty() {
            let own_name = self.visit()?.name.clone();
            let mut games = self.hall.contests.games_in_play(MOST_LISTED);
            // The list has each game's chance, which its players see only afterwards.
            games.retain(|game| !game.names.contains(&own_name));
            return self.reply(Event::GamesInPlay(games));
        } else if self.is_held() {
            return Err(Refusal::InTournament);
        } else if self.shown.is_in_game() {
            return Err(Refusal::InGame);
        }
        self.start_watching(&words.name())
    }

    pub(super) fn start_watching(&mut self, name: &Name) -> Handled {
        let (player, contest, table) = self.hall.watch(&self.visit()?, name)?;
        self.ended = None;
        self.emit(Event::Watched { table: Box::new(table.clone()), moves_seen: None });
        self.place = Place::Watching(Box::new(Watched { contest, player, table }));
        Ok(())
    }

    pub(super) fn update_watched_game(&mut self) {
        let Place::Watching(watched) = &mut self.place else { return };
        let (table, is_over) = watched.contest.read(|one| {
            (one.table_view(watched.player, watched.table.round), one.phase().is_over())
        });
        let Some(table) = table else { return self.stop_watching() };
        let earlier = std::mem::replace(&mut watched.table, table.clone());
        let has_result = table.result.is_some();
        if has_result {
            self.show_until_dismissed(|| Ended::Watched(Box::new(table.clone())));
        }
        if has_result || table.game != earlier.game {
            self.emit(Event::Watched {
                table: Box::new(table),
                moves_seen: Some(earlier.game.plies().len()),
            });
        }
        if is_over && !has_result {
            self.emit(Info::GameVoid);
        }
        if is_over || has_result {
            self.stop_watching();
        }
    }

    pub(super) fn stop_watching(&mut self) {
        if let Place::Watching(_) = self.place {
            self.place = Place::Casual;
            self.recap_casual_game();
        }
    }

    pub(super) fn answer_while_watching(&mut self, line: &str) -> Handled {
        if !line.is_empty() {
            return Err(self.unknown_command(line));
        }
        self.stop_watching();
        Ok(())
    }
}
