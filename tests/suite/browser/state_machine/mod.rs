//! The play page's state machine, run by Node on what a real server says.

use std::process::Stdio;

use futures_util::SinkExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use tokio_tungstenite::tungstenite::Message;

use super::page_socket::PageSocket;
use crate::support::{Lab, PASSWORD, best_answer, point, soon};

/// `events.js` and `state.js`, in a process of their own.
struct Machine {
    node: Child,
    output: Lines<BufReader<ChildStdout>>,
    /// All that the page holds of what the server has said.
    session: Value,
    while_away: Value,
}

impl Machine {
    fn start() -> Self {
        let script =
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/browser/state_machine/page.js");
        let mut command = Command::new("node");
        command.arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut node = command.spawn().expect("Node is installed");
        let output = BufReader::new(node.stdout.take().unwrap()).lines();
        Self { node, output, session: Value::Null, while_away: Value::Null }
    }

    async fn apply(&mut self, frame: &Value, is_coming_back: bool) {
        let line = format!("{}\n", json!({ "frame": frame, "isComingBack": is_coming_back }));
        self.node.stdin.as_mut().unwrap().write_all(line.as_bytes()).await.unwrap();
        let printed = soon(self.output.next_line()).await.unwrap().expect("the script has failed");
        let mut state: Value = serde_json::from_str(&printed).unwrap();
        self.session = state["session"].take();
        self.while_away = state["whileAway"].take();
    }
}

/// A page with no pictures: a socket, and the state that its frames make.
struct Tab {
    socket: PageSocket,
    machine: Machine,
}

impl Tab {
    async fn open(lab: &Lab) -> Self {
        Self { socket: PageSocket::open(lab).await, machine: Machine::start() }
    }

    async fn send(&mut self, text: &str) {
        let request =
            json!({ "type": "answer", "question": self.socket.question["number"], "text": text });
        self.socket.socket.send(Message::text(request.to_string())).await.unwrap();
    }

    async fn answer(&mut self, text: &str) {
        self.send(text).await;
        loop {
            let message = self.socket.next().await.0;
            if message["type"] == "frame" {
                self.machine.apply(&message, false).await;
            }
            if message["is_reply"] != false {
                return;
            }
        }
    }

    /// The server plays the line, and the page hears nothing of it.
    async fn answer_unheard(&mut self, text: &str) {
        self.socket.answer(text).await;
    }

    /// Returns the frame that it came back to.
    async fn come_back(&mut self, lab: &Lab) -> Value {
        let (socket, reply) = PageSocket::resume(lab, &self.socket.token).await;
        reply.the("logged_in");
        self.socket = socket;
        self.machine.apply(&reply.0, true).await;
        reply.0
    }

    fn choose(&self, rng: &mut StdRng) -> String {
        let at_the_menu = [
            "1",
            "2",
            "3",
            "3",
            "7",
            "play loaded",
            "play target",
            "join",
            "refill",
            "quiet on",
            "quiet off",
        ];
        let prompt = &self.socket.question["event"];
        match best_answer(prompt) {
            Some(_) if rng.random_ratio(1, 8) => "forfeit".into(),
            Some(answer) => answer,
            None if prompt["prompt"] == "tournament" => {
                (*["menu", "leave"].choose(rng).unwrap()).into()
            }
            None => (*at_the_menu.choose(rng).unwrap()).into(),
        }
    }
}

#[tokio::test]
#[ignore = "needs Node"]
async fn the_events_of_a_wager_make_its_picture_whatever_was_typed() {
    let lab = Lab::start().await;
    let mut tab = Tab::open(&lab).await;
    let winning = point("ann", 1, true);
    let wide = char::from_u32(u32::from('０') + winning.parse::<u32>().unwrap()).unwrap();
    for line in [&format!("create ann {PASSWORD}"), "7", ".50", &wide.to_string()] {
        tab.answer(line).await;
    }
    let game = &tab.machine.session["game"];
    assert_eq!(
        [&game["outcome"], &game["wager"], &game["balance"]],
        [&json!("won"), &json!(50), &json!(10_050)]
    );
    assert_eq!(game["steps"][0]["point"].to_string(), winning);
}

#[tokio::test]
#[ignore = "needs Node"]
async fn a_wager_that_a_restart_cuts_off_is_told_as_void() {
    let lab = Lab::start().await;
    let mut tab = Tab::open(&lab).await;
    for line in [&format!("create ann {PASSWORD}"), "7", "10"] {
        tab.answer(line).await;
    }
    let lab = lab.restart().await;
    tab.come_back(&lab).await;
    assert_eq!(tab.machine.while_away, json!({ "what": "void", "game": "chance", "bank": 10_000 }));
    assert_eq!(tab.machine.session["game"], Value::Null);
}

async fn interfere(lab: &Lab, rng: &mut StdRng, step: u32) {
    let commands = [
        "tournament create lab rounds=2 break=0s clock=1h".to_owned(),
        "tournament set lab rounds=3".to_owned(),
        "tournament start lab".to_owned(),
        "tournament resume lab".to_owned(),
        "tournament delete lab confirm".to_owned(),
        format!("season s{step} confirm"),
    ];
    // Most are refused at any one moment, which is as good as doing nothing.
    let _ = lab.server.admin(commands.choose(rng).unwrap()).await;
}

async fn stats(lab: &Lab) -> Value {
    let mut stats = lab.teacher().await.ok("stats ann").await.the("stats").clone();
    // No report has the puzzles' wins, which the page counts with the rest.
    let database = rusqlite::Connection::open(lab.data().join("gamehall.db")).unwrap();
    for field in ["wins", "losses"] {
        let sql = format!(
            "SELECT coalesce(sum({field}), 0) FROM puzzle_records WHERE season = (SELECT max(id) FROM seasons)"
        );
        let puzzles: i64 = database.query_row(&sql, [], |row| row.get(0)).unwrap();
        stats[field] = (stats[field].as_i64().unwrap() + puzzles).into();
    }
    stats
}

#[tokio::test]
#[ignore = "needs Node"]
async fn after_any_drop_the_state_is_that_of_a_fresh_page_and_of_the_server() {
    let mut settled_unheard = 0;
    for seed in 0..4 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut lab = Lab::start().await;
        let mut tab = Tab::open(&lab).await;
        // A guest's games must leave no trace in the account that logs in after them.
        for line in ["", "3", "1", "50", &format!("create ann {PASSWORD}")] {
            tab.answer(line).await;
        }
        assert_eq!(tab.machine.session["game"], Value::Null);

        for step in 0..40 {
            for _ in 0..rng.random_range(0..4) {
                tab.answer(&tab.choose(rng)).await;
            }
            let before = stats(&lab).await;
            if rng.random() {
                tab.answer_unheard(&tab.choose(rng)).await;
            }
            match rng.random_range(0..8) {
                0 => lab = lab.restart().await,
                1..=4 => interfere(&lab, rng, step).await,
                5 => {
                    tab.socket = PageSocket::open(&lab).await;
                    tab.answer(&format!("connect ann {PASSWORD}")).await;
                    continue;
                }
                _ => {}
            }
            let frame = tab.come_back(&lab).await;
            let mut fresh = Machine::start();
            fresh.apply(&frame, true).await;
            assert_eq!(tab.machine.session, fresh.session, "seed {seed}, step {step}");

            let after = stats(&lab).await;
            let overview = &tab.machine.session["overview"];
            assert_eq!(
                [&overview["bank"], &overview["tally"]["wins"]],
                [&after["bank"], &after["wins"]]
            );
            let told = tab.machine.while_away["what"].as_str();
            let changes = [("season", "new_season"), ("wins", "won"), ("losses", "lost")];
            match changes.iter().find(|(field, _)| before[field] != after[field]) {
                Some(&(_, what)) => assert_eq!(told, Some(what), "seed {seed}, step {step}"),
                None => assert!(matches!(told, None | Some("void")), "seed {seed}, step {step}"),
            }
            settled_unheard += u32::from(matches!(told, Some("won" | "lost")));
        }
    }
    assert!(settled_unheard > 5, "only {settled_unheard} games ended during a drop");
}
