//! Keeps a player up with their tournament or duel.
//!
//! The hall only says "look again". The session compares what it finds with what it has shown and
//! tells the difference, so coming back after a drop needs no code of its own.

use std::sync::Arc;

use super::{Event, Info, Label, Opening, Prompt, Session, Table};
use crate::hall::{Contest, Visit, now};
use crate::model::{GameKind, Name, Page, Title};
use crate::tournament::{Exit, Part, Phase, Row, Tournament, View};

const ROWS_AFTER_A_ROUND: usize = 5;
const ROWS_AT_THE_END: usize = 10;

pub(super) struct Seat {
    pub contest: Arc<Contest>,
    /// The contest as the player last saw it.
    view: View,
    game: GameKind,
}

impl Seat {
    pub(super) fn prompt(&self) -> Prompt {
        match &self.view.part {
            _ if self.is_paused() => Prompt::Tournament,
            Part::Begin => Prompt::Begin { round: self.round(), game: self.game },
            Part::Wager(allowed) => {
                Prompt::Wager { balance: *allowed.end(), minimum: *allowed.start() }
            }
            Part::Play(game) => game.turn().map_or(Prompt::Tournament, Prompt::Turn),
            Part::Wait | Part::Bye | Part::Out(_) => Prompt::Tournament,
        }
    }

    pub(super) fn round(&self) -> u32 {
        self.view.progress.round()
    }

    pub(super) fn is_paused(&self) -> bool {
        self.view.progress.pause.is_some()
    }

    pub(super) fn is_done(&self) -> bool {
        self.view.is_done()
    }

    pub(super) fn awaits_results(&self) -> bool {
        self.view.awaits_results()
    }

    pub(super) fn waits_for_start(&self) -> Option<Title> {
        let waits = self.view.progress.phase == Phase::Open && self.view.exit().is_none();
        waits.then(|| self.contest.title.clone())
    }
}

impl Session {
    pub(super) fn follow_contest(&mut self) {
        let Some(visit) = self.visit.clone() else { return };
        let was_held = self.is_held();
        // The end of one contest, such as a cancelled duel, can uncover another.
        let mut looked_at = self.seat.as_ref().map(|seat| seat.contest.clone());
        if let Some(contest) = &looked_at {
            self.look_at(&visit, contest);
        }
        while let Some(contest) = self.hall.contest_of(&visit)
            && looked_at.as_ref().is_none_or(|latest| !Arc::ptr_eq(latest, &contest))
        {
            self.look_at(&visit, looked_at.insert(contest));
        }
        if was_held && !self.is_held() && self.is_attending {
            self.emit(Info::FreeToGo);
        }
    }

    /// Whether the player has rounds to come, and so cannot go back to the menu.
    pub(super) fn is_held(&self) -> bool {
        self.seat.as_ref().is_some_and(|seat| seat.view.is_playing())
    }

    pub(super) fn stop_attending(&mut self) {
        if std::mem::take(&mut self.is_attending) {
            self.recap_casual_game();
        }
    }

    fn look_at(&mut self, visit: &Visit, contest: &Arc<Contest>) {
        let before = self.seat.take().filter(|seat| Arc::ptr_eq(&seat.contest, contest));
        let before = before.map(|seat| seat.view);
        let (view, game, news) = contest.read(|tournament| {
            let view = tournament.view(visit.id, now());
            let look = Look { contest, tournament, visit, before: before.as_ref(), now: &view };
            let news = look.news();
            let game = tournament.settings().game_of(view.progress.round());
            (view, game, news)
        });
        self.events.extend(news);
        self.seat = Some(Box::new(Seat { contest: contest.clone(), view: view.clone(), game }));

        let was_playing = before.as_ref().is_some_and(View::is_playing);
        let was_paused = before.is_some_and(|before| before.progress.pause.is_some());
        if view.is_playing() && !std::mem::replace(&mut self.is_attending, true) {
            self.events.extend(self.hall.casual(visit).map(|_| Info::GameParked.into()));
        }
        if (!was_playing || was_paused) && view.progress.pause.is_none() {
            self.recap_round(&view.part);
        }
        if view.is_done() {
            self.hall.release(visit, contest);
        }
        if was_playing && view.exit() == Some(Exit::Left) {
            self.stop_attending();
        }
    }

    fn recap_round(&mut self, part: &Part) {
        match part {
            Part::Play(game) => self.recap(game),
            Part::Wager(_) => {
                self.emit(Event::GameResumed { game: GameKind::WAGERED, steps: Vec::new() })
            }
            _ => return,
        }
        self.show_chips();
    }
}

/// One look at a contest, beside the look before it.
struct Look<'a> {
    contest: &'a Contest,
    tournament: &'a Tournament,
    visit: &'a Visit,
    before: Option<&'a View>,
    now: &'a View,
}

impl Look<'_> {
    fn news(&self) -> Vec<Event> {
        let (now, label) = (self.now, || label(self.contest));
        let mut news = Vec::new();
        if self.before.is_some_and(View::is_done) && !now.is_playing() {
            return news;
        }
        let before = self.before.filter(|before| before.is_playing());
        if before.is_some_and(|before| before.progress.closed < now.progress.closed) {
            // The final standings follow at once, so the last round needs no table of its own.
            let rows = if now.progress.phase.is_over() { 0 } else { ROWS_AFTER_A_ROUND };
            let score = self.tournament.match_score(self.visit.id);
            news.push(Event::RoundClosed { result: now.last_result, score, table: self.top(rows) });
        }
        if let Some(exit) =
            now.exit().filter(|&exit| self.before.and_then(View::exit) != Some(exit))
        {
            news.push(Event::TournamentLeft(label(), exit));
        }
        match now.progress.phase {
            Phase::Finished => news.push(Event::TournamentFinished(self.top(ROWS_AT_THE_END))),
            Phase::Cancelled => news.push(Event::TournamentCancelled(label())),
            _ if now.is_playing() => self.news_of_play(before, &mut news),
            _ => {}
        }
        news
    }

    fn news_of_play(&self, before: Option<&View>, news: &mut Vec<Event>) {
        let (progress, opponent) = (self.now.progress, self.now.opponent.clone());
        let (contest, before) = (label(self.contest), before.map(|before| before.progress));
        if before.is_none() {
            let (contest, fairness_hash) =
                (contest.clone(), self.tournament.fairness_hash().into());
            let progress = Box::new(progress);
            let opponent = opponent.clone().or_else(|| self.other_duellist());
            news.push(Event::TournamentStarting { contest, progress, opponent, fairness_hash });
        }
        match (before.and_then(|before| before.pause), progress.pause) {
            (None, Some(reason)) => news.push(Event::TournamentPaused(contest.clone(), reason)),
            (Some(_), None) => {
                news.push(Event::TournamentResumed(contest.clone(), progress.remaining))
            }
            _ => {}
        }
        if progress.phase != Phase::Round || progress.pause.is_some() {
            return;
        }
        let same_round = before.filter(|before| {
            before.phase == Phase::Round
                && before.closed == progress.closed
                && before.pause.is_none()
        });
        match (same_round, &self.now.part) {
            (_, Part::Wait) | (Some(_), Part::Bye) => {}
            (None, part) => {
                let (game, is_bye) =
                    (self.tournament.settings().game_of(progress.round()), *part == Part::Bye);
                news.push(Event::RoundOpened(Box::new(Opening {
                    contest,
                    progress,
                    game,
                    opponent,
                    is_bye,
                })));
            }
            (Some(before), _) if progress.closing_soon && !before.closing_soon => {
                news.push(Event::RoundWarning(progress.remaining));
            }
            (Some(_), _) => {}
        }
    }

    fn other_duellist(&self) -> Option<Name> {
        let other = self.tournament.players().find(|&player| player != self.visit.id);
        Some(self.tournament.entrant(other.filter(|_| self.contest.is_duel())?)?.name.clone())
    }

    fn top(&self, rows: usize) -> Box<Table> {
        let page = self.tournament.top(rows, self.visit.id);
        table(self.contest, self.tournament, page, Some(self.visit))
    }
}

pub(super) fn table(
    contest: &Contest,
    tournament: &Tournament,
    page: Page<Row>,
    reader: Option<&Visit>,
) -> Box<Table> {
    Box::new(Table {
        contest: label(contest),
        progress: tournament.progress(now()),
        page,
        reader: reader.map(|visit| visit.name.clone()),
        seed: tournament.revealed_seed().map(str::to_owned),
    })
}

fn label(contest: &Contest) -> Label {
    Label { title: contest.title.clone(), is_duel: contest.is_duel() }
}
