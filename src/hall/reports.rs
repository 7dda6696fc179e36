//! Questions that take more than one part of the hall to answer.

use std::sync::Arc;
use std::time::Duration;

use super::{Casual, Contest, Hall, Summary, Trouble, Visit, now};
use crate::metrics::LimitHit;
use crate::model::{
    Board, GameKind, Name, Page, PageRequest, PlainText, Reader, Record, Refusal, Title,
};
use crate::store::Placing;

#[derive(Clone, Debug)]
pub(crate) struct Presence {
    pub name: Name,
    pub activity: Activity,
}

#[derive(Clone, Debug)]
pub(crate) enum Activity {
    Menu,
    Playing(GameKind),
    Tournament(Title),
    Duel,
    Homework,
}

#[derive(Clone, Debug)]
pub(crate) struct PlayerStats {
    pub name: Name,
    pub season: Title,
    pub record: Record,
    pub ranks: Vec<(Board, usize)>,
    pub places: Vec<Placing>,
    pub signup_answer: Option<PlainText>,
}

#[derive(Clone, Debug)]
pub(crate) struct Status {
    pub can_save: bool,
    pub uptime: Duration,
    pub season: Title,
    pub connections: i64,
    pub online: usize,
    pub accounts: usize,
    pub games: u64,
    pub chat_is_on: bool,
    pub tournaments: Vec<Summary>,
    /// Each with the time since it was last reached.
    pub limits: Vec<(LimitHit, Duration)>,
    pub faults: u64,
    pub script_troubles: Vec<Trouble>,
}

impl Hall {
    pub(crate) fn who(
        &self,
        request: PageRequest,
        reader: Reader,
    ) -> Result<Page<Presence>, Refusal> {
        let own_name = reader.player().and_then(|player| self.players.name_of(player).ok());
        let visits = self.room.page(request, own_name.as_ref())?;
        Ok(visits
            .map(|visit| Presence { activity: self.activity(&visit, reader), name: visit.name }))
    }

    pub(crate) async fn stats(&self, name: &Name, reader: Reader) -> Result<PlayerStats, Refusal> {
        // A guest has no account, so only the room knows their name.
        let id = match self.room.find(name) {
            Some(visit) => visit.id,
            None => self.players.find(name)?,
        };
        let mut places = self.contests.placings(id).await?;
        places.retain(|placing| !placing.is_marked || reader.may_see_marks_of(id));
        let (record, ranks) = self.players.record_and_ranks(id)?;
        let account = if reader.is_admin() { self.players.account(id).ok() } else { None };
        Ok(PlayerStats {
            name: self.players.name_of(id)?,
            season: self.players.season().name,
            record,
            ranks,
            places,
            signup_answer: account.and_then(|account| account.answer().cloned()),
        })
    }

    pub(crate) fn status(&self) -> Status {
        let mut limits = Vec::new();
        for hit in self.metrics.limits.recent() {
            let ago = hit.latest.elapsed();
            limits.push((hit, ago));
        }
        Status {
            limits,
            faults: self.metrics.faults.get(),
            script_troubles: self.scripts.solver.troubles(),
            can_save: self.can_save(),
            uptime: now() - self.started,
            season: self.players.season().name,
            connections: self.metrics.connections.get(),
            online: self.room.online(),
            accounts: self.players.account_count(),
            games: self.players.totals().iter().map(|(_, tally)| tally.games()).sum(),
            chat_is_on: self.room.chat_is_on(),
            tournaments: self.contests.unfinished(),
        }
    }

    fn activity(&self, visit: &Visit, reader: Reader) -> Activity {
        // A list of those who are in a marked tournament would show who is absent from it.
        let may_be_shown =
            |contest: &Arc<Contest>| !contest.is_marked() || reader.may_see_marks_of(visit.id);
        match self.contests.playing_in(visit.id).filter(may_be_shown) {
            Some(contest) if contest.is_duel() => Activity::Duel,
            Some(contest) => Activity::Tournament(contest.title.clone()),
            None if visit.mailbox.is_at_homework() => Activity::Homework,
            None => match self.players.casual(visit) {
                Some((Casual::Game(game), _)) => Activity::Playing(game.kind()),
                Some((Casual::Wagering { .. }, _)) => Activity::Playing(GameKind::WAGERED),
                None => Activity::Menu,
            },
        }
    }
}
