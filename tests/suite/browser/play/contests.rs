//! Tournaments and duels, from the QR code to the final standings.

use crate::browser::chromium::on_a_phone;
use crate::support::Lab;

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn the_qr_code_leads_through_a_whole_tournament() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    teacher.ok("tournament create lab4 games=pairs,highlow rounds=2 clock=10m break=0s").await;
    let mut bob = lab.bot("bob").await;
    bob.ok("join").await;
    on_a_phone(async |page| {
        page.open(&lab, "/play?join=lab4").await;
        page.shows("#greeting", "Tournament lab4").await;
        page.sign_up("ann").await;
        page.shows("#stage", "You are in lab4").await;
        page.assert_is_usable().await;

        // The round brings the game back from behind another section.
        page.click("Chat").await;
        teacher.ok("tournament start lab4").await;
        page.shows("#contest-bar", "Round 1 of 2").await;
        page.shows(".clock", "9:").await;
        page.tap("Begin").await;
        page.shows("#stage", "Waiting for the others").await;
        bob.play_round().await;
        page.shows("#contest-bar", "Round 2 of 2").await;
        page.assert_is_usable().await;

        let standings = teacher.ok("standings lab4").await;
        let rows = standings.the("standings")["rows"].as_array().unwrap();
        let place = &rows.iter().find(|row| row["name"] == "ann").unwrap()["place"];
        let place = if place == 1 { "1st of 2" } else { "2nd of 2" };
        page.shows("#contest-bar", place).await;
        page.0.refresh().await.unwrap();
        page.shows("#contest-bar", place).await;

        page.tap("Begin").await;
        page.call_to_the_end().await;
        let end = bob.play_to_the_end().await;
        page.shows("#stage", "You finished").await;
        let winner = end.the("tournament_finished")["rows"][0]["name"].as_str().unwrap();
        page.shows("#stage tbody tr", winner).await;
        assert_eq!(
            page.text_of("#stage .own .named").await,
            "ann\nyou",
            "she is not tagged as a bot"
        );
        page.assert_is_usable().await;
        page.tap("Back to the menu").await;
        page.shows("#stage", "Game of Chance").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn a_challenge_shows_in_a_game_and_the_game_comes_back_after_the_duel() {
    let lab = Lab::with("duels.break = '0s'").await;
    let mut bob = lab.bot("bob").await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        page.tap("Guess the Number").await;
        page.tap_digits(10).await;
        bob.ok("challenge ann").await;
        page.shows("#challenge", "bob challenges you").await;
        page.assert_is_usable().await;
        page.click("Decline").await;
        assert_eq!(bob.wait_for("challenge_ended").await["reason"], "declined");
        // What had been typed is still there.
        page.guess(0).await;
        page.shows(".range", "1 to 99").await;

        bob.ok("challenge ann pairs").await;
        page.click("Accept").await;
        page.shows("#contest-bar", "Duel vs bob").await;
        for _ in 0..3 {
            page.tap("Begin").await;
            bob.play_round().await;
        }
        page.tap("Back to the menu").await;
        page.shows(".range", "1 to 99").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn a_knockout_by_skill_follows_the_teacher_s_changes() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    let options = "format=knockout rank=skill games=guess rounds=1 clock=5m break=0s";
    teacher.ok(&format!("tournament create cup {options}")).await;
    let mut bob = lab.bot("bob").await;
    bob.ok("join").await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.click("Play as a guest").await;
        page.click("Join cup").await;
        page.sign_up("ann").await;
        teacher.ok("tournament start cup").await;
        page.shows("#contest-bar", "Match vs bob").await;

        teacher.ok("tournament extend cup 4m").await;
        page.shows(".clock", "8:").await;
        teacher.ok("rename ann anna").await;
        page.shows("#own-name", "anna").await;
        teacher.ok("tournament pause cup").await;
        page.shows("#contest-bar", "Paused").await;
        teacher.ok("tournament resume cup").await;

        page.shows("#stage", "Against bob").await;
        page.click("Text menu").await;
        page.type_in_text_menu("forfeit").await;
        page.click("Text menu").await;
        bob.play_to_the_end().await;
        page.shows(".last-round", "You 0.0%, bob 100.0%. You lose the match.").await;
        page.shows("#stage thead", "Accuracy").await;
        page.shows("#stage .own", "anna").await;
        page.assert_is_usable().await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_tournament_that_is_cancelled_or_ended_unplayed_is_not_offered_or_won() {
    let lab = Lab::start().await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        lab.admin("tournament create lab").await;
        page.click("Join lab").await;
        page.shows("#stage", "You are in lab").await;
        lab.admin("tournament cancel lab").await;
        page.becomes("!document.querySelector('#stage .invitation')").await;

        lab.admin("tournament create lab break=0s").await;
        page.click("Join lab").await;
        page.shows("#stage", "You are in lab").await;
        lab.admin("tournament start lab").await;
        page.shows("#contest-bar", "Round 1").await;
        lab.admin("tournament end lab").await;
        page.shows("#stage", "There is no winner").await;
    })
    .await;
}
