//! The main path of the play page, in WebKit.

use super::proxy::{Proxy, Traffic};
use crate::browser::webkit::in_webkit;
use crate::support::{Lab, PASSWORD, point, secret};

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs WebKitWebDriver and Xvfb"]
async fn a_login_each_game_a_reconnect_and_a_round_work() {
    let lab = Lab::start().await;
    drop(lab.bot("ann").await);
    let proxy = Proxy::to(lab.web()).await;
    in_webkit(async |page| {
        page.0.goto(&format!("http://{}/play", proxy.address)).await.unwrap();
        page.fill("#log-in [name=username]", "ann").await;
        page.fill("#log-in [name=password]", PASSWORD).await;
        page.press("\n").await;

        page.tap("Guess the Number").await;
        page.guess(100).await;
        proxy.set(Traffic::IsCut);
        page.shows("#link-state", "Offline").await;
        proxy.set(Traffic::Flows);
        page.settle().await;
        page.guess(secret("ann", 1)).await;
        page.shows(".verdict", "Found on try 2 of 6").await;
        page.tap("Menu").await;
        page.tap("High Low").await;
        page.call_to_the_end().await;
        page.tap("Menu").await;
        page.tap("Collect Pairs").await;
        page.shows(".verdict", "of the 6 pairs").await;
        page.tap("Menu").await;
        page.tap("Game of Chance").await;
        page.tap("Wager").await;
        page.tap(&format!("Point {}", point("ann", 4, true))).await;
        page.shows(".bank", "$110.00").await;
        page.tap("Stop").await;
        page.tap_through_the_puzzles().await;

        lab.admin("tournament create lab games=highlow rounds=1 break=0s clock=10m").await;
        page.tap("Join lab").await;
        page.shows("#stage", "You are in lab").await;
        lab.admin("tournament start lab").await;
        page.tap("Begin").await;
        page.call_to_the_end().await;
        page.shows("#stage", "You finished 1st of 1").await;
    })
    .await;
}
