//! Challenges and duels.

use crate::support::{Bot, Lab};

async fn duellists(lab: &Lab) -> (Bot, Bot) {
    let (mut alice, mut bob) = (lab.bot("alice").await, lab.bot("bob").await);
    alice.ok("challenge BOB highlow").await;
    assert_eq!(bob.wait_for("challenged").await["by"], "alice");
    (alice, bob)
}

#[tokio::test]
async fn a_duel_has_three_rounds_and_leaves_the_records_alone() {
    let lab = Lab::with("duels.break = '0s'").await;
    let (mut alice, mut bob) = duellists(&lab).await;
    bob.ok("accept").await;
    let (hers, his) = tokio::join!(alice.play_to_the_end(), bob.play_to_the_end());
    assert_eq!(
        hers.0
            .iter()
            .filter(|event| event["type"] == "game_over" && event["game"] == "highlow")
            .count(),
        3
    );
    assert_eq!(hers.the("tournament_finished")["rows"], his.the("tournament_finished")["rows"]);
    assert_eq!(alice.ok("review").await.the("review")["given_away"], 0);
    let stats = alice.ok("stats").await;
    assert_eq!(["wins", "losses"].map(|field| &stats.the("stats")[field]), [0, 0]);

    bob.ok("challenge alice").await;
    alice.ok("accept").await;
    bob.wait_for_prompt("begin").await;
    bob.ok("leave").await;
    assert_eq!(alice.wait_for("opponent_left").await["name"], "bob");
}

#[tokio::test]
async fn a_challenge_ends_if_it_is_declined_dropped_or_never_answered() {
    let lab = Lab::start().await;
    let (mut alice, mut bob) = duellists(&lab).await;
    assert_eq!(lab.bot("carol").await.ask("challenge bob").await.error(), "player_busy");
    assert_eq!(alice.ask("challenge alice").await.error(), "self_challenge");
    assert_eq!(alice.ask("challenge bob chess").await.error(), "unknown_game");
    bob.ok("decline").await;
    assert_eq!(alice.wait_for("challenge_ended").await["reason"], "declined");
    alice.ok("challenge bob").await;
    drop(alice);
    assert_eq!(bob.wait_for("challenge_ended").await["reason"], "withdrawn");

    let lab = Lab::with("duels.challenge = '50ms'").await;
    let (mut alice, mut bob) = duellists(&lab).await;
    assert_eq!(alice.wait_for("challenge_ended").await["reason"], "expired");
    assert_eq!(bob.ask("accept").await.error(), "no_challenge");
}

#[tokio::test]
async fn two_who_challenge_each_other_get_one_duel_and_no_withdrawal() {
    let lab = Lab::start().await;
    let (_alice, mut bob) = duellists(&lab).await;
    bob.ok("challenge alice").await;
    assert_eq!(bob.ask("accept carol").await.error(), "no_challenge");
    let reply = bob.ok("accept Alice").await;
    assert_eq!(reply.the("tournament_starting")["opponent"], "alice");
    assert!(reply.find("challenge_ended").is_none(), "{reply:?}");
}

#[tokio::test]
async fn a_tournament_start_or_a_restart_cancels_a_duel() {
    let lab = Lab::with("duels.break = '0s'").await;
    let (mut alice, mut bob) = duellists(&lab).await;
    lab.command("admin tournament create lab break=0s").await.unwrap();
    alice.ok("join").await;
    bob.ok("accept").await;
    alice.wait_for_prompt("begin").await;
    lab.command("admin tournament start lab").await.unwrap();
    assert_eq!(bob.wait_for("tournament_cancelled").await["duel"], true);
    alice.wait_for("tournament_cancelled").await;
    assert_eq!(alice.next().await.unwrap()["type"], "tournament_starting", "she is not free to go");
    assert_eq!(alice.wait_for("round_opened").await["name"], "lab");

    let mut carol = lab.bot("carol").await;
    carol.ok("challenge bob").await;
    bob.ok("accept").await;
    drop((alice, bob, carol));
    let lab = lab.restart().await;
    assert_eq!(lab.bot("bob").await.prompt["prompt"], "menu");
}
