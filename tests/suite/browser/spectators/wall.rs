//! A tournament's wall.

use fantoccini::Locator;
use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{
    PROJECTORS, SMALLEST_ON_A_PHONE, SMALLEST_ON_A_PROJECTOR, gather, log_in, long_names,
    play_to_the_end,
};
use crate::browser::chromium::{Page, in_browser, on_a_phone};
use crate::support::{Bot, Lab, assert_has, best_answer, eventually, get};

impl Page {
    /// At each size, every one of the names comes into view, whole and large enough.
    async fn assert_shows_everyone(&self, names: &[String]) {
        let mut expected = names.to_vec();
        expected.sort();
        for size in PROJECTORS {
            self.project_at(size).await;
            let lap = self.inspect("lap", SMALLEST_ON_A_PROJECTOR).await;
            assert_eq!(lap["faults"], json!([]), "at {size:?}");
            assert_eq!(lap["names"], json!(expected), "at {size:?}");
            assert_eq!(lap["fixedPanels"], 1, "the leaders stay");
        }
    }

    async fn names_in(&self, selector: &str) -> Value {
        let nodes = format!("[...document.querySelectorAll({selector:?})]");
        self.eval(&format!("{nodes}.map(name => name.textContent).sort()")).await
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn two_hundred_long_names_all_come_into_view_in_each_format() {
    let lab =
        Lab::with("server.public_address = 'gamehall.computer-science.example.edu:4000'").await;
    let names = long_names(200);
    let mut entrants = log_in(&lab, &names).await;
    in_browser(async |page| {
        for (title, options) in [
            ("introduction-to-probability-2027", "games=pairs rounds=2"),
            ("cup", "format=knockout games=pairs"),
            ("bank", "format=bankroll rounds=2"),
        ] {
            gather(&lab, &format!("{title} {options}"), &mut entrants).await;
            page.project_at(PROJECTORS[0]).await;
            page.open(&lab, &format!("/tournament/{title}")).await;
            page.shows("#turns", "200 joined").await;
            page.assert_shows_everyone(&names).await;

            lab.command(&format!("admin tournament start {title}")).await.unwrap();
            page.shows("#news", "finished").await;
            page.assert_shows_everyone(&names).await;
            if title != "cup" {
                join_all(entrants.iter_mut().map(Bot::play_round)).await;
                page.shows("#stage", "Round 2 of 2").await;
                page.assert_shows_everyone(&names).await;
            }
            play_to_the_end(&mut entrants).await;
            page.shows("#stage", "Final results").await;
            page.assert_shows_everyone(&names).await;
        }
        let first_page = page.visible_text("#turns").await;
        eventually(async || page.visible_text("#turns").await != first_page).await;

        page.open(&lab, "/tournament/bank/?top").await;
        page.shows("#turns", "Leaders").await;
        let lap = page.inspect("lap", SMALLEST_ON_A_PROJECTOR).await;
        assert_eq!(lap["names"].as_array().unwrap().len(), 8);
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_knockout_shows_its_pairings_and_strikes_only_those_who_are_out() {
    let lab = Lab::start().await;
    let names = long_names(30);
    let mut entrants = log_in(&lab, &names).await;
    gather(&lab, "cup format=knockout games=pairs rounds=2", &mut entrants).await;
    lab.command("admin tournament start cup").await.unwrap();
    let api = async || get(lab.web(), "/api/tournaments/cup").await.json();
    let first_stage = api().await["bracket"][0].clone();
    let has_bye = |name: &String| [0, 1].iter().any(|&slot| first_stage[slot]["first"] == *name);
    let paired = entrants.iter_mut().zip(&names).filter(|(_, name)| !has_bye(name));
    let (mut paired, paired_names): (Vec<_>, Vec<_>) = paired.unzip();

    in_browser(async |page| {
        page.project_at(PROJECTORS[0]).await;
        page.open(&lab, "/tournament/cup").await;
        page.shows("#turns", "First stage · game 1 of 2").await;
        page.assert_shows_everyone(&names).await;
        join_all(paired.iter_mut().map(|entrant| entrant.play_round())).await;
        page.shows("#turns", "First stage · game 2 of 2").await;

        // A small screen has every match on one page.
        page.project_at((600, 800)).await;
        eventually(async || page.count_of(".match").await == 16).await;
        assert_eq!(page.count_of(".match .bye").await, 2);
        assert_eq!(page.count_of(".match .figure").await, 28);
        assert_eq!(page.count_of(".struck").await, 0, "a lost game puts nobody out");

        lab.command(&format!("admin tournament remove cup {}", paired_names[0])).await.unwrap();
        paired[1].ok("leave").await;
        page.shows("#turns", &format!("{} bot removed", paired_names[0])).await;
        page.shows("#turns", &format!("{} bot left", paired_names[1])).await;
        assert_eq!(page.names_in(".match .struck").await, json!([paired_names[0]]));

        join_all(paired[2..].iter_mut().map(|entrant| entrant.play_round())).await;
        page.shows("#turns", "Last 16").await;
        let standings = api().await["standings"].as_array().unwrap().clone();
        let mut out: Vec<_> = standings[16..].iter().map(|row| row["name"].as_str()).collect();
        out.sort();
        assert_eq!(page.names_in(".match .struck").await, json!(out));

        lab.command("admin tournament end cup").await.unwrap();
        page.shows("#fixed", "It was ended before the final was decided.").await;
        assert_eq!(page.count_of(".step").await, 0);
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_wall_waits_for_its_tournament_and_follows_it_through_restarts() {
    let lab = Lab::start().await;
    in_browser(async move |page| {
        page.project_at(PROJECTORS[0]).await;
        page.open(&lab, "/tournament/lab4/").await;
        page.shows("#missing", "No tournament is called lab4.").await;
        let names = ["alice", "bob", "carol"].map(String::from);
        let mut entrants = log_in(&lab, &names).await;
        gather(&lab, "lab4 games=pairs rounds=2", &mut entrants).await;
        page.shows("#invitation", "join lab4").await;
        page.shows("#stage", "1 hour a round").await;

        lab.command("admin tournament start lab4").await.unwrap();
        entrants[0].play_round().await;
        page.shows("#news", "1 of 3 finished · waiting for bob, carol").await;
        page.shows("#ways", &format!("http://{}/play", lab.web())).await;
        page.shows("#own-place", "standings lab4").await;

        // The game port is another one after this.
        let lab = lab.restart_on_the_same_web_port().await;
        page.shows("#stage", "the server was restarted").await;
        page.shows("#ways", &format!("-p {} 127.0.0.1", lab.address().port())).await;
        let mut entrants = log_in(&lab, &names).await;
        lab.command("admin tournament resume lab4").await.unwrap();
        let ends = join_all(entrants.iter_mut().map(Bot::play_to_the_end)).await;
        let end = ends[0].the("tournament_finished");
        let winner = end["rows"][0]["name"].as_str().unwrap();
        page.shows(".place-1", &format!("{winner} bot")).await;
        page.shows("#proof", end["seed"].as_str().unwrap()).await;

        let settings = format!("server.web = '{}'", lab.web());
        lab.server.stop().await;
        let other_folder = tempfile::tempdir().unwrap();
        let config = gamehall::Config::from_toml(&settings).unwrap();
        let config = config.listen(([127, 0, 0, 1], 0)).data(other_folder.path());
        let other = gamehall::Server::start(config).await.unwrap();
        page.shows("#missing", "No tournament is called lab4.").await;
        assert!(!page.visible_text("body").await.contains(winner));
        other.stop().await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_clock_does_not_run_backwards_when_answers_stop() {
    let lab = Lab::start().await;
    let mut entrants = [lab.bot("alice").await];
    gather(&lab, "lab4", &mut entrants).await;
    lab.command("admin tournament start lab4").await.unwrap();
    in_browser(async |page| {
        page.open(&lab, "/tournament/lab4").await;
        page.shows("#stage", "Round 1 of 6").await;
        // From here each request hangs until it times out, and every reading is written down.
        let hang = "window.readings = [];
            const clock = document.getElementById('clock');
            new MutationObserver(() => readings.push(clock.textContent))
                .observe(clock, { childList: true });
            window.realFetch = fetch;
            window.fetch = (_, { signal }) => new Promise((_, fail) => signal.onabort = fail);";
        page.0.execute(hang, Vec::new()).await.unwrap();
        page.shows("#offline", "Reconnecting").await;
        page.eval("void (window.fetch = realFetch)").await;
        lab.command("admin tournament pause lab4").await.unwrap();
        page.shows("#stage", "Paused").await;

        let readings: Vec<String> = serde_json::from_value(page.eval("readings").await).unwrap();
        assert!(readings.first() > readings.last(), "{readings:?}");
        assert!(readings.iter().skip_while(|&one| one == "60:00").is_sorted_by(|a, b| a >= b));
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_phone_gets_a_table_with_a_search_and_a_link_home() {
    let lab = Lab::start().await;
    let mut names = long_names(40);
    names.push("Zoë_Smith".into());
    let mut entrants = log_in(&lab, &names).await;
    gather(&lab, "lab4 games=pairs rounds=2", &mut entrants).await;
    lab.command("admin tournament start lab4").await.unwrap();
    join_all(entrants.iter_mut().map(Bot::play_round)).await;
    on_a_phone(async |page| {
        page.open(&lab, "/tournament/lab4").await;
        page.shows("#stage", "Round 2 of 2").await;
        assert_eq!(page.count_of("tbody tr").await, 41);
        page.assert_is_readable(SMALLEST_ON_A_PHONE).await;

        page.eval("scrollTo(0, 900)").await;
        entrants[0].play_round().await;
        page.shows("#news", "1 of 41 finished").await;
        assert_eq!(page.eval("scrollY").await, 900, "news does not lose the reader's place");

        page.0.find(Locator::Id("search")).await.unwrap().send_keys("zoe s").await.unwrap();
        eventually(async || page.count_of("tbody tr").await == 1).await;
        assert_has(&page.visible_text("tbody").await, "Zoë_Smith");

        page.eval("scrollTo(0, 0)").await;
        page.0.find(Locator::LinkText("Gamehall")).await.unwrap().click().await.unwrap();
        page.shows("#tournaments", "lab4").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_skill_tournament_leads_with_accuracy_and_ranks_its_sections() {
    let lab = Lab::start().await;
    let class = "Student ID,Name,Email,Section\n\
        7001001,Ana Alfa,aalfa@example.edu,Lab A\n\
        7001002,Kim Golf,kgolf@example.edu,Lab B\n";
    // Not random names: beside a wide one, the column of wins gives way.
    let (logins, _) = lab.import(class, "").await.unwrap();
    let names = logins.column("name");
    let mut entrants = join_all(names.iter().map(|name| logins.log_in(lab.address(), name))).await;
    gather(&lab, "lab4 rank=skill speed=off games=guess rounds=2", &mut entrants).await;
    lab.admin("tournament start lab4").await;
    entrants[0].wait_for_prompt("begin").await;
    entrants[0].ok("").await;
    let mut reply = entrants[0].ok("100").await;
    while reply.find("game_over").is_none() {
        let answer = best_answer(&entrants[0].prompt).unwrap();
        reply = entrants[0].ok(&answer).await;
    }
    entrants[1].play_round().await;

    in_browser(async |page| {
        page.project_at(PROJECTORS[1]).await;
        page.open(&lab, "/tournament/lab4").await;
        page.shows("#turns", "Sections · mean accuracy").await;
        let words = async |selector| {
            page.visible_text(selector).await.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        assert_eq!(words("thead").await, "# Name Accuracy Wins");
        assert_has(&words("tbody").await, &format!("1 {} bot 100.0%", names[1]));
        assert_eq!(words(".sections").await, "1 Lab B 1 entrant 100.0% 2 Lab A 1 entrant 50.8%");
        page.assert_is_readable(SMALLEST_ON_A_PROJECTOR).await;

        // The note is up for only a few seconds, so the page itself watches for it.
        let watch = "const note = document.getElementById('time-added');
            new MutationObserver(() => window.sawNote ||= !note.hidden)
                .observe(note, { attributes: true });";
        page.0.execute(watch, Vec::new()).await.unwrap();
        lab.admin("tournament extend lab4 10m").await;
        eventually(async || page.eval("window.sawNote").await == true).await;
        assert!(page.visible_text("#clock").await.as_str() > "60:00");
    })
    .await;
    for path in ["/live/tournament/lab4", "/live/hall"] {
        let body = get(lab.web(), path).await.body;
        assert_has(&body, names[0]);
        for private in ["Ana Alfa", "7001001", "aalfa"] {
            assert!(!body.contains(private), "{path} has {private}");
        }
    }
}
