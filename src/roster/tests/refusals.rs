//! Files that cannot be read for certain.

use super::*;
use crate::roster::MAX_FILE_BYTES;

#[test]
fn a_refusal_names_its_cause() {
    for (file, cause) in [
        ("", "the file is empty"),
        ("Name,ID\n", "the file has no students"),
        ("Name,ID\n,1\n", "no students; the last row skipped was row 2: it has no name"),
        ("Nimi,ID\nAna,1\n", "the headings are: \"Nimi\", \"ID\"; name it with --name-column"),
        ("Surname,ID\nAlfa,1\n", "no heading says which column holds the names"),
        ("Students\nNimi;Ryhmä\nAna;A\n", "the likeliest headings are: \"Nimi\", \"Ryhmä\""),
        ("Nimi,Rooli\nAna,Student\n", "the likeliest headings are: \"Nimi\", \"Rooli\""),
        ("Ana,Alfa\nBo,Bravo\n", "row 1 is not just a name"),
        ("Ana Alfa\nBo Bravo 0010002\n", "row 2 is not just a name"),
        ("a@example.edu\nb@example.edu\n", "row 1 is not just a name"),
        (
            "Name,SID,Student No\nA,1,2\n",
            "the ID: \"SID\", \"Student No\"; choose one with --id-column",
        ),
        ("Name,ID\nAna,1\n\"Bo,2\nCy,3\n", "row 3 opens a quotation mark"),
        ("Name,ID\n\"Alfa, Ana,1\n\"Bravo, Bo\",2\n", "row 2 opens a quotation mark"),
        ("Name,ID\nAlfa, Ana,1\n", "row 2 has more cells than there are headings"),
        ("Name,ID,Note\nAna,1,late\nBo,2,\"\nCy,3,\"\n", "row 3 opens a quotation mark"),
        ("Name,ID\n\"Ana,1\nBo,2\n\"Cy,3\n", "row 2 opens a quotation mark"),
        ("Name,ID,Email\nAlfa, Ana,1001,\n", "row 2 has more cells than there are headings"),
        ("First,Last,ID\nAna,Alfa,1\nID,Last,First\n2,Bravo,Bo\n", "row 3 looks like headings"),
        ("Name:,Ms Smith,Class:,7B\nStudent,Mark\nAna Alfa,1\n", "row 2 looks like headings"),
        ("Name,ID\n?? ??,1\nBo,2\n", "row 2: the name has a ? in it"),
        ("Bo Bravo\n?ukasz Nowak\n", "row 2: the name has a ? in it"),
        ("Bo Bravo\n?? ??\n", "row 2: the name has a ? in it"),
        ("Name,ID\nAna,1.23457E11\n", "row 2: the ID is 1.23457E11, a number that"),
        ("Name,Username\nAna,1.23457E+11\n", "row 2: the user name is 1.23457E+11"),
        ("Name;ID\nAna;1,23457E+11\n", "row 2: the ID is 1,23457E+11, a number that"),
        ("Name,Section\nAna,#N/A\n", "row 2: the section is the spreadsheet error #N/A"),
        ("Name,ID\nZo\u{fffd},1\n", "row 2: the name has letters that were lost"),
        ("\u{1}\u{0}\u{0}\u{2}Workbook\u{0}", "neither text nor a readable .xlsx"),
    ] {
        assert_has(&refusal(file), cause);
    }
    assert_has(&refusal(format!("Name,ID\n{},1", "a".repeat(301))), "over 300 characters");
}

#[test]
fn what_only_looks_like_a_fault_is_read() {
    for (file, student) in [
        ("Name,ID,Address\nAna,1,\"1 High St,\nTown, County\"\n", "Ana|1"),
        ("Name,ID\nAna,1,\n", "Ana|1"),
        ("Name, ID\nAna, 1,\n", "Ana|1"),
        ("Name,ID\nAna,12E34\n", "Ana|12E34"),
        ("First,Last,Role\nSid,Alfa,Student\n", "Sid Alfa"),
        ("Name,ID,Role\nAna,1,Designer\n", "Ana|1"),
    ] {
        assert_eq!(details(&read(file).students[0].student), student, "{file}");
    }
    let surname_only = read("Name;Vorname\nAlfa;\n").students[0].student.reveal();
    assert_eq!((surname_only.first_name.as_str(), surname_only.last_name.as_str()), ("", "Alfa"));
}

#[test]
fn two_rows_that_could_be_one_student_are_refused_with_both() {
    for (file, cause) in [
        ("Name,ID\nAna,s1\nBo,s2\n\nCy,S1\n", "rows 2 and 5 have the same ID, s1"),
        ("Name,Email\nAna,a@x.edu\nBo,A@x.edu\n", "rows 2 and 3 have the same email, a@x.edu"),
        ("Name,ID\nAna Alfa,1\nAna Alfa,\n", "rows 2 and 3 have the same name, Ana Alfa"),
        ("Ana Alfa\nalfa, ana\n", "rows 1 and 2 have the same name"),
    ] {
        assert_has(&refusal(file), cause);
    }
    let twins = read("Name,ID,Email\nAna Alfa,1,home@x.edu\nAna Alfa,01,home@x.edu\n");
    assert_eq!(twins.students.len(), 2);
}

#[test]
fn a_flag_that_fits_nothing_is_refused() {
    let refusal = |file: &str, options: &ReadOptions| {
        read_class_list(file.as_bytes(), options).unwrap_err().to_string()
    };
    let options = columns(&[(Field::Id, "Number")]);
    assert_eq!(
        refusal("Name,ID\nAna,1\n", &options),
        "--id-column names no column; the headings are: \"Name\", \"ID\""
    );
    assert_has(&refusal("Ana Alfa\n", &options), "--id-column names no column");
    let options = ReadOptions { sheet: Some("Class".into()), ..ReadOptions::default() };
    assert_has(&refusal("Ana Alfa\n", &options), "--sheet is for .xlsx workbooks");
}

#[test]
fn ten_thousand_rows_and_ten_megabytes_are_the_most() {
    let mut file = String::from("Name,ID\n");
    for id in 0..10_000 {
        file += &format!("Ana,{id}\n");
    }
    assert_eq!(read(&file).students.len(), 10_000);
    assert_has(&refusal(file + "Bo,b\n"), "over 10000 rows");
    assert_has(&refusal("Ana\n".repeat(10_001)), "over 10000 rows");
    assert_has(&refusal(vec![b'a'; MAX_FILE_BYTES + 1]), "over 10 MB");
}
