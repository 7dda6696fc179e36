//! Keeps a player up with their tournament or duel.
//!
//! The hall only says "look again". The session takes a new view, tells the player how it differs
//! from the last, and moves them between the menu and the tournament's prompts.

use std::sync::Arc;

use super::contest_news::contest_news;
use super::{Event, Info, Label, Place, Prompt, Session};
use crate::hall::{Contest, Ended, Visit, now};
use crate::model::{GameKind, Title};
use crate::tournament::{Exit, Finish, Part, Phase, Verdict, View};

/// A player's place in a contest.
pub(super) struct Seat {
    pub contest: Arc<Contest>,
    /// The contest as the player last saw it.
    pub view: View,
}

impl Seat {
    pub(super) fn prompt(&self) -> Prompt {
        if self.is_paused() {
            return Prompt::Tournament;
        }
        match &self.view.part {
            Part::Begin => Prompt::Begin { round: self.round(), game: self.view.game() },
            Part::Wager(allowed) => {
                Prompt::Wager { balance: *allowed.end(), minimum: *allowed.start() }
            }
            Part::Play(game) => game.turn().map_or(Prompt::Tournament, Prompt::Turn),
            Part::AwaitOpponent => self.prompt_for_waiting(),
            Part::Wait if self.is_one_game_for_two() => self.prompt_for_waiting(),
            Part::Wait | Part::Bye | Part::Out(_) => Prompt::Tournament,
        }
    }

    fn prompt_for_waiting(&self) -> Prompt {
        let Some(table) = self.view.tables.last() else { return Prompt::Tournament };
        let theirs = table
            .game
            .for_the_opponent()
            .turn()
            .filter(|_| table.has_begun[1] && table.result.is_none());
        Prompt::Opponent(Box::new((table.names[1].clone(), theirs)))
    }

    pub(super) fn is_one_game_for_two(&self) -> bool {
        self.contest.is_duel() && self.view.settings.is_for_two()
    }

    pub(super) fn round(&self) -> u32 {
        self.view.progress.round()
    }

    pub(super) fn is_paused(&self) -> bool {
        self.view.progress.pause.is_some()
    }

    pub(super) fn waits_for_start(&self) -> Option<Title> {
        let waits = self.view.progress.phase == Phase::Open && self.view.exit().is_none();
        waits.then(|| self.contest.title.clone())
    }
}

impl Session {
    pub(super) fn update_contest(&mut self) {
        let Some(visit) = self.visit.clone() else { return };
        let (was_held, already_said) = (self.is_held(), self.events.len());
        if let Some(seat) = &self.seat {
            self.look_at(&visit, &seat.contest.clone());
        }
        // The end of one contest, such as a cancelled duel, can uncover another.
        while let Some(contest) = self.hall.contests.seat_of(&visit)
            && !self.is_seated_at(&contest)
        {
            self.look_at(&visit, &contest);
        }
        if was_held && !self.is_held() && self.place.is_a_contest() {
            self.emit(Info::FreeToGo);
        }
        let verdict = self.events[already_said..].iter().find_map(|event| match event {
            Event::TournamentFinished(table) if table.contest.is_duel => {
                Verdict::of(&table.page.rows)
            }
            _ => None,
        });
        if let Some(verdict) = verdict {
            self.emit(Info::DuelDecided(Box::new(verdict)));
        }
    }

    /// Whether the player has rounds to come, and so cannot go back to the menu.
    pub(super) fn is_held(&self) -> bool {
        self.seat.as_ref().is_some_and(|seat| seat.view.is_playing())
    }

    pub(super) fn stop_attending(&mut self) {
        if self.place.is_a_contest() {
            self.place = Place::Casual;
            self.recap_casual_game();
        }
    }

    fn is_seated_at(&self, contest: &Arc<Contest>) -> bool {
        self.seat.as_ref().is_some_and(|seat| Arc::ptr_eq(&seat.contest, contest))
    }

    fn look_at(&mut self, visit: &Visit, contest: &Arc<Contest>) {
        let earlier_seat = if self.is_seated_at(contest) { self.seat.take() } else { None };
        let before = earlier_seat.map(|seat| seat.view);
        let view = contest.read(|tournament| tournament.view(visit.id, now()));
        let is_one_game = contest.is_duel() && view.settings.is_for_two();
        if is_one_game && view.progress.phase == Phase::Break {
            // It is being dealt, which the player can wait for where they are.
            self.seat = Some(Box::new(Seat { contest: contest.clone(), view }));
            return;
        }
        for event in contest_news(&Label::of(contest), before.as_ref(), &view) {
            let rating = self.note_if_a_table_is_over(visit, &event);
            self.events.extend([event].into_iter().chain(rating));
        }
        self.seat = Some(Box::new(Seat { contest: contest.clone(), view: view.clone() }));

        if view.is_playing() && !self.place.is_a_contest() {
            self.park_attempt();
            (self.may_be_waiting, self.ended) = (false, None);
            self.place = Place::Contest;
            if self.hall.players.casual(visit).is_some() {
                self.emit(Info::GameParked);
            }
        }
        let was_playing = before.as_ref().is_some_and(View::is_playing);
        let was_paused = before.is_some_and(|before| before.progress.pause.is_some());
        if (!was_playing || was_paused) && view.progress.pause.is_none() {
            self.recap_round(&view);
        }
        if view.is_done() {
            self.hall.contests.release_seat(visit, contest);
        }
        if is_one_game
            && view.is_done()
            && let Some(table) = view.tables.last().filter(|table| table.result.is_some())
        {
            self.show_until_dismissed(|| Ended::Table(Box::new(table.clone())));
        }
        if was_playing && view.exit() == Some(Exit::Left) || is_one_game && view.is_done() {
            self.stop_attending();
        }
    }

    /// For a page that was showing its last standings.
    pub(super) fn return_to_a_contest_that_is_over(
        &mut self,
        visit: &Visit,
        contest: &Arc<Contest>,
    ) {
        let view = contest.read(|tournament| tournament.view(visit.id, now()));
        let seat = Seat { contest: contest.clone(), view };
        let has_another_seat = self
            .seat
            .as_ref()
            .is_some_and(|other| !other.view.is_done() && !Arc::ptr_eq(&other.contest, contest));
        if !seat.is_one_game_for_two() && !has_another_seat {
            (self.seat, self.place) = (Some(Box::new(seat)), Place::Contest);
        }
    }

    /// Returns what there is to say of the player's rating.
    fn note_if_a_table_is_over(&self, visit: &Visit, event: &Event) -> Option<Event> {
        let Event::TableOver { table, result, .. } = event else { return None };
        if result.finish == Finish::Absence {
            return None;
        }
        self.hall.players.note_game_against_a_person(visit, table.game.clone(), result.outcome);
        let rating = self.hall.contests.ratings().of(table.game.kind().name(), visit.id)?;
        Some(Info::Rating(table.game.kind(), rating.strength.rating.round() as i64).into())
    }

    fn recap_round(&mut self, view: &View) {
        match &view.part {
            Part::AwaitOpponent if let Some(table) = view.tables.last() => self.recap(&table.game),
            Part::Play(game) => self.recap(game),
            Part::Wager(_) => {
                self.emit(Event::GameResumed { game: GameKind::WAGERED, steps: Vec::new() })
            }
            _ => return,
        }
        self.show_chips();
    }
}

impl Label {
    pub(super) fn of(contest: &Contest) -> Self {
        Self { title: contest.title.clone(), is_duel: contest.is_duel() }
    }
}
