//! Whole terms, drawn from a seed, against a diary of what each student really did.

use std::collections::HashSet;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::model::{PlayerId, StudentKey};

const ITEMS: [&str; 3] = ["week1", "week2", "week3"];

/// What the teacher would say of one student and one item, without looking at any roll.
#[derive(Clone, Default)]
struct Diary {
    was_there_at_first: bool,
    could_have_come: bool,
    is_excused: bool,
    /// For each sitting entered: the account, and the score or `None` if they were removed.
    entries: Vec<(PlayerId, Option<u64>)>,
}

struct Pupil {
    key: StudentKey,
    account: PlayerId,
    section: u8,
    diaries: [Diary; 3],
}

#[derive(Default)]
struct Term {
    pupils: Vec<Pupil>,
    sittings: Vec<Sitting>,
    begun: HashSet<usize>,
    last_number: i64,
}

impl Pupil {
    fn candidate(&self) -> Candidate {
        Candidate { student: Some(self.key), account: Some(self.account) }
    }

    fn expected(&self, item: usize) -> Status {
        let diary = &self.diaries[item];
        // Results stay with the account that earned them.
        let own = || diary.entries.iter().filter(|(account, _)| *account == self.account);
        match own().filter_map(|&(_, score)| score).max() {
            _ if diary.is_excused => Status::Excused,
            _ if own().any(|(_, score)| score.is_none()) => Status::Removed,
            Some(best) => Status::Played(Millionths(best)),
            None if diary.was_there_at_first && diary.could_have_come => Status::Absent,
            None => Status::NotExpected,
        }
    }
}

impl Term {
    fn status(&self, item: usize, pupil: &Pupil) -> Status {
        let items = Choice::default().items(&self.sittings);
        let item = items.iter().find(|one| one.name.as_str() == ITEMS[item]);
        item.map_or(Status::NotExpected, |item| item.status(pupil.candidate()))
    }

    fn scores(&self) -> Vec<Option<Millionths>> {
        self.pupils
            .iter()
            .flat_map(|pupil| (0..3).map(|item| self.status(item, pupil).score()))
            .collect()
    }

    fn enrol(&mut self, rng: &mut StdRng) {
        self.last_number += 1;
        let (key, account) = (StudentKey(self.last_number), PlayerId(self.last_number));
        self.pupils.push(Pupil {
            key,
            account,
            section: rng.random_range(0..2),
            diaries: Default::default(),
        });
    }

    /// With no item it is practice. Returns the pupils who were removed from it.
    fn sit(&mut self, item: Option<usize>, is_a_make_up: bool, rng: &mut StdRng) -> Vec<usize> {
        let section = *[None, Some(0), Some(1)].choose(rng).unwrap();
        let is_first = item.is_some_and(|item| !is_a_make_up && self.begun.insert(item));
        let mut sitting = Sitting {
            name: Title::unchecked(&format!("sitting{}", self.sittings.len())),
            item: item.map(|item| Title::unchecked(ITEMS[item])),
            is_a_make_up,
            is_homework: false,
            has_measured: true,
            roll: Roll::default(),
            excused: Group::default(),
            time_left: Group::default(),
            outcomes: Default::default(),
        };
        let mut removed = Vec::new();
        for (index, pupil) in self.pupils.iter_mut().enumerate() {
            let is_invited = section.is_none_or(|section| section == pupil.section);
            sitting.roll.listed.students.insert(pupil.key);
            sitting.roll.invited.students.extend(is_invited.then_some(pupil.key));
            let mut of_practice = Diary::default();
            let diary = item.map_or(&mut of_practice, |item| &mut pupil.diaries[item]);
            diary.was_there_at_first |= is_first;
            diary.could_have_come |= is_invited && !is_a_make_up;
            if is_invited && rng.random_bool(0.6) {
                let (score, is_removed) = (rng.random_range(0..=1_000_000), rng.random_bool(0.05));
                let outcome = Outcome {
                    is_removed,
                    has_begun: true,
                    accuracy: Some(Millionths(score)),
                    place: Some(1),
                };
                sitting.outcomes.insert(pupil.account, outcome);
                diary.entries.push((pupil.account, (!is_removed).then_some(score)));
                removed.extend(is_removed.then_some(index));
            }
        }
        self.sittings.push(sitting);
        removed
    }

    fn excuse(&mut self, item: usize, pupil: usize) {
        let pupil = &mut self.pupils[pupil];
        for sitting in &mut self.sittings {
            if sitting.answers_to(&Title::unchecked(ITEMS[item])) {
                sitting.excused.students.insert(pupil.key);
                pupil.diaries[item].is_excused = true;
            }
        }
    }

    /// No name is among the facts, so a rename has nothing here to change.
    fn step(&mut self, rng: &mut StdRng) {
        let (item, pupil) = (rng.random_range(0..3), rng.random_range(0..self.pupils.len()));
        let before = self.scores();
        match rng.random_range(0..10) {
            0 => self.enrol(rng),
            1 => self.pupils[pupil].section ^= 1,
            2 => self.excuse(item, pupil),
            3 => {
                self.last_number += 1;
                self.pupils[pupil].account = PlayerId(self.last_number);
            }
            4 if self.pupils.len() > 1 => drop(self.pupils.remove(pupil)),
            5 => {
                self.sit(None, false, rng);
                assert_eq!(self.scores(), before, "practice changed a mark");
            }
            kind => {
                let removed = self.sit(Some(item), kind == 6, rng);
                for (index, (before, after)) in before.iter().zip(self.scores()).enumerate() {
                    assert!(after >= *before || removed.contains(&(index / 3)), "a score fell");
                }
            }
        }
    }
}

#[test]
fn over_whole_terms_each_status_is_what_happened_and_no_sitting_lowers_a_score() {
    let mut seen = HashSet::new();
    for seed in 0..100 {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut term = Term::default();
        for _ in 0..4 {
            term.enrol(&mut rng);
        }
        for _ in 0..30 {
            term.step(&mut rng);
            for (pupil, item) in term.pupils.iter().flat_map(|one| (0..3).map(move |n| (one, n))) {
                assert_eq!(term.status(item, pupil), pupil.expected(item), "seed {seed}");
                seen.insert(<&str>::from(pupil.expected(item)));
            }
        }
    }
    assert_eq!(seen.len(), 5, "{seen:?}");
}

#[test]
fn a_mark_is_the_mean_of_the_best_scores_that_count() {
    let statuses = [
        Status::Played(Millionths(900)),
        Status::Absent,
        Status::Excused,
        Status::Open,
        Status::Played(Millionths(300)),
    ];
    assert_eq!(mark(&statuses, None), Some(Millionths(400)));
    assert_eq!(mark(&statuses, Some(2)), Some(Millionths(600)));
    assert_eq!(mark(&statuses[2..4], None), None);
}
