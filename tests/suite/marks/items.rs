//! Items with several sittings: make-ups, practice, changes of section, and what a student sees.

use serde_json::json;

use crate::support::{Bot, Lab, assert_has, contest, gamehall, marked_contest};

const CLASS: &str = "Name,ID,Section\nAna A,1,Tue\nBen B,2,Tue\nCy C,3,Thu\nDi D,4,Thu\n";
const SKILL: &str = "rank=skill rounds=1";

/// Ana plays on Tuesday. Ben moves, and plays on Thursday with Cy. Di is ill.
async fn after_two_sittings(options: &str) -> (Lab, Vec<Bot>) {
    let lab = Lab::start().await;
    let (logins, _) = lab.import(CLASS, "").await.unwrap();
    let mut bots = Vec::new();
    for name in logins.column("name") {
        bots.push(logins.log_in(lab.address(), name).await);
    }
    marked_contest(&lab, "tue", &format!("{options} section=Tue"), &mut bots[..1]).await;
    lab.import("Name,ID,Section\nBen B,2,Thu\n", "").await.unwrap();
    marked_contest(&lab, "thu", &format!("{options} section=Thu"), &mut bots[1..3]).await;
    (lab, bots)
}

async fn column(lab: &Lab, flags: &str, column: &str) -> String {
    lab.sheet(format!("export gradebook {flags}").trim_end()).await.column(column).join(" ")
}

/// What the gradebook says on standard error.
async fn note(lab: &Lab) -> String {
    let mut export = gamehall(lab.data());
    let said = export.args(["export", "gradebook", "--data", "."]).output().await.unwrap().stderr;
    String::from_utf8(said).unwrap()
}

#[tokio::test]
async fn finished_tournaments_can_be_made_sittings_of_one_item() {
    let (lab, mut bots) = after_two_sittings("").await;
    marked_contest(&lab, "late", "", &mut bots[3..]).await;
    assert_eq!(column(&lab, "", "mark").await, "50.00 33.33 50.00 50.00");
    let said = note(&lab).await;
    assert_has(&said, "late: 1 played, 3 absent, 0 excused\n    Warning");
    assert_has(&said, "tournament set late makeup=ITEM");

    for command in ["tue counts=week3", "thu counts=week3", "late makeup=week3"] {
        lab.admin(&format!("tournament set {command}")).await;
    }
    assert!(lab.server.admin("tournament set tue rounds=2").await.is_err());
    let lab = lab.restart().await;
    assert_eq!(column(&lab, "", "mark").await, "100.00 100.00 100.00 100.00");
    assert_eq!(column(&lab, "--skip late", "week3_status").await, "played played played absent");
    assert_eq!(
        column(&lab, "--lms --items", "Gamehall week3").await,
        "100.00 100.00 100.00 100.00"
    );
    assert_has(
        &lab.admin("export gradebook --only week3 --best 1").await,
        ",week3_mark,week3_status",
    );
}

#[tokio::test]
async fn a_make_up_admits_the_absent_and_practice_changes_no_mark() {
    let (lab, mut bots) = after_two_sittings("counts=week3").await;
    lab.import("Name,ID,Section\nEd E,5,Thu\n", "").await.unwrap();
    contest(&lab, "warm-up", &format!("{SKILL} counts=no"), &mut bots[..1]).await;
    assert_eq!(column(&lab, "", "week3_status").await, "played played played absent not_expected");
    for refused in ["x makeup=week4", "x counts=warm-up", "week3 rank=wins"] {
        assert!(
            lab.server.admin(&format!("tournament create {refused}")).await.is_err(),
            "{refused}"
        );
    }

    let created = lab.admin(&format!("tournament create late {SKILL} break=0s makeup=week3")).await;
    assert_has(&created, "make-up of item week3, for 1 student.");
    assert_eq!(bots[0].ask("join late").await.error(), "unknown_tournament");
    assert_eq!(bots[3].ok("menu").await.the("menu")["joinable"], json!(["late"]));
    lab.admin("tournament admit late Ana.A").await;
    bots[0].ok("join late").await;
    bots[3].ok("join").await;
    lab.admin("tournament start late").await;
    bots[0].wait_for_prompt("begin").await;
    bots[0].ok("forfeit").await;
    bots[3].play_to_the_end().await;
    assert_eq!(column(&lab, "", "mark").await, "100.00 100.00 100.00 100.00 ");

    lab.admin("tournament excuse thu Ana.A").await;
    lab.admin("tournament excuse week3 5").await;
    assert_eq!(column(&lab, "", "week3_status").await, "excused played played played excused");
    lab.admin("tournament excuse tue Ana.A off").await;
    assert_eq!(column(&lab, "", "week3_mark").await, "100.00 100.00 100.00 100.00 ");
}

#[tokio::test]
async fn marks_and_past_rounds_are_for_their_owner_and_the_admins() {
    let (lab, mut bots) = after_two_sittings("counts=week3").await;
    let absent = json!([{ "name": "week3", "status": "absent", "score": 0, "best_so_far": null }]);
    assert_eq!(bots[3].ok("marks").await.the("marks")["items"], absent);
    assert_eq!(bots[0].ok("review tue").await.the("rounds")["rounds"][0]["accuracy"], 1_000_000);
    assert_eq!(bots[0].ok("review tue 1").await.the("review")["game"], "guess");
    assert_eq!(bots[1].ok("review week3").await.the("rounds")["name"], "thu");
    assert_eq!(bots[3].ask("review week3").await.error(), "nothing_to_review");
    for (line, code) in [
        ("marks Di.D", "admin_only"),
        ("review thu 1 Cy.C", "admin_only"),
        ("review thu", "nothing_to_review"),
        ("review tue 2", "nothing_to_review"),
    ] {
        assert_eq!(bots[0].ask(line).await.error(), code, "{line}");
    }
    let lab = lab.restart().await;
    assert_has(&lab.admin("marks Di.D").await, "week3  absent");
    assert_has(&lab.admin("review thu 1 Cy.C").await, "Every move was a best move");
}

#[tokio::test]
async fn an_excuse_belongs_to_its_item_and_not_to_one_sitting() {
    let (lab, mut bots) = after_two_sittings("").await;
    lab.admin("tournament excuse thu Di.D").await;
    lab.admin("tournament set thu counts=tue").await;
    assert_eq!(column(&lab, "", "tue_status").await, "played played played excused");

    for command in ["create oops counts=next", "excuse next Ana.A", "cancel oops"] {
        lab.admin(&format!("tournament {command}")).await;
    }
    marked_contest(&lab, "real", "counts=next", &mut bots[1..]).await;
    assert_eq!(column(&lab, "", "next_status").await, "excused played played played");
    lab.admin("tournament set tue counts=next").await;
    assert_eq!(column(&lab, "", "next_status").await, "played played played played");
}

#[tokio::test]
async fn a_make_up_that_was_left_cannot_be_taken_again_in_another() {
    let (lab, mut bots) = after_two_sittings("counts=week3").await;
    for name in ["one", "two"] {
        lab.admin(&format!("tournament create {name} rank=skill break=0s makeup=week3")).await;
    }
    lab.admin("tournament admit one Ana.A").await;
    for student in [0, 3] {
        bots[student].ok("join one").await;
    }
    lab.admin("tournament start one").await;
    bots[3].play_round().await;
    bots[3].ok("leave").await;
    assert_eq!(bots[3].ask("join two").await.error(), "already_sat");
}

#[tokio::test]
async fn a_make_up_follows_its_item_or_is_warned_of() {
    let (lab, mut bots) = after_two_sittings("").await;
    lab.admin("tournament excuse thu Di.D").await;
    marked_contest(&lab, "late", "makeup=thu", &mut bots[3..]).await;
    for sitting in ["tue", "thu"] {
        lab.admin(&format!("tournament set {sitting} counts=week3")).await;
    }
    let lab = lab.restart().await;
    assert_has(&note(&lab).await, "Marks are from: week3\n");
    assert_has(&note(&lab).await, "Still excused, though they played a make-up: Di.D\n");
    lab.admin("tournament excuse week3 Di.D off").await;
    assert_eq!(column(&lab, "", "mark").await, "100.00 100.00 100.00 100.00");

    for sitting in ["tue", "thu"] {
        lab.admin(&format!("tournament set {sitting} counts=off confirm")).await;
    }
    assert_has(&note(&lab).await, "only make-ups count for week3");
}

#[tokio::test]
async fn the_teacher_is_told_of_a_retake_a_removed_student_and_a_switch_for_a_name() {
    let (lab, mut bots) = after_two_sittings("counts=week3").await;
    lab.admin("tournament create late rank=skill").await;
    bots[0].ok("join late").await;
    lab.admin("tournament set late makeup=week3").await;
    assert_has(&lab.refusal("tournament start late").await, "nothing to make up: Ana.A");
    lab.admin("tournament remove late Ana.A").await;
    for (command, advice) in [
        ("tournament admit late Ana.A", "tournament restore"),
        ("tournament set late counts=yes", "an item's name"),
    ] {
        assert_has(&lab.server.admin(command).await.unwrap_err().to_string(), advice);
    }
}

#[tokio::test]
async fn the_warning_of_absence_names_the_sitting_that_was_missed() {
    let (lab, _) = after_two_sittings("counts=no").await;
    for (name, section) in [("missed", "Thu"), ("later", "Tue")] {
        lab.admin(&format!("homework create {name} games=deck due=1d counts=hw section={section}"))
            .await;
    }
    lab.admin("homework set missed due=0s").await;
    assert_has(&note(&lab).await, "homework set missed counts=no");
    lab.admin("homework extend missed Di.D due=1d").await;
    assert!(!note(&lab).await.contains("Warning"), "two of four are not most");
    assert_has(&lab.admin("homework missed").await, "Extended for Di.D: due");
}
