//! The debrief and the odds.

use fantoccini::Locator;
use fantoccini::key::Key;

use super::{
    PROJECTORS, SMALLEST_ON_A_PHONE, SMALLEST_ON_A_PROJECTOR, gather, log_in, long_names,
    play_to_the_end,
};
use crate::browser::chromium::{Page, in_browser};
use crate::support::Lab;

impl Page {
    async fn press_key(&self, key: Key) {
        let body = self.0.find(Locator::Css("body")).await.unwrap();
        body.send_keys(&key.to_string()).await.unwrap();
    }

    /// Goes through the deck with the arrow keys at each size, and then sees it on a small screen.
    async fn assert_steps_through(&self, titles: &[&str]) {
        for size in PROJECTORS {
            self.project_at(size).await;
            for title in titles {
                self.shows("h2", title).await;
                assert!(self.count_of("svg").await > 0, "{title}");
                self.assert_is_readable(SMALLEST_ON_A_PROJECTOR).await;
                self.press_key(Key::Right).await;
            }
            self.shows("#position", &format!("{0} of {0}", titles.len())).await;
            for _ in titles {
                self.press_key(Key::Left).await;
            }
        }
        self.project_at((500, 800)).await;
        self.shows("main", titles[titles.len() - 1]).await;
        self.assert_is_readable(SMALLEST_ON_A_PHONE).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_podium_leads_to_a_debrief_that_the_arrow_keys_step_through() {
    let lab = Lab::start().await;
    let mut entrants = log_in(&lab, &long_names(12)).await;
    in_browser(async |page| {
        gather(&lab, "lab4 games=guess,highlow,pairs,chance rounds=4", &mut entrants).await;
        page.project_at(PROJECTORS[0]).await;
        page.open(&lab, "/tournament/lab4/debrief").await;
        page.shows("h2", "Not finished yet").await;
        lab.command("admin tournament start lab4").await.unwrap();
        for (entrant, opening) in entrants.iter_mut().zip(["100", "3", "12"]) {
            entrant.wait_for_prompt("begin").await;
            entrant.ok("").await;
            entrant.ok(opening).await;
        }
        play_to_the_end(&mut entrants).await;
        page.shows(".lesson", "from 32 to 69 keeps the full 63% chance").await;
        page.shows(".lesson", "in 9 of 12 games").await;

        page.open(&lab, "/tournament/lab4").await;
        page.shows("#debrief", "debrief").await;
        page.0.find(Locator::Id("debrief")).await.unwrap().click().await.unwrap();
        let titles = ["Where did we open?", "Skill or luck?", "costliest moves", "Did we win"];
        page.assert_steps_through(&titles).await;
        page.shows("main", "Guessed 100").await;

        gather(&lab, "bank format=bankroll rounds=2", &mut entrants).await;
        lab.command("admin tournament start bank").await.unwrap();
        play_to_the_end(&mut entrants).await;
        page.open(&lab, "/tournament/bank/debrief").await;
        page.assert_steps_through(&["Did we win", "Does wagering pay?"]).await;
        page.shows("main", "wagered $960.00, and could expect to lose 15.7% of it: $151.11").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_odds_show_their_working_and_follow_the_class() {
    let lab = Lab::start().await;
    let mut alice = lab.bot("alice").await;
    in_browser(async |page| {
        page.project_at(PROJECTORS[0]).await;
        page.open(&lab, "/odds").await;
        page.shows("main", "Not played yet").await;
        for _ in 0..5 {
            alice.ok("3").await;
        }
        page.shows("main", "of 5 games").await;
        page.assert_steps_through(&[
            "The exact chances",
            "Guess the Number: why 63%?",
            "High Low: why 20.4%?",
            "Collect Pairs: why 68.8%?",
            "Game of Chance: why 42.1%?",
        ])
        .await;
    })
    .await;
}
