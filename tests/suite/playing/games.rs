//! Casual play: mistakes, drops, resets and the daily limit.

use crate::support::{Lab, assert_has, eventually, point, secret};

#[tokio::test]
async fn bad_input_at_every_prompt_costs_nothing() {
    let lab = Lab::start().await;
    let mut alice = lab.person("alice").await;
    for typed in ["", "8", "-10", "1.5", "99999999999999999999"] {
        assert_eq!(alice.ask(typed).await, "Enter an item on the Menu: ");
    }
    alice.expect("leaderbord", "Did you mean \"leaderboard\"?\nEnter an item on the Menu: ").await;
    alice.expect("top chess", "Boards: wins, rate").await;
    alice.expect("top 2", "only one page").await;

    alice.ask("1").await;
    assert_eq!(alice.ask("0").await, "Enter a number from 1 to 100: ");
    for typed in ["101", "", "fifty", "5 0", "2.5"] {
        alice.expect(typed, "\"forfeit\".\nEnter a number from 1 to 100: ").await;
    }
    assert!(alice.ask("/WHO").await.ends_with("playing Guess the Number\nAttempt 1/6 : "));
    alice.expect(&format!(" {} ", secret("alice", 1)), "You WIN!").await;

    alice.ask("7").await;
    for (typed, cause) in [
        ("100.01", "more than your balance of $100.00"),
        ("-5", "negative"),
        ("0.001", "fractions of a cent"),
        ("1e2", "not an amount"),
        ("NaN", "not an amount"),
        ("", "not an amount"),
    ] {
        assert!(alice.expect(typed, cause).await.ends_with("\nWager (0 to stop): "));
    }
    alice.ask("ALL").await;
    for typed in ["0", "7", "three", ""] {
        assert!(alice.expect(typed, "from 1 to 6").await.ends_with("\nPoint (1-6): "));
    }
    alice.ask("x").await;

    let question = alice.ask("2").await.lines().last().unwrap().to_owned();
    assert_eq!(alice.ask("500").await, "Enter H or L: ");
    alice.expect("up", "\"forfeit\".\nEnter H or L: ").await;
    assert!(alice.ask("rules").await.ends_with(&question));
    alice.expect("stats", "All games            1       0  100.0%\nBank: $100.00").await;
}

#[tokio::test]
async fn a_dropped_game_waits_at_the_same_prompt() {
    let lab = Lab::start().await;
    let mut alice = lab.person("alice").await;
    let question = alice.ask("2").await.lines().last().unwrap().to_owned();
    alice.expect("quit", "Your game waits for 15 minutes").await;
    let mut alice = lab.person("alice").await;
    assert!(alice.saw.ends_with(&question));
    alice.expect("forfeit", "Sorry, you lose.").await;

    alice.ask("7").await;
    alice.ask("25").await;
    drop(alice);
    let mut alice = lab.person("alice").await;
    assert!(alice.saw.ends_with("Playing one game for $25.00.\nPoint (1-6): "));
    alice.expect(&point("alice", 2, true), "Balance: $125.00").await;
}

#[tokio::test]
async fn disconnecting_never_dodges_a_loss_but_a_server_stop_voids_the_game() {
    let lab = Lab::with("limits.resume = '50ms'").await;
    let (mut alice, mut bob) = (lab.person("alice").await, lab.bot("bob").await);
    alice.ask("1").await;
    drop(alice);
    eventually(async || bob.ok("stats alice").await.the("stats")["losses"] == 1).await;
    let mut alice = lab.person("alice").await;
    assert_has(&alice.saw, "counted as a loss");

    alice.ask("1").await;
    let lab = lab.restart().await;
    alice.expect_goodbye("The server is stopping").await;
    lab.person("alice").await.expect("4", "Wins: 0 Losses: 1").await;
}

#[tokio::test]
async fn a_reset_changes_no_bank_or_rank() {
    let lab = Lab::start().await;
    let mut alice = lab.bot("alice").await;
    for line in ["7", "10", &point("alice", 1, true), "0"] {
        alice.ok(line).await;
    }
    let before = alice.ok("stats").await;
    alice.ok("5").await;
    let lab = lab.restart().await;
    let mut alice = lab.bot("alice").await;
    assert_eq!(alice.ok("stats").await.the("stats"), before.the("stats"));
    let shown = alice.ok("4").await;
    assert_eq!(["wins", "bank"].map(|field| &shown.the("statistics")[field]), [0, 11_000]);
}

#[tokio::test]
async fn games_past_the_daily_limit_count_only_in_statistics_and_the_bank() {
    let lab = Lab::with("limits.ranked_games_per_day = 2").await;
    let mut alice = lab.person("alice").await;
    alice.ask("7").await;
    for game in 1..=4 {
        alice.ask("10").await;
        let reply = alice.ask(&point("alice", game, true)).await;
        assert_eq!(reply.contains("Only your first 2 games"), game == 3);
    }
    alice.ask("0").await;
    alice.expect("4", "Wins: 4").await;
    alice.expect("top", "1.    alice     2       0").await;
    alice.expect("top bank", "1.    alice  $40.00").await;
}

#[tokio::test]
async fn review_sets_each_move_beside_the_best() {
    let lab = Lab::start().await;
    let mut alice = lab.person("alice").await;
    alice.expect("review", "no game to review").await;
    for line in ["1", "100", &secret("alice", 1).to_string()] {
        alice.ask(line).await;
    }
    let review = alice.expect("review", "won\nAccuracy: 50.79%.").await;
    assert_has(&review, "1   100      6  100        32.00%  32-69      63.00%   50.79%");
    assert_has(
        &review,
        "Facing low 1, high 100, tries 6: The last 5 tries can cover 31 on either side.",
    );
    alice.expect("odds", "Guess the Number    63.000%     100.0%      1").await;
    for line in ["1", "forfeit"] {
        alice.ask(line).await;
    }
    alice.expect("review", "given up\nAccuracy: 0.00%.").await;
}
