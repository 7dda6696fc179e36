//! Which tournaments count for whom, and the marks that come of them.

use crate::support::{Bot, Lab, assert_has, class_list, contest, gamehall, marked_contest};

const CLASS: &str = "Name,Student ID,Section\nAna Alfa,1,A\nBen Bravo,2,A\nCy Delta,3,B\n";

async fn class() -> (Lab, Vec<Bot>) {
    let lab = Lab::with("accounts.signups = true").await;
    let (logins, _) = lab.import(CLASS, "").await.unwrap();
    let mut bots = Vec::new();
    for name in ["Ana.A", "Ben.B", "Cy.D"] {
        bots.push(logins.log_in(lab.address(), name).await);
    }
    (lab, bots)
}

async fn marks(lab: &Lab, flags: &str) -> Vec<String> {
    let sheet = lab.sheet(format!("export gradebook {flags}").trim_end()).await;
    sheet.column("mark").into_iter().map(str::to_owned).collect()
}

#[tokio::test]
async fn a_mark_is_the_mean_over_the_marked_tournaments_that_the_student_could_enter() {
    let (lab, mut bots) = class().await;
    contest(&lab, "fun", "rounds=1", &mut bots[1..]).await;
    assert_eq!(marks(&lab, "").await, ["", "", ""]);

    marked_contest(&lab, "one", "", &mut bots[..2]).await;
    marked_contest(&lab, "two", "section=A", &mut bots[..1]).await;
    // Neither moving a student nor adding one changes whom those counted for.
    lab.import("Name,Student ID,Section\nCy Delta,3,A\nDee Echo,4,A\n", "").await.unwrap();
    marked_contest(&lab, "three", "", &mut bots[2..]).await;

    let sheet = lab.sheet("export gradebook").await;
    let start = "name,full_name,student_id,email,section,mark,one_mark,one_status,two_mark";
    assert!(sheet.header.starts_with(start), "{}", sheet.header);
    assert_eq!(sheet.column("mark"), ["66.67", "33.33", "50.00", "0.00"]);
    assert_eq!(sheet.column("two_mark"), ["100.00", "0.00", "", ""]);
    assert_eq!(marks(&lab, "--best 2").await, ["100.00", "50.00", "50.00", "0.00"]);
    assert_eq!(marks(&lab, "--skip three").await, ["100.00", "50.00", "0.00", ""]);
    assert_eq!(marks(&lab, "--only three,TWO").await, ["50.00", "0.00", "100.00", "0.00"]);
    let refusal = lab.command("export gradebook --only fun").await.unwrap_err();
    assert_has(&refusal, "gamehall export tournament fun");
    assert_has(&refusal, "tournament set fun counts=fun");
    assert_has(
        &lab.command("export gradebook --only four").await.unwrap_err(),
        "fun, one, two, three",
    );

    let _own = lab.bot("ana").await;
    assert_has(&lab.admin("link ana 1").await.replace('\n', " "), "in one, two no longer count");
    lab.admin("link Ana.A 1").await;
    lab.admin("tournament excuse three Ana.A").await;
    lab.admin("tournament delete two confirm").await;
    assert_eq!(marks(&lab, "").await, ["100.00", "50.00", "50.00", "0.00"]);
    lab.admin("tournament excuse three Ana.A off").await;
    assert_eq!(marks(&lab, "").await[0], "50.00");
}

#[tokio::test]
async fn being_removed_is_zero_and_a_tournament_belongs_to_the_season_in_which_it_started() {
    let (lab, mut bots) = class().await;
    marked_contest(&lab, "old", "", &mut bots[2..]).await;
    lab.admin("tournament create late counts=late rank=skill rounds=2 break=0s").await;
    lab.admin("season spring confirm").await;
    for bot in &mut bots[..2] {
        bot.ok("join late").await;
    }
    lab.admin("tournament start late").await;
    for bot in &mut bots[..2] {
        bot.play_round().await;
    }
    bots[1].wait_for_prompt("begin").await;
    lab.admin("tournament remove late Ben.B").await;
    bots[0].play_to_the_end().await;

    assert_eq!(marks(&lab, "").await, ["100.00", "0.00", "0.00"]);
    assert_eq!(marks(&lab, "--season first").await, ["0.00", "0.00", "100.00"]);
    assert_has(&lab.admin("tournament").await, "finished  spring\nold ");
}

#[tokio::test]
async fn with_no_class_list_each_account_has_a_row() {
    let lab = Lab::start().await;
    let mut bots = [lab.bot("bob").await, lab.bot("alice").await];
    marked_contest(&lab, "one", "", &mut bots[..1]).await;
    lab.bot("carol").await;
    assert_eq!(marks(&lab, "").await, ["0.00", "100.00", ""]);
    assert_has(&lab.command("export gradebook --lms").await.unwrap_err(), "needs a class list");
}

#[tokio::test]
async fn marks_go_back_in_the_form_that_the_list_came_in() {
    let lab = Lab::with("accounts.signups = true").await;
    let canvas = std::fs::read_to_string(class_list("canvas.csv")).unwrap();
    let (logins, _) = lab.import(&canvas, "").await.unwrap();
    let mut bots = [logins.log_in(lab.address(), logins.column("name")[0]).await];
    marked_contest(&lab, "one", "", &mut bots).await;
    contest(&lab, "two", "rank=skill rounds=1", &mut [lab.bot("stranger").await]).await;
    lab.admin("tournament set two counts=two").await;
    let mut export = gamehall(lab.data());
    let said = export.args(["export", "gradebook", "--data", "."]).output().await.unwrap().stderr;
    assert_has(&String::from_utf8(said).unwrap(), "not on the class list: stranger");
    let upload = lab.command("export gradebook --lms --only one").await.unwrap();
    assert_has(&upload, "Student,ID,SIS User ID,SIS Login ID,Section,Gamehall first\r\n");
    assert_has(&upload, "\"Alfa, Ana\",5100,0010001,aalfa,Lab A,100.00\r\n");
}
