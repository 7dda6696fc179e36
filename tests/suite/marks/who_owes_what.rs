//! A term's ordinary events: moves, late enrolments, withdrawals and merged items.

use serde_json::json;

use super::{ONE_GAME, class, play_an_attempt, statuses};
use crate::support::{Lab, assert_has, marked_contest, skip};

#[tokio::test]
async fn a_student_who_moves_past_both_sittings_is_absent_and_can_make_it_up() {
    let (lab, mut bots) = class().await;
    marked_contest(&lab, "a", "counts=lab section=A", &mut bots[..2]).await;
    lab.import("Name,ID,Section\nCy C,3,A\nEd E,5,B\n", "").await.unwrap();
    lab.admin("tournament create later rank=skill counts=lab section=B").await;
    assert_eq!(statuses(&lab, "lab").await, "played played open open open");

    lab.admin("tournament cancel later").await;
    marked_contest(&lab, "b", "counts=lab section=B", &mut bots[3..]).await;
    assert_eq!(statuses(&lab, "lab").await, "played played absent played absent");
    lab.import("Name,ID,Section\nFay F,6,B\n", "").await.unwrap();
    marked_contest(&lab, "late", "makeup=lab", &mut bots[2..3]).await;
    assert_eq!(statuses(&lab, "lab").await, "played played played played absent not_expected");
}

#[tokio::test]
async fn an_item_is_sat_once_unless_an_admin_admits_the_student() {
    let (lab, mut bots) = class().await;
    marked_contest(&lab, "a", "counts=lab section=A", &mut bots[..1]).await;
    lab.import("Name,ID,Section\nAna A,1,B\n", "").await.unwrap();
    lab.admin("tournament create b rank=skill counts=lab section=B").await;
    assert_eq!(bots[0].ask("join b").await.error(), "already_sat");
    assert_eq!(bots[0].ok("menu").await.the("menu")["joinable"], json!([]));
    lab.admin("tournament admit b Ana.A").await;
    bots[0].ok("join b").await;

    lab.admin(&format!("homework create one {ONE_GAME} due=1d counts=hw section=B")).await;
    lab.admin(&format!("homework create two {ONE_GAME} due=1d counts=hw section=A")).await;
    play_an_attempt(&mut bots[2], "one").await;
    lab.import("Name,ID,Section\nCy C,3,A\n", "").await.unwrap();
    assert_eq!(bots[2].ask("attempt two").await.error(), "already_sat");
}

#[tokio::test]
async fn an_extension_makes_homework_owed() {
    let (lab, _) = class().await;
    lab.admin(&format!("homework create hw {ONE_GAME} due=1h section=A")).await;
    skip(2 * 3600).await;
    lab.import("Name,ID,Section\nEd E,5,A\nFay F,6,A\n", "").await.unwrap();
    lab.admin("homework extend hw Ed.E due=1h").await;
    assert_eq!(
        statuses(&lab, "hw").await,
        "absent absent not_expected not_expected open not_expected"
    );
    skip(2 * 3600).await;
    assert_eq!(
        statuses(&lab, "hw").await,
        "absent absent not_expected not_expected absent not_expected"
    );
}

#[tokio::test]
async fn an_excuse_is_not_carried_over_a_score() {
    let (lab, mut bots) = class().await;
    marked_contest(&lab, "lab1", "", &mut bots[..1]).await;
    marked_contest(&lab, "lab1thu", "", &mut bots[2..]).await;
    for student in ["Ana.A", "Ben.B"] {
        lab.admin(&format!("tournament excuse lab1thu {student}")).await;
    }
    lab.admin("tournament set lab1thu counts=lab1").await;
    assert_eq!(statuses(&lab, "lab1").await, "played excused played played");
}

#[tokio::test]
async fn with_no_class_list_a_deadline_in_the_past_leaves_the_absent_absent() {
    let lab = Lab::start().await;
    let (mut ann, _bob) = (lab.bot("ann").await, lab.bot("bob").await);
    lab.admin(&format!("homework create hw {ONE_GAME} due=1d")).await;
    play_an_attempt(&mut ann, "hw").await;
    lab.admin("homework set hw due=2020-01-01").await;
    lab.bot("late").await;
    assert_eq!(statuses(&lab, "hw").await, "played absent not_expected");
}

#[tokio::test]
async fn a_student_who_withdraws_keeps_their_records_and_owes_nothing_new() {
    let (lab, mut bots) = class().await;
    marked_contest(&lab, "one", "", &mut bots).await;
    let file = "Name,ID,Section,Status\nAna A,1,A,Withdrawn\nCy C,3,A,Dropped\nCy C,3,B,Active\n";
    let (_, said) = lab.import(file, "").await.unwrap();
    assert_has(&said, "owe nothing new (1):\n  Ana A");
    assert_has(&said, "kept on the list (2)");
    lab.admin("withdraw 2").await;
    marked_contest(&lab, "two", "", &mut bots[2..3]).await;
    lab.admin("tournament create three rank=skill counts=three").await;
    assert_eq!(bots[0].ask("join three").await.error(), "not_on_the_list");

    let lab = lab.restart().await;
    assert_eq!(statuses(&lab, "one").await, "played played played played");
    assert_eq!(statuses(&lab, "two").await, "withdrawn withdrawn played absent");
    assert_eq!(lab.sheet("export gradebook --lms").await.column("Name"), ["Cy C", "Di D"]);
    assert_has(&lab.import("Name,ID\nAna A,1\n", "").await.unwrap().1, "Back on the list");
    lab.admin("withdraw Ben.B off").await;
    assert_eq!(statuses(&lab, "two").await, "not_expected not_expected played absent");
}

#[tokio::test]
async fn open_homework_shows_the_best_so_far_until_there_is_nothing_more_to_gain() {
    let (lab, mut bots) = class().await;
    lab.admin(&format!("homework create hw {ONE_GAME} due=1d attempts=2")).await;
    play_an_attempt(&mut bots[0], "hw").await;
    for student in [1, 1, 2] {
        bots[student].ok("attempt hw").await;
        bots[student].ok("forfeit").await;
    }
    assert_eq!(statuses(&lab, "hw").await, "played played open open");
    let open = json!([{ "name": "hw", "status": "open", "score": null, "best_so_far": 0 }]);
    assert_eq!(bots[2].ok("marks").await.the("marks")["items"], open);
    assert_has(&lab.admin("marks Cy.C").await, "best so far: 0.00%");
}
