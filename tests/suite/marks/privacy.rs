//! Nobody reads another student's mark.

use serde_json::Value;

use crate::support::{Bot, Lab, Sheet, assert_has, contest, get, marked_contest};

const OPTIONS: &str = "games=guess rank=skill rounds=2 break=0s";

/// Zoe and Ben, and enough others to make up the number. They are in two sections.
async fn class_of(size: usize) -> (Lab, Sheet, Vec<Bot>) {
    let lab = Lab::with("accounts.signups = true").await;
    let mut list = "Name,Student ID,Section\nZoe Zulu,1,A\nBen Bravo,2,B\n".to_owned();
    for (id, letter) in (3..=size).zip('C'..) {
        list += &format!("Pat {letter}x,{id},A\n");
    }
    let (logins, _) = lab.import(&list, "").await.unwrap();
    let mut bots = Vec::new();
    for name in logins.column("name") {
        bots.push(logins.log_in(lab.address(), name).await);
    }
    (lab, logins, bots)
}

/// All that any route gives about a tournament, and about the hall around it.
async fn all_on_the_web(lab: &Lab, name: &str) -> Vec<Value> {
    // A page's view may be a quarter of a second old.
    crate::support::skip(1).await;
    let paths = "/ /play /odds /metrics /live/hall /live/odds /api/leaderboard /api/tournaments \
        /api/tournaments/NAME /tournament/NAME /tournament/NAME/debrief /live/tournament/NAME \
        /live/tournament/NAME/debrief /live/board?board=skill&page=1&name=";
    let mut seen = Vec::new();
    for path in paths.split_whitespace() {
        let body = get(lab.web(), &path.replace("NAME", name)).await.body;
        seen.push(serde_json::from_str(&body).unwrap_or(Value::String(body)));
    }
    seen
}

/// All that any command tells this player.
async fn all_by_command(bot: &mut Bot, name: &str) -> Vec<Value> {
    let lines = "tournament|standings|standings NAME|standings NAME me|standings NAME sections|who|\
        stats Zoe.Z|marks Zoe.Z|review NAME Zoe.Z|review NAME 1 Zoe.Z|leaderboard skill|odds|menu";
    let mut seen = Vec::new();
    for line in lines.split('|') {
        seen.extend(bot.ask(&line.replace("NAME", name)).await.0);
    }
    seen
}

/// Zoe is online and has an account, and that is all that anyone may learn of her.
#[track_caller]
fn assert_says_nothing_of_zoe(seen: &[Value]) {
    for event in seen.iter().filter(|event| event.to_string().contains("Zoe.Z")) {
        let mut event = event.clone();
        if event["type"] == "stats" {
            assert_eq!(event["tournaments"], serde_json::json!([]), "{event}");
            continue;
        }
        for list in ["players", "rows"] {
            let is_merely_online =
                |row: &Value| row["activity"] == "menu" || row[1] == "at the menu";
            if let Some(rows) = event.get_mut(list).and_then(Value::as_array_mut) {
                rows.retain(|row| !is_merely_online(row));
            }
        }
        assert!(!event.to_string().contains("Zoe.Z"), "{event}");
    }
}

#[tokio::test]
async fn neither_a_guest_nor_a_classmate_gets_another_students_result() {
    let (lab, _, mut bots) = class_of(10).await;
    let mut guest = Bot::arrive(lab.address()).await;
    guest.ok("").await;
    let created = lab.admin(&format!("tournament create lab1 counts=lab1 {OPTIONS}")).await;
    assert_has(&created, "tournament set lab1 counts=no confirm");
    for bot in &mut bots {
        bot.ok("join lab1").await;
    }
    let mut seen = Vec::new();
    for round in 0..=2 {
        seen.extend(all_on_the_web(&lab, "lab1").await);
        seen.extend(all_by_command(&mut guest, "lab1").await);
        seen.extend(all_by_command(&mut bots[1], "lab1").await);
        if round == 0 {
            lab.admin("tournament start lab1").await;
            continue;
        }
        // Zoe alone plays well, so she wins, which would be news.
        bots[0].play_round().await;
        seen.extend(all_on_the_web(&lab, "lab1").await);
        for bot in &mut bots[1..] {
            bot.wait_for_prompt("begin").await;
            bot.ok("").await;
            seen.extend(bot.ok("forfeit").await.0);
        }
    }
    bots[0].wait_for("tournament_finished").await;
    seen.extend(all_by_command(&mut guest, "lab1").await);
    seen.extend(all_by_command(&mut bots[1], "lab1").await);
    seen.extend(all_on_the_web(&lab, "lab1").await);
    assert!(seen.iter().any(|event| event["type"] == "round_closed"));
    assert!(seen.iter().any(|event| event["type"] == "tournament_finished"));
    assert_says_nothing_of_zoe(&seen);

    let wall = get(lab.web(), "/live/tournament/lab1").await.json();
    assert_eq!(wall["class_result"]["mean"], 100_000);
    assert_eq!(wall["class_result"]["spread"], serde_json::json!([9, 0, 0, 0, 0, 0, 0, 0, 0, 1]));
    assert_eq!(wall["sections"], Value::Null);

    let own = bots[0].ok("standings lab1").await;
    let own = own.the("standings");
    assert_eq!(
        (own["rows"].as_array().unwrap().len(), &own["rows"][0]["name"]),
        (1, &"Zoe.Z".into())
    );
    assert!(own["seed"].is_string() && own["fairness_hash"].is_string());
    assert_eq!(bots[0].ok("stats").await.the("stats")["tournaments"][0]["place"], 1);
    assert_has(&lab.admin("standings lab1").await, "Zoe.Z");
    assert_has(&lab.admin("standings lab1 sections").await, "Mean accuracy");
}

#[tokio::test]
async fn marking_makes_a_tournament_private_and_undoing_that_needs_confirming() {
    let (lab, _, mut bots) = class_of(3).await;
    contest(&lab, "lab1", "rank=skill rounds=1", &mut bots[..1]).await;
    assert_eq!(lab.sheet("export gradebook").await.column("mark"), ["", "", ""]);
    assert_has(&get(lab.web(), "/live/hall").await.body, "Zoe.Z won");

    lab.admin("tournament set lab1 counts=lab1").await;
    let mut seen = all_on_the_web(&lab, "lab1").await;
    seen.extend(all_by_command(&mut bots[1], "lab1").await);
    assert_says_nothing_of_zoe(&seen);
    // Too few played for a mean or a debrief to hide anyone.
    assert_eq!(get(lab.web(), "/live/tournament/lab1").await.json()["class_result"], Value::Null);
    let debrief = get(lab.web(), "/live/tournament/lab1/debrief").await.json();
    assert_eq!(debrief["entrants"], serde_json::json!([]));
    lab.admin("homework create hw games=guess due=7d").await;
    for subject in ["tournament lab1", "homework hw", "gradebook"] {
        let refusal = lab.command(&format!("export {subject} --no-answers")).await.unwrap_err();
        assert_has(&refusal, "everyone's marks");
    }

    let question = lab.server.admin("tournament set lab1 counts=no").await.unwrap_err();
    assert_has(&question.to_string(), "tournament set lab1 counts=no confirm");
    assert!(!get(lab.web(), "/api/tournaments/lab1").await.body.contains("Zoe.Z"));
    lab.admin("tournament set lab1 counts=no confirm").await;
    assert_has(&get(lab.web(), "/api/tournaments/lab1").await.body, "Zoe.Z");
}

#[tokio::test]
async fn only_those_whom_a_make_up_admits_can_tell_that_it_exists() {
    let (lab, _, mut bots) = class_of(3).await;
    marked_contest(&lab, "lab1", "", &mut bots[1..]).await;
    let ask = async |bot: &mut Bot| {
        let mut seen = Vec::new();
        for line in
            ["join", "join late", "review late", "standings late", "tournament", "standings"]
        {
            seen.extend(bot.ask(line).await.0);
        }
        (seen, all_on_the_web(&lab, "late").await[6..].to_vec())
    };
    bots[1].ok("menu").await;
    let with_no_make_up = ask(&mut bots[1]).await;

    lab.admin(&format!("tournament create late makeup=lab1 {OPTIONS}")).await;
    assert_has(&Value::from(bots[0].ok("tournament").await.0).to_string(), "\"late\"");
    bots[0].ok("join").await;
    lab.admin("tournament start late").await;
    assert_eq!(ask(&mut bots[1]).await, with_no_make_up);
    assert!(!get(lab.web(), "/live/hall").await.body.contains("late"));
    bots[0].play_to_the_end().await;
    assert_eq!(ask(&mut bots[1]).await, with_no_make_up);
    bots[0].ok("standings late").await;
}

#[tokio::test]
async fn a_bracket_cannot_be_marked() {
    let lab = Lab::start().await;
    lab.admin("tournament create cup format=knockout").await;
    lab.admin("tournament create lab counts=lab").await;
    for command in
        ["create x format=knockout counts=x", "set cup counts=cup", "set lab format=knockout"]
    {
        let refusal = lab.server.admin(&format!("tournament {command}")).await.unwrap_err();
        assert_has(&refusal.to_string(), "Only format=points can be marked");
    }
}

#[tokio::test]
async fn an_account_that_is_not_on_the_list_is_refused_marked_work_and_staff_may_try_it() {
    let (lab, ..) = class_of(3).await;
    lab.admin("homework create hw games=guess due=7d section=A").await;
    lab.admin("tournament create lab1 counts=lab1 section=A").await;
    let mut stranger = lab.bot("Zoe").await;
    for line in ["join lab1", "homework", "homework hw", "attempt hw"] {
        assert_eq!(stranger.ask(line).await.error(), "not_on_the_list", "{line}");
    }
    lab.admin("staff add Zoe").await;
    stranger.ok("join lab1").await;
    stranger.ok("attempt hw").await;
    assert_eq!(lab.sheet("export gradebook").await.column("name"), ["Zoe.Z", "Ben.B", "Pat.C"]);
}

#[tokio::test]
async fn stored_tournaments_that_count_become_private_and_a_marked_knockout_keeps_its_marks() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("gamehall.db");
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v2/gamehall.db"), &file)
        .unwrap();
    let changes = "UPDATE tournaments SET name = 'no' WHERE name = 'skill';
        UPDATE tournaments SET (options, final_options)
            = (options || ' counts=cup', final_options || ' counts=cup') WHERE name = 'knockout'";
    rusqlite::Connection::open(file).unwrap().execute_batch(changes).unwrap();
    let lab = Lab::in_folder(folder, "").await;
    for (name, is_private) in
        [("no", true), ("running", true), ("knockout", true), ("bankroll", false)]
    {
        let body = get(lab.web(), &format!("/api/tournaments/{name}")).await.body;
        assert_eq!(!body.contains("Ana.A"), is_private, "{body}");
    }
    let gradebook = lab.sheet("export gradebook").await;
    assert_eq!(gradebook.cell("Ana.A", "cup_status"), "played");
    assert_eq!(gradebook.cell("Ana.A", "NO_status"), "played");
}
