//! Accounts from a class list, and knowing who is who.

use serde_json::json;

use crate::support::{
    Bot, Lab, PASSWORD, Sheet, assert_has, class_list, contest, eventually, gamehall, get, run,
};

const CLASS: &str = "Name,Student ID,Email,Section\n\
    Ana Alfa,0042,aalfa@example.edu,Lab A\n\
    Ana Anvil,0043,aanvil@example.edu,Lab B\n\
    José Echo,0044,jecho@example.edu,Lab B\n";

#[tokio::test]
async fn with_no_server_an_import_makes_the_folder_and_a_dry_run_does_not() {
    let desk = tempfile::tempdir().unwrap();
    let import = async |flags: &[&str]| {
        run(gamehall(desk.path())
            .args(["roster", "import", &class_list("workbook.xlsx")])
            .args(flags))
        .await
    };
    assert_eq!(import(&["--dry-run"]).await, Ok(String::new()));
    assert!(!desk.path().join("gamehall-data").exists());
    assert_has(&import(&["--slips", "no/such/folder.html"]).await.unwrap_err(), "cannot write");

    let logins = Sheet::read(&import(&["--slips", "slips.html"]).await.unwrap());
    assert_eq!(logins.header, "name,password,full_name,student_id,email,section");
    let slips = std::fs::read_to_string(desk.path().join("slips.html")).unwrap();
    assert!(logins.column("password").iter().all(|password| slips.contains(password)));
    assert!(slips.contains(":4001/play") && slips.contains("<svg"));

    let folder = tempfile::tempdir().unwrap();
    std::fs::rename(
        desk.path().join("gamehall-data/gamehall.db"),
        folder.path().join("gamehall.db"),
    )
    .unwrap();
    let lab = Lab::in_folder(folder, "").await;
    logins.log_in(lab.address(), logins.column("name")[0]).await;
}

#[tokio::test]
async fn importing_again_adds_and_updates_and_resets_nobody() {
    let lab = Lab::start().await;
    let (first, said) = lab.import(CLASS, "").await.unwrap();
    assert_has(&said, "--names random");
    let mut jose = first.log_in(lab.address(), "José.E").await;

    let later =
        "Student ID,Name,Section\n44,José Echo,Lab A\n0042,Ana Alfa,Lab A\n0045,Kim Golf,Lab B\n";
    let (second, said) = lab.import(later, "").await.unwrap();
    assert_eq!(second.column("name"), ["Kim.G"]);
    assert_has(&said, "kept on the list (1):\n  Ana Anvil");
    jose.ok("stats").await;

    let lab = lab.restart().await;
    let accounts = lab.sheet("export accounts").await;
    assert_eq!(accounts.rows.len(), 4);
    let cells =
        ["student_id", "section", "logged_in"].map(|column| accounts.cell("José.E", column));
    assert_eq!(cells, ["0044", "Lab A", "true"]);
    for name in first.column("name") {
        first.log_in(lab.address(), name).await;
    }
}

#[tokio::test]
async fn a_slips_name_can_be_typed_without_its_accents() {
    let lab = Lab::with("accounts.signups = true").await;
    let (logins, _) = lab.import(CLASS, "").await.unwrap();
    let password = logins.cell("José.E", "password");
    let mut student = lab.visitor().await;
    student.expect("jose.e", "Password: ").await;
    student.expect(password, "Welcome back, José.E!").await;
    lab.visitor().await.expect(&format!("connect Jose.E {password}"), "José.E!").await;

    // A name that its owner chose stays apart from the same letters without accents.
    lab.person("zoë").await;
    assert_has(&lab.person("zoe").await.saw, "Welcome, zoe!");
}

#[tokio::test]
async fn a_list_with_a_fault_changes_nothing() {
    let lab = Lab::start().await;
    let refusal = lab.import(&format!("{CLASS}Kim Golf,0042,,\n"), "").await.unwrap_err();
    assert_has(&refusal, "rows 2 and 5");
    assert_has(&lab.admin("accounts").await, "ACCOUNTS: 0");
}

#[tokio::test]
async fn accounts_that_claim_an_id_are_only_listed_until_they_are_adopted_or_linked() {
    let lab = Lab::with("accounts.signup_question = 'Student ID'").await;
    for (name, answer) in [("ana", "42"), ("anvil", "0043"), ("impostor", "0043")] {
        let mut bot = Bot::arrive(lab.address()).await;
        bot.ok(&format!("create {name} {PASSWORD}")).await;
        bot.ok(answer).await;
    }
    let (logins, said) = lab.import(CLASS, "").await.unwrap();
    assert_eq!(logins.column("name"), ["José.E"]);
    assert_has(&said, "Ana Anvil (0043): anvil, impostor");
    assert_eq!(lab.sheet("export accounts").await.cell("ana", "full_name"), "");

    lab.import(CLASS, "--adopt").await.unwrap();
    assert_has(&lab.admin("find anvil").await, "no account");
    assert_has(&lab.admin("link impostor 43").await, "now the account of Ana Anvil");
    assert_has(&lab.admin("link anvil 0043").await, "impostor no longer is");
    assert!(lab.server.admin("link anvil 99").await.is_err());
    let accounts = lab.restart().await.sheet("export accounts").await;
    assert_eq!(accounts.column("full_name"), ["Ana Alfa", "Ana Anvil", "", "José Echo"]);
}

#[tokio::test]
async fn new_slips_go_to_those_who_have_never_logged_in_or_are_named() {
    let lab = Lab::start().await;
    let (old, _) = lab.import(CLASS, "").await.unwrap();
    let names = old.column("name");
    let mut present = old.log_in(lab.address(), names[0]).await;
    let accounts = lab.teacher().await.ok("accounts").await.the("accounts").clone();
    assert_eq!(
        (&accounts["never_logged_in"], &accounts["rows"][2]["name"]),
        (&json!(2), &json!(names[0]))
    );

    let new = lab.sheet("roster slips").await;
    assert_eq!(new.column("name"), names[1..]);
    let stale = format!("connect {} {}", names[1], old.cell(names[1], "password"));
    assert_eq!(Bot::arrive(lab.address()).await.ask(&stale).await.error(), "wrong_password");
    new.log_in(lab.address(), names[1]).await;

    let named = lab.sheet(&format!("roster slips {}", names[0])).await;
    assert_eq!(present.wait_for("closed").await["reason"], "password_reset");
    named.log_in(lab.address(), names[0]).await;
    assert_has(&lab.command("roster slips nobody").await.unwrap_err(), "nobody on the class list");
}

#[tokio::test]
async fn find_matches_names_without_accents_and_ids() {
    let lab = Lab::with("accounts.signups = true").await;
    lab.import(CLASS, "").await.unwrap();
    let mut teacher = lab.teacher().await;
    for (text, found) in [("jose", 1), ("alfa, ana", 1), ("ANA", 2), ("#0043", 1), ("zulu", 0)] {
        assert_eq!(
            teacher.ok(&format!("find {text}")).await.the("accounts")["total"],
            found,
            "{text}"
        );
    }
    assert_eq!(lab.bot("mallory").await.ask("find ana").await.error(), "admin_only");
}

#[tokio::test]
async fn a_section_has_its_own_tournaments_and_sections_are_ranked_by_their_mean() {
    let lab = Lab::start().await;
    let (logins, _) = lab.import(CLASS, "").await.unwrap();
    let mut bots = Vec::new();
    for name in logins.column("name") {
        bots.push(logins.log_in(lab.address(), name).await);
    }
    let refusal = lab.server.admin("tournament create one section=lab").await.unwrap_err();
    assert_has(&refusal.to_string(), "Sections: Lab A, Lab B");
    assert_has(&lab.admin("tournament create one section=A").await, "section=Lab A");
    assert_eq!(bots[1].ask("join one").await.error(), "other_section");
    assert_eq!(bots[1].ok("menu").await.the("menu")["joinable"], json!([]));
    assert_eq!(bots[0].ok("menu").await.the("menu")["joinable"], json!(["one"]));
    assert_eq!(bots[0].ask("standings one sections").await.error(), "no_sections");

    // One of Lab B's two enters and stays away.
    lab.admin("tournament create all rank=skill rounds=1").await;
    let mut absent = bots.pop().unwrap();
    absent.ok("join all").await;
    absent.ok("quit").await;
    eventually(async || lab.admin("who").await.contains("2 players")).await;
    lab.admin("tournament set all break=0s").await;
    for bot in &mut bots {
        bot.ok("join all").await;
    }
    lab.admin("tournament start all").await;
    for bot in &mut bots {
        bot.play_round().await;
    }
    eventually(async || lab.admin("standings all").await.contains("FINAL")).await;
    let lab = lab.restart().await;
    let table = "1.     Lab A           1        100.00%\n2.     Lab B           2         50.00%";
    assert_has(&lab.admin("standings all sections").await, table);
}

#[tokio::test]
async fn real_names_ids_and_emails_reach_no_player_page_or_api() {
    let lab = Lab::start().await;
    let (logins, _) = lab.import(CLASS, "--names random").await.unwrap();
    let name = logins.column("name")[0];
    let mut bots = [logins.log_in(lab.address(), name).await];
    bots[0].ok("3").await;
    contest(&lab, "lab", "rounds=1", &mut bots).await;

    let mut public = String::new();
    for line in ["stats", "who", "leaderboard", "standings lab", "tournament"] {
        public += &format!("{:?}", bots[0].ok(line).await);
    }
    for path in [
        "/",
        "/tournament/lab",
        "/live/hall",
        "/live/tournament/lab",
        "/api/leaderboard",
        "/api/tournaments/lab",
        "/metrics",
    ] {
        let response = get(lab.web(), path).await;
        assert_eq!(response.status, 200, "{path}");
        public += &response.body;
    }
    for subject in ["leaderboard", "tournament lab", "accounts"] {
        for format in ["csv", "json"] {
            let export = format!("export {subject} --format {format}");
            assert_has(&lab.command(&export).await.unwrap(), "aalfa@example.edu");
            public += &lab.command(&format!("{export} --no-answers")).await.unwrap();
        }
    }
    assert!(public.contains(name) && !public.contains("Alfa") && !public.contains("aalfa"));
    let header = lab.sheet("export tournament lab").await.header;
    assert!(header.ends_with("accuracy_millionths,full_name,student_id,email,section"), "{header}");
}
