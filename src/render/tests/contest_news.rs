//! What one entrant is told, step by step, as a tournament changes around them.

use std::time::{Duration, Instant};

use crate::model::{ExtraTime, Name, PlayerId, Title};
use crate::render::Renderer;
use crate::session::{Event, Label, contest_news};
use crate::tournament::{Act, Applicant, Entry, Pause, Seed, Settings, Tournament, View};

pub(super) const ANN: PlayerId = PlayerId(0);

/// A tournament with a fixed seed, as Ann follows it.
pub(super) struct Story {
    pub tournament: Tournament,
    pub now: Instant,
    seen: Option<View>,
    /// Each step's caption, and what Ann was told after it.
    pub told: Vec<(&'static str, Vec<Event>)>,
}

impl Story {
    pub(super) fn new(options: &str, names: &[&str]) -> Self {
        let now = Instant::now();
        let mut tournament =
            Tournament::new(Settings::parse(options).unwrap(), Seed::from_bytes([7; 32]));
        for (id, name) in (0..).zip(names) {
            let applicant = Applicant::new(PlayerId(id), Name::unchecked(name));
            tournament.apply(&Entry::Joined(applicant), now);
        }
        Self { tournament, now, seen: None, told: Vec::new() }
    }

    pub(super) fn look(&mut self, caption: &'static str) {
        let contest = Label { title: Title::unchecked("lab"), is_duel: false };
        let view = self.tournament.view(ANN, self.now);
        self.told.push((caption, contest_news(&contest, self.seen.as_ref(), &view)));
        self.seen = Some(view);
    }

    pub(super) fn step(&mut self, caption: &'static str, entry: Entry) {
        self.tournament.apply(&entry, self.now);
        self.look(caption);
    }

    pub(super) fn begin_game(&mut self, player: PlayerId) {
        let round = self.tournament.progress(self.now).round();
        let entry = self.tournament.act(player, round, Act::Begin, false, self.now);
        self.tournament.apply(&entry, self.now);
    }

    fn text(self) -> String {
        let mut text = String::new();
        for (caption, events) in self.told {
            text += &format!("== {caption}\n{}", Renderer::default().render(events, false).text);
        }
        text.replace('\r', "")
    }
}

/// It has every kind of news but leaving and cancelling.
pub(super) fn points_story() -> Story {
    let names = ["ann", "bob", "cat", "dan", "eve", "fay", "gus"];
    let mut story = Story::new("games=pairs,guess rounds=2", &names);
    story.look("entered");
    story.step("started", Entry::Started);
    story.look("nothing has changed");
    story.step("round 1 opens", Entry::RoundOpened);
    story.now += Duration::from_secs(52);
    story.look("time is short");
    story.look("the warning comes once");
    story.tournament.pause(Pause::Admin, story.now).unwrap();
    story.look("paused");
    story.tournament.resume(story.now).unwrap();
    story.look("resumed");
    (1..7).for_each(|id| story.begin_game(PlayerId(id)));
    story.step("round 1 closes without her", Entry::RoundClosed);
    story.seen = None;
    story.step("she logs in again during round 2", Entry::RoundOpened);
    story.begin_game(ANN);
    story.step("the last round closes", Entry::RoundClosed);
    story.look("the end is told once");
    story
}

#[test]
fn a_points_tournament() {
    insta::assert_snapshot!(points_story().text());
}

#[test]
fn a_knockout_with_a_bye_and_a_defeat() {
    let mut story = Story::new("format=knockout games=pairs", &["ann", "bob", "cat"]);
    story.step("started", Entry::Started);
    for _stage in 0..2 {
        story.step("a round opens", Entry::RoundOpened);
        story.begin_game(PlayerId(1));
        story.begin_game(PlayerId(2));
        story.step("it closes", Entry::RoundClosed);
    }
    insta::assert_snapshot!(story.text());
}

#[test]
fn a_skill_match_that_is_extended_and_then_held_open_for_someone_else() {
    let mut story = Story::new("format=knockout rank=skill rounds=1", &["ann", "bob"]);
    story.step("started", Entry::Started);
    story.step("the round opens", Entry::RoundOpened);
    story.step("extended", Entry::Extended(Duration::from_secs(30)));
    let extra_time = ExtraTime(50);
    story.step("bob gets extra time", Entry::ExtraTimeChanged { player: PlayerId(1), extra_time });
    story.begin_game(ANN);
    story.look("she begins");
    story.now += Duration::from_secs(90);
    story.look("her clock runs out");
    story.look("that is told once");
    story.step("the round closes", Entry::RoundClosed);
    insta::assert_snapshot!(story.text());
}

#[test]
fn leaving_coming_back_and_a_cancellation() {
    let mut story = Story::new("", &["ann", "bob"]);
    story.step("started", Entry::Started);
    story.step("she leaves", Entry::Left { player: ANN });
    story.step("a round opens without her", Entry::RoundOpened);
    story.step("she joins again", Entry::Joined(Applicant::new(ANN, Name::unchecked("ann"))));
    story.step("cancelled", Entry::Cancelled);
    insta::assert_snapshot!(story.text());
}
