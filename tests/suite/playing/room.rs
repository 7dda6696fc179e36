//! What makes a terminal feel shared: the news, ranks, duels' verdicts, and playing again.

use serde_json::{Value, json};

use crate::support::{Bot, Lab, assert_has, get, secret};

/// Wins the player's `game`th game, and returns what was said of their rank.
async fn win(bot: &mut Bot, name: &str, game: u64) -> Value {
    bot.ok("1").await;
    bot.ok(&secret(name, game).to_string()).await.the("rank_changed").clone()
}

async fn news(bot: &mut Bot) -> Value {
    bot.ok("menu").await.the("menu")["news"].clone()
}

#[tokio::test]
async fn the_menu_tells_each_player_once_who_took_first_place() {
    let lab = Lab::start().await;
    let (mut ann, mut bob, mut cy) =
        (lab.bot("ann").await, lab.bot("bob").await, lab.bot("cy").await);
    assert_eq!(win(&mut ann, "ann", 1).await["to"], 1);
    win(&mut ann, "ann", 2).await;
    assert_eq!(
        win(&mut bob, "bob", 1).await,
        json!({ "type": "rank_changed", "from": null, "to": 2, "next": "ann", "next_wins": 2 })
    );
    let level = win(&mut bob, "bob", 2).await;
    assert_eq!((&level["from"], &level["to"]), (&json!(2), &json!(1)));
    for game in 3..=10 {
        win(&mut bob, "bob", game).await;
    }
    cy.ok("quiet on").await;
    assert_eq!(news(&mut cy).await, Value::Null);
    cy.ok("quiet off").await;
    lab.admin("rename bob robert").await;
    assert_eq!(
        news(&mut cy).await,
        json!(["robert took first place.", "robert has won 10 games in a row."])
    );
    assert_eq!(news(&mut cy).await, Value::Null);
    assert_has(&get(lab.web(), "/live/hall").await.body, "robert took first place.");

    lab.admin("erase robert confirm").await;
    assert!(!lab.person("di").await.saw.contains("robert"));
}

#[tokio::test]
async fn a_duel_ends_by_naming_its_winner_and_both_can_ask_for_a_rematch() {
    let lab = Lab::with("duels.break = '0s'").await;
    let (mut ann, mut bob) = (lab.bot("ann").await, lab.bot("bob").await);
    assert_eq!(ann.ask("rematch").await.error(), "nothing_to_repeat");
    ann.ok("challenge bob fragile").await;
    bob.ok("accept").await;
    for _ in 0..3 {
        for bot in [&mut ann, &mut bob] {
            bot.wait_for_prompt("begin").await;
        }
        ann.ok("").await;
        ann.ok("forfeit").await;
        bob.ok("forfeit").await;
    }
    ann.wait_for("tournament_finished").await;
    assert_eq!(ann.wait_for("info").await["code"], "free_to_go");
    assert_eq!(ann.wait_for("info").await["message"], "ann wins the duel: bob did not play.");
    assert_eq!(news(&mut ann).await, json!(["ann won a duel."]));

    ann.ok("rematch").await;
    bob.ok("rematch").await;
    assert_eq!(ann.wait_for("round_opened").await["game"], "fragile");
}

#[tokio::test]
async fn a_short_menu_is_remembered_and_again_repeats_the_last_game() {
    let lab = Lab::start().await;
    let mut ann = lab.person("ann").await;
    ann.expect("again", "nothing to repeat").await;
    ann.expect("menu short", "7 Chance, 0 Quit\n> ").await;
    ann.expect("play deck", "Deck!").await;
    ann.expect("forfeit", "0 Quit").await;
    ann.expect("again", "Deck!").await;
    let lab = lab.restart().await;
    let mut ann = lab.person("ann").await;
    assert!(!ann.saw.contains("GAME MENU"), "{}", ann.saw);
    ann.expect("menu full", "GAME MENU").await;
}

#[tokio::test]
async fn a_review_says_each_thing_once_and_no_wins_is_no_rank() {
    let lab = Lab::start().await;
    let mut ann = lab.person("ann").await;
    for line in ["1", "100", "100", "99", "98", "100"] {
        ann.expect(line, "Attempt").await;
    }
    ann.expect("97", "No wins yet.").await;
    ann.expect("review", "already ruled it out: 100\n").await;
    assert_eq!(ann.saw.matches("\nFacing low 1,").count(), 1, "{}", ann.saw);
    ann.expect("stats", "Ranks: none").await;
}
