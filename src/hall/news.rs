//! What has lately happened in the room. It is kept once, and each menu reads what is new to it,
//! so a story costs the same however many are online.

use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use super::Players;
use crate::model::{GameKind, Name, PlayerId, Title};

const MOST_STORIES: usize = 3;

/// `Who` is an id until the story is shown, so that a name that has been changed or erased is not.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Story<Who = Name> {
    pub who: Who,
    pub deed: Deed,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Deed {
    FirstPlace,
    WonDuel,
    /// A game for two, against a person.
    WonAt(GameKind),
    WonTournament(Title),
    Solved(GameKind),
    Streak(u32),
    /// It is news only until they have an opponent.
    Waiting(GameKind),
}

/// How far a reader has got. The default has read nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bookmark(u64);

#[derive(Default)]
pub(crate) struct News {
    /// Oldest first.
    stories: Mutex<Vec<(Bookmark, Story<PlayerId>)>>,
    /// Mostly there is nothing new, and this says so without the lock.
    latest: AtomicU64,
}

impl News {
    pub(super) fn report(&self, who: PlayerId, deed: Deed) {
        let mut stories = self.stories.lock();
        // One first place outdates another, as a player's streak or duel does their last.
        stories.retain(|(_, earlier)| match (&earlier.deed, &deed) {
            (Deed::FirstPlace, Deed::FirstPlace) => false,
            (Deed::Streak(_), Deed::Streak(_))
            | (Deed::WonDuel | Deed::WonAt(_), Deed::WonDuel | Deed::WonAt(_)) => {
                earlier.who != who
            }
            _ => true,
        });
        let bookmark = Bookmark(self.latest.fetch_add(1, Ordering::Relaxed) + 1);
        stories.push((bookmark, Story { who, deed }));
        if stories.len() > MOST_STORIES {
            let oldest = usize::from(stories[0].1.deed == Deed::FirstPlace);
            stories.remove(oldest);
        }
    }

    pub(super) fn retract(&self, deed: &Deed) {
        self.stories.lock().retain(|(_, story)| story.deed != *deed);
    }

    pub(super) fn clear(&self) {
        self.stories.lock().clear();
    }

    fn since(&self, bookmark: &mut Bookmark) -> Vec<Story<PlayerId>> {
        if self.latest.load(Ordering::Relaxed) == bookmark.0 {
            return Vec::new();
        }
        let stories = self.stories.lock();
        let read = std::mem::replace(bookmark, Bookmark(self.latest.load(Ordering::Relaxed)));
        stories.iter().filter(|(at, _)| *at > read).map(|(_, story)| story.clone()).collect()
    }
}

impl Players {
    /// Oldest first. It moves the bookmark on.
    pub(crate) fn news_since(&self, bookmark: &mut Bookmark) -> Vec<Story> {
        let named = |Story { who, deed }| {
            // A guest is on no board, but may be waiting.
            let who = if let Deed::Waiting(_) = deed {
                self.name_of(who).ok()
            } else {
                self.ranked_name(who)
            };
            Some(Story { who: who?, deed })
        };
        self.news.since(bookmark).into_iter().filter_map(named).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_newest_first_place_is_kept_and_nothing_crowds_it_out() {
        let (news, mut bookmark) = (News::default(), Bookmark::default());
        news.report(PlayerId(1), Deed::FirstPlace);
        news.report(PlayerId(2), Deed::FirstPlace);
        for player in 3..9 {
            news.report(PlayerId(player), Deed::WonDuel);
        }
        let told: Vec<i64> = news.since(&mut bookmark).iter().map(|story| story.who.0).collect();
        assert_eq!(told, [2, 7, 8]);
        assert_eq!(news.since(&mut bookmark), []);
    }
}
