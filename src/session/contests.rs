//! What a player does about tournaments and duels: commands, and moves in a round.

use std::sync::Arc;

use futures_util::FutureExt;

use super::commands::Handler::{Later, Now};
use super::commands::{Command, Right, command};
use super::play::{POINT, read_wager};
use super::{Event, Handled, Info, Label, Mode, Prompt, Session, Table};
use crate::games::{Game, Move};
use crate::hall::{Contest, now};
use crate::model::{Arguments, optional};
use crate::model::{GameKind, Millionths, Money, Name, Outcome, PlainText, Refusal, Title};
use crate::tournament::{Act, Stake, Tournament};

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command("challenge PLAYER [GAME]", Right::Account, "Ask for a duel",
        Now(Session::challenge)).offering_an_account(),
    command("rematch", Right::Account, "Challenge your last opponent", Now(|session, _| session.rematch())),
    command("accept [PLAYER]", Right::Account, "Take up a challenge",
        Now(|session, words| session.hall.accept(&session.visit()?, challenger(words).as_ref()))),
    command("decline [PLAYER]", Right::Account, "Turn down a challenge",
        Now(|session, words| session.hall.contests.decline(&session.visit()?, challenger(words).as_ref()))),
    command("tournament", Right::Reader, "List the tournaments",
        Now(|session, _| session.reply(Event::Tournaments(session.hall.contests.summaries(session.reader())))))
        .or(&["tournaments", "tournament list"]),
    command("join [NAME]", Right::Account, "Enter a tournament",
        Later(|session, words| session.join(words.text).boxed())).offering_an_account(),
    command("leave", Right::Player, "Leave your tournament or duel, or stop waiting", Later(|session, _| session.leave().boxed())),
    command("standings [NAME] [PAGE]", Right::Reader, "See places; page \"sections\" ranks sections",
        Later(|session, words| session.standings(words).boxed())),
];

fn challenger(words: Arguments) -> Option<Name> {
    optional(words.text).map(Name::unchecked)
}

impl Session {
    async fn leave(&mut self) -> Handled {
        if self.may_be_waiting {
            self.stop_waiting();
            return Ok(());
        }
        self.hall.withdraw(&self.visit()?).await
    }

    pub(super) async fn join(&mut self, title: &str) -> Handled {
        let title = optional(title).map(Title::unchecked);
        let contest = self.hall.join(&self.visit()?, title).await?;
        let fairness_hash = contest.read(Tournament::fairness_hash);
        self.reply(Event::Joined { tournament: Box::new(contest.summary()), fairness_hash })
    }

    pub(super) async fn standings(&mut self, words: Arguments<'_>) -> Handled {
        // One word is a tournament's name if there is such a tournament, and otherwise a page.
        let is_sections = |words: Arguments| words.text.eq_ignore_ascii_case("sections");
        let reader = self.reader();
        let (contest, page) = match self.hall.contests.find_for(reader, &words.title()).await {
            Err(Refusal::UnknownTournament) if is_sections(words) || words.page().is_ok() => {
                (self.own_or_newest_contest().await?, words)
            }
            named => (named?, words.rest()),
        };
        if is_sections(page) {
            let sections = contest.read(|tournament| {
                let scoreboard =
                    tournament.scoreboard_for(reader).ok_or(Refusal::MarksArePrivate)?;
                scoreboard.section_standings().ok_or(Refusal::NoSections)
            })?;
            return self.reply(Event::SectionStandings(Label::of(&contest), Box::new(sections)));
        }
        let request = page.page()?;
        let table = contest.read(|tournament| {
            Ok::<_, Refusal>(Table {
                contest: Label::of(&contest),
                progress: match reader.player() {
                    Some(reader) => tournament.progress_for(reader, now()),
                    None => tournament.progress(now()),
                },
                settings: tournament.settings().clone(),
                page: tournament.page_for(reader, request)?,
                reader: reader.player(),
                fairness_hash: tournament.fairness_hash(),
                seed: tournament.revealed_seed().map(str::to_owned),
            })
        })?;
        self.reply(Event::Standings(Box::new(table)))
    }

    async fn own_or_newest_contest(&self) -> Result<Arc<Contest>, Refusal> {
        if let Some(seat) = &self.seat
            && (self.place.is_a_contest() || !seat.view.is_done())
        {
            return Ok(seat.contest.clone());
        }
        let summaries = self.hall.contests.summaries(self.reader());
        self.hall
            .contests
            .find_for(self.reader(), &summaries.first().ok_or(Refusal::NoTournament)?.title)
            .await
    }

    /// If both ask for one, the second to ask accepts.
    pub(super) fn rematch(&mut self) -> Handled {
        let visit = self.visit()?;
        let (opponent, game, started) = self.hall.players.last_duel(&visit)?;
        match self.hall.accept(&visit, Some(&opponent)) {
            Err(Refusal::NoChallenge) => self.send_challenge(&opponent, game, !started),
            accepted => accepted,
        }
    }

    pub(super) fn challenge(&mut self, words: Arguments) -> Handled {
        let game = optional(words.rest().text).map(|typed| self.read_game(typed)).transpose()?;
        self.send_challenge(&words.name(), game, false)
    }

    fn send_challenge(
        &mut self,
        name: &Name,
        game: Option<GameKind>,
        wants_to_start: bool,
    ) -> Handled {
        if self.awaits_results() {
            return Err(Refusal::AwaitingResults);
        }
        let to = self.hall.challenge(&self.visit()?, name, game, wants_to_start)?;
        self.reply(Info::ChallengeSent { to, expires: self.hall.config.duels.challenge })
    }

    pub(super) async fn answer_in_contest(&mut self, line: &str) -> Handled {
        match self.shown.clone() {
            Prompt::Begin { game, .. } => {
                let begun = self.act(Act::Begin).await?;
                if looks_like_a_move(line) || game.script().is_some() && !line.is_empty() {
                    self.emit(Info::NotAMove(PlainText::new(line)));
                }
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
                let game = self.act(Act::Move(turn.answers().read(line)?)).await?;
                self.show_round_game(game.as_ref());
                if turn == POINT {
                    self.show_chips();
                }
            }
            Prompt::Opponent(_) => return Err(Refusal::NotYourTurn),
            _ => return self.answer_between_games(line),
        }
        Ok(())
    }

    /// At `tournament> ` there is nothing to answer, so this says why.
    fn answer_between_games(&mut self, line: &str) -> Handled {
        let is_a_word = line.len() > 2 && line.starts_with(|c: char| c.is_alphabetic() || c == '/');
        if is_a_word {
            Err(self.unknown_command(line))
        } else if !self.is_held() {
            self.reply(Info::FreeToGo)
        } else if self.seat.as_ref().is_some_and(|seat| seat.is_paused()) {
            Err(Refusal::Paused)
        } else if !line.is_empty() {
            Err(Refusal::NoRound)
        } else if self.awaits_results() {
            Err(Refusal::AwaitingResults)
        } else {
            self.reply(Info::WaitForRound)
        }
    }

    pub(super) async fn forfeit_round(&mut self) -> Handled {
        let seat = self.seat.as_ref().ok_or(Refusal::NoGame)?;
        if self.shown == Prompt::Tournament {
            return Err(if seat.is_paused() { Refusal::Paused } else { Refusal::NoGame });
        }
        let game = seat.view.game();
        let secret = self.act(Act::Forfeit).await?.as_ref().and_then(Game::secret);
        if game.is_for_two() {
            return Ok(());
        }
        let accuracy = game.has_decisions().then_some(Millionths(0));
        self.emit(Event::GameOver {
            game,
            outcome: Outcome::Lost,
            secret,
            accuracy,
            is_flawless: false,
        });
        self.show_chips();
        Ok(())
    }

    pub(super) fn leave_tournament_prompt(&mut self) -> Handled {
        if self.awaits_results() {
            return Err(Refusal::AwaitingResults);
        } else if self.is_held() {
            let is_one_game = self.seat.as_ref().is_some_and(|seat| seat.is_one_game_for_two());
            return Err(if is_one_game { Refusal::InGame } else { Refusal::InTournament });
        }
        self.stop_attending();
        Ok(())
    }

    fn awaits_results(&self) -> bool {
        self.seat.as_ref().is_some_and(|seat| seat.view.awaits_results())
    }

    /// The act is for the round that the player was shown, so it cannot land in a later one.
    async fn act(&self, act: Act) -> Result<Option<Game>, Refusal> {
        let visit = self.visit()?;
        let seat = self.seat.as_ref().ok_or(Refusal::NoRound)?;
        self.hall.act(&visit, &seat.contest, seat.round(), act, self.mode != Mode::Text).await
    }

    fn show_round_game(&mut self, game: Option<&Game>) {
        // Both sides of a game for two hear of its moves as news.
        if let Some(game) = game.filter(|game| !game.kind().is_for_two()) {
            self.show_latest(game);
        }
    }

    /// In a bankroll: the chips to wager from, or those left once the dice are rolled.
    pub(super) fn show_chips(&mut self) {
        let Some(seat) = &self.seat else { return };
        match seat.contest.read(|tournament| tournament.stake(seat.view.player, seat.round())) {
            Some(Stake::ToWager(allowed)) => {
                self.emit(Info::MinimumWager(*allowed.start()));
                self.emit(Event::Balance(*allowed.end()));
            }
            Some(Stake::Wagered { chips, wager }) => {
                self.emit(Event::Balance(chips));
                self.emit(Event::WagerPlaced(wager));
            }
            Some(Stake::Settled { chips }) => self.emit(Event::Balance(chips)),
            None => {}
        }
    }
}

fn looks_like_a_move(line: &str) -> bool {
    Move::read(line).is_some() || read_wager(line, Money::ZERO).is_ok()
}
