//! What is on the screen is what the server holds.

use futures_util::future::join_all;

use super::proxy::{Proxy, Traffic};
use crate::browser::chromium::{Page, on_a_phone, on_a_still_laptop};
use crate::support::{Bot, Lab, PASSWORD, assert_has, eventually, point};

async fn drop_and_come_back(page: &Page, proxy: &Proxy) {
    proxy.set(Traffic::IsCut);
    page.shows("#link-state", "Offline").await;
    proxy.set(Traffic::Flows);
    page.settle().await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_game_that_ends_unheard_replaces_the_result_before_it() {
    let lab = Lab::start().await;
    let proxy = Proxy::to(lab.web()).await;
    let mut bob = lab.bot("bob").await;
    on_a_phone(async |page| {
        page.0.goto(&format!("http://{}/play", proxy.address)).await.unwrap();
        page.sign_up("ann").await;
        page.tap("Collect Pairs").await;
        let mut seen = bob.ok("stats ann").await.the("stats").clone();
        // Until there has been one of each, so that a result has had to replace its opposite.
        while seen["wins"] == 0 || seen["losses"] == 0 {
            let before = seen.clone();
            proxy.set(Traffic::StallsOneWay);
            page.click("Play again").await;
            eventually(async || {
                seen = bob.ok("stats ann").await.the("stats").clone();
                seen["games"] != before["games"]
            })
            .await;
            drop_and_come_back(page, &proxy).await;
            let (verdict, word) = if seen["wins"] == before["wins"] {
                ("You lose", "lost")
            } else {
                ("You win!", "won")
            };
            page.shows(".verdict", verdict).await;
            page.shows(
                "#toasts",
                &format!("you {word} your game of Collect Pairs. Your bank is $100.00"),
            )
            .await;
        }
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_bank_follows_a_login_a_refill_and_a_season() {
    let lab = Lab::start().await;
    let mut ann = lab.bot("ann").await;
    for line in ["7", "all", &point("ann", 1, false)] {
        ann.ok(line).await;
    }
    on_a_still_laptop(async |page| {
        page.open(&lab, "/play").await;
        page.tap("Play as a guest").await;
        page.tap("Collect Pairs").await;
        page.click("You").await;
        page.shows("#profile", "$100.00").await;
        page.click("Log in or sign up").await;
        page.fill("#log-in [name=username]", "ann").await;
        page.press(&format!("\t{PASSWORD}\n")).await;
        page.shows("#profile .figures p", "$0.00").await;
        assert_eq!(page.number_of(".pair").await, 0);

        page.tap("Refill the bank").await;
        page.shows("#profile .figures p", "$100.00").await;
        page.shows("#profile", "-$100.00").await;
        lab.admin("season spring confirm").await;
        page.shows("#profile", "Season: spring").await;
        page.shows("#profile .figures p + p", "$0.00").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_cards_of_tournaments_follow_the_teacher() {
    let lab = Lab::start().await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        lab.admin("tournament create gone").await;
        page.shows(".invitation", "gone").await;
        lab.admin("tournament cancel gone").await;
        page.shows("#toasts", "Tournament gone is cancelled").await;
        assert_eq!(page.number_of(".invitation").await, 0);

        lab.admin("tournament create lab rounds=2").await;
        page.tap("Join lab").await;
        lab.admin("tournament set lab rounds=9").await;
        page.becomes("document.querySelector('.entered')?.textContent.includes('9 rounds')").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_end_of_a_tournament_leaves_a_casual_result_in_view() {
    let lab = Lab::start().await;
    lab.admin("tournament create cup format=knockout games=pairs rounds=1 break=0s clock=10m")
        .await;
    let mut bots = [lab.bot("bob").await, lab.bot("cy").await, lab.bot("di").await];
    for bot in &mut bots {
        bot.ok("join cup").await;
    }
    on_a_phone(async |page| {
        page.open(&lab, "/play?join=cup").await;
        page.sign_up("ann").await;
        page.shows("#stage", "You are in cup").await;
        lab.admin("tournament start cup").await;
        join_all(bots.iter_mut().map(Bot::play_round)).await;
        // She never begins, so she is knocked out.
        lab.admin("tournament next cup").await;
        page.tap("Back to the menu").await;
        page.tap("Collect Pairs").await;
        let verdict = page.text_of(".verdict").await;

        lab.admin("tournament end cup").await;
        page.shows(".invitation", "cup has finished").await;
        assert_has(&verdict, "You ");
        page.shows(".verdict", &verdict).await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_tie_past_the_first_page_is_joint() {
    let lab = Lab::start().await;
    lab.admin("tournament create lab games=guess rounds=1 break=0s speed=off clock=10m").await;
    let mut bots = Vec::new();
    for number in 0..11 {
        bots.push(lab.bot(&format!("bot{number}")).await);
        bots[number].ok("join lab").await;
    }
    on_a_phone(async |page| {
        page.open(&lab, "/play?join=lab").await;
        page.sign_up("zoe").await;
        page.shows("#stage", "You are in lab").await;
        lab.admin("tournament start lab").await;
        join_all(bots[1..].iter_mut().map(Bot::play_round)).await;
        // She and one other never begin, so they share the last place.
        lab.admin("tournament next lab").await;
        page.shows("#stage", "You finished joint 11th of 12").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_change_of_password_outlasts_a_drop_and_a_reload_and_says_how_it_ended() {
    let lab = Lab::start().await;
    let proxy = Proxy::to(lab.web()).await;
    on_a_phone(async |page| {
        let give = async |label: &str, secret: &str| {
            page.shows("#question-label", label).await;
            page.press(&format!("{secret}\n")).await;
        };
        page.0.goto(&format!("http://{}/play", proxy.address)).await.unwrap();
        page.sign_up("ann").await;
        page.click("You").await;
        page.click("Change password").await;
        give("Old password", PASSWORD).await;
        page.shows("#question-label", "Choose a password").await;
        page.press("a new ").await;
        drop_and_come_back(page, &proxy).await;
        page.shows("#question-problem", "your password was not changed").await;
        page.press("secret").await;
        assert_eq!(
            page.eval("[document.activeElement.type, document.activeElement.value].join()").await,
            "password,a new secret"
        );

        page.press("\n").await;
        give("Old password", PASSWORD).await;
        give("Choose a password", "a new secret").await;
        page.shows("#question-label", "Repeat").await;
        let database = rusqlite::Connection::open(lab.data().join("gamehall.db")).unwrap();
        let stored = || {
            database
                .query_row("SELECT password_hash FROM accounts", [], |row| row.get::<_, String>(0))
                .unwrap()
        };
        let old = stored();
        proxy.set(Traffic::StallsOneWay);
        page.press("a new secret\n").await;
        eventually(async || stored() != old).await;
        drop_and_come_back(page, &proxy).await;
        page.shows("#question-problem", "your password was changed").await;
        page.0.refresh().await.unwrap();
        page.shows("#own-name", "ann").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_page_of_another_version_reloads_and_keeps_its_login() {
    let lab = Lab::start().await;
    let proxy = Proxy::to(lab.web()).await;
    on_a_phone(async |page| {
        page.0.goto(&format!("http://{}/play", proxy.address)).await.unwrap();
        page.sign_up("ann").await;
        page.eval("window.isTheSamePage = true").await;
        drop_and_come_back(page, &proxy).await;
        assert_eq!(page.eval("window.isTheSamePage").await, true);

        let make_old = "import('/assets/play/hall.js')\
            .then(({ hall }) => hall.page_version = 'old')";
        page.eval(make_old).await;
        proxy.set(Traffic::IsCut);
        page.shows("#link-state", "Offline").await;
        proxy.set(Traffic::Flows);
        page.becomes("window.isTheSamePage === undefined").await;
        page.shows("#own-name", "ann").await;
    })
    .await;
}
