//! The contract of JSON mode.

use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;

use crate::support::{Lab, Raw, point, secret};

#[tokio::test]
async fn every_line_parses_and_each_input_gets_exactly_one_prompt_or_close() {
    let lab = Lab::start().await;
    let key = lab.server.admin_key();
    let script = format!(
        "mode json|help|a b|alice|secret1|secret1|color on||9|nonsense|{}|1|x|50|top|menu|forfeit|review|2|h|\
         forfeit|3|4|5|6|7|-1|10|3|x|refill|stats|who|odds|say \"hi\" ü|tell alice hi|quiet on|password||\
         admin|{key}|status|announce hello|export leaderboard|tournament create lab break=0s|tournament|join|\
         standings|tournament start lab|tournament pause lab|5|tournament resume lab||50|forfeit|leave|\
         challenge alice|accept|season next confirm|mode json|quit",
        "x".repeat(5000),
    );
    let mut raw = Raw::connect(lab.address()).await;
    raw.send(script.replace('|', "\r\n").as_bytes()).await;
    raw.0.shutdown().await.unwrap();
    let output = raw.rest().await;
    assert!(!output.contains(['\x1b', char::REPLACEMENT_CHARACTER]));

    let lines = output.lines().skip_while(|line| !line.starts_with('{'));
    let events: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.iter().all(|event| event["type"].is_string()));
    let answers =
        events.iter().filter(|event| event["unasked"] == false || event["type"] == "closed");
    assert_eq!(answers.count(), script.split('|').count());
    assert_eq!(events.last().unwrap()["reason"], "quit");
}

#[tokio::test]
async fn a_prompt_holds_what_a_bot_needs_and_chat_repeats_none() {
    let lab = Lab::start().await;
    let (mut alice, mut bob) = (lab.bot("alice").await, lab.bot("bob").await);
    alice.ok("1").await;
    bob.ok("say hi").await;
    assert_eq!(alice.next().await.unwrap(), json!({ "type": "chat", "from": "bob", "text": "hi" }));
    assert_eq!(
        alice.ok("100").await.0,
        [
            json!({ "type": "hint", "guess": 100, "hint": "too_big", "low": 1, "high": 99 }),
            json!({ "type": "prompt", "prompt": "guess", "attempt": 2, "low": 1, "high": 99, "unasked": false }),
        ]
    );
    assert_eq!(alice.ask("0").await.error(), "bad_guess");
    for line in [&secret("alice", 1).to_string(), "7", "10.50", &point("alice", 2, true)] {
        alice.ok(line).await;
    }
    assert_eq!(alice.prompt["balance"], 11_050);
}

#[tokio::test]
async fn text_mode_comes_back() {
    let lab = Lab::start().await;
    let mut guest = lab.guest().await;
    guest.send("mode json").await;
    guest.send("MODE TEXT").await;
    assert_eq!(
        guest.wait_for("\n> ").await,
        "\n{\"type\":\"mode\",\"mode\":\"json\"}\n{\"type\":\"prompt\",\"prompt\":\"menu\",\"unasked\":false}\nOutput is text.\n> "
    );
}
