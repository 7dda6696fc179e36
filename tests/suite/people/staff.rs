//! Teaching assistants: admin commands without the key.

use crate::support::{Lab, assert_has, marked_contest};

#[tokio::test]
async fn staff_run_lessons_and_cannot_undo_the_term() {
    let lab = Lab::start().await;
    let (mut ta, _other) = (lab.bot("ta").await, lab.bot("other").await);
    let mut students = [lab.bot("ann").await];
    assert_eq!(ta.ask("status").await.error(), "admin_only");
    lab.admin("staff add ta").await;
    lab.admin("staff add other").await;
    marked_contest(&lab, "one", "", &mut students).await;

    for line in [
        "tournament create two",
        "tournament set two counts=no",
        "mute ann",
        "marks ann",
        "export gradebook",
        "staff",
    ] {
        ta.ok(line).await;
    }
    for line in [
        "erase ann confirm",
        "delete ann confirm",
        "link ann 1",
        "season two confirm",
        "tournament delete one confirm",
        "tournament set one counts=no confirm",
        "tournament cancel one",
        "staff add ann",
        "staff remove other",
        "ban OTHER",
        "rename other:2 x1",
        "reset-password other",
    ] {
        assert_eq!(ta.ask(line).await.error(), "not_for_staff", "{line}");
    }
    assert_eq!(lab.sheet("export gradebook").await.column("name"), ["ann"]);

    lab.admin("staff remove ta").await;
    assert_eq!(ta.ask("status").await.error(), "admin_only");
    assert_has(&lab.restart().await.admin("staff").await, "Staff: other");
}

#[tokio::test]
async fn staff_cannot_cancel_closed_rounds_or_change_who_owes_homework() {
    let lab = Lab::start().await;
    let (mut ta, mut ann) = (lab.bot("ta").await, lab.bot("ann").await);
    lab.admin("staff add ta").await;
    lab.import("Name,ID,Section\nCy C,1,Tue\n", "").await.unwrap();
    ta.ok("homework create hw games=deck due=1d").await;
    ta.ok("homework set hw attempts=5").await;
    assert_eq!(ta.ask("homework set hw section=Tue").await.error(), "not_for_staff");

    ta.ok("tournament create unplayed").await;
    ta.ok("tournament cancel unplayed").await;
    ta.ok("tournament create lab rounds=3 break=0s").await;
    ann.ok("join lab").await;
    ta.ok("tournament start lab").await;
    ann.wait_for_prompt("begin").await;
    ta.ok("tournament next lab").await;
    assert_eq!(ta.ask("tournament cancel lab").await.error(), "not_for_staff");
    assert_has(&lab.refusal("tournament cancel lab").await, "tournament cancel lab confirm");
    ta.ok("tournament end lab").await;
}
