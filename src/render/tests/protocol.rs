//! One of each JSON event. A change to the snapshot that is not an addition breaks a promise.

use std::sync::Arc;
use std::time::Duration;

use jiff::tz::TimeZone;
use strum::VariantNames;

use super::contest_news::{ANN, Story, points_story};
use crate::admin::{AdminReply, Confirmation};
use crate::coursework::{HomeworkStanding, ItemId, ItemStatus, Plan, RulingKind};
use crate::export::Exported;
use crate::games::{Call, FormulaDraws, Game, Move, Step, Turn, chance, guess, high_low};
use crate::hall::{
    Activity, Assignment, AttemptNote, AttemptResult, BoardRow, CaseNotes, ClassProgress, Marks,
    Message, PastRounds, PlayedIn, PlayerStats, Presence, Register, RegisterRow, Review,
    RulingNote, Status, Summary,
};
use crate::metrics::{Limit, LimitHit};
use crate::model::*;
use crate::render::json::{self, WireEvent};
use crate::session::*;
use crate::store::Placing;
use crate::tournament::{Applicant, Entry, PastRound, PlayResult};

fn ann() -> Name {
    Name::unchecked("ann")
}

fn lab() -> Title {
    Title::unchecked("lab")
}

fn hello() -> PlainText {
    PlainText::new("hello")
}

fn page<T>(row: T) -> Box<Page<T>> {
    Box::new(Page { rows: vec![row], own: None, number: 1, pages: 1, total: 1 })
}

fn game(kind: GameKind, first_move: Move) -> Game {
    let mut game = Game::deal(kind, &mut FormulaDraws::new("7", 1, &ann())).unwrap();
    game.play(first_move).unwrap();
    game
}

fn prompts() -> Vec<Event> {
    let prompts = [
        Prompt::Name,
        Prompt::Password,
        Prompt::NewPassword,
        Prompt::RepeatPassword,
        Prompt::OldPassword,
        Prompt::SignupCode,
        Prompt::SignupAnswer(hello()),
        Prompt::AdminKey,
        Prompt::Menu,
        Prompt::Turn(Turn::Guess(guess::Position { tries_left: 5, low: 51, high: 100 })),
        Prompt::Turn(Turn::HighLow(high_low::Position { round: 1, number: 400 })),
        Prompt::Turn(Turn::Chance(chance::Position)),
        Prompt::Wager { balance: Money::from_cents(500), minimum: Money::from_cents(1) },
        Prompt::Tournament,
        Prompt::Begin { round: 1, game: GameKind::Guess },
    ];
    let ask = |prompt| {
        Event::Prompt(Asking {
            prompt,
            cause: Cause::Reply,
            conceal: false,
            overview: None,
            scene: None,
        })
    };
    prompts.into_iter().map(ask).collect()
}

fn notices() -> Vec<Event> {
    let notices = [
        Notice::Chat { from: ann(), text: hello() },
        Notice::Tell { from: ann(), text: hello() },
        Notice::Announcement(hello()),
        Notice::Skipped(3),
        Notice::TournamentCreated(lab()),
        Notice::Challenged { by: ann(), game: Some(GameKind::HighLow) },
        Notice::ChallengeEnded { with: ann(), reason: ChallengeEnd::Expired },
        Notice::OpponentLeft(ann()),
        Notice::Renamed(ann()),
        Notice::NewSeason { name: lab(), game_voided: true },
    ];
    notices.into_iter().map(|notice| Event::Notice(Arc::new(notice))).collect()
}

fn play_and_reports() -> Vec<Event> {
    let guess = game(GameKind::Guess, Move::Number(100));
    let high_low = game(GameKind::HighLow, Move::Call(Call::Lower));
    let tally = Tally { wins: 2, losses: 1 };
    let bank = Money::from_cents(9950);
    let mut record = Record::new(Money::from_cents(10_000));
    record.of_mut(GameKind::Pairs.name()).played.count(Outcome::Won);
    record.rank(GameKind::Pairs.name(), Outcome::Won, Timestamp::default(), 0);
    let board = |board, figure| Event::Leaderboard {
        board,
        page: page(BoardRow { rank: 1, name: ann(), figure }),
        reader: None,
    };
    vec![
        Event::Closed(CloseReason::Quit),
        Event::Error(Refusal::BadGuess { highest: 100 }),
        Event::Info(Info::WentBack),
        Event::Welcome { server: hello(), online: 2 },
        Event::LoggedIn { name: ann(), kind: Login::New, color: false, token: None },
        Event::Mode(Mode::Json),
        Event::Color(true),
        Event::Help(all_commands().take(1).collect(), Vec::new()),
        Event::Menu(Menu { joinable: vec![lab()], ..Menu::default() }),
        Event::Statistics { tally, bank },
        Event::StatisticsReset,
        Event::Rules(None),
        Event::GameStarted(GameKind::Guess),
        Event::GameResumed { game: GameKind::Guess, steps: guess.steps() },
        Event::Step(guess.steps()[0].clone()),
        Event::Step(high_low.steps()[0].clone()),
        Event::Step(Step::Pair { face: 4 }),
        Event::Step(Step::Roll { count: 1, face: 6, point: 6 }),
        Event::GameOver {
            game: GameKind::Guess,
            outcome: Outcome::Lost,
            secret: Some(62),
            accuracy: Some(Millionths(507_937)),
            is_flawless: false,
        },
        Event::Balance(bank),
        Event::WagerPlaced(bank),
        Event::WageringOver(tally),
        board(Board::Wins, Figure::Games(tally)),
        board(Board::Bank, Figure::Profit(bank)),
        board(Board::Skill, Figure::Skill { accuracy: Millionths(975_000), games: 20 }),
        Event::Stats(Box::new(PlayerStats {
            name: ann(),
            season: Title::unchecked("first"),
            record: record.clone(),
            ranks: vec![(Board::Wins, 1)],
            places: vec![Placing { tournament: lab(), place: 2, entrants: 30, is_marked: false }],
            signup_answer: None,
        })),
        Event::Who(page(Presence { name: ann(), activity: Activity::Menu })),
        Event::Review(Review { game: guess, played_in: PlayedIn::Round }),
        Event::Review(Review { game: high_low, played_in: PlayedIn::Round }),
        Event::Odds(Box::new(
            GameKind::WORKSHEET.map(|game| (game, record.of(game.name()).played)),
        )),
        Event::Told { to: ann(), text: hello() },
    ]
}

fn contests_and_admin() -> Vec<Event> {
    let mut story = Story::new("format=knockout games=pairs rounds=2", &["ann", "bob"]);
    let settings = story.tournament.settings().clone();
    let progress = story.tournament.progress(story.now);
    let summary = Summary::new(lab(), Title::unchecked("first"), settings, progress);
    story.step("", Entry::Started);
    story.step("", Entry::RoundOpened);
    story.begin_game(ANN);
    story.step("", Entry::RoundClosed);
    story.step("", Entry::Left { player: ANN });
    let told = story.told.into_iter().chain(points_story().told);
    let mut events: Vec<Event> = told.flat_map(|(_, events)| events).collect();

    let Some(Event::TournamentFinished(table)) =
        points_story().told.into_iter().flat_map(|(_, events)| events).last()
    else {
        panic!("the story ends with the final standings");
    };
    events.extend([
        Event::Standings(table),
        Event::TournamentCancelled(Label { title: lab(), is_duel: true }),
        Event::Tournaments(vec![summary.clone()]),
        Event::Joined { tournament: Box::new(summary.clone()), fairness_hash: "abc".into() },
    ]);
    let hit = LimitHit {
        limit: Limit::WrongPasswords,
        address: [192, 0, 2, 1].into(),
        name: Some(ann()),
        times: 40,
        latest: story.now,
        logged: None,
    };
    let replies = [
        AdminReply::Done(Confirmation::Kicked(ann())),
        AdminReply::Tournament(summary.clone()),
        AdminReply::TemporaryPassword { name: ann(), password: Password::typed("opensesame") },
        AdminReply::Csv(Exported {
            text: "rank,name\r\n".into(),
            note: String::new(),
            wants_byte_order_mark: true,
        }),
        AdminReply::Status(Status {
            can_save: true,
            script_troubles: Vec::new(),
            uptime: Duration::from_secs(90),
            season: Title::unchecked("first"),
            connections: 3,
            online: 2,
            accounts: 30,
            games: 400,
            chat_is_on: true,
            tournaments: vec![summary],
            limits: vec![(hit, Duration::from_secs(2))],
            faults: 0,
        }),
    ];
    events.extend(replies.map(|reply| Event::Admin(Box::new(reply))));
    events
}

fn about_the_class() -> Vec<Event> {
    let mut story = Story::new("", &[]);
    for (id, section) in [(0, "Lab A"), (1, "Lab B")] {
        let applicant = Applicant::new(PlayerId(id), Name::guest(id as u64));
        story.step(
            "",
            Entry::Joined(Applicant {
                sections: crate::model::Sections::new(section, &[section]),
                ..applicant
            }),
        );
    }
    let sections = Box::new(
        story
            .tournament
            .scoreboard_for(crate::model::Reader::Public)
            .unwrap()
            .section_standings()
            .unwrap(),
    );
    let parts =
        StudentParts { full_name: "Ann Alfa".into(), id: "0042".into(), ..Default::default() };
    let row = RegisterRow {
        name: Some(ann()),
        student: Some(Student::new(parts)),
        signup_answer: None,
        has_logged_in: false,
        is_banned: false,
        extra_time: ExtraTime(50),
    };
    let messages = vec![Message { to: None, text: hello(), ago: Duration::from_secs(3) }];
    vec![
        Event::RoundExtended(Duration::from_secs(45)),
        Event::SectionStandings(Label { title: lab(), is_duel: false }, sections),
        Event::Admin(Box::new(AdminReply::Accounts(Box::new(Register {
            page: *page(row),
            never_logged_in: 1,
        })))),
        Event::Admin(Box::new(AdminReply::Messages { name: ann(), messages })),
    ]
}

fn puzzles() -> Vec<Event> {
    let mut events = Vec::new();
    for kind in GameKind::compiled_puzzles() {
        let turn =
            Game::deal(kind, &mut FormulaDraws::new("7", 1, &ann())).unwrap().turn().unwrap();
        let event = Event::Prompt(Asking {
            prompt: Prompt::Turn(turn),
            cause: Cause::Reply,
            conceal: false,
            overview: None,
            scene: None,
        });
        events.push(event);
    }
    let mut record = Record::default();
    let deck = record.of_mut(GameKind::Deck.name());
    deck.played.count(Outcome::Won);
    deck.form.get_or_insert_default().count(Millionths::WHOLE);
    let records = GameKind::compiled_puzzles().map(|game| (game, record.of(game.name()))).collect();
    let row = BoardRow { rank: 1, name: ann(), figure: Figure::Puzzles(record.puzzle_scores()) };
    events.extend([
        Event::Step(game(GameKind::Target, Move::Number(10)).steps()[0].clone()),
        Event::Leaderboard { board: Board::Puzzles, page: page(row), reader: None },
        Event::Puzzles(records),
    ]);
    events
}

fn homework() -> Vec<Event> {
    let due = Timestamp::from_seconds(1_800_000_000);
    let assignment = Assignment {
        name: lab(),
        plan: Plan {
            games: vec![GameKind::Loaded],
            rounds: 100,
            scoring: crate::coursework::Scoring::Flawless,
        },
        needs_source: false,
        handout: None,
        section: None,
        counts: Counts::Towards(lab()),
        due: LocalTime::new(due, &TimeZone::UTC),
        standing: HomeworkStanding {
            due,
            is_closed: false,
            attempts: 3,
            used: 1,
            best: Some(Millionths(900_000)),
            is_under_way: false,
            is_extended: false,
        },
    };
    let result = AttemptResult { assignment: assignment.clone(), totals: Default::default() };
    let progress = ClassProgress {
        assignment: assignment.clone(),
        students: 3,
        tried: 2,
        solved: 1,
        not_begun: vec!["ann".into()],
        stuck: vec![("ben".into(), assignment.standing)],
        extended: vec![(ann(), assignment.due.clone())],
    };
    vec![
        Event::RankChanged(crate::hall::Movement {
            from: Some(3),
            to: Some(2),
            next: Some((ann(), 7)),
        }),
        Event::Homework(vec![assignment.clone()]),
        Event::ClassProgress(Box::new(progress)),
        Event::AttemptStarted(Box::new(AttemptStart {
            assignment,
            round: 1,
            is_continued: false,
            most_possible: Millionths::WHOLE,
            fairness_hash: "ab".into(),
        })),
        Event::AttemptOver(std::sync::Arc::new(result)),
    ]
}

fn marking() -> Vec<Event> {
    let round = PastRound {
        number: 1,
        kind: GameKind::Guess,
        result: PlayResult::Missed,
        accuracy: Some(Millionths(0)),
        game: None,
    };
    let time = Some(LocalTime::new(Timestamp::from_seconds(1_800_000_000), &TimeZone::UTC));
    let attempt = AttemptNote {
        homework: lab(),
        number: 1,
        score: Millionths(0),
        is_under_way: true,
        began: time.clone(),
        ended: None,
    };
    let ruling = RulingNote {
        kind: RulingKind::Excused(ItemId(1)),
        work: lab(),
        due: None,
        attempts: None,
        by: Some(ann()),
        at: time,
    };
    vec![
        Event::Marks(Box::new(Marks {
            name: ann(),
            items: vec![(lab(), ItemStatus::Played(Millionths::WHOLE))],
            notes: CaseNotes { attempts: vec![attempt], rulings: vec![ruling] },
        })),
        Event::Rounds(Box::new(PastRounds { title: lab(), player: ann(), rounds: vec![round] })),
        Event::Admin(Box::new(AdminReply::Staff(vec![ann()]))),
    ]
}

fn scripts() -> Vec<Event> {
    use crate::games::{Catalogue, Opponent};
    use crate::tournament::{Finish, TableResult, TableView};

    let chomp = Catalogue::default().find("chomp").unwrap();
    let mut game =
        Game::open(chomp, FormulaDraws::new("7", 1, &ann()), Opponent::Person, &mut Vec::new())
            .unwrap();
    let names = [ann(), Name::unchecked("ben")];
    let mut table = Box::new(TableView {
        round: 1,
        names,
        game: game.clone(),
        has_begun: [true; 2],
        has_opponent_dropped: false,
        result: None,
    });
    let mut events = vec![
        Event::Script(chomp.script().unwrap()),
        Event::Source(Box::new(Source { language: Language::Python, bytes: "print(1)".into() })),
        Event::Paired(table.clone(), Duration::from_secs(30)),
        Event::MoveWarning(Duration::from_secs(10)),
        Event::GamesInPlay(vec![*table.clone()]),
    ];
    game.play(Move::of_a_script("a1").unwrap()).unwrap();
    events.extend(game.steps().into_iter().map(Event::Step));
    let result = TableResult {
        outcome: Outcome::Lost,
        finish: Finish::Played,
        accuracies: [Some(Millionths(0)), None],
    };
    (table.game, table.result) = (game, Some(result));
    events.extend([
        Event::Watched { table: table.clone(), moves_seen: Some(0) },
        Event::TableOver { table, result, is_duel: true },
    ]);
    events
}

#[test]
fn every_event() {
    let events = [
        prompts(),
        notices(),
        play_and_reports(),
        contests_and_admin(),
        about_the_class(),
        puzzles(),
        marking(),
        homework(),
        scripts(),
    ];
    let lines: Vec<String> =
        events.iter().flatten().map(|event| json::to_text(&WireEvent::from(event))).collect();
    for kind in WireEvent::VARIANTS {
        let start = format!("{{\"type\":\"{kind}\"");
        assert!(lines.iter().any(|line| line.starts_with(&start)), "no example of {kind}");
    }
    insta::assert_snapshot!(lines.join("\n"));
}
