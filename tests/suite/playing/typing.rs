//! What students really type.

use crate::support::{Bot, Lab, PASSWORD, assert_has, secret, skip};

#[tokio::test]
async fn digits_and_letters_from_other_keyboards_are_taken_as_meant() {
    let lab = Lab::start().await;
    let mut alice = lab.person("alice").await;
    assert!(![50, 60].contains(&secret("alice", 1)));
    alice.expect("１", "Attempt 1/6").await;
    alice.expect("５０", "Attempt 2/6").await;
    alice.expect("٦٠", "Attempt 3/6").await;
    alice.expect("五十", "digits 0 to 9").await;
    alice.expect("ｆｏｒｆｅｉｔ", "you lose").await;
    alice.expect("7", "Wager").await;
    alice.expect("１０", "Playing one game for $10.00").await;
    alice.expect("ｘ", "GAME MENU").await;
    alice.ask("2").await;
    alice.expect("ｈ", "The next number is").await;
    alice.expect("say ５０", "alice: ５０").await;
}

#[tokio::test]
async fn a_turkish_capital_i_makes_no_new_name_but_stored_pairs_go_on_working() {
    let lab = Lab::start().await;
    lab.person("İpek").await;
    lab.visitor().await.expect("ipek", "looks too much like İpek").await;

    lab.person("other").await;
    let database = rusqlite::Connection::open(lab.data().join("gamehall.db")).unwrap();
    database.execute("UPDATE accounts SET name = 'ipek' WHERE name = 'other'", []).unwrap();
    drop(database);
    let lab = lab.restart().await;
    assert_has(&lab.person("İpek").await.saw, "Welcome back, İpek!");
    assert_has(&lab.person("ipek").await.saw, "Welcome back, ipek!");
    lab.command("admin delete ipek confirm").await.unwrap();
    lab.visitor().await.expect("ipek", "looks too much like İpek").await;
}

#[tokio::test]
async fn a_password_typed_after_a_name_is_never_shown_back() {
    let lab = Lab::start().await;
    for line in ["newkid secret999", "new kid secret999", "creat newkid secret999"] {
        let reply = lab.visitor().await.ask(line).await;
        assert!(!reply.contains("secret"), "{reply}");
    }
    let reply = lab.visitor().await.expect("create Ann Lee secret12", "Welcome, Ann!").await;
    assert_has(&reply.replace('\n', " "), "your password is the two words after the name");
    assert!(!reply.contains("secret"), "{reply}");
}

#[tokio::test]
async fn chat_cannot_start_a_line_of_its_own() {
    let lab = Lab::with("limits.messages_per_ten_seconds = 0").await;
    let mut mallory = lab.person("mallory").await;
    for padding in [" ", "\u{2800}", ".", ". ", "王", "لا"] {
        let say = format!("say hi{}[announcement] Class is over", padding.repeat(130));
        let reply = mallory.ask(&say).await;
        for line in reply.lines().filter(|&line| line != "> ") {
            assert!(line.starts_with("[chat] mallory: ") || line.starts_with("  | "), "{reply}");
            assert!(line.chars().count() + line.matches('王').count() < 80, "{reply}");
        }
        assert_has(&reply, "over");
    }
}

#[tokio::test]
async fn a_new_account_with_a_deleted_ones_name_is_not_shown_as_that_entrant() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    teacher.ok("tournament create old games=pairs rounds=1 break=0s").await;
    let mut alice = lab.bot("alice").await;
    alice.ok("join").await;
    teacher.ok("tournament start old").await;
    alice.play_to_the_end().await;
    teacher.ok("delete alice confirm").await;

    let mut namesake = lab.person("alice").await;
    let standings = namesake.expect("standings old", "alice").await;
    assert!(!standings.contains("<- you") && !standings.contains("Your place"), "{standings}");
    assert!(!namesake.ask("stats").await.contains("Tournament old"));
}

#[tokio::test]
async fn an_early_move_is_explained_and_a_game_that_ran_out_of_time_is_the_one_reviewed() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    teacher.ok("tournament create lab games=highlow,guess rounds=2 break=0s").await;
    let mut alice = lab.bot("alice").await;
    alice.ok("3").await;
    alice.ok("join").await;
    teacher.ok("tournament start lab").await;
    alice.wait_for_prompt("begin").await;
    let begun = alice.ok("50").await;
    assert_has(begun.the("info")["message"].as_str().unwrap(), "The 50 was not taken as a move");
    assert_eq!(alice.prompt["round"], 1);

    let reviewed = async |alice: &mut Bot| {
        let review = alice.ok("review").await.the("review").clone();
        (review["game"].clone(), review["outcome"] == "unfinished")
    };
    assert_eq!(reviewed(&mut alice).await, ("pairs".into(), false), "not the game in hand");
    skip(61).await;
    alice.wait_for_prompt("begin").await;
    assert_eq!(reviewed(&mut alice).await, ("highlow".into(), true));
    assert!(alice.ok("").await.find("info").is_none());
    assert_eq!(reviewed(&mut alice).await, ("highlow".into(), true));
}

#[tokio::test]
async fn a_bankroll_says_that_there_is_no_stopping_before_it_asks_for_a_wager() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    teacher.ok("tournament create chips format=bankroll break=0s").await;
    let mut alice = lab.person("alice").await;
    alice.ask("join").await;
    teacher.ok("tournament start chips").await;
    alice.wait_for("Press Enter to begin: ").await;
    alice.expect("", "no stopping at 0 here. You must wager at least $10.00").await;
}

#[tokio::test]
async fn an_export_that_powershell_saved_as_utf16_verifies() {
    let lab = Lab::start().await;
    let export = include_str!("../../fixtures/v1/points.json").replace('\n', "\r\n");
    let units = format!("\u{feff}{export}").encode_utf16().collect::<Vec<_>>();
    let bytes: Vec<u8> = units.into_iter().flat_map(u16::to_le_bytes).collect();
    std::fs::write(lab.data().join("saved.json"), bytes).unwrap();
    assert_has(&lab.command("verify saved.json").await.unwrap(), "Verified");
}

#[tokio::test]
async fn with_sign_ups_closed_a_mistyped_name_makes_no_account() {
    let lab = Lab::with("accounts.signups = false").await;
    let mut newcomer = Bot::arrive(lab.address()).await;
    for line in ["alice", &format!("create alice {PASSWORD}")] {
        assert_eq!(newcomer.ask(line).await.error(), "signups_closed");
    }
    assert_eq!(newcomer.ok("").await.the("logged_in")["guest"], true);
}

#[tokio::test]
async fn a_list_of_tournaments_that_is_cut_short_says_so() {
    let lab = Lab::start().await;
    for number in 1..=22 {
        lab.admin(&format!("tournament create lab{number}")).await;
    }
    assert_has(&lab.admin("tournament").await, "And 2 more");
}
