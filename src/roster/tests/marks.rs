//! Marks in the form that each system takes back.

use super::*;
use crate::roster::{Layout, Mark, MarkSheet, MarkedStudent};

fn defuse(text: &str) -> String {
    if text.starts_with('=') { format!("'{text}") } else { text.to_owned() }
}

/// The first student has a mark, and the second has none.
fn sheet(layout: Layout, title: &str, first: &Student, second: &Student) -> MarkSheet {
    let marked = vec![
        MarkedStudent { student: first, marks: vec![Mark::Score("87.5".into())] },
        MarkedStudent { student: second, marks: vec![Mark::Blank] },
    ];
    layout.mark_sheet(vec![title.to_owned()], marked, defuse)
}

fn lines(sheet: &MarkSheet) -> Vec<String> {
    [&sheet.header].into_iter().chain(&sheet.rows).map(|cells| cells.join("|")).collect()
}

#[test]
fn each_system_gets_its_own_form() {
    for (file, expected) in [
        (
            "canvas.csv",
            &[
                "Student|ID|SIS User ID|SIS Login ID|Section|Games",
                "Points Possible|||||100",
                "Alfa, Ana|5100|0010001|aalfa|Lab A|87.5",
                "Anvil, Ana|5102|0010003|aanvil|Lab B|",
            ][..],
        ),
        (
            "moodle.csv",
            &[
                "First name|Last name|ID number|Email address|Games",
                "Ana|Alfa|0010001|aalfa@example.edu|87.5",
                "Ana|Anvil|0010003|aanvil@example.edu|",
            ],
        ),
        (
            "blackboard.xls",
            &[
                "Last Name|First Name|Username|Student ID|Games",
                "Alfa|Ana|aalfa|0010001|87.5",
                "Anvil|Ana|aanvil|0010003|",
            ],
        ),
        (
            "brightspace.csv",
            &[
                "OrgDefinedId|Username|Games Points Grade|End-of-Line Indicator",
                "#0010001|#aalfa|87.5|#",
                "#0010003|#aanvil||#",
            ],
        ),
        (
            "classroom.csv",
            &[
                "Last Name|First Name|Email Address|Games",
                "Alfa|Ana|aalfa@example.edu|87.5",
                "Anvil|Ana|aanvil@example.edu|",
            ],
        ),
        (
            "spreadsheet.csv",
            &[
                "Name|Student ID|Section|Games",
                "Ana Alfa|0010001|Lab A|87.5",
                "Ana Anvil|0010003|Lab B|",
            ],
        ),
        ("names.txt", &["Name|Games", "Ana Alfa|87.5", "Ana Anvil|"]),
    ] {
        let list = sample(file);
        let sheet =
            sheet(list.layout, "Games", &list.students[0].student, &list.students[2].student);
        assert_eq!(lines(&sheet), expected);
        assert_eq!(sheet.warning, "", "{file}");
    }
}

#[test]
fn canvas_gets_its_columns_back_in_its_own_order_with_a_latecomer_fitted_in() {
    let exported = read(
        "Section,Integration ID,SIS Login ID,SIS User ID,ID,FirstName,LastName\nA,i1,aa,,5100,Ana,Alfa",
    );
    let latecomer = read("Name,ID\nBo Bravo,007");
    let sheet = sheet(
        exported.layout,
        "Games",
        &exported.students[0].student,
        &latecomer.students[0].student,
    );
    assert_eq!(
        lines(&sheet),
        [
            "LastName|FirstName|ID|SIS User ID|SIS Login ID|Integration ID|Section|Games",
            "Points Possible|||||||100",
            "Alfa|Ana|5100||aa|i1|A|87.5",
            "Bo Bravo|||007||||",
        ]
    );
}

#[test]
fn formulas_are_defused_and_students_that_the_system_cannot_find_are_named() {
    let list = read("Name,Username\n=Ana(),=a\nBo Bravo,\n");
    let sheet =
        sheet(Layout::Blackboard, "=1", &list.students[0].student, &list.students[1].student);
    assert_eq!(
        lines(&sheet),
        ["Last Name|First Name|Username|Student ID|'=1", "'=Ana()||'=a||87.5", "Bo Bravo||||"]
    );
    assert_has(
        &sheet.warning,
        "\"Username\" will reject those who have no user name:\n  Bo Bravo\n",
    );
}
