//! Deadlines as a teacher types them, and as they pass.

use super::{ONE_GAME, class, statuses};
use crate::support::{assert_has, skip};

#[tokio::test]
async fn an_extension_counts_from_the_students_own_deadline() {
    let (lab, _) = class().await;
    lab.admin(&format!("homework create hw {ONE_GAME} due=2099-01-20")).await;
    assert_has(&lab.admin("homework extend hw Ana.A due=7d").await, "27 Jan 2099 23:59 UTC");
    assert_has(&lab.admin("homework extend hw Ana.A due=1d").await, "28 Jan 2099 23:59 UTC");
    for terms in ["due=2099-01-10", "due=2099-01-20T23:59", "attempts=3", "attempts=1"] {
        assert_has(
            &lab.refusal(&format!("homework extend hw Ben.B {terms}")).await,
            "change nothing",
        );
    }
}

#[tokio::test]
async fn a_deadline_that_passes_by_itself_ends_the_attempt() {
    let (lab, mut bots) = class().await;
    lab.admin("homework create hw games=highlow rounds=2 due=1h").await;
    bots[0].ok("attempt hw").await;
    skip(3500).await;
    bots[0].ok("forfeit").await;
    skip(200).await;
    assert_eq!(bots[0].ask("h").await.error(), "homework_closed");
    assert_eq!(statuses(&lab, "hw").await, "played absent absent absent");

    lab.admin("homework extend hw Ana.A due=1h").await;
    assert_eq!(bots[0].ok("attempt hw").await.the("attempt_started")["attempt"], 2);
}
