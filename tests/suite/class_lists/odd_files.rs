//! Class lists with several sections, no headings or the wrong IDs, through the real command.

use serde_json::json;

use crate::support::{Lab, Sheet, assert_has, class_list, gamehall, marked_contest, run};

fn hard(file: &str) -> String {
    std::fs::read_to_string(class_list(&format!("hard/{file}"))).unwrap()
}

#[tokio::test]
async fn a_student_in_a_lecture_and_a_lab_plays_and_is_marked_with_the_lab() {
    let lab = Lab::start().await;
    let (logins, _) = lab.import(&hard("two-sections.csv"), "").await.unwrap();
    assert_eq!(logins.cell("Ana.A", "section"), "Lab A and Lecture 1");
    let lab = lab.restart().await;
    let slips = lab.sheet("roster slips --section b").await;
    assert_eq!(slips.column("name"), ["Ben.B", "Cy.C"]);
    let mut bots = vec![
        logins.log_in(lab.address(), "Ana.A").await,
        slips.log_in(lab.address(), "Cy.C").await,
    ];
    marked_contest(&lab, "lab", "section=Lab A", &mut bots).await;
    let marks = lab.sheet("export gradebook").await;
    assert_eq!(marks.column("mark"), ["100.00", "", "100.00", "0.00"]);

    bots.push(slips.log_in(lab.address(), "Ben.B").await);
    marked_contest(&lab, "all", "", &mut bots).await;
    let reply = lab.teacher().await.ok("standings all sections").await;
    let rows = reply.the("section_standings")["rows"].as_array().unwrap();
    let sizes = Vec::from_iter(rows.iter().map(|row| json!([row["section"], row["entrants"]])));
    assert_eq!(sizes, [json!(["Lab A", 2]), json!(["Lab B", 2])]);
}

#[tokio::test]
async fn the_closing_warning_s_flag_fills_in_the_same_students() {
    let lab = Lab::start().await;
    let (_, said) = lab.import(&hard("german.csv"), "").await.unwrap();
    assert!(said.ends_with("import again with --id-column ID-Nummer\n"), "{said}");
    let (new, _) = lab.import(&hard("german.csv"), "--id-column ID-Nummer").await.unwrap();
    assert!(new.rows.is_empty());
    assert_eq!(lab.sheet("export accounts").await.column("student_id"), ["0010001", "0010002"]);
}

#[tokio::test]
async fn the_refusal_of_a_file_with_no_headings_ends_with_a_command_that_works() {
    let desk = tempfile::tempdir().unwrap();
    std::fs::write(desk.path().join("class.csv"), hard("no-header.csv")).unwrap();
    let refusal =
        run(gamehall(desk.path()).args(["roster", "import", "class.csv"])).await.unwrap_err();
    let (_, advised) = refusal.trim_end().rsplit_once(" roster ").unwrap();
    let logins = run(gamehall(desk.path()).arg("roster").args(advised.split(' '))).await;
    let logins = Sheet::read(&logins.unwrap());
    assert_eq!(logins.column("name"), ["Ana.A", "Ben.B", "Cy.C"]);
    assert_eq!(logins.column("student_id"), ["0010001", "0010002", "0010003"]);
}

#[tokio::test]
async fn the_same_class_under_other_ids_stops_unless_it_is_forced() {
    let lab = Lab::start().await;
    lab.import(&hard("other-ids-1.csv"), "").await.unwrap();
    let refusal = lab.import(&hard("other-ids-2.csv"), "").await.unwrap_err();
    assert_has(&refusal, "3 of the 3 students are on the list already");
    assert_has(&refusal, "the column \"ID\"");
    let both = "Name,ID,Matric\nAna Alfa,5100,0010001\n";
    assert_has(&lab.import(both, "").await.unwrap_err(), "--id-column Matric,");
    assert_eq!(lab.sheet("export accounts").await.rows.len(), 3);
    lab.import(&hard("other-ids-2.csv"), "--force").await.unwrap();
    assert_eq!(lab.sheet("export accounts").await.rows.len(), 6);
}

#[tokio::test]
async fn an_upload_keeps_leading_zeros_and_names_the_rows_that_would_fail() {
    let lab = Lab::start().await;
    lab.import(&std::fs::read_to_string(class_list("canvas.csv")).unwrap(), "").await.unwrap();
    lab.import(&hard("zeros-lost.csv"), "").await.unwrap();
    assert_eq!(lab.sheet("export gradebook --lms").await.column("SIS User ID")[1], "0010001");

    let desk = tempfile::tempdir().unwrap();
    run(gamehall(desk.path()).args(["roster", "import", &class_list("hard/several-groups.csv")]))
        .await
        .unwrap();
    let export = gamehall(desk.path()).args(["export", "gradebook", "--lms"]).output().await;
    let said = String::from_utf8(export.unwrap().stderr).unwrap();
    assert_has(
        &said,
        "have no ID:\n  Cy Charlie (ccharlie@example.edu)\nMatch on \"Email address\"",
    );
}

#[tokio::test]
async fn a_stored_list_gets_its_memberships_in_the_upgrade_and_no_mark_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (fixtures, file) = (
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v2"),
        folder.path().join("gamehall.db"),
    );
    std::fs::copy(format!("{fixtures}/gamehall.db"), &file).unwrap();
    let joined = "UPDATE students SET section = 'Lab A and Lecture 1' WHERE section = 'Lab B'";
    rusqlite::Connection::open(file).unwrap().execute(joined, []).unwrap();

    let lab = Lab::in_folder(folder, "").await;
    let released = std::fs::read_to_string(format!("{fixtures}/gradebook-first.csv")).unwrap();
    let marks = lab.sheet("export gradebook --season first").await;
    assert_eq!(marks.column("mark"), Sheet::read(&released).column("mark"));
    let everyone = format!("for {} students", marks.rows.len());
    assert_has(
        &lab.admin("tournament create x counts=x rank=skill section=Lab A").await,
        &everyone,
    );
}
