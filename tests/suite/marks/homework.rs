//! Homework: attempts, deadlines, extensions, and the marks that come of them.

use serde_json::{Value, json};

use crate::support::{Bot, Lab, assert_has, best_answer, gamehall, run};

const CLASS: &str = "Name,ID,Section\nAna A,1,Tue\nBen B,2,Tue\nCy C,3,Thu\n";
const HOMEWORK: &str = "homework create hw games=guess,highlow rounds=2 due=7d attempts=2";

async fn class() -> (Lab, Vec<Bot>) {
    let lab = Lab::start().await;
    let (logins, _) = lab.import(CLASS, "").await.unwrap();
    let mut bots = Vec::new();
    for name in logins.column("name") {
        bots.push(logins.log_in(lab.address(), name).await);
    }
    (lab, bots)
}

/// Plays as well as can be, and returns the first event of this kind.
async fn play_until(bot: &mut Bot, kind: &str) -> Value {
    loop {
        let answer = best_answer(&bot.prompt).unwrap();
        if let Some(event) = bot.ok(&answer).await.find(kind) {
            return event.clone();
        }
    }
}

async fn statuses(lab: &Lab) -> Vec<String> {
    let sheet = lab.sheet("export gradebook").await;
    let cells = sheet.column("hw_status").into_iter().zip(sheet.column("mark"));
    cells.map(|(status, mark)| format!("{status} {mark}").trim().to_owned()).collect()
}

#[tokio::test]
async fn the_best_attempt_counts_once_the_deadline_has_passed() {
    let (lab, mut bots) = class().await;
    assert_has(&lab.admin(&format!("{HOMEWORK} section=Tue")).await, "retries reward luck");
    let [ana, ben, cy] = &mut bots[..] else { panic!() };
    assert_eq!(ana.ok("menu").await.the("menu")["homework"], json!(["hw"]));
    assert_eq!(cy.ask("attempt hw").await.error(), "other_section");

    ana.ok("attempt hw").await;
    assert_eq!(play_until(ana, "attempt_over").await["accuracy"], 1_000_000);
    assert_eq!(ana.ok("menu").await.the("menu")["homework"], Value::Null);
    ana.ok("attempt hw").await;
    ana.ok("forfeit").await;
    let second = play_until(ana, "attempt_over").await;
    assert_eq!((&second["accuracy"], &second["best"]), (&json!(500_000), &json!(1_000_000)));
    assert_eq!(ana.ask("attempt hw").await.error(), "no_attempts_left");
    assert_eq!(ana.ok("stats").await.the("stats")["wins"], 0);

    assert_has(
        &lab.admin("homework hw").await,
        "Of 2 students: 1 tried, 1 solved\nNot begun (1): Ben.B",
    );
    assert_eq!(statuses(&lab).await, ["played 100.00", "open", "not_expected"]);
    assert_has(
        &lab.server.admin("season two confirm").await.unwrap_err().to_string(),
        "still open",
    );
    assert_has(
        &lab.server.admin("homework set hw rounds=3").await.unwrap_err().to_string(),
        "has begun",
    );

    lab.admin("homework set hw due=0s").await;
    assert_eq!(ben.ask("attempt hw").await.error(), "homework_closed");
    // The roll is that of the deadline.
    lab.import("Name,ID,Section\nBen B,2,Thu\nCy C,3,Tue\n", "").await.unwrap();
    assert_eq!(statuses(&lab).await, ["played 100.00", "absent 0.00", "not_expected"]);
    lab.admin("homework extend hw Ben.B due=1d").await;
    assert_eq!(statuses(&lab).await[1], "open");
    ben.ok("attempt hw").await;
    lab.admin("homework excuse hw Ben.B").await;
    assert_eq!(statuses(&lab).await[1], "excused");
    assert!(lab.server.admin("homework set hw section=all").await.is_err());
    lab.admin("erase Ben.B confirm").await;
    lab.admin("season two confirm").await;
}

#[tokio::test]
async fn a_deadline_ends_an_attempt_for_good() {
    let (lab, mut bots) = class().await;
    lab.admin(HOMEWORK).await;
    for bot in &mut bots[..2] {
        bot.ok("attempt hw").await;
        play_until(bot, "game_over").await;
    }
    assert_has(&lab.refusal("homework set hw due=2020-01-01").await, "would end 2 attempts");
    assert_eq!(statuses(&lab).await, ["open"; 3]);
    lab.admin("homework set hw due=2020-01-01 confirm").await;
    assert_eq!(bots[0].ask("h").await.error(), "homework_closed");
    assert_eq!(bots[0].prompt["prompt"], "menu");
    assert_eq!(statuses(&lab).await, ["played 50.00", "played 50.00", "absent 0.00"]);

    lab.admin("homework set hw due=1d").await;
    assert_eq!(bots[1].ask("h").await.error(), "no_attempt");
    assert_eq!(bots[0].ok("attempt hw").await.the("attempt_started")["attempt"], 2);
    assert_eq!(bots[0].ok("attempt hw end").await.the("attempt_over")["best"], 500_000);
}

#[cfg(unix)]
#[tokio::test]
async fn an_attempt_waits_at_the_same_question_through_a_menu_a_round_and_a_crash() {
    let server = crate::support::Process::start("").await;
    let (mut ann, _) = Bot::log_in(server.address, "ann").await;
    server.command("admin homework create hw games=fragile rounds=3 due=1h").await.unwrap();
    ann.ok("attempt hw").await;
    ann.ok("forfeit").await;
    ann.ok("1").await;
    let question = ann.prompt.clone();

    assert_eq!(ann.ok("menu").await.the("info")["code"], "attempt_parked");
    ann.ok("attempt hw").await;
    server.command("admin tournament create lab break=0s").await.unwrap();
    ann.ok("join").await;
    server.command("admin tournament start lab").await.unwrap();
    ann.wait_for_prompt("begin").await;
    assert_eq!(ann.ask("attempt hw").await.error(), "in_tournament");
    server.command("admin tournament cancel lab").await.unwrap();

    let server = server.crash().await;
    let (mut ann, _) = Bot::log_in(server.address, "ann").await;
    let reply = ann.ok("attempt hw").await;
    assert_eq!(reply.the("attempt_started")["continued"], true);
    assert_eq!(ann.prompt, question);
}

#[tokio::test]
async fn an_export_verifies_and_keeps_an_open_attempt_s_seed_secret() {
    let (lab, mut bots) = class().await;
    lab.admin(HOMEWORK).await;
    bots[0].ok("attempt hw").await;
    bots[0].ok("forfeit").await;
    play_until(&mut bots[0], "attempt_over").await;
    bots[1].ok("attempt hw").await;
    lab.admin("rename Ana.A Anna").await;
    let sheet = lab.sheet("export homework hw").await;
    assert_eq!(
        (sheet.cell("Anna", "attempts"), sheet.cell("Anna", "accuracy_millionths")),
        ("1", "500000")
    );
    assert_has(&lab.admin("review hw Anna").await, "forfeited");

    let json = lab.command("export homework hw --format json").await.unwrap();
    let verify = async |json: &str| {
        std::fs::write(lab.data().join("hw.json"), json).unwrap();
        run(gamehall(lab.data()).args(["verify", "hw.json"])).await
    };
    assert_has(&verify(&json).await.unwrap(), "Attempts: 1\nUnder way, and so taken as given: 1");
    assert_has(
        &verify(&json.replace("500000", "900000")).await.unwrap_err(),
        "\"Anna\", attempt 1",
    );

    lab.admin("erase Anna confirm").await;
    assert_has(&lab.admin("homework hw").await, "Of 2 students: 1 tried");
}

#[tokio::test]
async fn an_export_to_hand_out_shows_neither_the_order_of_the_class_nor_who_has_longer() {
    let lab = Lab::start().await;
    let (logins, _) = lab.import("Name,ID\nZoe Abbott,1\nAna Zimmer,2\n", "").await.unwrap();
    let mut zoe = logins.log_in(lab.address(), "Zoe.A").await;
    lab.admin(&format!("{HOMEWORK} counts=no")).await;
    lab.admin("homework extend hw Zoe.A due=7d").await;
    zoe.ok("attempt hw").await;
    play_until(&mut zoe, "attempt_over").await;
    zoe.ok("attempt hw").await;
    lab.admin("homework set hw due=0s confirm").await;

    let sheet = lab.sheet("export homework hw --no-answers").await;
    assert_eq!(sheet.column("name"), ["Ana.Z", "Zoe.A"]);
    let cells = ["attempts", "began", "ended", "due"].map(|column| sheet.cell("Zoe.A", column));
    assert_eq!(cells, ["1", "", "", ""]);
    lab.command("export homework hw --no-answers --format json --output hw.json").await.unwrap();
    assert_has(&lab.command("verify hw.json").await.unwrap(), "Attempts: 1");
}

#[tokio::test]
async fn a_row_is_all_of_one_attempt_and_an_excused_score_is_not_shown() {
    let (lab, mut bots) = class().await;
    lab.admin(HOMEWORK).await;
    let ana = &mut bots[0];
    ana.ok("attempt hw").await;
    play_until(ana, "game_over").await;
    ana.ok("forfeit").await;
    // One flawless game and a forfeit, and then two games with a small slip in each.
    lab.admin("homework create slips games=guess rounds=2 due=7d").await;
    ana.ok("attempt slips").await;
    play_until(ana, "game_over").await;
    ana.ok("forfeit").await;
    ana.ok("attempt slips").await;
    for _ in 0..2 {
        ana.ok("31").await;
        if ana.prompt["attempt"] == 2 {
            play_until(ana, "game_over").await;
        }
    }
    let sheet = lab.sheet("export homework slips").await;
    let cells = ["attempts", "score_millionths", "accuracy_millionths"];
    assert_eq!(cells.map(|column| sheet.cell("Ana.A", column)), ["2", "500000", "500000"]);

    let scores_shown = async || {
        let page = lab.command("export gradebook --format html").await.unwrap();
        page.matches("<b>50.00</b>").count()
    };
    assert_eq!(scores_shown().await, 2);
    lab.admin("homework excuse slips Ana.A").await;
    assert_eq!(scores_shown().await, 1);
}

#[tokio::test]
async fn an_extension_must_change_something_even_for_one_section() {
    let (lab, _bots) = class().await;
    lab.admin(&format!("{HOMEWORK} section=Tue")).await;
    lab.refusal("homework extend hw Ana.A attempts=1").await;
    lab.admin("homework extend hw Cy.C attempts=1").await;
}

#[tokio::test]
async fn homework_shares_its_names_and_refuses_what_it_cannot_mark() {
    let lab = Lab::with("server.time_zone = 'America/New_York'").await;
    assert_has(
        &lab.admin("homework create hw games=deck due=2099-01-20").await,
        "Tue 20 Jan 2099 23:59 EST",
    );
    lab.admin("tournament create lab counts=lab rank=skill").await;
    for (command, cause) in [
        ("tournament create HW", "used already"),
        ("tournament create x counts=hw", "never both"),
        ("homework create lab games=deck due=1d", "used already"),
        ("homework create x games=deck due=1d counts=lab", "never both"),
        ("homework create x games=pairs due=1d", "with an accuracy"),
        ("homework create x games=deck due=1/2/27", "ambiguous"),
        ("homework create x games=deck due=2020-01-01", "has passed"),
        ("homework create x games=deck", "due=WHEN"),
        ("homework create x games=deck due=1d rounds=101", "1 to 100"),
        ("homework create x games=deck due=1d clock=5s", "It takes"),
    ] {
        assert_has(
            &lab.server.admin(command).await.unwrap_err().to_string().replace('\n', " "),
            cause,
        );
    }
    lab.admin("homework delete hw confirm").await;
    lab.restart().await.admin("tournament create hw").await;
}

#[tokio::test]
async fn a_season_that_starts_as_homework_is_set_leaves_none_of_it_behind() {
    for order in [[HOMEWORK, "season two confirm"], ["season two confirm", HOMEWORK]] {
        let lab = Lab::start().await;
        let (first, _) = tokio::join!(lab.server.admin(order[0]), lab.server.admin(order[1]));
        first.unwrap();
        // This lists only the current season's.
        assert_has(&lab.admin("homework").await, "hw");
    }
}

#[tokio::test]
async fn what_can_still_be_scored_counts_the_mistakes_of_the_open_game() {
    let (lab, mut bots) = class().await;
    lab.admin("homework create hw games=fragile rounds=2 due=1d").await;
    let ana = &mut bots[0];
    // A guess of 1 costs no life. It is always a mistake, and only rarely right.
    ana.ok("attempt hw").await;
    ana.ok("1").await;
    assert_has(&lab.admin("who").await, "doing homework");
    ana.ok("menu").await;
    let most = ana.ok("attempt hw").await.the("attempt_started")["most_possible"].clone();
    assert!(most.as_u64().unwrap() < 1_000_000, "{most}");
    assert_eq!(play_until(ana, "attempt_over").await["score"], most);
}
