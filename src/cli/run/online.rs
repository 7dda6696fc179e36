//! The program plays on a server: casual games, a tournament, or an attempt at homework.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, bail, ensure};

use super::build::Launch;
use super::program::Program;
use super::report::Report;
use super::{PASSWORD_VARIABLE, RunOptions, games_for_a_program, practice};
use crate::cli::address::Address;
use crate::cli::remote::{Event, Heard, Prompt, Remote, shown_safely};
use crate::cli::{game, tell};
use crate::games::script;
use crate::model::{Accuracies, GameKind, GameName, Millionths, Password, Source, hex};
use crate::render::json::QuestionShape;
use crate::render::{count, percent};

/// Of each game, to find a program that cannot play before it costs anything.
const TRIAL_GAMES: u32 = 10;

/// As hex digits, this many fit in a line.
const BYTES_IN_A_LINE: usize = 500;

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
    launch: &Launch,
    program: &mut Program,
) -> Result<Report> {
    let mut server = Remote::open(server).await?;
    let line =
        login.map(|Login { name, password }| format!("connect {name} {}", password.reveal()));
    let arrival = server.ask(&line.unwrap_or_default()).await?.accepted()?;
    ensure!(
        arrival.has(|event| matches!(event, Event::LoggedIn)),
        "cannot log in; is the password empty?"
    );

    let mut player = Player { server, launch, program, report: Report::new(0) };
    match (&options.attempt, &options.join) {
        (Some(homework), _) => player.attempt(homework, options.fresh).await?,
        (_, Some(tournament)) => player.tournament(tournament).await?,
        _ => player.casual_games(options, arrival).await?,
    }
    Ok(player.report)
}

struct Player<'a> {
    server: Remote,
    launch: &'a Launch,
    program: &'a mut Program,
    report: Report,
}

impl Player<'_> {
    async fn casual_games(&mut self, options: &RunOptions, arrival: Heard) -> Result<()> {
        // A game that was left open has to be finished first. It is no part of the report.
        if let Prompt::Wager { .. } | Prompt::Point = arrival.prompt {
            self.server.ask("x").await?;
        } else {
            self.play_on(arrival).await?;
        }
        self.report = Report::new(options.rounds);
        let games = self.games_of_the_server(&options.game).await?;
        for game in games.iter().cycle().take(options.rounds as usize) {
            let opponent = if game.is_for_two() { " house" } else { "" };
            let started = self.server.ask(&format!("play {game}{opponent}")).await?.accepted()?;
            self.play_on(started).await?;
        }
        Ok(())
    }

    async fn attempt(&mut self, name: &str, is_fresh: bool) -> Result<()> {
        let listed = self.server.ask(&format!("homework {name}")).await?.accepted()?;
        // Staff are given the class's progress, and their own only once they have tried it.
        let homework = listed.events.into_iter().rev().find_map(|event| match event {
            Event::Homework { homework } => homework.into_iter().next(),
            Event::HomeworkProgress(assignment) => Some(assignment),
            _ => None,
        });
        let homework = homework.context("the server did not describe that homework")?;
        let has_a_file = self.launch.source.as_ref().is_some_and(|source| !source.bytes.is_empty());
        ensure!(
            has_a_file || !homework.source_required,
            "this homework needs your source. Name its file, such as bot.cpp, with no --"
        );
        self.upload().await.context("no attempt was used")?;
        let is_the_last = homework.under_way && homework.attempts_left == 0;
        ensure!(
            !(is_fresh && is_the_last),
            "this is your last attempt, so --fresh would leave you none"
        );
        // Even to continue: an attempt keeps only so many files, and one that cannot play would use one up.
        self.try_out(&homework.games, &homework.scripts)
            .await
            .context("no attempt was used, because a practice game failed")?;
        if is_fresh && homework.under_way {
            self.server.ask(&format!("attempt {name} end")).await?.accepted()?;
        }

        let heard = self.server.ask(&format!("attempt {name}")).await?.accepted()?;
        let rounds =
            self.announce_start(&heard, is_the_last).context("the attempt did not start")?;
        if has_a_file {
            tell("Your file is kept with this attempt, for you and your teacher to read.\n");
        }
        let last = self.play_on(heard).await;
        let last =
            last.context("the attempt stopped (while it is open, the same command continues it)")?;
        self.announce_end(&last, rounds).context("the attempt was put aside")
    }

    async fn upload(&mut self) -> Result<()> {
        let Some(Source { language, bytes }) = &self.launch.source else { return Ok(()) };
        ensure!(
            bytes.len() <= Source::MOST_BYTES,
            "a file that is handed in has at most {} KiB",
            Source::MOST_BYTES / 1024
        );
        for part in [&[][..]].into_iter().chain(bytes.chunks(BYTES_IN_A_LINE)) {
            self.server
                .ask(&format!("upload {} {}", <&str>::from(language), hex(part)))
                .await?
                .accepted()?;
        }
        Ok(())
    }

    /// Returns how many games the attempt has in all.
    fn announce_start(&mut self, heard: &Heard, is_the_last: bool) -> Option<u32> {
        heard.events.iter().find_map(|event| {
            let &Event::AttemptStarted {
                attempt,
                attempts,
                round,
                rounds,
                continued,
                most_possible,
            } = event
            else {
                return None;
            };
            let which = format!("attempt {attempt} of {attempts}");
            tell(&if continued {
                let most = percent(Millionths(most_possible));
                let other_way = if is_the_last { "" } else { "; --fresh would spend another" };
                format!(
                    "Continuing {which} from game {round}. It can still score {most}{other_way}.\n"
                )
            } else {
                format!("Beginning {which}.\n")
            });
            self.report = Report::new(rounds.saturating_add(1).saturating_sub(round));
            Some(rounds)
        })
    }

    fn announce_end(&mut self, heard: &Heard, rounds: u32) -> Option<()> {
        heard.events.iter().find_map(|event| {
            let Event::AttemptOver { name, accuracy, wins, flawless, best, attempts_left } = event
            else {
                return None;
            };
            // An attempt that was continued is scored over all of its games.
            self.report.accuracies = Accuracies {
                sum: Millionths(accuracy.saturating_mul(rounds.into())),
                games: rounds.into(),
            };
            (self.report.wins, self.report.flawless) = (*wins, *flawless);
            self.report.end_bar();
            let (name, best, left) =
                (shown_safely(name), percent(Millionths(*best)), count(*attempts_left, "attempt"));
            tell(&format!("Handed in. Your best at {name} is {best}, with {left} left.\n"));
            Some(())
        })
    }

    async fn tournament(&mut self, typed: &str) -> Result<()> {
        let listed = self.server.ask("tournament").await?.accepted()?;
        let summary = listed.events.into_iter().find_map(|event| match event {
            Event::Tournaments { tournaments } => {
                tournaments.into_iter().find(|one| one.name.eq_ignore_ascii_case(typed))
            }
            _ => None,
        });
        let summary = summary.context("there is no tournament of that name")?;
        self.try_out(&summary.games, &summary.scripts).await?;

        let mut heard = self.server.ask(&format!("join {typed}")).await?.accepted()?;
        tell(&format!("Joined {}. Waiting for its rounds.\n", shown_safely(&summary.name)));
        self.report = Report::new(summary.rounds);
        let mut has_started = summary.state == "running";
        loop {
            match heard.events.iter().find(|event| event.ends() == Some(&summary.name)) {
                Some(Event::TournamentCancelled { .. }) => bail!("the tournament was cancelled"),
                Some(Event::TournamentLeft { reason, .. }) if reason == "removed" => {
                    bail!("an admin removed you from the tournament")
                }
                Some(_) => return Ok(()),
                None => {}
            }
            has_started |= heard.has(|event| matches!(event, Event::TournamentStarting { name } if *name == summary.name));
            for event in &heard.events {
                if let Event::TableOver { outcome, accuracy: Some(accuracy) } = event {
                    self.report.note_game(
                        Millionths(*accuracy),
                        outcome.as_deref() == Some("won"),
                        *accuracy == Millionths::WHOLE.0,
                    );
                }
            }
            // A refused move came after the clock ran out, or in a pause. The next prompt says what now.
            heard = match (&heard.question, &heard.prompt) {
                (Some(question), _) if has_started => self.answer(question).await?,
                (_, Prompt::Begin) => self.server.ask("").await?,
                _ => self.server.wait().await?,
            };
        }
    }

    /// Answers questions until there are no more, or the attempt is over.
    async fn play_on(&mut self, mut heard: Heard) -> Result<Heard> {
        loop {
            let is_called_away =
                heard.has(|event| matches!(event, Event::TournamentStarting { .. }));
            ensure!(!is_called_away, "a tournament or duel that you are in has started");
            let is_over = heard.has(|event| matches!(event, Event::AttemptOver { .. }));
            match &heard.question {
                Some(question) if !is_over => heard = self.answer(question).await?.accepted()?,
                _ => return Ok(heard),
            }
        }
    }

    async fn answer(&mut self, question: &QuestionShape) -> Result<Heard> {
        let made = self.program.ask(question).await?;
        let mut heard = self.server.ask(&made.to_string()).await?;
        let ending = heard.events.iter().find_map(|event| match event {
            Event::GameOver { outcome, accuracy, flawless } => {
                Some((Millionths((*accuracy)?), outcome == "won", *flawless))
            }
            _ => None,
        });
        let Some((accuracy, is_won, is_flawless)) = ending else { return Ok(heard) };
        self.report.note_game(accuracy, is_won, is_flawless);
        if !is_flawless {
            let mut review = self.server.ask("review").await?;
            for event in review.events.drain(..) {
                match event {
                    Event::Review { moves } => {
                        moves.into_iter().for_each(|one| self.report.note_move(one))
                    }
                    other => heard.events.push(other),
                }
            }
            heard = Heard { events: heard.events, ..review };
        }
        Ok(heard)
    }

    /// Each is a name, a script's id, or a file that stands for the server's game of the same name.
    async fn games_of_the_server(&mut self, typed: &[String]) -> Result<Vec<GameKind>> {
        let (compiled, scripts): (Vec<String>, _) = typed.iter().cloned().partition(|one| {
            one.trim().parse().is_ok_and(|game: GameKind| game.script().is_none())
        });
        let mut games = if compiled.is_empty() && !scripts.is_empty() {
            Vec::new()
        } else {
            games_for_a_program(&compiled)?
        };
        for one in scripts {
            let name =
                if game::is_a_file(&one) { game::name_or_file(&one)?.to_string() } else { one };
            let heard =
                self.server.ask(&format!("script {}", shown_safely(&name))).await?.accepted()?;
            let fetched = heard.events.iter().find_map(|event| match event {
                Event::Script { game, source } => {
                    Some(script::load(GameName::from_typed(game)?, source))
                }
                _ => None,
            });
            games.push(GameKind::Script(fetched.context("the server did not send that game")??));
        }
        Ok(games)
    }

    /// `scripts` has the version of each of the games that is one.
    async fn try_out(&mut self, names: &[String], scripts: &[String]) -> Result<()> {
        let id = |name: &String| {
            scripts.iter().find(|id| id.starts_with(&format!("{name}@"))).unwrap_or(name).clone()
        };
        let games = self.games_of_the_server(&names.iter().map(id).collect::<Vec<_>>()).await?;
        practice::play(self.program, &games, TRIAL_GAMES * games.len() as u32, rand::random())
            .await?;
        // It is started again, so that nothing that it printed in practice can be taken for a move.
        self.program.finish_and_count_answers().await?;
        *self.program = Program::start(self.launch, self.program.patience)?;
        Ok(())
    }
}
