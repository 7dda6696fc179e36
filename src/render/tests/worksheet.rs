//! The worksheets' sample runs.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::accounts::Accounts;
use crate::config::Config;
use crate::hall::{Dealer, Hall};
use crate::model::PlainText;
use crate::render::Renderer;
use crate::session::{Input, Session};

fn secret(number: u64) -> Vec<u64> {
    vec![number - 1]
}

/// The draws that deal these numbers; those after the game has been lost do not matter.
fn numbers(shown: &[u64]) -> Vec<u64> {
    let later = shown.windows(2).map(|pair| pair[1] - 1 - u64::from(pair[1] > pair[0]));
    [shown[0] - 1].into_iter().chain(later).chain([0; 5]).collect()
}

/// Each pair comes up twice, and the other rolls are no pairs.
fn pairs(faces: &[u64]) -> Vec<u64> {
    let found = faces.iter().chain(faces).flat_map(|face| [face - 1; 2]);
    found.chain([0, 1].repeat(100)).collect()
}

fn dice(faces: [u64; 3]) -> Vec<u64> {
    faces.map(|face| face - 1).to_vec()
}

/// What a guest's terminal shows, from the menu on, with `|` between the lines that they type.
async fn transcript(deals: impl Into<VecDeque<Vec<u64>>>, typed: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let dealer = Dealer::Scripted(deals.into().into());
    let hall = Hall::open(Config::default().data(folder.path()), dealer).unwrap();
    let accounts = Arc::new(Accounts::new(hall.clone()).unwrap());
    let mut session = Session::new(
        hall.clone(),
        accounts,
        crate::session::Peer::LOCAL,
        crate::session::Interface::Lines,
        Arc::default(),
    );
    let (mut renderer, mut shown) = (Renderer::default(), String::new());
    for line in [""].into_iter().chain(typed.split('|')) {
        let events = session.handle(Input::Line(PlainText::new(line))).await;
        shown += &format!("{line}\r\n{}", renderer.render(events, false).text);
    }
    hall.close().await;
    assert!(shown.is_ascii());
    assert_eq!(shown.matches('\n').count(), shown.matches("\r\n").count());
    shown[shown.find("GAME MENU").unwrap()..].replace('\r', "")
}

#[tokio::test]
async fn sample_run_1() {
    let deals = [secret(62), secret(93), numbers(&[83, 627, 474, 788, 600, 42])];
    let typed = "1|50|75|60|68|65|63|1|50|75|85|93|2|H|L|H|L|L|4|5|0";
    insta::assert_snapshot!(transcript(deals, typed).await);
}

#[tokio::test]
async fn sample_run_2() {
    let deals = [pairs(&[1, 5, 3, 2, 6, 4]), pairs(&[5, 6, 4, 3, 1]), pairs(&[2, 4, 6, 3])];
    insta::assert_snapshot!(transcript(deals, "3|3|3|4|8|9|8|-10|0").await);
}

#[tokio::test]
async fn sample_run_3() {
    let deals = [numbers(&[16, 154, 92, 152, 256, 627])];
    insta::assert_snapshot!(transcript(deals, "2|X|Z|P|H|L|H|H|H|6|0").await);
}

#[tokio::test]
async fn sample_run_4() {
    insta::assert_snapshot!(transcript([numbers(&[325, 911, 211, 232])], "2|H|L|L|0").await);
}

#[tokio::test]
async fn game_of_chance_checks_wagers_and_stops_at_zero_or_x() {
    let deals = [dice([5, 3, 1]), dice([1, 2, 3]), dice([6, 6, 6])];
    let typed = "7|100.01|10|3|-1|0.005|$10,50|6|0|7|x|7|1|9|1|5|X|4";
    insta::assert_snapshot!(transcript(deals, typed).await);
}

#[tokio::test]
async fn game_of_chance_ends_when_the_bank_is_empty() {
    insta::assert_snapshot!(transcript([dice([1, 2, 3])], "refill|7|all|4|7|refill|stats").await);
}
