//! The files in `tests/fixtures/rosters`, as they are.

use super::*;
use crate::roster::{Layout, describe_list};

const CLASS: [[&str; 4]; 6] = [
    ["Ana Alfa", "0010001", "aalfa", "Lab A"],
    ["Zoë Bravo-Peña", "0010002", "zbravo", "Lab A"],
    ["Ana Anvil", "0010003", "aanvil", "Lab B"],
    ["Jean Luc O'Charlie", "0010004", "jocharlie", "Lab B"],
    ["雷 李", "0010005", "lli", "Lab B"],
    ["İpek Delta", "0010006", "idelta", "Lab A"],
];

#[test]
fn every_sample_gives_the_same_class() {
    for (file, layout, rows, shape) in [
        ("canvas.csv", Layout::Canvas, &[4, 5, 6, 7, 8, 9][..], "NAME|ID|USER||SECTION"),
        ("moodle.csv", Layout::Moodle, &[2, 3, 4, 5, 6, 7], "NAME|ID||EMAIL|SECTION"),
        ("blackboard.xls", Layout::Blackboard, &[2, 3, 4, 5, 6, 7], "NAME|ID|USER"),
        ("brightspace.csv", Layout::Brightspace, &[2, 3, 4, 5, 6, 7], "NAME|ID|USER|EMAIL"),
        ("classroom.csv", Layout::Classroom, &[3, 4, 5, 6, 7, 8], "NAME|||EMAIL"),
        ("spreadsheet.csv", Layout::Spreadsheet, &[4, 5, 7, 8], "NAME|ID|||SECTION"),
        ("names.txt", Layout::Names, &[1, 2, 3, 4, 5, 6], "NAME"),
        ("workbook.xlsx", Layout::Spreadsheet, &[4, 5, 6, 7, 8, 9], "NAME|ID||EMAIL|SECTION"),
    ] {
        let expected = CLASS.map(|[name, id, user, section]| {
            let line = shape.replace("EMAIL", "USER@example.edu").replace("USER", user);
            line.replace("ID", id).replace("SECTION", section).replace("NAME", name)
        });
        let list = sample(file);
        assert_eq!(list.layout, layout, "{file}");
        assert_eq!(students(&list), expected[..rows.len()], "{file}");
        assert_eq!(list.students.iter().map(|row| row.row).collect::<Vec<_>>(), rows, "{file}");
    }
}

#[test]
fn the_summary_names_the_columns_used_and_the_rows_skipped() {
    assert_eq!(
        describe_list(&sample("canvas.csv")),
        r#"Found 6 students in a Canvas export (UTF-8 text).
Columns used (4):
  name: "Student", such as "Alfa, Ana"
  ID: "SIS User ID", such as "0010001"
  user name: "SIS Login ID", such as "aalfa"
  section: "Section", such as "Lab A"
Other columns (3):
  "ID", such as "5100"
  "Quiz 1 (7701)", such as "8"
  "Current Score", such as "80"
Sections (2):
  Lab A: 3
  Lab B: 3
A name with a comma is read as "Last, First".
Rows skipped, besides empty ones (3):
  row 2: it says how grades are posted
  row 3: it gives the points of each assignment
  row 10: it is the system's own test student
"#
    );
    let text = describe_list(&sample("spreadsheet.csv"));
    assert_has(&text, "(windows-1252 text).\nThat encoding is a guess.");
    assert_has(&text, "row 1: it is above the headings");
}

#[test]
fn the_stored_words_of_layouts_never_change() {
    let words = "canvas brightspace blackboard moodle classroom spreadsheet names";
    let layouts: Vec<Layout> = words.split(' ').filter_map(Layout::from_word).collect();
    assert_eq!(layouts, <Layout as strum::IntoEnumIterator>::iter().collect::<Vec<_>>());
    assert_eq!(Layout::from_word("Canvas"), None);
}

#[test]
fn a_hand_made_file_does_not_replace_the_system_that_marks_go_to() {
    assert_eq!(Layout::Names.or_earlier(Some(Layout::Canvas)), Layout::Canvas);
    assert_eq!(Layout::Moodle.or_earlier(Some(Layout::Canvas)), Layout::Moodle);
    assert_eq!(Layout::Names.or_earlier(None), Layout::Names);
}
