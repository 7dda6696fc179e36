//! What a web page shows around the scene, sent again whenever any of it changes.
//!
//! A terminal prints news and scrolls on. A page keeps things on the screen, so it is given the
//! whole of what stands now, and never has to work that out from events that it may have missed.

use std::sync::Arc;

use super::{Info, Interface, Session};
use crate::hall::{Assignment, Bookmark, CasualSummary, Story, Visit};
use crate::model::{GameKind, Title};
use crate::tournament::{Phase, Settings};

#[derive(Debug, PartialEq)]
pub(crate) struct Overview {
    pub season: Title,
    pub casual: CasualSummary,
    pub is_quiet: bool,
    /// Differs after every change of password, and tells nothing about it.
    pub password_stamp: Option<String>,
    pub joinable: Vec<Title>,
    pub entered: Option<Entered>,
    pub homework: Vec<Assignment>,
    pub news: Vec<Story>,
    /// A teacher can add one while the page is open.
    pub added_games: Vec<GameKind>,
}

/// A tournament that the player has joined, and that has not started.
#[derive(Debug, PartialEq)]
pub(crate) struct Entered {
    pub title: Title,
    pub settings: Arc<Settings>,
    pub fairness_hash: Arc<str>,
}

impl Session {
    /// `None` if the client is no page, or has this overview already.
    pub(super) fn fresh_overview(&mut self) -> Option<Arc<Overview>> {
        let visit = self.visit.as_ref().filter(|_| self.interface == Interface::Page)?;
        let overview = self.overview_of(visit)?;
        let earlier = self.overview.take();
        if earlier.as_deref() == Some(&overview) {
            self.overview = earlier;
            return None;
        }
        for title in earlier.iter().flat_map(|earlier| &earlier.joinable) {
            if !overview.joinable.contains(title) {
                self.explain_closed_entry(title);
            }
        }
        self.overview = Some(Arc::new(overview));
        self.overview.clone()
    }

    fn overview_of(&self, visit: &Visit) -> Option<Overview> {
        let entered = self.seat.as_ref().and_then(|seat| {
            let (settings, fairness_hash) =
                (seat.view.settings.clone(), seat.view.fairness_hash.clone());
            Some(Entered { title: seat.waits_for_start()?, settings, fairness_hash })
        });
        Some(Overview {
            season: self.hall.players.season().name,
            casual: self.hall.players.casual_summary(visit).ok()?,
            is_quiet: self.mailbox.is_quiet(),
            password_stamp: self.hall.players.password_stamp(visit),
            joinable: self.hall.joinable(visit),
            homework: self.hall.open_homework(visit, self.attempts.as_deref()),
            added_games: self
                .hall
                .scripts
                .catalogue()
                .added
                .into_iter()
                .map(GameKind::Script)
                .collect(),
            news: if self.mailbox.is_quiet() {
                Vec::new()
            } else {
                self.hall.players.news_since(&mut Bookmark::default())
            },
            entered,
        })
    }

    /// An entrant is told by the tournament itself.
    fn explain_closed_entry(&mut self, title: &Title) {
        if self.seat.as_ref().is_none_or(|seat| seat.contest.title != *title) {
            let phase = self.hall.contests.phase_of(title).unwrap_or(Phase::Cancelled);
            self.emit(Info::NoLongerOpen(title.clone(), phase));
        }
    }
}
