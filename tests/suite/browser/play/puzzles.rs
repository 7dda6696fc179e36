//! The four puzzles, by thumb and by keyboard.

use crate::browser::chromium::{Page, on_a_phone, on_a_still_laptop};
use crate::support::Lab;

/// The most tries that Fragile gives, which is the longest of the four.
const MOST_MOVES: usize = 12;

impl Page {
    /// Plays each puzzle from the menu to its accuracy, badly.
    pub(super) async fn tap_through_the_puzzles(&self) {
        for puzzle in ["Deck", "Loaded", "Fragile", "Target"] {
            self.tap(puzzle).await;
            while self.number_of(".verdict").await == 0 {
                self.assert_is_usable().await;
                match puzzle {
                    "Deck" => self.tap("Higher").await,
                    "Loaded" => self.tap(&self.text_of(".ticket-bar:enabled b").await).await,
                    "Fragile" => self.guess(36).await,
                    _ => {
                        self.tap_digits(1).await;
                        self.tap("Wager").await;
                    }
                }
            }
            self.shows(".score", "Accuracy").await;
            self.assert_is_usable().await;
            self.tap("Menu").await;
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn each_can_be_played_by_tapping_on_a_phone() {
    let lab = Lab::start().await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        page.tap_through_the_puzzles().await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn each_can_be_played_by_keyboard() {
    let lab = Lab::start().await;
    on_a_still_laptop(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        for (start, each_move) in [("d", "h"), ("l", "1\n"), ("f", "36\n"), ("t", "1\n")] {
            page.settle().await;
            page.press(start).await;
            page.settle().await;
            for _ in 0..MOST_MOVES {
                if page.number_of(".verdict").await > 0 {
                    break;
                }
                page.press(each_move).await;
                page.settle().await;
            }
            assert_eq!(page.number_of(".verdict").await, 1, "{start}");
            page.shows("#spoken", "Accuracy").await;
            page.press("\u{e00c}").await;
        }
    })
    .await;
}
