//! What is sent is what was meant.

use super::proxy::{Proxy, Traffic};
use crate::browser::chromium::{on_a_phone, on_a_still_laptop};
use crate::support::{Lab, PASSWORD, point};

const ESCAPE: &str = "\u{e00c}";
const UP: &str = "\u{e013}";

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn no_key_of_a_move_is_dropped_even_while_a_reply_is_on_its_way() {
    let lab = Lab::start().await;
    let proxy = Proxy::to(lab.web()).await;
    on_a_still_laptop(async |page| {
        // The keys of `first` are typed before the reply to `line` has come, and `rest` after.
        let straddle = async |line: &str, first: &str, rest: &str| {
            page.settle().await;
            proxy.set(Traffic::StallsOneWay);
            page.press(&format!("{line}{first}")).await;
            proxy.set(Traffic::Flows);
            page.settle().await;
            page.press(rest).await;
        };
        page.0.goto(&format!("http://{}/play", proxy.address)).await.unwrap();
        page.sign_up("ann").await;
        straddle("7", "", ".50\n").await;
        page.shows(".ask", "for $0.50").await;
        straddle(&point("ann", 1, true), "a", "ll\n").await;
        page.shows(".ask", "for $100.50").await;
        straddle(&point("ann", 2, true), "", ESCAPE).await;

        page.shows("#stage", "Collect Pairs").await;
        assert_eq!(page.eval("document.activeElement.matches('.game-card')").await, true);
        straddle("1", "", "1000\n").await;
        page.shows("#toasts", "Enter a number from 1 to 100").await;
        straddle("100\n", "7", "5\n").await;
        page.shows(".slot:nth-child(2)", "75").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn chat_sends_nothing_to_everyone_that_was_meant_for_one() {
    let lab = Lab::start().await;
    let (mut bob, mut cat) = (lab.bot("bob").await, lab.bot("cat").await);
    on_a_phone(async |page| {
        let write = async |text: &str| {
            page.fill("#chat-line", text).await;
            page.press("\n").await;
        };
        page.open(&lab, "/play").await;
        page.tap("Play as a guest").await;
        page.click("Chat").await;
        write("hello").await;
        page.shows("#chat-problem", "needs an account").await;
        assert_eq!(page.eval("document.querySelector('#chat-line').value").await, "hello");
        page.click("You").await;
        page.click("Log in or sign up").await;
        page.sign_up("ann").await;

        page.click("Hide chat").await;
        page.click("Chat").await;
        page.shows("#chat-hidden", "Chat is hidden").await;
        page.click("Show chat").await;
        write("/msg bob psst").await;
        page.shows("#chat-problem", "looks like a command").await;
        write("/tell bob psst").await;
        page.shows("#chat-log", "You to bob").await;
        write("hello all").await;
        assert_eq!(bob.wait_for("tell").await["text"], "psst");
        assert_eq!(cat.wait_for("chat").await["text"], "hello all");
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_password_in_the_wrong_place_never_enters_the_history() {
    let lab = Lab::start().await;
    on_a_still_laptop(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        page.click("Text menu").await;
        for line in ["odds", PASSWORD, &format!("conect ann {PASSWORD}")] {
            page.type_in_text_menu(line).await;
        }
        page.press(UP).await;
        assert_eq!(page.eval("document.querySelector('#text-line').value").await, "odds");
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_sign_up_form_outlasts_the_login_deadline_and_has_words_of_its_own() {
    let lab = Lab::with("limits.login = '2s'").await;
    lab.bot("ann").await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.settle().await;
        page.click("Sign up").await;
        for (field, text) in
            [("username", "ann"), ("password", "my own secret"), ("repeat", "my own secret")]
        {
            page.fill(&format!("#sign-up [name={field}]"), text).await;
        }
        page.becomes("document.querySelector('#stage').dataset.ready === 'false'").await;
        page.press("\n").await;
        page.shows("#login-problem", "Choose another, or log in if it is yours").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn marks_are_in_the_text_menu_only_if_they_were_typed_for() {
    let lab = Lab::start().await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        page.click("You").await;
        page.shows("#profile", "$100.00").await;
        page.settle().await;
        page.click("Text menu").await;
        page.type_in_text_menu("odds").await;
        assert!(!page.text_of("#text-log").await.contains("MARKS"));
        page.type_in_text_menu("marks").await;
        page.shows("#text-log", "MARKS").await;
    })
    .await;
}
