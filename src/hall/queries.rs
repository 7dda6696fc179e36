//! Questions about the hall, answered with owned values.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{BoardRow, Casual, Hall, Summary, Visit};
use crate::games::Game;
use crate::model::{
    Board, GameKind, Name, Page, PageRequest, PlainText, PlayerId, Record, Refusal, Tallies, Title,
};
use crate::store::Account;
use crate::tournament::Phase;

#[derive(Clone, Debug)]
pub struct Presence {
    pub name: Name,
    pub activity: Activity,
}

#[derive(Clone, Debug)]
pub enum Activity {
    Menu,
    Playing(GameKind),
    Tournament(Title),
    Duel,
}

#[derive(Clone, Debug)]
pub struct PlayerStats {
    pub name: Name,
    pub season: Title,
    pub record: Record,
    pub ranks: Vec<(Board, usize)>,
    /// Each finished tournament, with the place and the number of entrants.
    pub places: Vec<(Title, usize, usize)>,
    pub signup_answer: Option<PlainText>,
}

#[derive(Clone, Debug)]
pub struct Status {
    pub can_save: bool,
    pub uptime: Duration,
    pub season: Title,
    pub connections: i64,
    pub online: usize,
    pub accounts: usize,
    pub games: u64,
    pub chat_is_on: bool,
    pub tournaments: Vec<Summary>,
}

impl Hall {
    pub(crate) fn online_count(&self) -> usize {
        self.room.len()
    }

    pub(crate) fn find(&self, name: &Name) -> Result<PlayerId, Refusal> {
        self.directory.lock().find(name).ok_or(Refusal::UnknownPlayer)
    }

    pub(crate) fn leaderboard(
        &self,
        board: Board,
        request: PageRequest,
        reader: Option<&Visit>,
    ) -> Result<Page<BoardRow>, Refusal> {
        let boards = self.boards.read();
        let own = reader.and_then(|visit| Some((&visit.name, self.record(visit).ok()?)));
        boards.page(board, request, own.as_ref().map(|(name, record)| (*name, record)))
    }

    pub(crate) fn who(
        &self,
        request: PageRequest,
        reader: Option<&Visit>,
    ) -> Result<Page<Presence>, Refusal> {
        let visits = self.room.page(request, reader.map(|visit| &visit.name))?;
        Ok(visits.map(|visit| Presence { activity: self.activity(&visit), name: visit.name }))
    }

    pub(crate) fn stats(&self, name: &Name, with_answer: bool) -> Result<PlayerStats, Refusal> {
        let id = self.room.find(name).map_or_else(|| self.find(name), |visit| Ok(visit.id))?;
        let (season, places) = (self.season().name, self.places(id));
        let boards = self.boards.read();
        self.players.read(id, |player| {
            let rank = |&board: &Board| {
                Some((board, boards.rank(board, board.figure(player.ranked_record()?)?)))
            };
            let answer = player.account.as_ref().and_then(Account::answer);
            PlayerStats {
                name: player.name.clone(),
                season,
                record: player.record,
                ranks: Board::all().iter().filter_map(rank).collect(),
                places,
                signup_answer: answer.filter(|_| with_answer).cloned(),
            }
        })
    }

    /// The season's casual games, over all ranked players.
    pub(crate) fn totals(&self) -> Tallies {
        self.boards.read().totals
    }

    pub(crate) fn last_game(&self, visit: &Visit) -> Result<Game, Refusal> {
        let last = self.players.read(visit.id, |player| player.last_game.as_deref().cloned())?;
        last.ok_or(Refusal::NothingToReview)
    }

    pub(crate) fn status(&self) -> Status {
        let mut tournaments = self.tournaments();
        tournaments.retain(|summary| !summary.progress.phase.is_over());
        let accounts = self.directory.lock().len();
        Status {
            can_save: self.can_save(),
            uptime: self.started.elapsed(),
            season: self.season().name,
            connections: self.metrics.connections.get(),
            online: self.online_count(),
            accounts,
            games: self.totals().total().games(),
            chat_is_on: self.room.chat_is_on.load(Ordering::Relaxed),
            tournaments,
        }
    }

    fn places(&self, id: PlayerId) -> Vec<(Title, usize, usize)> {
        let tournaments = self.lobby.lock().tournaments.clone();
        let places = tournaments.iter().filter_map(|contest| {
            contest.read(|tournament| {
                let counts =
                    tournament.phase() == Phase::Finished && tournament.closed_rounds() > 0;
                let standings = counts.then(|| tournament.standings())?;
                Some((contest.title.clone(), standings.of(id)?.place, standings.rows.len()))
            })
        });
        places.collect()
    }

    fn activity(&self, visit: &Visit) -> Activity {
        let contest = self.lobby.lock().playing_in(visit.id);
        match (contest, self.casual(visit)) {
            (Some(contest), _) if contest.is_duel() => Activity::Duel,
            (Some(contest), _) => Activity::Tournament(contest.title.clone()),
            (None, Some((Casual::Game(game), _))) => Activity::Playing(game.kind()),
            (None, Some((Casual::Sitting { .. }, _))) => Activity::Playing(GameKind::Chance),
            (None, None) => Activity::Menu,
        }
    }
}
