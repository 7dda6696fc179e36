//! Whole terms, drawn from a seed, against a diary of what each student really did.

use std::collections::HashSet;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{ONE_GAME, play_an_attempt};
use crate::support::{Bot, Lab, Sheet, skip};

/// The first two are tournaments, and the rest homework.
const ITEMS: [&str; 4] = ["lab1", "lab2", "hw1", "hw2"];
const SECTIONS: [&str; 2] = ["A", "B"];

#[derive(Default)]
struct Diary {
    /// The sections that they were in when a sitting began or fell due, or were extended in.
    seen_in: HashSet<&'static str>,
    extended_in: Option<&'static str>,
    has_extra_time: bool,
    is_excused: bool,
    has_made_up: bool,
    best: Option<u32>,
}

struct Pupil {
    name: String,
    password: String,
    section: &'static str,
    has_withdrawn: bool,
    diaries: [Diary; 4],
}

struct Sitting {
    item: usize,
    section: &'static str,
    is_open: bool,
}

struct Term {
    lab: Lab,
    staff_password: String,
    rng: StdRng,
    pupils: Vec<Pupil>,
    sittings: Vec<Sitting>,
    make_ups: u32,
}

fn kind(item: usize) -> &'static str {
    if item < 2 { "tournament" } else { "homework" }
}

impl Term {
    fn status(&self, item: usize, pupil: &Pupil) -> (&'static str, Option<u32>) {
        let diary = &pupil.diaries[item];
        let sittings = || self.sittings.iter().filter(move |one| one.item == item);
        let is_owed = |is_open| {
            sittings().any(|one| one.is_open == is_open && diary.seen_in.contains(one.section))
        };
        let has_time = diary.has_extra_time
            || sittings().any(|one| one.is_open && one.section == pupil.section);
        match diary.best {
            _ if diary.is_excused => ("excused", None),
            Some(best) => ("played", Some(best)),
            None if has_time && !pupil.has_withdrawn => ("open", None),
            None if is_owed(false) => ("absent", Some(0)),
            None if pupil.has_withdrawn => ("withdrawn", None),
            None if is_owed(true) => ("open", None),
            None => ("not_expected", None),
        }
    }

    async fn check_the_gradebook(&self, seed: u64) -> usize {
        let sheet = Sheet::read(&self.lab.admin("export gradebook").await);
        let mut checked = 0;
        for pupil in &self.pupils {
            let mut scores = Vec::new();
            for item in
                (0..ITEMS.len()).filter(|&item| self.sittings.iter().any(|one| one.item == item))
            {
                let (status, score) = self.status(item, pupil);
                let found = sheet.cell(&pupil.name, &format!("{}_status", ITEMS[item]));
                assert_eq!(found, status, "seed {seed}: {} in {}", pupil.name, ITEMS[item]);
                scores.extend(score.map(f64::from));
                checked += 1;
            }
            let mean =
                (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64);
            let mark = mean.map(|mean| format!("{mean:.2}")).unwrap_or_default();
            assert_eq!(sheet.cell(&pupil.name, "mark"), mark, "seed {seed}: {}", pupil.name);
        }
        checked
    }

    async fn log_in(&self, name: &str, password: &str) -> Bot {
        let mut bot = Bot::arrive(self.lab.address()).await;
        bot.ok(&format!("connect {name} {password}")).await;
        bot
    }

    async fn by_the_teacher_or_staff(&mut self, command: &str) {
        if self.rng.random() {
            self.lab.admin(command).await;
        } else {
            self.log_in("ta", &self.staff_password).await.ok(command).await;
        }
    }

    /// Adds a pupil if there is none of that number, and otherwise moves them or takes them back.
    async fn import(&mut self, number: usize, section: &'static str) {
        let file = format!(
            "Name,ID,Section\nPupil{} X,{number},{section}\n",
            char::from(b'a' + number as u8)
        );
        let (logins, _) = self.lab.import(&file, "").await.unwrap();
        if let Some(pupil) = self.pupils.get_mut(number) {
            (pupil.section, pupil.has_withdrawn) = (section, false);
        } else {
            let [name, password] =
                ["name", "password"].map(|column| logins.column(column)[0].to_owned());
            self.pupils.push(Pupil {
                name,
                password,
                section,
                has_withdrawn: false,
                diaries: Default::default(),
            });
        }
    }

    fn call_the_roll(&mut self, item: usize) {
        for pupil in self.pupils.iter_mut().filter(|pupil| !pupil.has_withdrawn) {
            pupil.diaries[item].seen_in.insert(pupil.section);
        }
    }

    /// With no section, it is a make-up. Returns whether anyone came.
    async fn hold_a_tournament(&mut self, item: usize, section: Option<&'static str>) -> bool {
        self.make_ups += 1;
        let (name, counts) = match section {
            Some(section) => {
                (format!("{}{section}", ITEMS[item]), format!("section={section} counts"))
            }
            None => (format!("late{}", self.make_ups), "makeup".to_owned()),
        };
        let options = format!("rank=skill break=0s {ONE_GAME} {counts}={}", ITEMS[item]);
        self.by_the_teacher_or_staff(&format!("tournament create {name} {options}")).await;
        let mut entrants = Vec::new();
        for (number, pupil) in self.pupils.iter().enumerate() {
            let diary = &pupil.diaries[item];
            let is_for_them = match section {
                Some(section) => pupil.section == section && diary.best.is_none(),
                None => {
                    ["absent", "excused"].contains(&self.status(item, pupil).0)
                        && !diary.has_made_up
                }
            };
            if self.rng.random_ratio(2, 3) {
                let mut bot = self.log_in(&pupil.name, &pupil.password).await;
                let reply = bot.ask(&format!("join {name}")).await;
                let is_in = reply.find("error").is_none();
                assert_eq!(
                    is_in,
                    is_for_them && !pupil.has_withdrawn,
                    "{} in {name}: {reply:?}",
                    pupil.name
                );
                entrants.extend(is_in.then_some((number, bot)));
            }
        }
        let command = if entrants.is_empty() { "cancel" } else { "start" };
        self.by_the_teacher_or_staff(&format!("tournament {command} {name}")).await;
        for (number, bot) in &mut entrants {
            let does_well = self.rng.random();
            if does_well {
                bot.play_round().await;
            } else {
                bot.wait_for_prompt("begin").await;
                bot.ok("").await;
                bot.ok("forfeit").await;
            }
            let diary = &mut self.pupils[*number].diaries[item];
            diary.best = diary.best.max(Some(if does_well { 100 } else { 0 }));
            diary.has_made_up |= section.is_none();
        }
        crate::support::eventually(async || !self.lab.admin("status").await.contains(&name)).await;
        !entrants.is_empty()
    }

    async fn add_a_sitting(&mut self, item: usize, section: &'static str) {
        let is_homework = kind(item) == "homework";
        if !self.pupils.iter().any(|pupil| pupil.section == section) {
            return;
        } else if is_homework {
            let name = ITEMS[item];
            let options = format!("{ONE_GAME} attempts=1 due=1h section={section} counts={name}");
            self.by_the_teacher_or_staff(&format!("homework create {name}{section} {options}"))
                .await;
        } else if self.hold_a_tournament(item, Some(section)).await {
            self.call_the_roll(item);
        } else {
            return;
        }
        self.sittings.push(Sitting { item, section, is_open: is_homework });
    }

    async fn pass_every_deadline(&mut self) {
        skip(3 * 3600).await;
        let open: Vec<usize> =
            self.sittings.iter().filter(|one| one.is_open).map(|one| one.item).collect();
        open.into_iter().for_each(|item| self.call_the_roll(item));
        self.sittings.iter_mut().for_each(|one| one.is_open = false);
        self.pupils
            .iter_mut()
            .flat_map(|pupil| &mut pupil.diaries)
            .for_each(|diary| diary.has_extra_time = false);
    }

    async fn try_homework(&mut self, item: usize, number: usize) {
        let pupil = &self.pupils[number];
        let diary = &pupil.diaries[item];
        if !diary.is_excused && self.status(item, pupil).0 == "open" {
            let is_open =
                |one: &&Sitting| one.item == item && one.is_open && one.section == pupil.section;
            let own = self.sittings.iter().find(is_open).map(|one| one.section);
            let Some(section) = diary.extended_in.filter(|_| diary.has_extra_time).or(own) else {
                return;
            };
            let mut bot = self.log_in(&pupil.name, &pupil.password).await;
            play_an_attempt(&mut bot, &format!("{}{section}", ITEMS[item])).await;
            self.pupils[number].diaries[item].best = Some(100);
        }
    }

    /// The command has written something before the write that fails.
    async fn fail_to_save(&self, command: &str) {
        let database = rusqlite::Connection::open(self.lab.data().join("gamehall.db")).unwrap();
        let triggers = [
            ("one", "INSERT ON rulings"),
            ("two", "UPDATE OF item ON tournaments"),
            ("three", "UPDATE ON homework"),
        ];
        for (name, event) in triggers {
            database
                .execute_batch(&format!(
                    "CREATE TRIGGER {name} AFTER {event} BEGIN SELECT RAISE(FAIL, 'no'); END"
                ))
                .unwrap();
        }
        assert!(self.lab.refusal(command).await.contains("cannot save"), "{command}");
        for (name, _) in triggers {
            database.execute_batch(&format!("DROP TRIGGER {name}")).unwrap();
        }
    }

    async fn something_happens(&mut self) {
        let (item, section) =
            (self.rng.random_range(0..ITEMS.len()), *SECTIONS.choose(&mut self.rng).unwrap());
        let number = self.rng.random_range(0..self.pupils.len());
        let (kind, name, pupil) = (kind(item), ITEMS[item], self.pupils[number].name.clone());
        let sitting = self.sittings.iter().find(|one| (one.item, one.section) == (item, section));
        let Some(&Sitting { is_open, .. }) = sitting else {
            return self.add_a_sitting(item, section).await;
        };
        let (size, has_withdrawn) = (self.pupils.len(), self.pupils[number].has_withdrawn);
        let diary = &mut self.pupils[number].diaries[item];
        match self.rng.random_range(0..11) {
            0 if size < 8 => self.import(size, section).await,
            1 => self.import(number, section).await,
            2 => {
                self.lab.admin(&format!("withdraw {pupil}")).await;
                self.pupils[number].has_withdrawn = true;
            }
            3 => {
                diary.is_excused = !diary.is_excused;
                let switch = if diary.is_excused { "on" } else { "off" };
                self.by_the_teacher_or_staff(&format!("{kind} excuse {name} {pupil} {switch}"))
                    .await;
            }
            4 | 5 if kind == "tournament" => drop(self.hold_a_tournament(item, None).await),
            4 | 5 if diary.extended_in.is_none() && diary.best.is_none() && !has_withdrawn => {
                (diary.extended_in, diary.has_extra_time) = (Some(section), true);
                diary.seen_in.insert(section);
                self.by_the_teacher_or_staff(&format!(
                    "homework extend {name}{section} {pupil} due=1h"
                ))
                .await;
            }
            6 => self.pass_every_deadline().await,
            7 => self.fail_to_save(&format!("{kind} set {name}{section} counts=moved")).await,
            8 if !is_open => {
                let options = if kind == "homework" { "games=deck due=1d" } else { "rank=skill" };
                let mut staff = self.log_in("ta", &self.staff_password).await;
                for line in [
                    format!("{kind} create again {options} counts={name} section={section}"),
                    format!("{kind} create again {options} counts={name}"),
                    format!("{kind} set {name}{section} counts=no confirm"),
                    format!("{kind} set {name}{section} counts=moved"),
                ] {
                    assert_eq!(staff.ask(&line).await.error(), "not_for_staff", "{line}");
                }
            }
            _ if kind == "homework" => self.try_homework(item, number).await,
            _ => self.fail_to_save(&format!("tournament excuse {name} {pupil}")).await,
        }
    }
}

#[tokio::test]
async fn every_mark_is_the_one_that_the_diary_gives() {
    let mut checked = 0;
    for seed in 0..8 {
        let lab = Lab::start().await;
        let staff_password =
            lab.admin("staff add ta").await.split_whitespace().last().unwrap().to_owned();
        let rng = StdRng::seed_from_u64(seed);
        let mut term = Term {
            lab,
            staff_password,
            rng,
            pupils: Vec::new(),
            sittings: Vec::new(),
            make_ups: 0,
        };
        for number in 0..4 {
            term.import(number, SECTIONS[number % 2]).await;
        }
        for step in 0..50 {
            term.something_happens().await;
            if step == 25 {
                term.lab = term.lab.restart().await;
            }
            checked += term.check_the_gradebook(seed).await;
        }
    }
    assert!(checked > 4000, "{checked}");
}
