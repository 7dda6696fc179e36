//! A first import, and those that follow it.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;
use crate::model::{Name, PlainText, PlayerId, StudentKey};
use crate::roster::{
    Account, AccountStep, ListedStudent, NameStyle, OtherAccount, Plan, PlanError, PlanOptions,
    describe_plan, plan_import,
};

/// Stands in for the store: it carries plans out.
#[derive(Default)]
struct Class {
    listed: Vec<ListedStudent>,
    others: Vec<OtherAccount>,
    options: PlanOptions,
    accounts_made: i64,
}

impl Class {
    fn of(file: impl AsRef<[u8]>) -> Self {
        let mut class = Self::default();
        class.import(file);
        class
    }

    fn account(&mut self, name: &Name) -> Account {
        self.accounts_made += 1;
        Account { id: PlayerId(self.accounts_made), name: name.clone() }
    }

    fn sign_up(&mut self, name: &str, answer: &str) {
        let account = self.account(&Name::unchecked(name));
        self.others.push(OtherAccount { account, signup_answer: PlainText::new(answer) });
    }

    fn plan(&self, file: impl AsRef<[u8]>) -> Result<Plan, PlanError> {
        let accounts = self.listed.iter().filter_map(|listed| listed.account.as_ref());
        let accounts = accounts.chain(self.others.iter().map(|other| &other.account));
        let taken: HashSet<&Name> = accounts.map(|account| &account.name).collect();
        let is_free = |name: &Name| !taken.contains(name);
        let mut rng = StdRng::seed_from_u64(1);
        plan_import(&read(file), &self.listed, &self.others, self.options, is_free, &mut rng)
    }

    /// Returns the summary.
    fn import(&mut self, file: impl AsRef<[u8]>) -> String {
        let plan = self.plan(file).unwrap();
        for planned in &plan.students {
            let account = match &planned.account {
                AccountStep::Keep => planned.known.clone().unwrap().account,
                AccountStep::Create(name) => Some(self.account(name)),
                AccountStep::Adopt(account) => Some(account.clone()),
                AccountStep::Wait => None,
            };
            self.others.retain(|other| Some(&other.account) != account.as_ref());
            let student = planned.student.clone();
            match &planned.known {
                Some(ListedStudent { key, .. }) => {
                    self.listed[key.0 as usize] =
                        ListedStudent { key: *key, account, student, has_withdrawn: false };
                }
                None => {
                    let key = StudentKey(self.listed.len() as i64);
                    self.listed.push(ListedStudent { key, account, student, has_withdrawn: false });
                }
            }
        }
        describe_plan(&plan)
    }

    fn names(&self) -> Vec<&str> {
        let accounts = self.listed.iter().map(|listed| listed.account.as_ref());
        accounts.map(|account| account.map_or("-", |account| account.name.as_str())).collect()
    }

    fn details(&self) -> Vec<String> {
        self.listed.iter().map(|listed| details(&listed.student)).collect()
    }
}

fn is_neutral(name: &str) -> bool {
    name.is_ascii() && !name.contains('.') && name.matches(char::is_uppercase).count() == 2
}

#[test]
fn every_layout_gives_the_same_public_names() {
    for file in SAMPLES {
        let class = Class::of(sample_bytes(file));
        let names = ["Ana.A", "Zoë.B", "Ana.A2", "Jean.O", "雷.李", "İpek.D"];
        assert_eq!(class.names(), names[..class.listed.len()], "{file}");
    }
}

#[test]
fn any_sample_after_any_other_finds_the_same_students() {
    for first in SAMPLES {
        for second in SAMPLES {
            let mut class = Class::of(sample_bytes(first));
            class.import(sample_bytes(second));
            let size = sample(first).students.len().max(sample(second).students.len());
            assert_eq!(class.listed.len(), size, "{first}, then {second}");
            assert_has(&class.import(sample_bytes(second)), "Unchanged: ");
            assert!(!class.import(sample_bytes(second)).contains("Updated"));
        }
    }
}

#[test]
fn public_names_are_valid_free_and_unlike_each_other() {
    let mut class = Class::default();
    class.sign_up("bo.b", "");
    class.import(
        "Name,ID\nBo Bravo,1\nIan Lee,2\nlan Li,3\nAdmin,4\nX,5\nD'Arcy de Vries,6\n\
         Wolfeschlegelsteinhausen Berger,7\n\"Martin King, Jr.\",8\n",
    );
    let names =
        ["Bo.B2", "Ian.L", "lan.L2", "Admin2", "X2", "DArcy.V", "Wolfeschlegel.B", "Martin.K"];
    assert_eq!(class.names(), names);
}

#[test]
fn a_public_name_is_never_an_id_an_email_or_a_whole_name() {
    let class = Class::of(
        "Name,ID,Username\nana@example.edu,1,\ns0042,s0042,\naalfa,3,AALFA\n李雷,4,\nGuest-Ann Lee,5,\n",
    );
    assert!(class.names().into_iter().all(is_neutral), "{:?}", class.names());
}

#[test]
fn random_names_are_neutral_and_do_not_run_out() {
    let mut class = Class::default();
    class.options.names = NameStyle::Random;
    let rows: String = (0..2000).map(|id| format!("Ana Alfa,{id}\n")).collect();
    let summary = class.import(format!("Name,ID\n{rows}"));
    assert!(class.names().into_iter().all(is_neutral));
    assert_eq!(class.names().into_iter().collect::<HashSet<_>>().len(), 2000);
    assert!(!summary.contains("--names random"));
}

#[test]
fn planning_ends_even_if_no_name_is_free() {
    let options = PlanOptions::default();
    let plan = plan_import(&read("Ana Alfa"), &[], &[], options, |_| false, &mut rand::rng());
    assert_eq!(plan.unwrap_err(), PlanError::NoFreeName { row: 1 });
}

#[test]
fn importing_again_adds_updates_and_lists_who_has_gone() {
    let mut class =
        Class::of("Name,ID,Section\nAna Alfa,1,A\nBo Bravo,2,A\nCy Kilo,3,B\nDi Echo,4,B");
    assert_eq!(
        class.import("Name,ID,Section\nAna Anvil,5,A\nAna Alfa,1,A\nBo Oscar,2,B\nDi Echo,4,\n"),
        "New accounts (1):
  Ana Anvil (5): Ana.A2
The leaderboards are public, and show these account names. --names random gives neutral names instead.
Updated (2):
  Bo Oscar (2): name was Bo Bravo, is now Bo Oscar; section was A, is now B
  Di Echo (4): section was B, is now none
Unchanged: 1
Not in this file, but kept on the list (1):
  Cy Kilo (3): Cy.K
"
    );
    assert_eq!(class.names(), ["Ana.A", "Bo.B", "Cy.K", "Di.E", "Ana.A2"]);
}

#[test]
fn a_student_is_found_by_the_surest_detail_and_loses_none() {
    let first = "Name,ID,Username,Email,Section\nAna Alfa,007,aa,a@x.edu,A\n";
    for (second, expected) in [
        ("Name,ID\nAna Oscar,007", "Ana Oscar|007|aa|a@x.edu|A"),
        ("Name,Username\nAna Oscar,AA", "Ana Oscar|007|AA|a@x.edu|A"),
        ("Name,Email\nAna Oscar,a@x.edu", "Ana Oscar|007|aa|a@x.edu|A"),
        ("Name,ID,Email\nAna Alfa,008,a@x.edu", "Ana Alfa|008|aa|a@x.edu|A"),
        ("Name,ID\nAna Alfa,7", "Ana Alfa|007|aa|a@x.edu|A"),
        ("Alfa, Ana", "Ana Alfa|007|aa|a@x.edu|A"),
    ] {
        let mut class = Class::of(first);
        class.import(second);
        assert_eq!(class.details(), [expected], "{second}");
    }
}

#[test]
fn a_namesake_or_a_twin_is_another_student() {
    let mut class = Class::of("Name,ID,Email\nAna Alfa,1,home@x.edu\n");
    class.import("Name,ID,Email\nBo Alfa,2,home@x.edu\n");
    let summary = class.import("Name,ID\nAna Alfa,3\n");
    assert_has(&summary, "but another ID, user name or email (1):\n  row 2: Ana Alfa (3)\n");
    assert_eq!(class.names(), ["Ana.A", "Bo.A", "Ana.A2"]);
}

#[test]
fn a_doubtful_match_is_refused_with_its_cause() {
    for (first, second, cause) in [
        ("Name,ID\nAna,1\nAna,2", "Ana", "row 1 could be Ana (1) or Ana (2)"),
        ("Ana", "Name,ID\nAna,1\nAna,2", "rows 2 and 3 could both be Ana,"),
        (
            "Name,Username,Email\nAna,a,a@x.edu\nBo,b,b@x.edu",
            "Name,Username,Email\nAna,a,b@x.edu",
            "row 2 could be Ana (a) or Bo (b)",
        ),
        (
            "Name,ID\nAna,1\nBo,2",
            "Name,ID\nBo,1\nAna,2",
            "row 2 has the ID of Ana (1) but the name of Bo (2)",
        ),
    ] {
        assert_has(&Class::of(first).plan(second).unwrap_err().to_string(), cause);
    }
}

#[test]
fn a_claimed_student_waits_without_an_account_until_it_is_settled() {
    let file = "Name,ID\nAna Alfa,001\nBo Bravo,s2\nCy Kilo,3\n";
    let mut class = Class::default();
    for (name, answer) in [("ace", "1"), ("bobby", "#S2"), ("joker", "s2"), ("nobody", "idk")] {
        class.sign_up(name, answer);
    }
    assert_has(&class.import(file), "(2):\n  Ana Alfa (001): ace\n  Bo Bravo (s2): bobby, joker\n");
    assert_eq!(class.names(), ["-", "-", "Cy.K"]);

    class.options.adopt = true;
    class.sign_up("late", "3");
    assert_has(&class.import(file), "signed up with their ID (1):\n  Cy Kilo (3): late\n");
    assert_eq!(class.names(), ["ace", "-", "Cy.K"]);

    class.others.clear();
    class.import(file);
    assert_eq!(class.names(), ["ace", "Bo.B", "Cy.K"]);
}

#[test]
fn an_answer_without_its_zeros_claims_nobody_if_it_fits_two() {
    let mut class = Class::default();
    class.options.adopt = true;
    class.sign_up("vague", "7");
    class.sign_up("exact", "007");
    class.import("Name,ID\nAna Alfa,07\nBo Bravo,007\n");
    assert_eq!(class.names(), ["Ana.A", "exact"]);
}

#[test]
fn a_student_is_found_by_an_id_that_has_lost_its_zeros_even_under_a_new_name() {
    let mut class = Class::of("Name,ID\nAna Alfa,0010001\nBen Bravo,0010002\n");
    let summary = class.import("Name,ID\nAna Alfa-Smith,10001\nBen Bravo,10002\n");
    assert_has(&summary, "Ana Alfa-Smith (0010001): name was Ana Alfa");
    class.import("Name,ID\nCy Charlie,10002\n");
    assert_eq!(class.names(), ["Ana.A", "Ben.B", "Cy.C"]);
}
