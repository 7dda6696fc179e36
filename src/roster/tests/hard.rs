//! Lists that name several sections, lack headings, or hold more than enrolled students.

use super::*;
use crate::roster::{PlanOptions, closing_warning, describe_list, describe_plan, plan_import};

fn hard(file: &str, options: &ReadOptions) -> Result<ClassList, String> {
    read_class_list(&sample_bytes(&format!("hard/{file}")), options)
        .map_err(|error| error.to_string())
}

fn new_accounts(list: &ClassList) -> String {
    describe_plan(
        &plan_import(list, &[], &[], PlanOptions::default(), |_| true, &mut rand::rng()).unwrap(),
    )
}

#[test]
fn a_student_is_in_every_section_that_their_cell_or_their_rows_name() {
    for (file, sizes) in [
        ("two-sections.csv", "Sections (3):\n  Lab A: 3\n  Lab B: 2\n  Lecture 1: 3\n"),
        ("several-groups.csv", "Sections (3):\n  Lab A: 2\n  Lab B: 1\n  Team 3: 1\n"),
        ("row-per-enrolment.csv", "Sections (3):\n  Lab A: 1\n  Lab B: 1\n  Lecture 1: 2\n"),
    ] {
        assert_has(&describe_list(&sample(&format!("hard/{file}"))), sizes);
    }
    assert_eq!(
        students(&sample("hard/row-per-enrolment.csv"))[1],
        "Ben Bravo|0010002||bbravo@example.edu|Lecture 1, Lab B"
    );
    assert_has(
        &refusal("Name,ID,Section\nAna,1,A\nAna,1,B\nBo,1,C\n"),
        "rows 2 and 4 have the same ID",
    );
    assert_has(&refusal("Name,Section\nAna,A\nAna,B\n"), "rows 2 and 3 have the same name");
}

#[test]
fn a_column_that_could_be_what_is_missing_gets_a_warning_with_its_flag() {
    assert_has(&closing_warning(&sample("hard/german.csv")), "--id-column ID-Nummer\n");
    let warning = closing_warning(&sample("hard/own-headings.csv"));
    let flags: Vec<&str> =
        warning.lines().map(|line| line.split_once("with ").unwrap().1).collect();
    assert_eq!(
        flags,
        ["--id-column Matric", "--email-column \"Uni mail\"", "--section-column Tutorial"]
    );

    let declined = columns(&[(Field::Id, "Matric"), (Field::Email, ""), (Field::Section, "")]);
    assert_eq!(closing_warning(&hard("own-headings.csv", &declined).unwrap()), "");
    for file in SAMPLES {
        assert_eq!(closing_warning(&sample(file)), "", "{file}");
    }
}

#[test]
fn a_file_with_no_headings_loses_nobody() {
    let numbers =
        [(Field::LastName, "2"), (Field::FirstName, "3"), (Field::Section, "4"), (Field::Id, "5")];
    let list =
        hard("no-header.csv", &ReadOptions { no_header: true, ..columns(&numbers) }).unwrap();
    assert_eq!(
        students(&list),
        ["Ana Alfa|0010001|||Lab A", "Ben Bravo|0010002|||Lab B", "Cy Charlie|0010003|||Lab A"]
    );
    assert_has(&closing_warning(&list), "--email-column 6");

    let first_row = columns(&[(Field::LastName, "Alfa"), (Field::FirstName, "Ana")]);
    assert_has(&hard("no-header.csv", &first_row).unwrap_err(), "row 1, looks like a student");
    let no_name = ReadOptions { no_header: true, ..columns(&[(Field::Id, "5")]) };
    assert_has(&hard("no-header.csv", &no_name).unwrap_err(), "counting from 1");
    let too_far = ReadOptions { no_header: true, ..columns(&[(Field::Name, "7")]) };
    assert_has(&hard("no-header.csv", &too_far).unwrap_err(), "--name-column names no column");
}

#[test]
fn those_who_have_left_are_skipped_whichever_status_says_so() {
    let list = sample("hard/roles-and-status.csv");
    assert_eq!(students(&list), ["Ana Alfa|0010001||aalfa@example.edu"]);
    assert_eq!(skipped(&list)[0], "3: Ben Bravo has the status Dropped");
    let list = read("Name,Fee status,Enrolment Status\nAna,Paid,Active\nBo,Paid,WITHDRAWN\n");
    assert_eq!(students(&list), ["Ana"]);
    let both = "Name,Aid Status,Enrolment Status\nAna,Withdrawn,Enrolled\nBo,,Dropped\n";
    assert_has(&refusal(both), "choose one with --status-column");
    assert_has(&describe_list(&read("Name,Status\nAna,\nBo,Dropped\n")), "such as \"Dropped\"");
}

#[test]
fn an_account_is_named_after_a_preferred_name_and_never_a_placeholder() {
    let accounts = new_accounts(&sample("hard/preferred-name.csv"));
    assert_has(&accounts, "Anastasia Alfa (0010001): Sam.A\n  Ben Bravo (0010002): Ben.B\n");
    assert!(!accounts.contains(": FNU") && !accounts.contains(": Charlie"), "{accounts}");
    for (file, name) in [
        ("Name,Preferred Pronouns\nAna Alfa,she", "Ana.A"),
        ("Name,Preferred Last Name,Preferred First Name\nAna Alfa,Oscar,Sam", "Sam.A"),
        ("Name,Preferred\nAna Alfa,N/A", "Ana.A"),
        ("Name,Preferred name\nFNU Alfa,\"Alfa, Sam\"", "Sam.A"),
        ("First,Last\nAna,LNU", "Ana"),
        ("Name,Preferred\nAna Alfa,None", "Ana.A"),
        ("Name,Preferred\nAna Alfa,Ms. Alfa", "Ana.A"),
        ("Name,Preferred\nXiaoming Wang,王小明", "Xiaoming.W"),
        ("Name,Preferred\nLina Li,Na", "Na.L"),
    ] {
        assert_has(&new_accounts(&read(file)), &format!(": {name}\n"));
    }
}

#[test]
fn the_teacher_can_name_the_encoding() {
    let options = ReadOptions { encoding: Some(encoding_rs::MACINTOSH), ..ReadOptions::default() };
    assert_eq!(students(&hard("mac-roman.csv", &options).unwrap())[1], "Jörg Müller|0010002");
}

#[test]
fn a_preferred_first_name_is_no_part_of_a_real_name_that_the_file_has() {
    for (file, found) in [
        ("Name,Preferred First Name\nRobert Zulu,Bob", "Robert Zulu: Bob.Z"),
        ("Name,Preferred First Name\n\"Zulu, Robert\",Bob", "Robert Zulu: Bob.Z"),
        ("Legal First Name,Preferred First Name,Last Name\nRobert,Bob,Zulu", "Robert Zulu: Bob.Z"),
        ("Preferred First Name,Last Name\nBob,Zulu", "Bob Zulu: Bob.Z"),
    ] {
        assert_has(&new_accounts(&read(file)), &format!("  {found}\n"));
    }
}

#[test]
fn the_warning_sees_past_an_odd_cell_a_date_and_the_headings_of_classroom() {
    let flags = |file: &str| {
        let warning = closing_warning(&read(file));
        let flags = warning.lines().map(|line| line.split_once("with ").unwrap().1.to_owned());
        flags.collect::<Vec<_>>().join(" ")
    };
    let odd_cell = "Name,Matric,Born\nAna,10001,2005-03-04\nBen,pending,2005-04-05\n\
        Cy,10003,2005-05-06\nDi,10004,2005-06-07\n";
    assert_eq!(flags(odd_cell), "--id-column Matric");
    let like_classroom = "First Name,Last Name,Email Address,Matric,Tutorial,Quiz\n\
        Ana,Alfa,a@example.edu,10001,T1,8\nBen,Bravo,b@example.edu,10002,T2,9.5\n";
    assert_eq!(flags(like_classroom), "--id-column Matric --section-column Tutorial");
}

#[test]
fn a_student_is_not_taken_for_headings_by_their_role_or_by_a_letter_in_their_id() {
    let with_roles = "Ana Alfa,0010001,Student\nBen Bravo,0010002,Student\nCy Charlie,0010003,TA\n";
    assert_has(&refusal(with_roles), "row 1, looks like a student");
    let with_letters = b"Ana Alfa,S1234567,Lab A\nBen Bravo,S1234568,Lab B\n";
    let refused = read_class_list(with_letters, &columns(&[(Field::Name, "Ana Alfa")]));
    assert_has(&refused.unwrap_err().to_string(), "row 1, looks like a student");
    assert_eq!(students(&read("Name,20260915\nAna Alfa,present\n")), ["Ana Alfa"]);
}
