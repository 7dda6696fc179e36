//! The forms, the end of a login, and passwords that must never show.

use crate::browser::chromium::{Page, in_browser, on_a_phone};
use crate::support::{Lab, PASSWORD};

impl Page {
    async fn assert_hides(&self, secret: &str) {
        let visible = "document.body.textContent + JSON.stringify(sessionStorage) + \
            [...document.querySelectorAll('input:not([type=password])')].map(input => input.value)";
        let visible = self.eval(visible).await;
        assert!(!visible.as_str().unwrap().contains(secret), "{visible}");
    }

    async fn assert_is_logged_out_for_good(&self) {
        self.shows("#login", "Play as a guest").await;
        assert_eq!(self.eval("sessionStorage.length").await, 0);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn signing_up_copes_with_mistakes_a_code_and_a_question() {
    let lab =
        Lab::with("accounts.signup_code = 'owl'\naccounts.signup_question = 'Student ID'").await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.submit_sign_up("Ann Lee").await;
        page.shows("#login-problem", "Try Ann_Lee").await;
        page.fill("#sign-up [name=username]", " Ann_Lee ").await;
        page.fill("#sign-up [name=repeat]", "something else").await;
        page.press("\n").await;
        page.shows("#login-problem", "passwords differ").await;
        page.assert_is_usable().await;
        page.fill("#sign-up [name=repeat]", PASSWORD).await;
        page.press("\n").await;

        page.shows("#question-label", "Sign-up code").await;
        page.press("hawk\n").await;
        page.shows("#question-problem", "Wrong sign-up code").await;
        page.assert_is_usable().await;
        page.press("OWL\n").await;
        page.shows("#question-label", "Student ID").await;
        page.press("s123\n").await;
        page.shows("#own-name", "Ann_Lee").await;
    })
    .await;
    let stats = lab.teacher().await.ok("stats Ann_Lee").await;
    assert_eq!(stats.the("stats")["signup_answer"], "s123");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_hall_with_no_sign_ups_offers_none_and_outlives_three_wrong_passwords() {
    let lab = Lab::with("accounts.signups = false").await;
    in_browser(async |page| {
        page.open(&lab, "/play").await;
        page.shows("#login", "Log in").await;
        assert!(!page.text_of("#login").await.contains("Sign up"));
        page.click("Play as a guest").await;
        page.click("Text menu").await;
        page.type_in_text_menu("admin").await;
        for _ in 0..3 {
            page.becomes("!document.querySelector('.submitting')").await;
            page.press("not the key\n").await;
        }
        page.shows("#login-problem", "three wrong tries").await;
        page.click("Play as a guest").await;
        page.shows("#own-name", "guest-").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_password_in_the_text_menu_is_never_shown_or_recalled() {
    let lab = Lab::start().await;
    in_browser(async |page| {
        page.open(&lab, "/play").await;
        page.click("Play as a guest").await;
        page.click("Text menu").await;
        for start in ["login tom", "craete tom", "password", "/CREATE  tom"] {
            page.settle().await;
            page.fill("#text-line", &format!("{start} {PASSWORD}")).await;
            page.assert_hides(PASSWORD).await;
            // Enter, and then the Up arrow.
            page.press("\n\u{e013}").await;
            page.settle().await;
            page.assert_hides(PASSWORD).await;
            assert_eq!(page.eval("document.querySelector('#text-line').value").await, "");
        }
        page.shows("#own-name", "tom").await;

        // An extra Enter does not leave the hidden field.
        page.type_in_text_menu("password").await;
        page.press(&format!("\n{PASSWORD}")).await;
        page.shows("#question-label", "Old password").await;
        page.assert_hides(PASSWORD).await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_next_student_at_the_computer_finds_nothing() {
    let lab = Lab::start().await;
    let mut bob = lab.bot("bob").await;
    in_browser(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        bob.ok("tell ann between us").await;
        page.shows("#toasts", "between us").await;
        page.click("You").await;
        page.click("Log out").await;
        page.assert_is_logged_out_for_good().await;
        page.assert_hides("between us").await;
        assert_eq!(page.eval("document.querySelector('#sign-up').password.value").await, "");

        page.sign_up("cat").await;
        drop(lab.bot("cat").await);
        page.shows("#login-problem", "logged in somewhere else").await;
        page.assert_is_logged_out_for_good().await;

        // As when a closed tab is reopened: the storage is back, two minutes after the page went.
        page.sign_up("dan").await;
        page.open(&lab, "/api/tournaments").await;
        page.eval("sessionStorage['gamehall-open-at'] -= 120000").await;
        page.open(&lab, "/play").await;
        page.assert_is_logged_out_for_good().await;
    })
    .await;
}
