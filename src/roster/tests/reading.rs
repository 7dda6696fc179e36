//! Lists as people save and type them.

use super::*;
use crate::roster::{Layout, describe_list};

#[test]
fn the_way_a_table_was_saved_makes_no_difference() {
    for file in [
        "Name,ID,Section\nZoë O'Hara,007,A\n",
        "NAME ;student_no;Group;\r\n Zoë  O'Hara ;007;A;\r\n;;;\r\n",
        "Section\tStudent ID\tFull name\rA\t007\tZoe\u{308}\u{a0}O\u{2019}Hara",
        "sep=,\nStudents\n\nName, ID, Section\n\"O'Hara, Zoë\", ００７, A\n",
        "```csv\nName,ID,Section\nZoë O'Hara,\"=\"\"007\"\"\",A\n```\n",
        "No.,Name,ID,Student ID,Class,Section\n1,Zoë O'Hara,1,'007,Red,A\n",
        "Name;Vorname;Matrikelnummer;Gruppe\nO'Hara;Zoë;007;A\n",
        "Nombre;Apellidos;Matrícula;Grupo\nZoë;O'Hara;007;A\n",
        "Name,First name,ID,Section\nZoë O'Hara,Zoë,007,A\n",
        "Name,ID,Section,Notes\nZoë O'Hara,007.0,A,\"late,\nsays \"\"bus\"\"\"\n",
    ] {
        assert_eq!(students(&read(file)), ["Zoë O'Hara|007|||A"], "{file}");
    }
}

#[test]
fn rows_are_numbered_as_in_a_spreadsheet() {
    let list = read("\n\nName,Notes\r\nAna Alfa,\"two\r\nlines\"\r\n\r\n,\r\nBo Bravo,\r\n");
    assert_eq!(list.students.iter().map(|row| row.row).collect::<Vec<_>>(), [4, 7]);
}

#[test]
fn rows_that_are_not_students_are_skipped_with_a_reason() {
    let list = read(
        "Name,ID,Role\nLab A,,\nAna Alfa,1,Learner\nTim Tango,2,Course Builder\n,3,\n\
         Name,ID,Role\nBo Bravo,,\nTotal students: 2,2,\n",
    );
    assert_eq!(students(&list), ["Ana Alfa|1", "Bo Bravo"]);
    assert_eq!(
        skipped(&list),
        [
            "2: \"Lab A\" looks like a title, a note or a total",
            "4: its role is Course Builder",
            "5: it has no name",
            "6: it repeats the headings",
            "8: \"Total students: 2\" looks like a title, a note or a total",
        ]
    );
    assert_has(&describe_list(&list), "Students with no ID (1):\n  row 7: Bo Bravo\n");
}

#[test]
fn an_unknown_role_is_a_student_when_no_role_says_student() {
    let list = read("Name,Role\nAna Alfa,Cursist\nTim Tango,Teaching Assistant\n");
    assert_eq!(students(&list), ["Ana Alfa"]);
}

#[test]
fn canvas_falls_back_on_its_own_id() {
    let list = read(
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section\n\
         Alfa,Ana,5100,,aalfa,A\nStudent,Test,5101,007,real,A\nStudent,Test,5199,,3f9c,A\n",
    );
    assert_eq!(students(&list), ["Ana Alfa|5100|aalfa||A", "Test Student|007|real||A"]);

    let list = read("Student,ID,Section\nPoints Possible,,\n\"Alfa, Ana\",5100,A\n");
    assert_eq!(list.layout, Layout::Canvas);
    assert_eq!(students(&list), ["Ana Alfa|5100|||A"]);
}

#[test]
fn older_moodle_and_blackboard_s_preview_user_are_known() {
    let list = read("First name,Surname,ID number,Email address\nAna,Alfa,,a@example.edu\n");
    assert_eq!(list.layout, Layout::Moodle);
    assert_eq!(students(&list), ["Ana Alfa|||a@example.edu"]);

    let list =
        read("Last Name,First Name,Username,Availability\nA,Ana,a,Yes\nT,Tim,t_previewuser,Yes");
    assert_eq!(skipped(&list), ["3: it is the system's own test student"]);
}

#[test]
fn a_list_of_names_may_be_numbered_titled_or_last_name_first() {
    for file in [
        "Ana Alfa\n\nBo Bravo\n",
        "Name\nAlfa, Ana\n\"Bravo, Bo\"\n",
        "Programming 1, autumn\n1. Ana Alfa\n2) Bo Bravo\n",
        "Evening class\n\n- Ana Alfa\n* Bo Bravo\n",
        "Class list\nLab A\nAna Alfa;\nLate joiners:\nBo Bravo,\n",
    ] {
        let list = read(file);
        assert_eq!(list.layout, Layout::Names, "{file}");
        assert_eq!(students(&list), ["Ana Alfa", "Bo Bravo"], "{file}");
    }
    assert_eq!(students(&read("Student 1\nStudent 2\n")), ["Student 1", "Student 2"]);
    assert_has(
        &describe_list(&read("Computer Science\n\nAna Alfa\n")),
        "\"Computer Science\" is taken for a student. If it is a title, remove it.",
    );
}

#[test]
fn a_suffix_is_not_a_first_name() {
    let list = read("Martin King, Jr.\nRoe, Sr., Richard\n");
    assert_eq!(students(&list), ["Martin King, Jr.", "Richard Roe Sr."]);
}

#[test]
fn flags_name_columns_and_overrule_the_usual_headings() {
    let file =
        "Kurssi\nEtunimi;Sukunimi;#;ID;Tunnus;Posti;Group\nAna;Alfa;007;1;aa;a@example.edu;A\n";
    let options = columns(&[
        (Field::FirstName, "etunimi"),
        (Field::LastName, "Sukunimi"),
        (Field::Id, "#"),
        (Field::UserName, "Tunnus"),
        (Field::Email, "Posti"),
        (Field::Section, ""),
    ]);
    let list = read_class_list(file.as_bytes(), &options).unwrap();
    assert_eq!(students(&list), ["Ana Alfa|007|aa|a@example.edu"]);
    assert_eq!(Vec::from_iter(list.unused_columns().map(|one| &one.heading)), ["ID", "Group"]);

    let options = columns(&[(Field::Name, "Nimi")]);
    for file in ["Nimi\nAna Alfa\n", "Nimi,Ryhmä\nAna Alfa,A\n", "First,Last,Nimi\nA,B,Ana Alfa\n"]
    {
        assert_eq!(students(&read_class_list(file.as_bytes(), &options).unwrap()), ["Ana Alfa"]);
    }
}
