//! Commands that only read: boards, records, who is online, and the last game.

use futures_util::FutureExt;

use super::commands::Handler::{Later, Now};
use super::commands::{Command, Right, command};
use super::{Event, Handled, Prompt, Session};
use crate::model::{Arguments, optional, read_page};
use crate::model::{Board, GameKind, Name, PageRequest, Refusal};

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command("puzzles", Right::Reader, "List the puzzles, with your standing",
        Now(|session, _| session.puzzles())),
    command("rules [GAME...]", Right::Reader, "Read the rules of the games, or of one",
        Now(Session::rules)),
    command("script GAME", Right::Reader, "Read a game's script", Now(Session::script)),
    command("review [NAME] [ROUND] [PLAYER]", Right::Reader, "Check your last game, or a tournament's",
        Later(|session, words| session.review(words).boxed())),
    command("odds", Right::Reader, "See each game's chance of a win",
        Now(|session, _| session.reply(Event::Odds(Box::new(session.hall.players.totals()))))),
    command("leaderboard [BOARD] [PAGE]", Right::Reader, "See a board; page \"me\" is around you",
        Now(Session::leaderboard)).or(&["top"]),
    command("stats [NAME]", Right::Reader, "See a record, ranks and bank",
        Later(|session, words| session.stats(words).boxed())),
    command("marks [PLAYER]", Right::Reader, "See your score in each marked item",
        Later(|session, words| session.marks(words).boxed())),
    command("who [PAGE]", Right::Reader, "See who is online", Now(Session::who)),
];

impl Session {
    /// The board and the page may come in either order.
    pub(super) fn leaderboard(&mut self, words: Arguments) -> Handled {
        let mut board = Board::default();
        let mut request = PageRequest::Number(1);
        for word in words.text.split_whitespace() {
            match read_page(word) {
                Some(page) => request = page,
                None => board = self.hall.board_named(word)?,
            }
        }
        let page = self.hall.leaderboard(board, request, self.visit.as_ref())?;
        self.reply(Event::Leaderboard { board, page: Box::new(page), reader: self.own_name() })
    }

    pub(super) async fn stats(&mut self, words: Arguments<'_>) -> Handled {
        let name = optional(words.text).map(Name::unchecked).or_else(|| self.own_name());
        let stats = self.hall.stats(&name.ok_or(words.misuse())?, self.reader()).await?;
        self.reply(Event::Stats(Box::new(stats)))
    }

    fn rules(&mut self, words: Arguments) -> Handled {
        let game = optional(words.text).map(|typed| self.game_or_version(typed)).transpose()?;
        self.reply(Event::Rules(game))
    }

    fn script(&mut self, words: Arguments) -> Handled {
        let game = self.game_or_version(words.text)?;
        self.reply(Event::Script(game.script().ok_or(Refusal::NoScript(game.name()))?))
    }

    /// A name means the version that the player is in the middle of, if it is an older one.
    fn game_or_version(&self, typed: &str) -> Result<GameKind, Refusal> {
        match &self.shown {
            Prompt::Turn(turn) if turn.game().word().eq_ignore_ascii_case(typed) => Ok(turn.game()),
            _ => typed.parse().or_else(|()| self.read_game(typed)),
        }
    }

    pub(super) fn puzzles(&mut self) -> Handled {
        let record =
            self.visit.as_ref().map(|visit| self.hall.players.record(visit)).transpose()?;
        let record = record.unwrap_or_default();
        let games = self
            .hall
            .scripts
            .catalogue()
            .games()
            .into_iter()
            .filter(|game| !game.is_on_the_worksheet());
        self.reply(Event::Puzzles(games.map(|game| (game, record.of(game.name()))).collect()))
    }

    pub(super) fn who(&mut self, words: Arguments) -> Handled {
        let page = self.hall.who(words.page()?, self.reader())?;
        self.reply(Event::Who(Box::new(page)))
    }

    /// After a tournament's name, the round and the player may come in either order.
    pub(super) async fn review(&mut self, words: Arguments<'_>) -> Handled {
        if words.text.is_empty() {
            return self.reply(Event::Review(self.hall.review(&self.visit()?)?));
        }
        let (mut round, mut player) = (None, "");
        for word in words.rest().text.split_whitespace() {
            match word.parse() {
                Ok(number) => round = Some(number),
                Err(_) => player = word,
            }
        }
        let past = self
            .hall
            .past_rounds(self.reader(), &words.title(), &self.whose(player, words)?)
            .await?;
        match round {
            Some(round) => self.reply(Event::Review(past.review(round)?)),
            None => self.reply(Event::Rounds(Box::new(past))),
        }
    }

    pub(super) async fn marks(&mut self, words: Arguments<'_>) -> Handled {
        let marks = self.hall.marks(&self.whose(words.text, words)?, self.reader()).await?;
        self.reply(Event::Marks(Box::new(marks)))
    }

    /// Whose private results are meant: one's own, unless an admin has named someone else.
    pub(super) fn whose(&self, typed: &str, words: Arguments) -> Result<Name, Refusal> {
        let own = self.own_name();
        match optional(typed).map(Name::unchecked) {
            Some(other) if Some(&other) != own.as_ref() => {
                if self.is_admin() {
                    Ok(other)
                } else {
                    Err(Refusal::AdminOnly)
                }
            }
            _ if self.is_logged_in() && !self.has_account() => Err(Refusal::AccountNeeded),
            _ => own.ok_or(words.misuse()),
        }
    }
}
