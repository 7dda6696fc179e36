//! Passwords, the CSV of new accounts, and slips.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;
use crate::model::{Name, Password};
use crate::roster::{AddressLine, LOGIN_COLUMNS, Login, SlipDetails, random_password, slips_page};

fn login() -> Login {
    let list = read("Name,ID,Email,Section\n<b>Ana</b> Alfa,0010001,aalfa@example.edu,<i>A\n");
    Login {
        name: Name::unchecked("Ana.A"),
        password: Password::typed("dakorimuvesa"),
        student: list.students[0].student.clone(),
    }
}

fn slips(qr_url: Option<String>) -> String {
    let address = AddressLine { label: "<u>Terminal".into(), text: "nc <s>host 4000".into() };
    let details = SlipDetails { server_name: "<q>Hall".into(), addresses: vec![address], qr_url };
    slips_page(&[login(), login()], &[], &details).unwrap()
}

#[test]
fn slips_are_sorted_by_the_smallest_section_and_then_by_name() {
    let list = read(
        "Name,Section\nZoe Z,Course and Lab A\nAl A,\nBo B,Course and Lab B\nÉva E,Course and Lab A\n",
    );
    let class: Vec<&Student> = list.students.iter().map(|row| &row.student).collect();
    let logins = Vec::from_iter(class.iter().map(|&one| Login { student: one.clone(), ..login() }));
    let details = SlipDetails { server_name: String::new(), addresses: Vec::new(), qr_url: None };
    let page = slips_page(&logins, &class, &details).unwrap();
    assert!(["Éva E", "Zoe Z", "Bo B", "Al A"].map(|name| page.find(name).unwrap()).is_sorted());
}

#[test]
fn passwords_are_twelve_small_letters_from_the_whole_range() {
    let mut rng = StdRng::seed_from_u64(1);
    let passwords: HashSet<String> =
        (0..2000).map(|_| random_password(&mut rng).reveal().to_owned()).collect();
    assert_eq!(passwords.len(), 2000);
    for password in &passwords {
        assert_eq!(password.len(), 12);
        assert!(password.bytes().all(|byte| byte.is_ascii_lowercase()));
    }
    for start in [0, 2, 4, 6, 8, 10] {
        let syllables: HashSet<&str> = passwords.iter().map(|one| &one[start..start + 2]).collect();
        assert_eq!(syllables.len(), 65);
    }
}

#[test]
fn a_row_of_logins_follows_its_header_and_defuses_the_student_s_details() {
    assert_eq!(LOGIN_COLUMNS.join(","), "name,password,full_name,student_id,email,section");
    assert_eq!(
        login().cells(|text| format!("[{text}]")).join(","),
        "Ana.A,dakorimuvesa,[<b>Ana</b> Alfa],[0010001],[aalfa@example.edu],[<i>A]"
    );
}

#[test]
fn slips_show_the_login_as_text_and_no_id_or_email() {
    let page = slips(Some("http://192.0.2.7/play".into()));
    for shown in ["Ana.A", "dakorimuvesa", " Alfa", "host 4000", "<use href=\"#qr\"/>"] {
        assert_eq!(page.matches(shown).count(), 2, "{shown}");
    }
    for absent in ["<b>", "<i>", "<u>", "<s>", "<q>", "<?xml", "0010001", "aalfa"] {
        assert!(!page.contains(absent), "{absent}");
    }
}

#[test]
fn slips_do_without_a_qr_code_that_cannot_be_made() {
    assert!(!slips(None).contains("<svg"));
    assert!(!slips(Some("a".repeat(5000))).contains("<svg"));
}
