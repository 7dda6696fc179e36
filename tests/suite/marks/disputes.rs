//! Staff cannot rewrite a settled mark, and the record says who did what.

use serde_json::{Value, json};

use super::{ONE_GAME, class, play_an_attempt, statuses};
use crate::support::{assert_has, marked_contest};

#[tokio::test]
async fn staff_cannot_change_a_settled_score_however_they_spell_it() {
    let (lab, mut bots) = class().await;
    let added = lab.admin("staff add ta").await;
    let mut ta = crate::support::Bot::arrive(lab.address()).await;
    ta.ok(&format!("connect ta {}", added.split_whitespace().last().unwrap())).await;
    marked_contest(&lab, "lab1", "section=A", &mut bots[..1]).await;
    lab.admin(&format!("homework create hw {ONE_GAME} due=1d")).await;
    lab.admin("homework set hw due=0s").await;

    ta.ok("tournament create x rank=skill break=0s").await;
    for line in [
        "homework create y games=deck due=1d counts=hw",
        "homework set hw due=1d",
        "homework set hw counts=no",
        "tournament create y rank=skill counts=lab1",
        "tournament create y rank=skill counts=lab1 section=A",
        "tournament set x counts=lab1",
        "tournament set lab1 counts=other",
    ] {
        assert_eq!(ta.ask(line).await.error(), "not_for_staff", "{line}");
    }
    ta.ok("tournament set x counts=lab1 section=B").await;
    ta.ok("tournament admit x Ana.A").await;
    bots[0].ok("join x").await;
    bots[2].ok("join x").await;
    ta.ok("tournament start x").await;
    for line in ["tournament remove x Ana.A", "ban Ana.A"] {
        assert_eq!(ta.ask(line).await.error(), "not_for_staff", "{line}");
    }
    ta.ok("tournament remove x Cy.C").await;
    bots[0].play_to_the_end().await;
    assert_eq!(statuses(&lab, "lab1").await, "played absent removed absent");

    ta.ok("homework extend hw Cy.C due=1d attempts=5").await;
    play_an_attempt(&mut bots[2], "hw").await;
    let record = ta.ok("marks Cy.C").await.the("marks").clone();
    let rulings = record["rulings"].as_array().unwrap();
    let said = |one: &Value| json!([one["decision"], one["work"], one["attempts"], one["by"]]);
    let expected = [json!(["removed", "x", null, "ta"]), json!(["extended", "hw", 5, "ta"])];
    assert_eq!(rulings.iter().map(said).collect::<Vec<_>>(), expected);
    let times =
        [&rulings[1]["at"], &record["attempts"][0]["began"], &record["attempts"][0]["ended"]];
    assert!(times.map(|time| time.as_str().unwrap()).is_sorted());
    assert_eq!(bots[2].ok("marks").await.the("marks")["rulings"], json!([]));
}

#[tokio::test]
async fn verify_refuses_a_missing_seed_and_a_copied_attempt() {
    let (lab, mut bots) = class().await;
    lab.admin(&format!("homework create hw {ONE_GAME} due=1d")).await;
    play_an_attempt(&mut bots[0], "hw").await;
    bots[1].ok("attempt hw").await;
    let export = async || -> Value {
        serde_json::from_str(&lab.command("export homework hw --format json").await.unwrap())
            .unwrap()
    };
    let verify = async |document: &Value| {
        let file = lab.data().join("hw.json");
        std::fs::write(&file, document.to_string()).unwrap();
        lab.command("verify hw.json").await
    };
    let while_open = verify(&export().await).await.unwrap();
    assert!(while_open.contains("in part") && !while_open.contains("every"), "{while_open}");

    // An older export does not say when it was made.
    let mut undated = export().await;
    (undated["exported"], undated["rows"][1]["due"]) = (Value::Null, json!("2001-01-01T00:00:00Z"));
    assert_has(&verify(&undated).await.unwrap(), "in part");

    lab.admin("homework set hw due=0s confirm").await;
    let closed = export().await;
    assert_has(&verify(&closed).await.unwrap(), "every deal and score follows");
    let mut raised = closed.clone();
    raised["rows"][1]["accuracy"] = json!(5_000_000);
    raised["rows"][1]["history"][0]["accuracy"] = json!(5_000_000);
    raised["rows"][1]["history"][0]["seed"] = Value::Null;
    assert_has(&verify(&raised).await.unwrap_err(), "cannot have been under way");
    let mut copied = closed.clone();
    copied["rows"][2] = closed["rows"][0].clone();
    copied["rows"][2]["name"] = json!("Cy.C");
    assert_has(&verify(&copied).await.unwrap_err(), "the same seed");
}
