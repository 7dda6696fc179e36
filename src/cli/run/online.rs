//! The program plays on a server: casual games, a tournament, or an attempt at homework.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::link::{Link, Reply, ends_a_tournament, text_of};
use super::program::Program;
use super::report::Report;
use super::{RunOptions, practise};
use crate::cli::address::Address;
use crate::cli::tell;
use crate::model::{Accuracies, GameKind, Millionths, Outcome, Password};
use crate::render::json::TurnShape;
use crate::render::{count, percent};

pub(super) const PASSWORD_VARIABLE: &str = "GAMEHALL_PASSWORD";
/// Of each game, to find a program that cannot play before it costs anything.
const TRIAL_GAMES: u32 = 10;

pub(super) struct Login {
    name: String,
    password: Password,
}

/// `None` to play as a guest, or with no server.
pub(super) fn ask_for_login(options: &RunOptions) -> Result<Option<Login>> {
    let Some(name) = options.name.clone() else {
        ensure!(
            options.attempt.is_none() && options.join.is_none(),
            "give your account's name with --name"
        );
        return Ok(None);
    };
    let typed = match std::env::var(PASSWORD_VARIABLE) {
        Ok(password) => password,
        Err(_) => {
            ensure!(
                io::stdin().is_terminal(),
                "there is no terminal to ask for the password; set {PASSWORD_VARIABLE}"
            );
            rpassword::prompt_password(format!("Password for {name}: "))?
        }
    };
    Ok(Some(Login { name, password: Password::typed(typed.trim()) }))
}

pub(super) async fn play(
    server: &Address,
    login: Option<Login>,
    options: &RunOptions,
    program: &mut Program,
) -> Result<Report> {
    let mut link = Link::open(server).await?;
    let greeting = link.ask("mode json").await;
    greeting
        .with_context(|| format!("{server} sent no prompt, as the game port would"))?
        .accepted()?;
    let line =
        login.map(|Login { name, password }| format!("connect {name} {}", password.reveal()));
    let arrival = link.ask(&line.unwrap_or_default()).await?.accepted()?;
    ensure!(arrival.find("logged_in").is_some(), "cannot log in; is the password empty?");

    let mut table = Table { link, program, report: Report::new(0) };
    match (&options.attempt, &options.join) {
        (Some(homework), _) => table.attempt(homework, options.fresh).await?,
        (_, Some(tournament)) => table.tournament(tournament).await?,
        _ => table.casual_games(options, arrival).await?,
    }
    Ok(table.report)
}

struct Table<'a> {
    link: Link,
    program: &'a mut Program,
    report: Report,
}

impl Table<'_> {
    async fn casual_games(&mut self, options: &RunOptions, arrival: Reply) -> Result<()> {
        // A game that was left open has to be finished first. It is no part of the report.
        if arrival.prompt()["prompt"] == "wager" || arrival.prompt()["prompt"] == "point" {
            self.link.ask("x").await?;
        } else {
            self.play_until(arrival, "game_over").await?;
        }
        self.report = Report::new(options.rounds);
        for game in options.games().iter().cycle().take(options.rounds as usize) {
            let started = self.link.ask(&format!("play {game}")).await?.accepted()?;
            self.play_until(started, "game_over").await?;
        }
        Ok(())
    }

    async fn attempt(&mut self, name: &str, is_fresh: bool) -> Result<()> {
        let listed = self.link.ask(&format!("homework {name}")).await?.accepted()?;
        // Staff are given the class's progress in place of their own.
        let homework = listed
            .find("homework")
            .map(|event| &event["homework"][0])
            .or(listed.find("homework_progress"));
        let homework = homework.context("the server did not describe that homework")?;
        let is_under_way = homework["under_way"] == true;
        if is_fresh || !is_under_way {
            ensure!(
                !is_under_way || homework["attempts_left"] != 0,
                "this is your last attempt, so --fresh would leave you none"
            );
            self.try_out(&homework["games"])
                .await
                .context("no attempt was used, because a practice game failed")?;
        }
        if is_fresh && is_under_way {
            self.link.ask(&format!("attempt {name} end")).await?.accepted()?;
        }

        let reply = self.link.ask(&format!("attempt {name}")).await?.accepted()?;
        let start = reply.find("attempt_started").context("the attempt did not start")?;
        let (rounds, round) = (number(&start["rounds"]), number(&start["round"]));
        let which =
            format!("attempt {} of {}", number(&start["attempt"]), number(&start["attempts"]));
        tell(&if start["continued"] == true {
            let most = percent(Millionths(number(&start["most_possible"])));
            let is_the_last = homework["attempts_left"] == 0;
            let other_way = if is_the_last { "" } else { "; --fresh would spend another" };
            format!("Continuing {which} from game {round}. It can still score {most}{other_way}.\n")
        } else {
            format!("Beginning {which}.\n")
        });

        self.report = Report::new((rounds + 1).saturating_sub(round) as u32);
        let last = self.play_until(reply, "attempt_over").await;
        let last =
            last.context("the attempt stopped (while it is open, the same command continues it)")?;
        let end = last.find("attempt_over").context("the attempt was put aside")?;
        // An attempt that was continued is scored over all of its games.
        self.report.accuracies = Accuracies {
            sum: Millionths(number(&end["accuracy"]).saturating_mul(rounds)),
            games: rounds,
        };
        self.report.wins = number(&end["wins"]);
        self.report.end_bar();
        let (best, left) = (
            percent(Millionths(number(&end["best"]))),
            count(number(&end["attempts_left"]), "attempt"),
        );
        tell(&format!(
            "Handed in. Your best at {} is {best}, with {left} left.\n",
            text_of(&end["name"])
        ));
        Ok(())
    }

    async fn tournament(&mut self, name: &str) -> Result<()> {
        let listed = self.link.ask("tournament").await?.accepted()?;
        let all = listed.find("tournaments").and_then(|event| event["tournaments"].as_array());
        let is_named = |summary: &&Value| {
            summary["name"].as_str().is_some_and(|one| one.eq_ignore_ascii_case(name))
        };
        let summary = all
            .into_iter()
            .flatten()
            .find(is_named)
            .context("there is no tournament of that name")?;
        self.try_out(&summary["games"]).await?;

        let mut reply = self.link.ask(&format!("join {name}")).await?.accepted()?;
        tell(&format!("Joined {}. Waiting for its rounds.\n", text_of(&summary["name"])));
        self.report = Report::new(number(&summary["rounds"]) as u32);
        let is_ours = |event: &Value| event["name"] == summary["name"];
        let mut has_started = summary["state"] == "running";
        while !reply.0.iter().any(|event| ends_a_tournament(event) && is_ours(event)) {
            has_started |= reply.find("tournament_starting").is_some_and(is_ours);
            // A refused move came after the clock ran out, or in a pause. The next prompt says what now.
            reply = match TurnShape::read(reply.prompt()).filter(|_| has_started) {
                Some(_) => self.answer(&reply).await?,
                None if reply.prompt()["prompt"] == "begin" => self.link.ask("").await?,
                None => self.link.wait().await?,
            };
        }
        ensure!(reply.find("tournament_cancelled").is_none(), "the tournament was cancelled");
        let was_removed =
            reply.find("tournament_left").is_some_and(|left| left["reason"] == "removed");
        ensure!(!was_removed, "an admin removed you from the tournament");
        Ok(())
    }

    /// Answers questions, up to a reply that has an event of this kind or asks for no move.
    async fn play_until(&mut self, mut reply: Reply, kind: &str) -> Result<Reply> {
        loop {
            ensure!(
                reply.find("tournament_starting").is_none(),
                "a tournament or duel that you are in has started"
            );
            if reply.find(kind).is_some() || TurnShape::read(reply.prompt()).is_none() {
                return Ok(reply);
            }
            reply = self.answer(&reply).await?.accepted()?;
        }
    }

    async fn answer(&mut self, asked: &Reply) -> Result<Reply> {
        let Some(turn) = TurnShape::read(asked.prompt()) else {
            bail!("the server asked no question")
        };
        let made = self.program.ask(turn).await?;
        self.report.note_move(turn, made);
        let reply = self.link.ask(&made.to_string()).await?;
        if let Some(over) = reply.find("game_over") {
            let outcome = (over["outcome"] == "won").then_some(Outcome::Won);
            self.report.note_game(Millionths(number(&over["accuracy"])), outcome);
        }
        Ok(reply)
    }

    async fn try_out(&mut self, games: &Value) -> Result<()> {
        let read = |word: &Value| {
            word.as_str()?.parse().ok().filter(|game: &GameKind| game.has_decisions())
        };
        let games: Option<Vec<GameKind>> =
            games.as_array().into_iter().flatten().map(read).collect();
        let games = games.context("it has a game of pure luck, which programs do not play")?;
        practise(self.program, &games, TRIAL_GAMES * games.len() as u32, rand::random()).await?;
        Ok(())
    }
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0)
}
