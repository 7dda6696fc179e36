//! The home page.

use fantoccini::Locator;
use futures_util::future::join_all;

use super::{SMALLEST_ON_A_PHONE, log_in, long_names};
use crate::browser::chromium::{Page, on_a_phone};
use crate::support::{Lab, assert_has, best_answer};

impl Page {
    async fn press_button(&self, text: &str) {
        let button = self.0.find(Locator::XPath(&format!("//button[.='{text}']"))).await;
        button.unwrap().click().await.unwrap();
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_board_can_be_paged_and_searched_and_lasts_through_a_reload() {
    let lab = Lab::start().await;
    let names = long_names(12);
    let mut players = log_in(&lab, &names).await;
    join_all(players.iter_mut().map(async |player| {
        for _ in 0..20 {
            player.ok("3").await;
        }
    }))
    .await;
    for game in ["1", "2"].repeat(10) {
        players[0].ok(game).await;
        while let Some(answer) = best_answer(&players[0].prompt) {
            players[0].ok(&answer).await;
        }
    }
    on_a_phone(async |page| {
        page.open(&lab, "/").await;
        page.shows("#players", &names[1]).await;
        page.press_button("Skill").await;
        page.shows("#board", "100.00%").await;
        page.press_button("Win rate").await;
        page.shows("#rule", "12 players. Best win rate").await;
        page.press_button("Next").await;
        page.shows("#page", "Page 2 of 2").await;

        page.0.refresh().await.unwrap();
        page.shows("#page", "Page 2 of 2").await;
        page.shows("[aria-pressed=true]", "Win rate").await;
        assert_eq!(page.count_of("#board bdi").await, 2);
        assert_has(&page.visible_text("#board").await, "%");
        page.assert_is_readable(SMALLEST_ON_A_PHONE).await;

        page.0.find(Locator::Id("search")).await.unwrap().send_keys("MONTGO007").await.unwrap();
        page.shows("#rule", "1 player found").await;
        page.shows("#board", &names[7]).await;
    })
    .await;
}
