//! Scripts on the play page: alone, against a classmate, and watched.

use crate::browser::chromium::on_a_phone;
use crate::support::Lab;

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn a_script_is_played_by_thumb_and_by_key_with_its_rules_a_tap_away() {
    let lab = Lab::start().await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        page.tap("Dice").await;
        page.click("Rules").await;
        page.shows("#stage", "ten faces").await;
        page.assert_is_usable().await;
        page.tap("c").await;
        page.shows(".latest-moves", "You played c").await;
        page.tap("Play again").await;
        page.press("e").await;
        page.shows(".latest-moves", "You played e").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn a_game_against_a_classmate_runs_from_the_wait_to_its_line_of_chances() {
    let lab = Lab::start().await;
    let mut bob = lab.bot("bob").await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        page.tap("Chomp: Classmate").await;
        page.shows("#stage", "Waiting for an opponent").await;
        bob.ok("play chomp").await;
        bob.wait_for_prompt("begin").await;
        bob.ok("").await;
        page.tap("Begin").await;
        page.shows("#stage .picture", "1").await;
        bob.ok("who").await;
        if bob.prompt["prompt"] == "chomp" {
            bob.ok("b2").await;
            page.shows(".latest-moves", "played b2").await;
        }
        page.shows(".move-buttons", "a2").await;
        page.assert_is_usable().await;
        page.tap("a2").await;
        page.shows(".their-turn", "to move").await;
        bob.wait_for_prompt("chomp").await;
        bob.ok("a1").await;
        page.shows(".verdict", "You win!").await;
        assert_eq!(page.number_of("#stage svg").await, 1);
        page.assert_is_usable().await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn a_game_is_watched_from_the_home_page_and_the_play_page() {
    let lab = Lab::start().await;
    let mut bots = [lab.bot("bob").await, lab.bot("cy").await];
    for bot in &mut bots {
        bot.ok("play hunt").await;
    }
    for bot in &mut bots {
        bot.wait_for_prompt("begin").await;
        bot.ok("").await;
    }
    on_a_phone(async |page| {
        page.open(&lab, "/").await;
        page.shows("body", "To move:").await;
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        page.click("Watch a game").await;
        page.tap("Watch Hunt").await;
        page.shows(".watching", "To move:").await;
        page.assert_is_usable().await;
        bots[0].ok("forfeit").await;
        page.shows("body", "cy wins").await;
    })
    .await;
}

const LOTS: &str = r#"title = "Lots"
players = 1
rules = "Pick the lot that wins."
fields = { "lucky" }
function deal(draw) return { lucky = 12 } end
function moves(at) return { 1, 2, 12 } end
function outcomes(at, move) return { { to = move == at.lucky and "win" or "loss" } } end
"#;

/// With the game `lots`, in which 12 always wins.
pub(super) async fn lab_with_lots() -> Lab {
    let lab = Lab::start().await;
    std::fs::write(lab.data().join("lots.lua"), LOTS).unwrap();
    lab.command("game add lots.lua").await.unwrap();
    lab
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_digits_of_a_longer_move_play_no_shorter_one() {
    let lab = lab_with_lots().await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        page.tap("Lots").await;
        page.press("12").await;
        page.settle().await;
        assert_eq!(page.number_of(".verdict").await, 0);
        page.tap("12").await;
        page.shows(".verdict", "You win!").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_game_of_a_script_that_has_been_removed_keeps_its_review() {
    let lab = lab_with_lots().await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        page.tap("Lots").await;
        page.tap("2").await;
        lab.command("game remove lots").await.unwrap();
        page.open(&lab, "/play").await;
        page.tap("Review moves").await;
        page.shows(".report", "Chance given away").await;
    })
    .await;
}
