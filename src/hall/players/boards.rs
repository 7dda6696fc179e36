//! The leaderboards as ordered indexes: a rank or a page costs about the same at any size.

use std::cmp::Ordering;
use std::ops::Range;

use indexset::BTreeSet;

use crate::model::{
    Board, Figure, GameKind, Name, Page, PageRequest, Record, Refusal, Tallies, Tally,
};

const SMALLEST_NODE: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoardRow {
    pub rank: usize,
    pub name: Name,
    pub figure: Figure,
}

/// What a game has done to a player's place on `wins`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Movement {
    /// Each is `None` with no wins, since there is then nothing to be first in.
    pub from: Option<usize>,
    pub to: Option<usize>,
    /// Whoever is next above them, with their wins.
    pub next: Option<(Name, u64)>,
}

/// Every leaderboard. It holds copies of the figures, so each change of a record must be told to
/// [`Boards::update`].
pub(crate) struct Boards {
    /// In the order of [`Board::all`].
    indexes: Vec<BTreeSet<Slot>>,
    /// Every game of every listed player.
    pub totals: Tallies,
    /// The last player to have been alone at the top of `wins`.
    leader: Option<Name>,
}

#[derive(Clone)]
struct Slot {
    key: (u64, u64),
    /// `None` only in a search: it sorts ahead of every player with the same key.
    name: Option<Name>,
    figure: Figure,
}

impl Boards {
    pub(crate) fn new(mut players: Vec<(Name, Record)>) -> Self {
        // Slots that arrive in order are appended. Names are slow to compare, so that is done once.
        players.sort_by_cached_key(|(name, _)| name.clone());
        let indexes = Board::all().iter().map(|&board| build_index(board, &players)).collect();
        let mut boards = Self {
            indexes,
            totals: GameKind::WORKSHEET.map(|game| (game, Tally::default())),
            leader: None,
        };
        boards.take_new_leader();
        for (_, record) in &players {
            boards.update_totals(None, Some(record));
        }
        boards
    }

    /// Moves a player from one record to another. `None` is off the boards.
    pub(crate) fn update(&mut self, name: &Name, old: Option<&Record>, new: Option<&Record>) {
        for (&board, index) in Board::all().iter().zip(&mut self.indexes) {
            let old = old.and_then(|record| board.figure(record));
            let new = new.and_then(|record| board.figure(record));
            if old != new {
                if let Some(figure) = old {
                    index.remove(&Slot::new(board, Some(name), figure));
                }
                if let Some(figure) = new {
                    index.insert(Slot::new(board, Some(name), figure));
                }
            }
        }
        self.update_totals(old, new);
    }

    /// Whoever is alone at the top of `wins`, if that is someone else than when this was last asked.
    pub(super) fn take_new_leader(&mut self) -> Option<Name> {
        let index = self.index(Board::Wins);
        let first = index
            .first()
            .filter(|first| first.name != self.leader && wins_of(&first.figure) > 0)?;
        if index.get_index(1).is_some_and(|second| second.key == first.key) {
            return None;
        }
        self.leader = first.name.clone();
        self.leader.clone()
    }

    /// `None` with no wins.
    pub(super) fn rank_by_wins(&self, record: &Record) -> Option<usize> {
        let figure = Board::Wins.figure(record).filter(|figure| wins_of(figure) > 0)?;
        Some(self.rank(Board::Wins, figure))
    }

    /// For a record that is on the boards, and was ranked `from` before its last game.
    pub(super) fn movement(&self, from: Option<usize>, record: &Record) -> Movement {
        let own = record.ranked();
        let rank = self.rank(Board::Wins, Figure::Games(own));
        let above =
            rank.checked_sub(2).and_then(|position| self.index(Board::Wins).get_index(position));
        let next = above.and_then(|slot| Some((slot.name.clone()?, wins_of(&slot.figure))));
        Movement {
            from,
            to: (own.wins > 0).then_some(rank),
            next: next.filter(|&(_, wins)| wins > 0),
        }
    }

    pub(crate) fn len(&self, board: Board) -> usize {
        self.index(board).len()
    }

    /// One more than the number of players with a better figure.
    pub(crate) fn rank(&self, board: Board, figure: Figure) -> usize {
        self.index(board).rank(&Slot::new(board, None, figure)) + 1
    }

    pub(crate) fn page(
        &self,
        board: Board,
        request: PageRequest,
        reader: Option<(&Name, &Record)>,
    ) -> Result<Page<BoardRow>, Refusal> {
        let index = self.index(board);
        let own = reader.and_then(|(name, record)| {
            let slot = Slot::new(board, Some(name), board.figure(record)?);
            index.contains(&slot).then(|| index.rank(&slot))
        });
        Page::cut(request, index.len(), own, |range| self.rows(board, range))
    }

    pub(crate) fn rows(&self, board: Board, range: Range<usize>) -> Vec<BoardRow> {
        if range.is_empty() {
            return Vec::new();
        }
        let mut rows = Vec::new();
        let mut previous_key = None;
        let mut rank = 0;
        let slots = self.index(board).range_idx(range.clone());
        for (position, slot) in range.zip(slots) {
            match previous_key {
                // The first row may tie with rows of an earlier page.
                None => rank = self.rank(board, slot.figure.clone()),
                Some(key) if key != slot.key => rank = position + 1,
                Some(_) => {}
            }
            previous_key = Some(slot.key);
            if let Some(name) = slot.name.clone() {
                rows.push(BoardRow { rank, name, figure: slot.figure.clone() });
            }
        }
        rows
    }

    fn update_totals(&mut self, old: Option<&Record>, new: Option<&Record>) {
        for (game, total) in &mut self.totals {
            let name = game.name();
            let played = |record: Option<&Record>| Some(record?.find(name)?.played);
            let (old, new) = (played(old).unwrap_or_default(), played(new).unwrap_or_default());
            total.wins = total.wins + new.wins - old.wins;
            total.losses = total.losses + new.losses - old.losses;
        }
    }

    fn index(&self, board: Board) -> &BTreeSet<Slot> {
        let position = Board::all().iter().position(|&listed| listed == board);
        &self.indexes[position.expect("`Board::all` lists every board")]
    }
}

fn wins_of(figure: &Figure) -> u64 {
    if let Figure::Games(tally) = figure { tally.wins } else { 0 }
}

/// `players` are in order of name, which the stable sort keeps among equal figures.
fn build_index(board: Board, players: &[(Name, Record)]) -> BTreeSet<Slot> {
    let mut slots = Vec::new();
    for (name, record) in players {
        if let Some(figure) = board.figure(record) {
            slots.push(Slot::new(board, Some(name), figure));
        }
    }
    slots.sort_by_key(|slot| slot.key);
    let mut index = BTreeSet::with_maximum_node_size(node_size(slots.len()));
    for slot in slots {
        index.insert(slot);
    }
    index
}

/// A move on a board shifts half a node, but `indexset` recounts every node when one splits. With
/// nodes of one size, loading would be quadratic.
fn node_size(slots: usize) -> usize {
    SMALLEST_NODE.max(slots.isqrt())
}

impl Slot {
    fn new(board: Board, name: Option<&Name>, figure: Figure) -> Self {
        Self { key: board.sort_key(&figure), name: name.cloned(), figure }
    }
}

impl Ord for Slot {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key).then_with(|| self.name.cmp(&other.name))
    }
}

impl PartialOrd for Slot {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Slot {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Slot {}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::model::{Outcome, Timestamp};

    /// Enough players to split the index into several nodes.
    #[test]
    fn the_index_agrees_with_a_sorted_vec() {
        let mut rng = StdRng::seed_from_u64(7);
        let mut players: Vec<_> = (0..3000).map(|n| (Name::guest(n), None::<Record>)).collect();
        let mut boards = Boards::new(Vec::new());
        for step in 1..=20_000 {
            let (name, record) = &mut players[rng.random_range(0..3000)];
            let mut new = record.clone().unwrap_or_default();
            let (pairs, outcome) = (GameKind::Pairs.name(), Outcome::won_if(rng.random()));
            new.of_mut(pairs).played.count(outcome);
            new.rank(pairs, outcome, Timestamp::default(), 0);
            let new = rng.random_ratio(19, 20).then_some(new);
            boards.update(name, record.as_ref(), new.as_ref());
            *record = new;
            if step % 5000 == 0 {
                compare(&boards, &players);
                let listed = players
                    .iter()
                    .filter_map(|(name, record)| Some((name.clone(), record.clone()?)));
                compare(&Boards::new(listed.collect()), &players);
            }
        }
    }

    fn compare(boards: &Boards, players: &[(Name, Option<Record>)]) {
        let mut sorted: Vec<_> =
            players.iter().filter_map(|(n, r)| Some((n, r.as_ref()?))).collect();
        let key = |record: &Record| {
            let tally = record.ranked();
            (std::cmp::Reverse(tally.wins), tally.losses)
        };
        sorted.sort_by_cached_key(|&(name, record)| (key(record), name));
        let row = |&(name, record): &(&Name, &Record)| BoardRow {
            rank: sorted.partition_point(|(_, other)| key(other) < key(record)) + 1,
            name: name.clone(),
            figure: Figure::Games(record.ranked()),
        };
        for (number, expected) in (1..).zip(sorted.chunks(10)) {
            let reader = sorted[number * 7 % sorted.len()];
            let page = boards.page(Board::Wins, PageRequest::Number(number), Some(reader)).unwrap();
            assert_eq!(page.rows, expected.iter().map(row).collect::<Vec<_>>());
            assert!(page.rows.iter().chain(&page.own).any(|found| *found == row(&reader)));
            let around = boards.page(Board::Wins, PageRequest::AroundMe, Some(reader)).unwrap();
            assert!(around.rows.len() == 10 && around.rows.contains(&row(&reader)));
        }
        let games: u64 = sorted.iter().map(|(_, record)| record.played().games()).sum();
        assert_eq!(boards.totals.iter().map(|(_, tally)| tally.games()).sum::<u64>(), games);
    }
}
