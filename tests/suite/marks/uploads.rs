//! Marks on their way back to the system that the class list came from.

use super::{ONE_GAME, play_an_attempt};
use crate::support::{Lab, assert_has, class_list};

#[tokio::test]
async fn canvas_gets_no_blank_that_can_be_avoided_and_no_byte_order_mark() {
    let lab = Lab::start().await;
    let (logins, _) =
        lab.import(&std::fs::read_to_string(class_list("canvas.csv")).unwrap(), "").await.unwrap();
    let names = logins.column("name");
    for name in ["begun", "untouched"] {
        lab.admin(&format!("homework create {name} {ONE_GAME} due=1d")).await;
    }
    play_an_attempt(&mut logins.log_in(lab.address(), names[0]).await, "begun").await;
    lab.admin(&format!("homework excuse begun {}", names[1])).await;

    for command in ["export gradebook --lms --items", "admin export gradebook --lms --items"] {
        let mut words: Vec<&str> = command.split(' ').collect();
        words.splice(1..1, ["--data", "."]);
        let file =
            crate::support::run(crate::support::gamehall(lab.data()).args(words)).await.unwrap();
        assert!(file.starts_with("Student,") && !file.contains("untouched"), "{file}");
        assert_eq!(
            crate::support::Sheet::read(&file).column("Gamehall begun")[..4],
            ["100", "100.00", "EX", ""]
        );
    }
    let reply = lab.teacher().await.ok("export gradebook --lms --items").await;
    let said = reply.the("export")["note"].as_str().unwrap().to_owned();
    assert_has(&said, "nobody has a mark in it: Gamehall untouched");
    assert_has(&said, &format!("Blank cells: {}. The upload erases", names.len() - 2));
    assert_has(&said, "out of 100");
}

#[tokio::test]
async fn blackboard_gets_its_own_heading_back() {
    let lab = Lab::start().await;
    let heading = "Gamehall hw [Total Pts: 100 Score] |4711";
    let file = format!(
        "Last Name,First Name,Username,Availability,{heading},Gamehall hw |99\nAlfa,Ana,aa1,Yes,,\n"
    );
    lab.import(&file, "").await.unwrap();
    lab.admin(&format!("homework create hw {ONE_GAME} due=1d")).await;
    lab.admin("homework set hw due=0s").await;
    assert_eq!(lab.sheet("export gradebook --lms --items").await.column(heading), ["0.00"]);
}

#[tokio::test]
async fn a_column_is_read_only_under_a_heading_that_can_mean_one_thing() {
    let lab = Lab::start().await;
    let said = async |headings: &str| {
        let file = format!("Name,ID,{headings}\nAna A,1,Freshman,L1\nBen B,2,Sophomore,L2\n");
        lab.import(&file, "--dry-run").await.map(|(_, said)| said)
    };
    assert_has(&said("Class,SectionId").await.unwrap(), "section: \"SectionId\"");
    let neither = said("Class,Room").await.unwrap();
    assert!(
        !neither.contains("Sections (") && neither.contains("--section-column Class"),
        "{neither}"
    );
    assert_has(&said("Class,Roll No").await.unwrap_err(), "choose one with --id-column");
    assert_has(
        &said("Group,Section").await.unwrap_err(),
        "\"Group\", \"Section\"; choose one with --section-column",
    );
}
