//! Where a player is, described whole, for a web page to draw.
//!
//! Every frame carries it, so no change has to remember to tell the page. Events are left for what
//! is passing, such as a roll or a notice.

use std::sync::Arc;

use super::contest_news::{ROWS_AFTER_A_ROUND, table};
use super::contest_updates::Seat;
use super::{Event, Interface, Label, Place, Session, Table};
use crate::coursework::Totals;
use crate::games::Game;
use crate::hall::{Assignment, AttemptResult, Casual, Ended, LastPlace, PlayedIn, Review, Visit};
use crate::model::{GameKind, Money, Outcome, Title};
use crate::tournament::{Phase, Stake, TableView, Tournament, View};

#[derive(Debug, Default)]
pub(crate) struct Scene {
    /// The one in progress, or the last until the player moves on.
    pub game: Option<ShownGame>,
    pub contest: Option<ShownContest>,
    /// The player's own game for two, in progress or just over, and whether it is a duel.
    pub table: Option<(TableView, bool)>,
    pub watched: Option<TableView>,
    pub attempt: Option<(Assignment, Totals)>,
    pub attempt_result: Option<Arc<AttemptResult>>,
    pub waiting_for: Option<GameKind>,
}

#[derive(Debug)]
pub(crate) struct ShownGame {
    pub kind: GameKind,
    /// `None` before the deal.
    pub game: Option<Game>,
    pub round: Option<u32>,
    pub outcome: Option<Outcome>,
    pub balance: Option<Money>,
    pub wager: Option<Money>,
}

#[derive(Debug)]
pub(crate) struct ShownContest {
    pub view: View,
    pub standings: Box<Table>,
    /// The round that was open when the teacher ended it, if the player had begun that.
    pub uncounted_round: Option<u32>,
}

impl ShownGame {
    fn before_the_deal(kind: GameKind) -> Self {
        Self { kind, game: None, round: None, outcome: None, balance: None, wager: None }
    }

    fn of(game: Game) -> Self {
        Self {
            outcome: game.outcome(),
            game: Some(game.clone()),
            ..Self::before_the_deal(game.kind())
        }
    }
}

impl Session {
    /// `None` unless the client is a page, with a player.
    pub(super) fn scene(&self) -> Option<Arc<Scene>> {
        let visit = self.visit.as_ref().filter(|_| self.interface == Interface::Page)?;
        let (scene, place) = match (&self.place, &self.seat) {
            (Place::Contest, Some(seat)) => {
                (in_a_contest(seat), LastPlace::Contest(seat.contest.clone()))
            }
            (Place::Attempt(open), _) => {
                let assignment =
                    self.hall.own_assignment(&open.homework, visit, self.attempts.as_deref()).ok();
                let attempt = assignment.map(|assignment| (assignment, open.attempt.totals()));
                let game = open.attempt.game().cloned().map(ShownGame::of);
                (
                    Scene { game, attempt, ..Scene::default() },
                    LastPlace::Attempt(open.homework.clone()),
                )
            }
            (Place::Watching(watched), _) => (
                Scene { watched: Some(watched.table.clone()), ..Scene::default() },
                LastPlace::Watching(watched.table.names[0].clone()),
            ),
            _ => (self.in_casual_play(visit), LastPlace::Menu(self.ended.as_deref().cloned())),
        };
        self.hall.players.remember_place(visit, place);
        let waiting_for =
            self.may_be_waiting.then(|| self.hall.contests.game_awaited_by(visit.id)).flatten();
        Some(Arc::new(Scene { waiting_for, ..scene }))
    }

    /// Only a page keeps a result on its screen.
    pub(super) fn show_until_dismissed(&mut self, ended: impl FnOnce() -> Ended) {
        self.ended = (self.interface == Interface::Page).then(|| Box::new(ended()));
    }

    /// For a page that is back after a reload or a drop.
    pub(super) async fn return_to_the_last_place(&mut self) {
        let Some(visit) = self.visit.clone().filter(|_| !self.place.is_a_contest()) else { return };
        match self.hall.players.last_place(&visit) {
            Some(LastPlace::Menu(ended)) => self.ended = self.ended.take().or(ended.map(Box::new)),
            Some(LastPlace::Contest(contest)) => {
                self.return_to_a_contest_that_is_over(&visit, &contest)
            }
            Some(LastPlace::Attempt(name)) => self.return_to_an_attempt(&visit, &name).await,
            // The game may be over by now.
            Some(LastPlace::Watching(name)) => drop(self.start_watching(&name)),
            None => {}
        }
    }

    async fn return_to_an_attempt(&mut self, visit: &Visit, name: &Title) {
        let own = self.attempts.get_or_insert_default();
        let opened = match self.hall.open_attempt(visit, name, own, None).await {
            Ok((open, _)) => {
                self.place = Place::Attempt(Box::new(open));
                self.deal_in_attempt().await
            }
            Err(refusal) => Err(refusal),
        };
        if let Err(refusal) = opened {
            self.emit(Event::Error(refusal));
        }
    }

    fn in_casual_play(&self, visit: &Visit) -> Scene {
        let bank = self.hall.players.record(visit).ok().map(|record| record.bank);
        let last_game = match self.ended.as_deref() {
            Some(Ended::Casual) => {
                self.hall.players.casual_summary(visit).ok().and_then(|summary| summary.last_game)
            }
            _ => None,
        };
        let last_game = last_game.map(|Review { game, played_in }| {
            let wager = if let PlayedIn::Casual { wager } = played_in { wager } else { None };
            // One that was given up has no outcome of its own.
            ShownGame {
                outcome: game.outcome().or(Some(Outcome::Lost)),
                wager,
                balance: wager.and(bank),
                ..ShownGame::of(game)
            }
        });
        let unrolled = |wager| ShownGame {
            balance: bank,
            wager,
            ..ShownGame::before_the_deal(GameKind::WAGERED)
        };
        let game = match self.hall.players.casual(visit) {
            Some((Casual::Game(game), _)) => Some(ShownGame::of(game)),
            Some((Casual::Wagering { wager: None, .. }, _)) => last_game.or(Some(unrolled(None))),
            Some((Casual::Wagering { wager, .. }, _)) => Some(unrolled(wager)),
            None => last_game,
        };
        match self.ended.as_deref() {
            Some(Ended::Table(table)) if game.is_none() => {
                Scene { table: Some((TableView::clone(table), true)), ..Scene::default() }
            }
            Some(Ended::Watched(table)) if game.is_none() => {
                Scene { watched: Some(TableView::clone(table)), ..Scene::default() }
            }
            Some(Ended::Attempt(result)) => {
                Scene { game, attempt_result: Some(result.clone()), ..Scene::default() }
            }
            _ => Scene { game, ..Scene::default() },
        }
    }
}

fn in_a_contest(seat: &Seat) -> Scene {
    let view = &seat.view;
    let is_over = view.progress.phase.is_over();
    let (game, has_begun) = seat.contest.read(|one| {
        (
            latest_game(one, view),
            one.entrant(view.player).is_some_and(|entrant| entrant.game(one.round()).is_some()),
        )
    });
    let uncounted_round =
        (view.progress.phase == Phase::Finished && has_begun).then(|| view.progress.round());
    let standings = table(
        &Label::of(&seat.contest),
        view,
        if is_over { view.leaders.rows.len() } else { ROWS_AFTER_A_ROUND },
    );
    let counts =
        |round: u32| !is_over || round <= view.progress.closed && uncounted_round.is_none();
    Scene {
        game: game.filter(|game| game.round.is_some_and(counts)),
        table: view
            .tables
            .last()
            .filter(|table| counts(table.round))
            .map(|table| (table.clone(), seat.contest.is_duel())),
        contest: Some(ShownContest { view: view.clone(), standings, uncounted_round }),
        ..Scene::default()
    }
}

/// The open round's once it is begun, and until then that of the round before, if it was finished.
fn latest_game(tournament: &Tournament, view: &View) -> Option<ShownGame> {
    let (plays, open) = (&tournament.entrant(view.player)?.plays, view.progress.round());
    let earlier = || plays.get_key_value(&view.progress.closed).filter(|(_, play)| play.is_over());
    let (&round, play) = plays.get_key_value(&open).or_else(earlier)?;
    let balance = tournament.stake(view.player, round).map(|stake| match stake {
        Stake::ToWager(allowed) => *allowed.end(),
        Stake::Wagered { chips, .. } | Stake::Settled { chips } => chips,
    });
    Some(ShownGame {
        kind: view.settings.game_of(round),
        game: play.game.clone(),
        round: Some(round),
        outcome: play.outcome().or(play.forfeited.then_some(Outcome::Lost)),
        balance,
        wager: play.wager,
    })
}
