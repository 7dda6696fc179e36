//! Seeded runs full of faults, which must end once the faults stop.

use std::time::Duration;

use rand::RngExt;

use super::lab::Lab;
use crate::model::{ExtraTime, PlayerId, Refusal};
use crate::tournament::{Act, Entry, Options, Pause};

impl Lab {
    /// Leaving and coming straight back gives no new deal and no better score.
    fn leave_and_rejoin(&mut self, player: PlayerId) {
        let (round, settings) = (self.tournament.round(), self.tournament.settings().clone());
        let worth = |lab: &Self| {
            let entrant = lab.tournament.entrant(player)?;
            Some((
                lab.tournament.field().score(entrant, 1..=round),
                settings.rules().wagers_allowed(entrant, round + 1),
            ))
        };
        let (owed_a_game, if_idle) = (self.tournament.owes_a_game(player), worth(self));
        if self.record(Entry::Left { player }).is_ok() && self.join(player).is_ok() {
            assert_eq!(worth(self), if_idle);
            assert!(!owed_a_game || self.tournament.entrant(player).unwrap().is_done_with(round));
        }
    }

    fn mend(&mut self, player: PlayerId) {
        let entry = match self.rng.random_range(0..5) {
            0 => Ok(Entry::Restored { player }),
            1 => Ok(Entry::Extended(Duration::from_secs(10))),
            2 => Ok(Entry::ExtraTimeChanged { player, extra_time: ExtraTime(50) }),
            3 => self.tournament.require_open_round().map(|()| Entry::RoundClosed),
            _ => self
                .tournament
                .changed_by(&Options::parse("clock=30s break=1s", &Default::default()).unwrap())
                .map(Box::new)
                .map(Entry::SettingsChanged),
        };
        let _ = entry.and_then(|entry| self.record(entry));
    }

    fn fault_or_move(&mut self, player: PlayerId) {
        match self.rng.random_range(0..100) {
            0 => self.restart(),
            1 => drop(self.tournament.pause(Pause::Admin, self.now)),
            2..=9 => drop(self.tournament.resume(self.now)),
            10..=12 => self.tournament.set_online(player, false),
            13..=22 => self.tournament.set_online(player, true),
            23..=25 => drop(self.join(player)),
            26 => drop(self.record(Entry::Left { player })),
            27 => self.leave_and_rejoin(player),
            28 if player.0 % 4 == 0 => drop(self.record(Entry::Removed { player })),
            29 => drop(self.act(player, Act::Forfeit)),
            30..=32 => self.pass(Duration::from_secs(12)),
            33 => self.mend(player),
            _ => {
                if let Some(act) = self
                    .choose(player)
                    .filter(|_| self.tournament.turnout().online().any(|one| one == player))
                {
                    let expected = self
                        .tournament
                        .schedule()
                        .paused_by()
                        .map_or(Ok(()), |_| Err(Refusal::Paused));
                    assert_eq!(self.act(player, act), expected);
                }
            }
        }
        self.pass(Duration::from_millis(150));
    }
}

#[test]
fn every_tournament_ends_once_the_faults_stop() {
    let formats = [
        "rounds=4",
        "rounds=4 rank=skill",
        "format=knockout",
        "format=knockout rank=skill",
        "format=knockout rounds=2",
        "format=bankroll",
    ];
    let mut rounds_closed_among_faults = 0;
    for (seed, options) in (0..240).zip(formats.iter().cycle()) {
        let mut lab = Lab::new(options, 2 + seed as i64 % 7, seed);
        lab.record(Entry::Started).unwrap();
        for _ in 0..700 {
            let player = PlayerId(lab.rng.random_range(0..10));
            lab.fault_or_move(player);
        }
        rounds_closed_among_faults += lab.tournament.closed_rounds();
        (0..10).for_each(|id| lab.tournament.set_online(PlayerId(id), true));
        let _ = lab.tournament.resume(lab.now);
        lab.play_to_the_end();

        let last = lab.tournament.standings().rows.clone();
        assert_eq!(lab.join(PlayerId(99)), Err(Refusal::TournamentOver));
        assert_eq!(
            lab.record(Entry::Removed { player: last[0].player }),
            Err(Refusal::TournamentOver)
        );
        lab.restart();
        assert_eq!(lab.tournament.standings().rows, last, "seed {seed}");
    }
    assert!(rounds_closed_among_faults > 400, "only {rounds_closed_among_faults}");
}

/// Each finished run is replayed once for every game that anyone began, with that game left out.
#[test]
fn playing_a_round_never_places_anyone_lower_than_skipping_it() {
    let formats = [
        "rounds=3",
        "rounds=3 speed=off",
        "rounds=3 rank=skill",
        "format=knockout",
        "format=knockout games=highlow rounds=2",
        "format=knockout games=pairs speed=off",
        "format=knockout rank=skill",
        "format=bankroll rounds=3",
    ];
    let mut skips_that_cost_a_place = 0;
    for (seed, options) in (0..160).zip(formats.iter().cycle()) {
        let mut lab = Lab::new(options, 2 + seed as i64 % 7, seed);
        lab.record(Entry::Started).unwrap();
        while lab.tournament.phase().is_running() {
            // Each move takes time, so many games are cut short by the clock.
            let player = PlayerId(lab.rng.random_range(0..9));
            if let Some(act) = lab.choose(player).filter(|act| !matches!(act, Act::Wager(_))) {
                lab.act(player, act).unwrap();
            }
            lab.pass(Duration::from_millis(1500));
        }
        for entry in &lab.journal {
            let &Entry::Acted { player, round, act: Act::Begin, .. } = entry else { continue };
            let mut journal = lab.journal.clone();
            journal.retain(|entry| {
                !matches!(entry, Entry::Acted { player: p, round: r, .. } if (*p, *r) == (player, round))
            });
            let skipped = lab.replay(&journal).standings().of(player).unwrap().place;
            assert!(lab.place_of(player) <= skipped, "{options}, seed {seed}: {entry:?}");
            skips_that_cost_a_place += u32::from(lab.place_of(player) < skipped);
        }
    }
    assert!(skips_that_cost_a_place > 300, "only {skips_that_cost_a_place}");
}
