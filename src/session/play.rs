//! The numbered menu and casual games.

use futures_util::FutureExt;

use super::commands::Handler::Later;
use super::commands::{Command, Right, command};
use super::{Event, Handled, Info, Menu, MenuChoice, Place, Prompt, Session};
use crate::games::{Game, Opponent, Turn, chance};
use crate::hall::{Casual, Deed, Ended, Milestone, Played};
use crate::model::{
    Arguments, CloseReason, GameKind, Millionths, Money, Outcome, Refusal, WagerFault,
};

/// The question of Game of Chance, which comes between a wager and the new balance.
pub(super) const POINT: Turn = Turn::Chance(chance::Position);

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command("play GAME...", Right::Player, "Start a game, such as: play hog easy",
        Later(|session, words| session.play_named(words).boxed())),
    command("again", Right::Player, "Play your last game again", Later(|session, _| session.again().boxed())),
    command("forfeit", Right::Player, "Give up the game as a loss", Later(|session, _| session.forfeit().boxed())),
    command("refill", Right::Player, "Restore an empty bank", Later(|session, _| session.refill().boxed())),
];

impl Session {
    async fn play_named(&mut self, words: Arguments<'_>) -> Handled {
        let typed = words.text.to_ascii_lowercase();
        let (name, opponent) = match typed.rsplit_once(' ') {
            Some((name, "house")) => (name, Opponent::House),
            Some((name, "easy")) => (name, Opponent::Easy),
            _ => (typed.as_str(), Opponent::Person),
        };
        self.play(self.read_game(name)?, opponent).await
    }

    async fn again(&mut self) -> Handled {
        let (name, opponent) = self.hall.players.last_casual(&self.visit()?)?;
        self.play(self.read_game(name.0.as_str())?, opponent).await
    }

    async fn forfeit(&mut self) -> Handled {
        match self.place {
            Place::Casual => self.forfeit_casually().await,
            Place::Contest => self.forfeit_round().await,
            Place::Attempt(_) => self.move_in_attempt(None).await,
            Place::Watching(_) => Err(Refusal::NoGame),
        }
    }

    async fn refill(&mut self) -> Handled {
        let bank = self.hall.players.refill(&self.visit()?).await?;
        self.ended = None;
        self.reply(Info::Refilled(bank))
    }

    pub(super) async fn answer_casually(&mut self, line: &str) -> Handled {
        let stops = line.eq_ignore_ascii_case("x");
        let is_the_point = matches!(self.shown, Prompt::Turn(Turn::Chance(_)));
        match self.shown {
            Prompt::Wager { .. } | Prompt::Turn(Turn::Chance(_)) if stops => {
                self.stop_wagering().await
            }
            Prompt::Wager { balance, .. } => match read_wager(line, balance)? {
                Money::ZERO => self.stop_wagering().await,
                wager => {
                    let visit = self.visit()?;
                    self.hall.players.place_wager(&visit, wager).await?;
                    self.reply(Event::WagerPlaced(wager))
                }
            },
            Prompt::Turn(ref turn) => {
                let (visit, made) = (self.visit()?, turn.answers().read(line)?);
                let played = match turn {
                    Turn::Script(_) => {
                        Box::pin(self.hall.players.make_script_move(&visit, made)).await?
                    }
                    _ => self.hall.players.make_move(&visit, made).await?,
                };
                self.show_played(&played);
                if is_the_point {
                    let bank = self.hall.players.record(&visit)?.bank;
                    self.show_balance(bank).await?;
                }
                Ok(())
            }
            _ => self.choose(line).await,
        }
    }

    pub(super) async fn forfeit_casually(&mut self) -> Handled {
        let visit = self.visit()?;
        if let Some((Casual::Wagering { .. }, _)) = self.hall.players.casual(&visit) {
            return self.stop_wagering().await;
        }
        let played = self.hall.players.forfeit(&visit).await?;
        self.show_outcome(&played.game, Outcome::Lost);
        self.mention_milestone(&played);
        Ok(())
    }

    pub(super) fn quit(&mut self) -> Handled {
        if let Some(visit) = self.visit.clone() {
            let has_a_game = matches!(self.hall.players.casual(&visit), Some((Casual::Game(_), _)));
            if has_a_game && !visit.is_guest {
                self.emit(Info::GameKept(self.hall.config.limits.resume));
            }
            self.park_attempt();
            if self.is_held() {
                self.emit(Info::ClockRuns);
            }
            self.show_statistics()?;
        }
        self.mailbox.close(CloseReason::Quit);
        Ok(())
    }

    pub(super) fn casual_prompt(&self) -> Prompt {
        match self.visit.as_ref().and_then(|visit| self.hall.players.casual(visit)) {
            Some((Casual::Game(game), _)) => game.turn().map_or(Prompt::Menu, Prompt::Turn),
            Some((Casual::Wagering { wager: Some(_), .. }, _)) => Prompt::Turn(POINT),
            Some((Casual::Wagering { .. }, balance)) => {
                Prompt::Wager { balance, minimum: Money::from_cents(1) }
            }
            None => Prompt::Menu,
        }
    }

    pub(super) fn menu(&mut self) -> Handled {
        self.ended = None;
        match self.place {
            Place::Contest => self.leave_tournament_prompt()?,
            Place::Attempt(_) => {
                self.park_attempt();
                self.recap_casual_game();
            }
            Place::Watching(_) => self.stop_watching(),
            Place::Casual => {
                self.show_menu();
                if self.shown.is_in_game() {
                    self.emit(Info::StillInGame);
                }
            }
        }
        Ok(())
    }

    pub(super) fn show_menu(&mut self) {
        let entered = self.seat.as_ref().and_then(|seat| seat.waits_for_start());
        let joinable = match &self.visit {
            Some(visit) if entered.is_none() => self.hall.joinable(visit),
            _ => Vec::new(),
        };
        let mut news = if self.mailbox.is_quiet() {
            Vec::new()
        } else {
            self.hall.players.news_since(&mut self.news_read)
        };
        news.retain(|story| {
            !matches!(story.deed, Deed::Waiting(_)) || Some(&story.who) != self.own_name().as_ref()
        });
        self.emit(Event::Menu(Menu {
            joinable,
            entered,
            homework: self.homework_to_do().into(),
            news: news.into(),
            is_short: self.short_menu,
        }));
    }

    pub(super) fn recap_casual_game(&mut self) {
        if self.place.is_a_contest() {
            return;
        }
        match self.visit.as_ref().and_then(|visit| self.hall.players.casual(visit)) {
            Some((Casual::Game(game), _)) => self.recap(&game),
            Some((Casual::Wagering { wager, .. }, bank)) => {
                self.emit(Event::GameResumed { game: GameKind::WAGERED, steps: Vec::new() });
                self.emit(Event::Balance(bank));
                if let Some(wager) = wager {
                    self.emit(Event::WagerPlaced(wager));
                }
            }
            None => {}
        }
    }

    pub(super) fn recap(&mut self, game: &Game) {
        self.emit(Event::GameResumed { game: game.kind(), steps: game.steps() });
    }

    /// What the latest move revealed, and the outcome if it was the last.
    pub(super) fn show_latest(&mut self, game: &Game) {
        self.events.extend(game.latest_steps().into_iter().map(Event::Step));
        if let Some(outcome) = game.outcome() {
            self.show_outcome(game, outcome);
        }
    }

    pub(super) fn show_outcome(&mut self, game: &Game, outcome: Outcome) {
        if let Place::Casual = self.place {
            self.show_until_dismissed(|| Ended::Casual);
        }
        let (secret, accuracy) = (game.secret(), game.accuracy());
        self.emit(Event::GameOver {
            game: game.kind(),
            outcome,
            secret,
            accuracy,
            is_flawless: accuracy == Some(Millionths::WHOLE) && game.is_flawless(),
        });
    }

    async fn choose(&mut self, line: &str) -> Handled {
        match MenuChoice::read(line) {
            Some(MenuChoice::Play(game)) => self.start(game, Opponent::House).await?,
            Some(MenuChoice::ViewStatistics) => self.show_statistics()?,
            Some(MenuChoice::ResetStatistics) => {
                let visit = self.visit()?;
                // Boxed, since it is rare and has a whole record in hand while it waits.
                Box::pin(self.hall.players.reset_statistics(&visit)).await?;
                self.emit(Event::StatisticsReset);
            }
            Some(MenuChoice::Rules) => self.emit(Event::Rules(None)),
            Some(MenuChoice::Quit) => self.quit()?,
            None if line.contains(char::is_alphabetic) => return Err(self.unknown_command(line)),
            None => return Err(Refusal::NotOnMenu),
        }
        self.wants_menu = true;
        Ok(())
    }

    pub(super) async fn play(&mut self, kind: GameKind, opponent: Opponent) -> Handled {
        let has_a_game =
            self.hall.players.casual(&self.visit()?).is_some() || self.place.attempt().is_some();
        if has_a_game && !self.is_held() {
            return Err(Refusal::InGame);
        }
        if self.place.is_a_contest() {
            self.leave_tournament_prompt()?;
        }
        self.stop_watching();
        self.ended = None;
        if kind.is_for_two() && opponent == Opponent::Person {
            self.may_be_waiting = !self.hall.find_an_opponent(&self.visit()?, kind).await?;
            self.events.extend(self.may_be_waiting.then(|| Info::WaitingForOpponent(kind).into()));
            return Ok(());
        }
        self.wants_menu = true;
        self.start(kind, opponent).await
    }

    pub(super) fn stop_waiting(&mut self) {
        if std::mem::take(&mut self.may_be_waiting)
            && let Some(visit) = &self.visit
        {
            self.hall.contests.stop_waiting(visit.id);
            self.emit(Info::NoLongerWaiting);
        }
    }

    pub(super) fn read_game(&self, typed: &str) -> Result<GameKind, Refusal> {
        self.hall.scripts.catalogue().find(typed)
    }

    async fn start(&mut self, kind: GameKind, opponent: Opponent) -> Handled {
        let visit = self.visit()?;
        self.stop_waiting();
        self.ended = None;
        if kind == GameKind::WAGERED {
            let bank = self.hall.players.begin_wagering(&visit).await?;
            self.emit(Event::GameStarted(kind));
            return self.show_balance(bank).await;
        }
        let played = self.hall.players.start_game(&visit, kind, opponent).await?;
        self.emit(Event::GameStarted(kind));
        self.show_played(&played);
        Ok(())
    }

    fn show_played(&mut self, played: &Played) {
        self.show_latest(&played.game);
        self.mention_milestone(played);
    }

    fn mention_milestone(&mut self, played: &Played) {
        if let Some(movement) = &played.movement {
            self.emit(Event::RankChanged(movement.clone()));
        }
        let per_day = self.hall.config.limits.ranked_games_per_day;
        match played.milestone {
            Some(Milestone::FirstUnranked) => self.emit(Info::Unranked { per_day }),
            Some(Milestone::Solved) => self.emit(Info::Solved(played.game.kind())),
            None => {}
        }
    }

    fn show_statistics(&mut self) -> Handled {
        let Some(visit) = &self.visit else { return Err(Refusal::PlayersOnly) };
        let (tally, bank) = self.hall.players.statistics(visit)?;
        self.reply(Event::Statistics { tally, bank })
    }

    /// An empty bank ends the sitting.
    async fn show_balance(&mut self, bank: Money) -> Handled {
        self.emit(Event::Balance(bank));
        if bank == Money::ZERO {
            self.emit(Info::BankEmpty);
            self.stop_wagering().await?;
            self.show_until_dismissed(|| Ended::Casual);
        }
        Ok(())
    }

    async fn stop_wagering(&mut self) -> Handled {
        let tally = self.hall.players.stop_wagering(&self.visit()?).await?;
        self.ended = None;
        self.reply(Event::WageringOver(tally))
    }
}

pub(super) fn read_wager(line: &str, balance: Money) -> Result<Money, Refusal> {
    if line.eq_ignore_ascii_case("all") {
        return Ok(balance);
    }
    line.parse().map_err(|fault| Refusal::BadWager(WagerFault::Unreadable(fault)))
}
