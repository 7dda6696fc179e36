//! Who owes what, and the marks that come of it.

mod by_the_manual;
mod deadlines;
mod disputes;
mod gradebook;
mod homework;
mod items;
mod privacy;
mod uploads;
mod who_owes_what;
mod whole_terms;

use crate::support::{Bot, Lab, Sheet, best_answer};

const CLASS: &str = "Name,ID,Section\nAna A,1,A\nBen B,2,A\nCy C,3,B\nDi D,4,B\n";
const ONE_GAME: &str = "games=highlow rounds=1";

/// Ana and Ben are in section A, and Cy and Di in B.
async fn class() -> (Lab, Vec<Bot>) {
    let lab = Lab::with("server.time_zone = 'UTC'\nlimits.idle = '24h'").await;
    let (logins, _) = lab.import(CLASS, "").await.unwrap();
    let mut bots = Vec::new();
    for name in logins.column("name") {
        bots.push(logins.log_in(lab.address(), name).await);
    }
    (lab, bots)
}

/// As the server sees it, whose clock a test may have moved.
async fn statuses(lab: &Lab, item: &str) -> String {
    Sheet::read(&lab.admin("export gradebook").await).column(&format!("{item}_status")).join(" ")
}

async fn play_an_attempt(bot: &mut Bot, homework: &str) {
    bot.ok(&format!("attempt {homework}")).await;
    while bot.ok(&best_answer(&bot.prompt).unwrap()).await.find("attempt_over").is_none() {}
}
