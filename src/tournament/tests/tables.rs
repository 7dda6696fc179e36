//! Tournaments of games for two, with drops, time-outs, restarts and moves out of turn.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::lab::applicant;
use crate::games::{Game, Opponent, Side};
use crate::model::{Outcome, PlayerId, Refusal};
use crate::tournament::*;

struct Room {
    tournament: Tournament,
    settings: Settings,
    journal: Vec<Entry>,
    now: Instant,
    rng: StdRng,
}

impl Room {
    fn started(options: &str, entrants: i64, seed: u64) -> Self {
        let (settings, mut rng) = (Settings::parse(options).unwrap(), StdRng::seed_from_u64(seed));
        let tournament = Tournament::new(settings.clone(), Seed::from_bytes(rng.random()));
        let mut room = Self { tournament, settings, journal: Vec::new(), now: Instant::now(), rng };
        for player in (0..entrants).map(PlayerId) {
            room.record(Entry::Joined(applicant(player))).unwrap();
            room.tournament.set_online(player, true);
        }
        room.record(Entry::Started).unwrap();
        room
    }

    /// Records the entry, and then whatever is due.
    fn record(&mut self, entry: Entry) -> Result<(), Refusal> {
        self.tournament.check(&entry, self.now)?;
        self.tournament.apply(&entry, self.now);
        self.journal.push(entry);
        self.pass(0);
        Ok(())
    }

    fn pass(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        let kind = self.settings.game_of(self.tournament.round());
        let seating = |(first, second, draws): (_, Option<PlayerId>, _)| {
            let opening =
                Game::open(kind, draws, Opponent::Person, &mut Vec::new()).unwrap().opening();
            Seating { first, second: second.zip(opening) }
        };
        match self.tournament.due(self.now) {
            Some(Entry::RoundOpened) => self
                .record(Entry::Paired(
                    self.tournament.next_tables().into_iter().map(seating).collect(),
                ))
                .unwrap(),
            Some(due) => self.record(due).unwrap(),
            None => {}
        }
    }

    fn act(&mut self, player: PlayerId, act: Act) -> Result<(), Refusal> {
        self.record(self.tournament.act(player, self.tournament.round(), act, false, self.now))
    }

    /// Begins, or makes the move that is legal for whoever is to move, in turn or not.
    fn type_something(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let table =
            self.tournament.table_view(player, self.tournament.round()).ok_or(Refusal::NoRound)?;
        let Some((_, position)) = table.game.position().filter(|_| table.has_begun[0]) else {
            return self.act(player, Act::Begin);
        };
        let made = *position.moves.choose(&mut self.rng).unwrap();
        let was_their_turn = matches!(self.tournament.view(player, self.now).part, Part::Play(_));
        let acted = self.act(player, Act::Move(made));
        assert_eq!(acted.is_ok(), was_their_turn);
        acted
    }

    fn restart(&mut self) {
        self.tournament = Tournament::replay(
            self.settings.clone(),
            self.tournament.seed().clone(),
            &self.journal,
            Vec::new(),
            self.now,
        );
        self.tournament
            .players()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|player| self.tournament.set_online(player, true));
        let _ = self.tournament.resume(self.now);
    }

    fn play_to_the_end(&mut self) {
        let players: Vec<PlayerId> = self.tournament.players().collect();
        while !self.tournament.phase().is_over() {
            players.iter().for_each(|&player| drop(self.type_something(player)));
        }
    }

    fn result(&self, player: i64) -> Option<(Outcome, Finish)> {
        self.tournament
            .table_view(PlayerId(player), 1)?
            .result
            .map(|result| (result.outcome, result.finish))
    }
}

#[test]
fn whatever_happens_it_ends_with_one_result_at_each_table() {
    for seed in 0..40 {
        let options = ["games=hunt rounds=3 break=0s", "games=hunt format=knockout break=0s"]
            [seed as usize % 2];
        let entrants = 2 + seed as i64 % 5;
        let mut room = Room::started(options, entrants, seed);
        let mut first_seen = HashMap::new();
        for _ in 0..5000 {
            let player = PlayerId(room.rng.random_range(0..entrants));
            match room.rng.random_range(0..200) {
                0 => room.restart(),
                1 => drop(room.record(Entry::Left { player })),
                2 => drop(room.record(Entry::Joined(applicant(player)))),
                3 => drop(room.act(player, Act::Forfeit)),
                4 if room.tournament.phase() == Phase::Round => {
                    room.record(Entry::RoundClosed).unwrap()
                }
                5..8 => room.pass(20),
                8..12 => {
                    room.tournament.note_drop(player, room.now);
                    room.tournament.set_online(player, room.rng.random());
                }
                _ => drop(room.type_something(player)),
            }
            for table in room.tournament.view(player, room.now).tables {
                if let Some(result) = table.result {
                    assert_eq!(
                        *first_seen.entry((player, table.round)).or_insert(result.outcome),
                        result.outcome,
                        "seed {seed}"
                    );
                }
            }
            if room.tournament.phase().is_over() {
                break;
            }
        }
        assert!(room.tournament.phase().is_over(), "seed {seed}");
        for entrant in room.tournament.entrants().iter() {
            for round in 1..=room.tournament.closed_rounds() {
                let Some(seat) = entrant.seat(round) else { continue };
                let [own, theirs] = [entrant.player, seat.opponent]
                    .map(|one| room.tournament.table_view(one, round).unwrap());
                let [own_result, their_result] = [&own, &theirs].map(|table| table.result.unwrap());
                assert_eq!(
                    (own.game.plies(), own_result.finish),
                    (theirs.game.plies(), their_result.finish)
                );
                let shared = own_result.outcome.worth() + their_result.outcome.worth();
                assert!(
                    shared == 1.0 || shared == 0.0 && own_result.finish == Finish::Absence,
                    "seed {seed}"
                );
                assert!(own.has_begun[0] || own_result.outcome == Outcome::Lost);
            }
        }
        let rows = room.tournament.standings().rows.clone();
        room.restart();
        assert_eq!(
            (&room.tournament.standings().rows, room.tournament.unplayable()),
            (&rows, &[][..])
        );
    }
}

#[test]
fn swiss_pairing_avoids_repeats_and_shares_out_starts_and_byes() {
    for seed in 0..4 {
        let mut room = Room::started("games=hunt rounds=5 break=0s", 11, seed);
        room.play_to_the_end();
        for entrant in room.tournament.entrants().iter() {
            let seats: Vec<_> = (1..=5).filter_map(|round| entrant.seat(round)).collect();
            let opponents: std::collections::HashSet<_> =
                seats.iter().map(|seat| seat.opponent).collect();
            let starts = seats.iter().filter(|seat| seat.start.side() == Side::First).count();
            assert!(
                opponents.len() == seats.len()
                    && entrant.byes.len() <= 1
                    && (1..=4).contains(&starts),
                "{entrant:?}"
            );
        }
        let points: u32 =
            room.tournament.standings().rows.iter().map(|row| row.run.swiss.unwrap().own).sum();
        assert_eq!(points, 2 * 5 * 6);
    }
}

#[test]
fn a_knockout_match_is_one_position_with_each_starting_once() {
    let mut room = Room::started("games=hunt format=knockout break=0s", 2, 1);
    room.play_to_the_end();
    let [there, back] =
        [1, 2].map(|round| room.tournament.table_view(PlayerId(0), round).unwrap().game);
    assert_eq!((there.dealt(), there.side()), (back.dealt(), back.side().other()));
}

#[test]
fn a_move_has_its_own_clock_and_a_drop_one_grace() {
    let mut room = Room::started("games=hog rounds=1 break=0s", 2, 1);
    room.pass(29);
    (0..2).for_each(|player| room.act(PlayerId(player), Act::Begin).unwrap());
    let mover = (0..2)
        .find(|&player| room.tournament.move_clock(PlayerId(player), room.now).is_some())
        .unwrap();
    room.pass(29);
    for seconds in [50, 9] {
        room.tournament.note_drop(PlayerId(mover), room.now);
        room.pass(seconds);
        assert_eq!(room.result(mover), None);
    }
    room.pass(1);
    assert_eq!(
        [room.result(mover), room.result(1 - mover)],
        [Some((Outcome::Lost, Finish::TimeOut)), Some((Outcome::Won, Finish::TimeOut))]
    );
}

#[test]
fn options_that_do_not_suit_a_game_for_two_are_refused() {
    for options in [
        "games=hog,guess",
        "games=hog rank=skill",
        "games=hog counts=lab",
        "games=hog format=knockout rounds=3",
    ] {
        assert!(Settings::parse(options).is_err(), "{options}");
    }
}

#[test]
fn a_finished_table_looks_the_same_whoever_is_online() {
    let mut room = Room::started("games=hunt rounds=1 break=0s", 2, 1);
    let [ann, ben] = [0, 1].map(PlayerId);
    room.tournament.set_online(ben, false);
    assert!(room.tournament.table_view(ann, 1).unwrap().has_opponent_dropped);

    room.tournament.set_online(ben, true);
    room.play_to_the_end();
    let at_the_end = room.tournament.table_view(ann, 1).unwrap();
    room.tournament.set_online(ben, false);
    assert_eq!(room.tournament.table_view(ann, 1).unwrap(), at_the_end);
}
