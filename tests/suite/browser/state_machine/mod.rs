//! The play page's state machine, run by Node on what a real server says.

use std::process::Stdio;
use std::time::Duration;

use futures_util::SinkExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use tokio::time::timeout;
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

    /// Takes in whatever the server says of its own accord, and asks it nothing.
    async fn listen(&mut self) {
        while let Ok(heard) = timeout(Duration::from_millis(60), self.socket.next()).await {
            if heard.0["type"] == "frame" {
                self.machine.apply(&heard.0, false).await;
            }
        }
    }

    /// Returns the last scene that the old connection was given.
    async fn reload(&mut self, lab: &Lab) -> Value {
        let (socket, reply) = PageSocket::resume(lab, &self.socket.token).await;
        loop {
            let heard = self.socket.next().await;
            if heard.find("closed").is_some() {
                break;
            } else if heard.0["type"] == "frame" {
                self.machine.apply(&heard.0, false).await;
            }
        }
        let last_scene = self.scene();
        self.socket = socket;
        self.machine.apply(&reply.0, true).await;
        last_scene
    }

    /// Without the clock, which runs, or a wait for an opponent, which ends with its connection.
    fn scene(&self) -> Value {
        let mut scene = self.machine.session["scene"].clone();
        scene["waiting_for"].take();
        if let Some(clock) = scene.pointer_mut("/contest/standings/remaining_ms") {
            clock.take();
        }
        scene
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
    let game = &tab.machine.session["scene"]["game"];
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
    assert_eq!(tab.machine.session["scene"]["game"], Value::Null);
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
            "SELECT coalesce(sum({field}), 0) FROM game_records \
             WHERE season = (SELECT max(id) FROM seasons) AND game IN ('loaded', 'target')"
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
        assert_eq!(tab.machine.session["scene"]["game"], Value::Null);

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

const ADMIN_COMMANDS: [&str; 19] = [
    "tournament create lab rounds=3 break=0s clock=1h",
    "tournament create lab games=hunt rounds=2 break=0s clock=1h",
    "tournament start lab",
    "tournament start lab",
    "tournament set lab rounds=2",
    "tournament pause lab",
    "tournament resume lab",
    "tournament extend lab 1m",
    "tournament next lab confirm",
    "tournament remove lab ann",
    "tournament restore lab ann",
    "tournament end lab",
    "tournament cancel lab confirm",
    "tournament delete lab confirm",
    "homework create hw games=loaded,dice rounds=2 attempts=50 due=1d",
    "homework set hw due=2020-01-01 confirm",
    "homework set hw due=2d",
    "homework extend hw ann attempts=60",
    "homework delete hw confirm",
];

fn any_line(prompt: &Value, rng: &mut StdRng) -> String {
    let choices = ["1", "play hunt", "play hunt easy", "attempt hw", "join", "join", "menu"];
    let script_move = prompt["moves"].as_array().and_then(|moves| moves.choose(rng));
    let word = script_move.map(|one| one.to_string().replace('"', ""));
    match word.or(best_answer(prompt)) {
        Some(_) if rng.random_ratio(1, 10) => (*["forfeit", "menu"].choose(rng).unwrap()).into(),
        Some(answer) => answer,
        None => (*choices.choose(rng).unwrap()).into(),
    }
}

#[tokio::test]
#[ignore = "needs Node"]
async fn after_every_step_the_scene_is_that_of_a_fresh_page() {
    let mut parts_seen = std::collections::BTreeSet::new();
    for seed in 0..3 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let lab = Lab::start().await;
        let (mut tab, mut bob) = (Tab::open(&lab).await, lab.bot("bob").await);
        tab.answer(&format!("create ann {PASSWORD}")).await;
        lab.admin(ADMIN_COMMANDS[14]).await;
        lab.admin(ADMIN_COMMANDS[seed as usize % 2]).await;
        for step in 0..120 {
            let line = match rng.random_range(0..5) {
                0 => {
                    let command = *ADMIN_COMMANDS.choose(rng).unwrap();
                    let _ = lab.server.admin(command).await;
                    command.to_owned()
                }
                1 | 2 => {
                    bob.ask("who").await;
                    let line = any_line(&bob.prompt, rng);
                    bob.ask(&line).await;
                    format!("bob: {line}")
                }
                _ => {
                    let line = any_line(&tab.socket.question["event"], rng);
                    tab.answer(&line).await;
                    format!("ann: {line}")
                }
            };
            tab.listen().await;
            let shown = tab.reload(&lab).await;
            // A latecomer is counted at the next round. Telling everyone of each would be quadratic.
            if line != "bob: join" {
                assert_eq!(shown, tab.scene(), "seed {seed}, step {step}, after {line}");
            }
            let parts = shown.as_object().unwrap().iter().filter(|(_, part)| !part.is_null());
            parts_seen.extend(parts.map(|(name, _)| name.clone()));
        }
    }
    for part in ["game", "contest", "table", "attempt", "attempt_result"] {
        assert!(parts_seen.contains(part), "no step reached {part}");
    }
}
