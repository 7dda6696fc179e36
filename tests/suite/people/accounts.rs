//! Guests, sign-ups, logins and takeovers.

use futures_util::future::join_all;

use crate::support::{Bot, Lab, PASSWORD, Raw, assert_has, point};

#[tokio::test]
async fn a_new_player_signs_up_and_comes_back_in_any_case() {
    let lab = Lab::start().await;
    let mut zoe = lab.visitor().await;
    assert_eq!(
        zoe.saw,
        "Welcome to Gamehall! 0 players online.\nName (Enter to play as a guest): "
    );
    assert_has(&zoe.expect("Zoë", "not encrypted").await, "\nChoose a password: ");
    zoe.expect("short", "6 to 128 characters.\nChoose a password: ").await;
    zoe.expect("café olé", "Repeat the password: ").await;
    zoe.expect("Café olé", "differ.\nChoose a password: ").await;
    zoe.ask("café olé").await;
    zoe.expect(" cafe\u{301} olé ", "Welcome, Zoë!\n\nGAME MENU:").await;
    drop(zoe);

    let lab = lab.restart().await;
    let mut again = lab.visitor().await;
    assert_has(&again.expect("ZOE\u{308}", "has an account").await, "\nPassword: ");
    again.expect("", "Name (Enter").await;
    again.ask("zoë").await;
    again.expect("help", "your teacher can reset it.\nPassword: ").await;
    again.expect("café olé", "Welcome back, Zoë!").await;
}

#[tokio::test]
async fn a_bad_name_is_refused_with_its_cause() {
    let lab = Lab::start().await;
    let _alice = lab.person("alice").await;
    let mut visitor = lab.visitor().await;
    for (typed, cause) in [
        ("Ann Lee", "no spaces"),
        ("a", "2 to 20"),
        ("aIice", "looks too much like alice"),
        ("\u{430}lice", "looks too much like alice"),
        ("Admin", "reserved"),
        ("guest-1", "reserved"),
        ("create Quit password", "reserved"),
        ("create bob", "Usage: create NAME PASSWORD"),
        ("connect nobody password", "No player has that name"),
        ("conect bob hunter22", "Did you mean \"connect\""),
        ("login bob hunter22", "Did you mean \"connect\""),
        ("Register bob hunter22", "Did you mean \"create\""),
        ("alice hunter22", "no spaces"),
    ] {
        let reply = visitor.expect(typed, cause).await;
        assert!(reply.ends_with("as a guest): ") && !reply.contains("hunter22"), "{reply}");
    }
    let reply = Raw::connect(lab.address()).await.ask(b"zo\xe9\n", b"UTF-8.\r\nName (Enter").await;
    assert_has(&String::from_utf8(reply).unwrap(), "That name has a character that is not UTF-8");
}

#[tokio::test]
async fn a_guest_is_not_ranked_and_is_offered_an_account_on_the_spot() {
    let lab = Lab::start().await;
    let mut guest = lab.guest().await;
    assert_has(&guest.saw, "Welcome, guest-1!");
    guest.ask("3").await;
    guest.expect("top", "Nobody is on this board yet").await;
    assert!(!guest.expect("help", "join [NAME]").await.contains("decline"));
    guest.expect("say hello", "That needs an account").await;
    assert!(guest.ask("").await.ends_with("\n> "));
    guest.ask("say hello").await;
    guest.ask("bob").await;
    guest.ask(PASSWORD).await;
    guest.expect(PASSWORD, "Welcome, bob!\n[chat] bob: hello\n> ").await;
    guest.expect("4", "Wins: 0 Losses: 0").await;
    guest.expect("who", "ONLINE: 1 player\nbob").await;
}

#[tokio::test]
async fn a_guest_who_signs_up_in_a_game_is_told_that_it_is_dropped() {
    let lab = Lab::start().await;
    let mut guest = lab.guest().await;
    guest.ask("1").await;
    guest.ask("say hello").await;
    let reply = guest.expect(&format!("create bob {PASSWORD}"), "as a guest is dropped").await;
    assert_has(&reply, "GAME MENU");
}

#[tokio::test]
async fn a_second_login_takes_over_and_finds_the_same_prompt() {
    let lab = Lab::start().await;
    let mut first = lab.person("alice").await;
    first.ask("1").await;
    first.ask("100").await;
    let second = lab.person("alice").await;
    assert!(second.saw.ends_with("You guessed 100: TOO BIG.\nAttempt 2/6 : "), "{}", second.saw);
    first.expect_goodbye("logged in somewhere else").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn racing_logins_leave_one_session_and_one_bank() {
    let lab = Lab::start().await;
    let address = lab.address();
    let racer = || async move {
        let mut bot = Bot::arrive(address).await;
        let mut shown = Vec::new();
        for line in [&format!("create alice {PASSWORD}"), "7", "1", "3", "1", "3", "1", "3"] {
            match bot.try_ask(line).await {
                Some(reply) => shown.extend(reply.0),
                None => break,
            }
        }
        (bot, shown)
    };
    let racers = join_all((0..30).map(|_| tokio::spawn(racer()))).await;
    let (bots, shown): (Vec<_>, Vec<_>) = racers.into_iter().map(Result::unwrap).unzip();

    let shown = shown.concat();
    assert_eq!(shown.iter().filter(|event| event["new"] == true).count(), 1);
    let mut stats = Vec::new();
    for mut bot in bots {
        stats.extend(bot.try_ask("stats").await.and_then(|reply| reply.find("stats").cloned()));
    }
    assert_eq!(stats.len(), 1, "one session is live");
    let games = shown.iter().filter(|event| event["type"] == "game_over").count() as u64;
    assert_eq!(stats[0]["wins"].as_u64().unwrap() + stats[0]["losses"].as_u64().unwrap(), games);
    let lab = lab.restart().await;
    let stored = lab.bot("alice").await.ok("stats").await;
    assert_eq!(*stored.the("stats"), stats[0]);
}

#[tokio::test]
async fn a_takeover_keeps_one_wager_on_one_bank() {
    let lab = Lab::start().await;
    let mut first = lab.person("alice").await;
    first.ask("7").await;
    first.ask("all").await;
    let mut second = lab.person("alice").await;
    first.send(&point("alice", 1, true)).await;
    second.expect(&point("alice", 1, false), "Balance: $0.00").await;
    first.expect_goodbye("somewhere else").await;
    second.expect("4", "Wins: 0 Losses: 1").await;
}

#[tokio::test]
async fn three_wrong_secrets_close_and_five_slow_but_never_lock() {
    let lab = Lab::start().await;
    let mut alice = lab.person("alice").await;
    for _ in 0..2 {
        let mut guesser = lab.visitor().await;
        guesser.expect("connect alice wrong-1", "Wrong password").await;
        guesser.expect("create alice wrong-2", "taken").await;
        guesser.send("connect alice wrong-3").await;
        guesser.expect_goodbye("three wrong tries").await;
    }
    alice.expect("4", "STATISTICS").await;
    assert_has(&lab.person("alice").await.saw, "checked one a second.\nWelcome back");
}

#[tokio::test]
async fn a_password_changes_only_with_the_old_one_and_colour_is_remembered() {
    let lab = Lab::start().await;
    let mut alice = lab.person("alice").await;
    assert!(!alice.saw.contains('\x1b'));
    alice.expect("password", "Old password: ").await;
    alice.expect("not-it", "your teacher can reset it.\nOld password: ").await;
    alice.ask(PASSWORD).await;
    alice.ask("quit now").await;
    assert_eq!(alice.ask("quit now").await, "Your password is changed.\n> ");
    alice.expect("color on", "\x1b[32m").await;
    drop(alice);

    let lab = lab.restart().await;
    let mut again = lab.visitor().await;
    again.expect(&format!("connect alice {PASSWORD}"), "Wrong password").await;
    again.expect("connect alice quit now", "\x1b[32mWelcome back").await;
}

#[tokio::test]
async fn the_code_and_question_come_before_an_account_and_only_admins_see_the_answer() {
    let lab =
        Lab::with("accounts.signup_code = 'Blue Moon'\naccounts.signup_question = 'Student ID'")
            .await;
    let mut alice = lab.visitor().await;
    alice.expect(&format!("create alice {PASSWORD}"), "Sign-up code: ").await;
    alice.expect("red sun", "Wrong sign-up code").await;
    assert_eq!(lab.teacher().await.ask("stats alice").await.error(), "unknown_player");
    alice.expect("blue moon", "Student ID: ").await;
    alice.expect(&"9".repeat(101), "at most 100").await;
    alice.expect("=S123", "Welcome, alice!").await;
    alice.ask("3").await;

    assert!(!alice.ask("stats").await.contains("S123"));
    assert_eq!(lab.teacher().await.ok("stats alice").await.the("stats")["signup_answer"], "=S123");
    assert_has(&lab.command("export leaderboard").await.unwrap(), "\r\n1,alice,'=S123,");
    assert!(lab.command("admin export leaderboard").await.unwrap().starts_with("\u{feff}rank,"));
    assert!(!lab.command("export leaderboard --no-answers").await.unwrap().contains("S123"));
}
