//! What a player does about tournaments and duels: commands, and moves in a round.

use super::commands::{Command, optional, split_word};
use super::dispatch::read_page;
use super::following::table;
use super::play::read_wager;
use super::{Event, Handled, Info, Mode, Prompt, Session};
use crate::games::{Game, Turn};
use crate::model::{Money, Name, Outcome, Refusal, Title};
use crate::tournament::{Act, Format, Tournament};

impl Session {
    pub(super) async fn join(&mut self, title: &str) -> Handled {
        let title = optional(title).map(Title::unchecked);
        let contest = self.hall.join(&self.visit()?, title).await?;
        let fairness_hash = contest.read(Tournament::fairness_hash);
        self.reply(Event::Joined { tournament: Box::new(contest.summary()), fairness_hash })
    }

    /// With no name: the player's own contest, or else the newest tournament.
    pub(super) fn standings(&mut self, command: &Command, arguments: &str) -> Handled {
        let (first, second) = split_word(arguments);
        let named = self.hall.tournament(&Title::unchecked(first));
        let (contest, request) = match (named, read_page(first).filter(|_| second.is_empty())) {
            (Err(_), Some(request)) => {
                let own = self.seat.as_ref().filter(|seat| self.is_attending || !seat.is_done());
                let own = own.map(|seat| seat.contest.clone());
                let newest = || self.hall.tournament(&self.hall.tournaments().first()?.title).ok();
                (own.or_else(newest).ok_or(Refusal::NoTournament)?, request)
            }
            (named, _) => (named?, read_page(second).ok_or(command.misuse())?),
        };
        let reader = self.visit.as_ref();
        let table = contest.read(|tournament| {
            let page = tournament.page(request, reader.map(|visit| visit.id))?;
            Ok(table(&contest, tournament, page, reader))
        })?;
        self.reply(Event::Standings(table))
    }

    pub(super) fn challenge(&mut self, arguments: &str) -> Handled {
        if self.awaits_results() {
            return Err(Refusal::AwaitingResults);
        }
        let (name, game) = split_word(arguments);
        let game = optional(game).map(str::parse).transpose();
        let game = game.map_err(|_| Refusal::UnknownGame)?;
        let to = self.hall.challenge(&self.visit()?, &Name::unchecked(name), game)?;
        self.reply(Info::ChallengeSent { to, expires: self.hall.config.duels.challenge })
    }

    pub(super) async fn answer_in_contest(&mut self, line: &str) -> Handled {
        match self.shown {
            Prompt::Begin { game, .. } => {
                let begun = self.act(Act::Begin).await?;
                self.emit(Event::GameStarted(game));
                self.show_round_game(begun.as_ref());
                self.show_chips();
            }
            Prompt::Wager { balance, .. } => {
                // There is no stopping here, and a wager of nothing gets the reason why.
                let stops = line.eq_ignore_ascii_case("x");
                let wager = if stops { Money::ZERO } else { read_wager(line, balance)? };
                self.act(Act::Wager(wager)).await?;
                self.emit(Event::WagerPlaced(wager));
            }
            Prompt::Turn(turn) => {
                let game = self.act(Act::Move(turn.read(line)?)).await?;
                self.show_round_game(game.as_ref());
                if turn == Turn::Point {
                    self.show_chips();
                }
            }
            _ if line.len() > 2 && line.starts_with(|c: char| c.is_alphabetic() || c == '/') => {
                return Err(self.unknown_command(line));
            }
            _ if !self.is_held() => self.emit(Info::FreeToGo),
            _ if self.seat.as_ref().is_some_and(|seat| seat.is_paused()) => {
                return Err(Refusal::Paused);
            }
            _ if line.is_empty() && self.awaits_results() => return Err(Refusal::AwaitingResults),
            _ if line.is_empty() => self.emit(Info::WaitForRound),
            _ => return Err(Refusal::NoRound),
        }
        Ok(())
    }

    pub(super) async fn forfeit_round(&mut self) -> Handled {
        let (game, secret) = match (self.shown.clone(), &self.seat) {
            (Prompt::Tournament, Some(seat)) if seat.is_paused() => return Err(Refusal::Paused),
            (Prompt::Tournament, _) | (_, None) => return Err(Refusal::NoGame),
            (_, Some(seat)) => {
                let kind = seat.contest.read(|t| t.settings().game_of(seat.round()));
                (kind, self.act(Act::Forfeit).await?.as_ref().and_then(Game::secret))
            }
        };
        self.emit(Event::GameOver { game, outcome: Outcome::Lost, secret });
        self.show_chips();
        Ok(())
    }

    pub(super) fn leave_tournament_prompt(&mut self) -> Handled {
        if self.awaits_results() {
            return Err(Refusal::AwaitingResults);
        } else if self.is_held() {
            return Err(Refusal::InTournament);
        }
        self.stop_attending();
        Ok(())
    }

    fn awaits_results(&self) -> bool {
        self.seat.as_ref().is_some_and(|seat| seat.awaits_results())
    }

    /// The act is for the round that the player was shown, so it cannot land in a later one.
    async fn act(&self, act: Act) -> Result<Option<Game>, Refusal> {
        let (visit, seat) = (self.visit()?, self.seat.as_ref().ok_or(Refusal::NoRound)?);
        self.hall.act(&visit, &seat.contest, seat.round(), act, self.mode == Mode::Json).await
    }

    fn show_round_game(&mut self, game: Option<&Game>) {
        if let Some(game) = game {
            self.show_latest(game);
        }
    }

    /// In a bankroll: the chips to wager from, or those left once the dice are rolled.
    pub(super) fn show_chips(&mut self) {
        let (Some(visit), Some(seat)) = (&self.visit, &self.seat) else { return };
        let (player, round) = (visit.id, seat.round());
        let events = seat.contest.read(|tournament| {
            let is_bankroll = tournament.settings().format == Format::Bankroll;
            let entrant = tournament.entrant(player).filter(|_| is_bankroll)?;
            let allowed = entrant.wagers_allowed(round);
            Some(match entrant.plays.get(&round).and_then(|play| play.wager) {
                _ if entrant.is_done_with(round) => {
                    vec![Event::Balance(entrant.chips_after(round))]
                }
                Some(wager) => vec![Event::Balance(*allowed.end()), Event::WagerPlaced(wager)],
                None => vec![
                    Info::MinimumWager(*allowed.start()).into(),
                    Event::Balance(*allowed.end()),
                ],
            })
        });
        self.events.extend(events.into_iter().flatten());
    }
}
