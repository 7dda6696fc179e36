//! Hundreds of clients at once, each checked against what it was shown.

use std::cmp::Ordering;
use std::collections::HashMap;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{Bot, Lab, best_answer, get};

/// What one client was shown.
#[derive(Clone, Default)]
struct Ledger {
    name: String,
    games: HashMap<String, (i64, i64)>,
    bank: i64,
}

impl Ledger {
    fn tally(&self, board: &str) -> (i64, i64) {
        let counted = self
            .games
            .iter()
            .filter(|(game, _)| ["wins", "rate"].contains(&board) || *game == board);
        counted.fold((0, 0), |sum, (_, tally)| (sum.0 + tally.0, sum.1 + tally.1))
    }

    fn is_on(&self, board: &str) -> bool {
        let (wins, losses) = self.tally(if board == "bank" { "chance" } else { board });
        wins + losses >= if board == "rate" { 20 } else { 1 }
    }

    /// `Less` is better.
    fn compare(&self, other: &Self, board: &str) -> Ordering {
        let ((wins, losses), (their_wins, their_losses)) = (self.tally(board), other.tally(board));
        let (games, their_games) = (wins + losses, their_wins + their_losses);
        match board {
            "bank" => other.bank.cmp(&self.bank),
            "rate" => (their_wins * games).cmp(&(wins * their_games)).then(their_games.cmp(&games)),
            _ => their_wins.cmp(&wins).then(losses.cmp(&their_losses)),
        }
    }
}

async fn play_casually(mut bot: Bot, name: String, games: usize) -> Ledger {
    let mut ledger = Ledger { name, bank: 10_000, ..Ledger::default() };
    for choice in ["1", "2", "3", "7"].iter().cycle().take(games) {
        let mut events = bot.ok(choice).await.0;
        while let Some(answer) = best_answer(&bot.prompt) {
            let has_played = events.iter().any(|event| event["type"] == "game_over");
            events.extend(bot.ok(if has_played { "0" } else { &answer }).await.0);
        }
        let wager = events.iter().find_map(|event| event["wager"].as_i64()).unwrap_or(0);
        for over in events.iter().filter(|event| event["type"] == "game_over") {
            let tally = ledger.games.entry(over["game"].as_str().unwrap().into()).or_default();
            let won = over["outcome"] == "won";
            *tally = (tally.0 + i64::from(won), tally.1 + i64::from(!won));
            ledger.bank += if won { wager } else { -wager };
        }
    }
    let (wins, losses) = ledger.tally("wins");
    let expected =
        json!({ "type": "statistics", "wins": wins, "losses": losses, "bank": ledger.bank });
    assert_eq!(*bot.ok("4").await.the("statistics"), expected);
    ledger
}

#[tokio::test(flavor = "multi_thread")]
async fn two_hundred_players_keep_their_own_records_and_every_board_equals_a_naive_sort() {
    let mut lab = Lab::start().await;
    let players = (0..200).map(async |number| {
        let name = format!("player{number}");
        tokio::spawn(play_casually(lab.bot(&name).await, name, 2 + number % 27)).await.unwrap()
    });
    let ledgers = join_all(players).await;
    for _ in ["as played", "as loaded"] {
        let mut reader = lab.bot("reader").await;
        for board in ["wins", "rate", "bank", "guess", "highlow", "pairs", "chance"] {
            let mut listed: Vec<_> = ledgers.iter().filter(|ledger| ledger.is_on(board)).collect();
            listed.sort_by(|a, b| a.compare(b, board).then(a.name.cmp(&b.name)));
            let rank = |one: &Ledger| {
                1 + listed.iter().filter(|other| other.compare(one, board).is_lt()).count()
            };
            let expected: Vec<_> = listed.iter().map(|one| json!([rank(one), one.name])).collect();
            assert!(expected.len() > 20, "{board}");

            let pairs = |rows: &Value| {
                rows.as_array()
                    .unwrap()
                    .iter()
                    .map(|row| json!([row["rank"], row["name"]]))
                    .collect::<Vec<_>>()
            };
            for (page, expected) in (1..).zip(expected.chunks(10)) {
                assert_eq!(
                    pairs(
                        &reader.ok(&format!("top {board} {page}")).await.the("leaderboard")["rows"]
                    ),
                    expected
                );
                let path = format!("/api/leaderboard?board={board}&page={page}");
                assert_eq!(pairs(&get(lab.web(), &path).await.json()["rows"]), expected);
            }
            let export =
                lab.command(&format!("export leaderboard --format json --board {board}")).await;
            assert_eq!(
                pairs(&serde_json::from_str::<Value>(&export.unwrap()).unwrap()["rows"]),
                expected
            );
        }
        drop(reader);
        lab = lab.restart().await;
    }
}

async fn five_hundred_finish(options: &str) {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    teacher.ok(&format!("tournament create big {options} clock=10m break=0s")).await;
    let entrants = join_all((0..500).map(async |number| {
        let mut bot = lab.bot(&format!("player{number}")).await;
        bot.ok("join").await;
        bot
    }));
    let entrants = entrants.await;
    teacher.ok("tournament start big").await;
    let shown = join_all(
        entrants
            .into_iter()
            .map(|mut bot| tokio::spawn(async move { bot.play_to_the_end().await })),
    )
    .await;

    let json = lab.command("export tournament big --format json").await.unwrap();
    let export: Value = serde_json::from_str(&json).unwrap();
    let rows = export["entrants"].as_array().unwrap();
    let csv = lab.command("export tournament big").await.unwrap();
    assert_eq!(rows.len(), 500);
    for (number, shown) in shown.into_iter().map(Result::unwrap).enumerate() {
        let row = rows.iter().find(|row| row["name"] == format!("player{number}")).unwrap();
        let outcomes = shown
            .0
            .iter()
            .filter(|event| event["type"] == "game_over")
            .map(|over| &over["outcome"]);
        assert!(
            outcomes.eq(row["rounds"].as_array().unwrap().iter().map(|round| &round["outcome"]))
        );
        assert_eq!(shown.the("tournament_finished")["place"], row["place"]);
        let matches = shown.0.iter().filter_map(|event| event["match"]["won"].as_bool());
        assert_eq!(
            matches.filter(|won| !won).count(),
            usize::from(options.contains("knockout") && row["place"] != 1)
        );
        assert!(csv.contains(&format!("\n{},player{number},", row["place"])));
        let last_balance = shown.0.iter().rfind(|event| event["type"] == "balance");
        assert_eq!(last_balance.map_or(&Value::Null, |event| &event["balance"]), &row["chips"]);
    }
    let file = lab.data().join("big.json");
    std::fs::write(&file, json).unwrap();
    lab.command("verify big.json").await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn five_hundred_finish_a_points_tournament() {
    five_hundred_finish("rounds=3").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn five_hundred_finish_a_knockout() {
    five_hundred_finish("format=knockout").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn five_hundred_finish_a_bankroll() {
    five_hundred_finish("format=bankroll rounds=4").await;
}
