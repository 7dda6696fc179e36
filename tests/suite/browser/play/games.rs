//! The four games, by tapping and by keyboard.

use crate::browser::chromium::{on_a_phone, on_a_still_laptop};
use crate::support::{Lab, PASSWORD, point, secret};

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn every_game_can_be_played_by_tapping_on_a_phone() {
    let lab = Lab::with("accounts.starting_bank = '50'").await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.shows("#greeting", "Ready to play?").await;
        page.assert_is_usable().await;
        page.sign_up("ann").await;
        page.assert_is_usable().await;

        page.tap("Guess the Number").await;
        let number = secret("ann", 1);
        page.guess(0).await;
        page.shows("#toasts", "Enter a number from 1 to 100").await;
        page.guess(100).await;
        page.shows(".range", "1 to 99").await;
        page.assert_is_usable().await;
        page.guess(number).await;
        page.shows(".verdict", "Found on try 2 of 6").await;
        page.tap("Review moves").await;
        page.shows(".report", "best: 32 to 69").await;
        page.assert_is_usable().await;
        page.tap("Back").await;
        page.tap("Menu").await;

        page.tap("High Low").await;
        page.assert_is_usable().await;
        page.call_to_the_end().await;
        page.tap("Menu").await;

        page.tap("Collect Pairs").await;
        let found = page.number_of(".pair.found").await;
        page.shows(".verdict", &format!("You rolled {found} of the 6 pairs")).await;
        page.assert_is_usable().await;
        page.tap("Menu").await;

        page.tap("Game of Chance").await;
        page.tap("$25").await;
        page.tap("Wager").await;
        page.assert_is_usable().await;
        page.tap(&format!("Point {}", point("ann", 4, true))).await;
        page.shows(".bank", "$75.00").await;
        page.assert_is_usable().await;
        page.tap("All").await;
        page.tap("Wager").await;
        page.tap(&format!("Point {}", point("ann", 5, false))).await;
        page.tap("Refill the bank").await;
        page.click("You").await;
        page.shows("#profile", "-$50.00").await;
        page.assert_is_usable().await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn a_keyboard_is_enough_and_each_step_is_announced() {
    let lab = Lab::start().await;
    drop(lab.bot("ann").await);
    on_a_still_laptop(async |page| {
        let press = async |keys: &str| {
            page.settle().await;
            page.press(keys).await;
            page.settle().await;
        };
        page.open(&lab, "/play").await;
        page.fill("#log-in [name=username]", "ann").await;
        page.press(&format!("\t{PASSWORD}\n")).await;
        page.shows("#stage", "Collect Pairs").await;
        press("1").await;
        press("100\n").await;
        page.shows("#spoken", "TOO BIG. Attempt 2/6").await;
        page.assert_is_usable().await;
        press(&format!("{}\n", secret("ann", 1))).await;
        page.shows("#spoken", "You WIN!").await;

        // From Play again to Menu.
        press("\t\n").await;
        press("7").await;
        press("12.50\n").await;
        press(&point("ann", 2, true)).await;
        page.shows(".bank", "$112.50").await;
        assert_eq!(
            page.eval("getComputedStyle(document.querySelector('.hit')).animationName").await,
            "none"
        );
        press("0\n").await;
        press("2").await;
        press("h").await;
        page.shows("#spoken", "The next number is").await;
        page.shows("#ranks", "ann").await;
        page.assert_is_usable().await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_double_tap_is_one_move_even_on_a_fast_network() {
    let lab = Lab::start().await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        page.tap("Guess the Number").await;
        page.tap_digits(secret("ann", 1)).await;
        // The second tap lands on Play again, in the instant that it appears. The page's timers are
        // held back, so that a slow machine cannot make a double tap into two taps.
        page.eval(
            "new Promise(done => {
                const [held, real] = [[], window.setTimeout];
                window.setTimeout = (...call) => held.push(call);
                new MutationObserver((_, observer) => {
                    observer.disconnect();
                    document.querySelector('.controls .primary').click();
                    window.setTimeout = real;
                    held.forEach(call => setTimeout(...call));
                    done();
                }).observe(document.querySelector('#stage'), { childList: true });
                document.querySelector('.pad .primary').click();
            })",
        )
        .await;
        page.settle().await;
        assert_eq!(page.text_of(".verdict b").await, "You win!");
    })
    .await;
}
