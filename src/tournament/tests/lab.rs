//! Drives a tournament as the hall would, and checks what must hold after every entry.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::games::{Move, Turn};
use crate::model::{Name, PlayerId, Refusal};
use crate::tournament::*;

/// A tournament with the journal, clock and deadline keeping that the hall would give it.
pub(super) struct Lab {
    pub tournament: Tournament,
    /// As it was created.
    settings: Settings,
    pub journal: Vec<Entry>,
    pub now: Instant,
    pub rng: StdRng,
    /// How each game ended, as first seen.
    settled: HashMap<(PlayerId, u32), PlayResult>,
}

impl Lab {
    pub(super) fn new(options: &str, entrants: i64, seed: u64) -> Self {
        Self::with(Settings::parse(options).unwrap(), entrants, seed)
    }

    pub(super) fn with(settings: Settings, entrants: i64, seed: u64) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let tournament = Tournament::new(settings.clone(), Seed::from_bytes(rng.random()));
        let mut lab = Self {
            tournament,
            settings,
            journal: Vec::new(),
            now: Instant::now(),
            rng,
            settled: HashMap::new(),
        };
        (0..entrants).for_each(|id| lab.join(PlayerId(id)).unwrap());
        lab
    }

    pub(super) fn started(options: &str, entrants: i64) -> Self {
        let mut lab = Self::new(options, entrants, 1);
        lab.record(Entry::Started).unwrap();
        lab.jump_to_deadline();
        lab
    }

    pub(super) fn record(&mut self, entry: Entry) -> Result<(), Refusal> {
        self.tournament.check(&entry, self.now)?;
        if let Entry::Restored { player } = entry {
            // The one result that may be taken back: the forfeit that a removal made.
            self.settled.remove(&(player, self.tournament.round()));
        }
        self.tournament.apply(&entry, self.now);
        self.journal.push(entry);
        self.audit();
        self.pass(Duration::ZERO);
        Ok(())
    }

    pub(super) fn join(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.record(Entry::Joined(applicant(player)))?;
        self.tournament.set_online(player, true);
        Ok(())
    }

    pub(super) fn pass(&mut self, time: Duration) {
        self.now += time;
        if self.tournament.is_unattended() {
            self.tournament.pause(Pause::NobodyOnline, self.now).unwrap();
        }
        if let Some(entry) = self.tournament.due(self.now) {
            self.record(entry).unwrap();
        }
    }

    pub(super) fn jump_to_deadline(&mut self) {
        self.pass(self.tournament.next_deadline(self.now).expect("a deadline") - self.now);
    }

    pub(super) fn act(&mut self, player: PlayerId, act: Act) -> Result<(), Refusal> {
        self.record(self.tournament.act(player, self.tournament.round(), act, false, self.now))
    }

    /// Some legal act, if the player has one to make.
    pub(super) fn choose(&mut self, player: PlayerId) -> Option<Act> {
        Some(match self.tournament.view(player, self.now).part {
            Part::Begin => Act::Begin,
            Part::Wager(allowed) => {
                Act::Wager(if self.rng.random() { *allowed.start() } else { *allowed.end() })
            }
            Part::Play(game) => Act::Move(random_move(game.turn()?, &mut self.rng)),
            Part::Wait | Part::AwaitOpponent | Part::Bye | Part::Out(_) => return None,
        })
    }

    pub(super) fn finish_game(&mut self, player: PlayerId) {
        let round = self.tournament.round();
        while let Some(act) = self.choose(player).filter(|_| self.tournament.round() == round) {
            self.act(player, act).unwrap();
        }
    }

    pub(super) fn play_to_the_end(&mut self) {
        for _ in 0..1000 {
            self.tournament
                .players()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|id| self.finish_game(id));
            match self.tournament.phase() {
                Phase::Finished => return,
                _ => self.jump_to_deadline(),
            }
        }
        panic!("the tournament does not end: {:?}", self.tournament);
    }

    /// Each game settles once: a result never changes after it is known.
    fn audit(&mut self) {
        for entrant in self.tournament.entrants().iter() {
            for round in 1..=self.tournament.round() {
                let result = entrant.result(round);
                match self.settled.get(&(entrant.player, round)) {
                    Some(first) => assert_eq!(*first, result),
                    None if round <= self.tournament.closed_rounds()
                        || entrant.is_done_with(round) =>
                    {
                        self.settled.insert((entrant.player, round), result);
                    }
                    None => {}
                }
            }
        }
    }

    pub(super) fn restart(&mut self) {
        let before = &self.tournament;
        let after = self.replay(&self.journal);
        assert_eq!(after.standings().rows, before.standings().rows);
        for player in before.players() {
            // A restart gives a fresh clock even to someone whose own had run out.
            let view = before.view(player, self.now);
            if !view.progress.remaining.is_zero() {
                assert_eq!(after.view(player, self.now).part, view.part);
            }
        }
        assert_eq!(after.schedule().paused_by().is_some(), before.phase().is_running());
        self.tournament = after;
    }

    pub(super) fn replay(&self, journal: &[Entry]) -> Tournament {
        let seed = self.tournament.seed().clone();
        Tournament::replay(self.settings.clone(), seed, journal, Vec::new(), self.now)
    }

    pub(super) fn run_out_the_clock(&mut self) {
        while self.tournament.phase().is_running() {
            self.jump_to_deadline();
        }
    }

    /// Plays the open round's game with the best move at every turn.
    pub(super) fn play_best(&mut self, player: PlayerId) {
        let round = self.tournament.round();
        while self.tournament.round() == round {
            let act = match self.tournament.view(player, self.now).part {
                Part::Begin => Act::Begin,
                Part::Play(game) => Act::Move(best_move(game.turn().unwrap())),
                _ => return,
            };
            self.act(player, act).unwrap();
        }
    }

    pub(super) fn place_of(&self, player: PlayerId) -> usize {
        self.tournament.standings().of(player).unwrap().place
    }

    pub(super) fn places(&self) -> Vec<usize> {
        self.tournament.standings().rows.iter().map(|row| row.place).collect()
    }
}

pub(super) fn applicant(player: PlayerId) -> Applicant {
    Applicant::new(player, Name::unchecked(&format!("p{}", player.0)))
}

pub(super) fn best_move(turn: Turn) -> Move {
    let best = turn.solver().unwrap().best_moves();
    best[(best.len() - 1) / 2]
}

/// Any move that is not plainly wasted.
pub(super) fn random_move(turn: Turn, rng: &mut StdRng) -> Move {
    match turn.solver().unwrap().sensible_moves()[..] {
        [higher @ Move::Call(_), lower] => {
            if rng.random() {
                higher
            } else {
                lower
            }
        }
        ref numbers => numbers[rng.random_range(0..numbers.len())],
    }
}
