//! The HTTP routes, without a browser.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{Lab, Raw, assert_has, contest, eventually, get};

#[tokio::test]
async fn idle_http_clients_are_capped_and_cannot_starve_the_game_port() {
    let lab = Lab::with("limits.web_connections = 20\nlimits.connections = 5").await;
    let mut idle = join_all((0..100).map(|_| Raw::connect(lab.web()))).await;
    lab.person("alice").await.expect("3", "Rolling").await;
    assert_eq!(get(lab.web(), "/healthz").await.status, 200);
    let mut slow = Raw::connect(lab.web()).await;
    slow.send(b"GET /healthz HTTP/1.1\r\nHost: slow").await;
    // The oldest were closed to make room, and the rest are timed out.
    join_all(idle.iter_mut().chain([&mut slow]).map(Raw::rest)).await;
}

#[tokio::test]
async fn a_bad_request_gets_a_clear_4xx() {
    let lab = Lab::start().await;
    for (path, status, cause) in [
        ("/api/leaderboard?board=chess", 400, "unknown_board"),
        ("/api/leaderboard?page=0", 400, "bad_page"),
        ("/api/leaderboard?page=two", 400, "bad_page"),
        ("/api/leaderboard?page=1&page=2", 400, "bad_query"),
        ("/api/tournaments/nothing", 404, "unknown_tournament"),
        ("/tournament/%3Cscript%3E", 404, "No tournament has that name"),
        ("/tournament/%ff", 400, "UTF-8"),
        ("/assets/..%2Fadmin.key", 404, "no such file"),
        ("/nowhere", 404, "no such page"),
    ] {
        let response = get(lab.web(), path).await;
        assert!(response.status == status && response.body.contains(cause), "{path}: {response:?}");
    }
    assert_eq!(get(lab.web(), "/api/leaderboard?board=&page=").await.json()["board"], "wins");
}

#[tokio::test]
async fn every_refusal_under_the_api_has_a_code_and_a_message() {
    let lab = Lab::start().await;
    for (request, status, code) in [
        ("GET /api", 404, "unknown_path"),
        ("GET /api/", 404, "unknown_path"),
        ("GET /api/players", 404, "unknown_path"),
        ("GET /api/tournaments/", 404, "unknown_path"),
        ("GET /api/tournaments/lab/standings", 404, "unknown_path"),
        ("GET /api/%ff", 404, "unknown_path"),
        ("GET /api/tournaments/%ff", 400, "bad_path"),
        ("GET /api/tournaments/%zz", 404, "unknown_tournament"),
        ("GET /api/leaderboard?board=%ff", 400, "unknown_board"),
        ("POST /api/tournaments", 405, "bad_method"),
        ("DELETE /api/tournaments/lab", 405, "bad_method"),
        ("POST /api/players", 404, "unknown_path"),
    ] {
        let mut raw = Raw::connect(lab.web()).await;
        raw.send(format!("{request} HTTP/1.1\r\nConnection: close\r\n\r\n").as_bytes()).await;
        let text = raw.rest().await;
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        assert_has(head, &format!("HTTP/1.1 {status}"));
        assert_eq!(head.contains("allow: GET"), status == 405, "{head}");
        let problem: Value = serde_json::from_str(body).unwrap();
        assert_eq!(problem["code"], code, "{request}");
        assert!(!problem["message"].as_str().unwrap().is_empty(), "{request}");
    }
}

#[tokio::test]
async fn pages_show_the_public_address_as_text_under_a_security_policy() {
    let lab =
        Lab::with("server.name = '<b>Lab</b>'\nserver.public_address = 'lab.example.edu:23'").await;
    lab.command("admin tournament create lab4").await.unwrap();
    for path in ["/", "/play", "/tournament/LAB4"] {
        let page = get(lab.web(), path).await;
        assert_has(&page.head, "content-security-policy: default-src 'none'");
        assert_has(&page.body, "ssh -p 23 lab.example.edu");
        assert!(page.status == 200 && !page.body.contains("<b>"));
    }
}

#[tokio::test]
async fn the_api_follows_a_tournament_and_no_route_shows_an_answer() {
    let lab = Lab::with("accounts.signup_question = 'ID'").await;
    lab.command("admin tournament create lab format=knockout games=pairs break=0s").await.unwrap();
    let mut entrants = [lab.bot("alice").await, lab.bot("bob").await];
    for entrant in &mut entrants {
        for line in ["S12345", "3", "join"] {
            entrant.ok(line).await;
        }
    }
    let api = async || get(lab.web(), "/api/tournaments/lab").await.json();
    assert_eq!(api().await["bracket"], json!([]));
    lab.command("admin tournament start lab").await.unwrap();
    let outcome = entrants[0].play_round().await.the("game_over")["outcome"].clone();
    let states = |now: Value| [0, 1].map(|row| now["standings"][row]["this_round"].clone());
    eventually(async || states(api().await) == [outcome.clone(), json!("waiting")]).await;
    let end = entrants[1].play_to_the_end().await;
    assert_eq!(
        api().await["bracket"][0][0]["winner"],
        end.the("tournament_finished")["rows"][0]["name"]
    );

    for path in ["/live/hall", "/live/tournament/lab", "/api/leaderboard", "/api/tournaments/lab"] {
        let body = get(lab.web(), path).await.body;
        assert!(body.contains("alice") && !body.contains("S12345"), "{path}");
    }
}

#[tokio::test]
async fn metrics_count_what_happens_and_name_nobody() {
    let lab = Lab::start().await;
    let mut alice = lab.person("alice").await;
    for line in ["1", "alice", "forfeit"] {
        alice.ask(line).await;
    }
    let metrics = get(lab.web(), "/metrics").await.body;
    for line in [
        "gamehall_connections 1",
        "gamehall_games_total{game=\"guess\",outcome=\"lost\",play=\"casual\"} 1",
        "gamehall_refusals_total{cause=\"bad_guess\"} 1",
        "gamehall_commit_seconds_count 2",
    ] {
        assert_has(&metrics, &format!("\n{line}\n"));
    }
    assert!(!metrics.contains("alice"));
    drop(alice);
    eventually(async || get(lab.web(), "/metrics").await.body.contains("gamehall_connections 0"))
        .await;
}

#[tokio::test]
async fn a_slash_at_the_end_leads_to_the_page_and_never_to_another_site() {
    let lab = Lab::start().await;
    for (path, target) in [
        ("/tournament/lab4/?top", "/tournament/lab4?top"),
        ("/tournament/lab4/debrief//", "/tournament/lab4/debrief"),
        ("/odds/", "/odds"),
        ("/play/?join=lab4", "/play?join=lab4"),
    ] {
        assert_has(&get(lab.web(), path).await.head, &format!("location: {target}\r\n"));
    }
    for path in ["//example.com/", "/tournament/", "/tournament/lab4/nothing"] {
        assert_eq!(get(lab.web(), path).await.status, 404, "{path}");
    }
}

#[tokio::test]
async fn each_qr_code_leads_where_its_page_says() {
    let lab = Lab::with("server.public_url = 'http://lab.example.edu'").await;
    for (path, target) in [
        ("/assets/qr.svg", "/play"),
        ("/tournament/lab4/join.svg", "/play?join=lab4"),
        ("/tournament/lab4/results.svg", "/tournament/lab4"),
    ] {
        let url = format!("http://lab.example.edu{target}");
        let code = qrcode::QrCode::with_error_correction_level(url, qrcode::EcLevel::L).unwrap();
        let picture = code.render::<qrcode::render::svg::Color>().build();
        assert!(get(lab.web(), path).await.body == picture, "{path}");
    }
}

#[tokio::test]
async fn pages_offer_no_browser_play_where_there_is_none() {
    let lab = Lab::with("server.ssh = '127.0.0.1:0'\nserver.encrypted_only = true").await;
    for path in ["/", "/tournament/lab4"] {
        let page = get(lab.web(), path).await.body;
        assert_has(&page, "ssh -p");
        for offer in ["/play", "join.svg", "qr.svg"] {
            assert!(!page.contains(offer), "{path} has {offer}");
        }
    }
}

#[tokio::test]
async fn the_home_page_lists_every_unfinished_tournament() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    for number in 0..20 {
        teacher.ok(&format!("tournament create lab{number}")).await;
    }
    let hall = get(lab.web(), "/live/hall").await.json();
    assert_eq!(hall["tournaments"].as_array().unwrap().len(), 20);
}

#[tokio::test]
async fn a_search_of_a_board_keeps_each_rank_and_takes_names_as_typed() {
    let lab = Lab::start().await;
    for name in ["Ann_Lee", "Leela", "Bob"] {
        lab.bot(name).await.ok("3").await;
    }
    let rows = async |query: &str| {
        let page = get(lab.web(), &format!("/live/board?board=wins&{query}")).await.json();
        page["rows"].as_array().unwrap().clone()
    };
    let mut whole = rows("page=1&name=").await;
    assert_eq!(rows("page=9&name=").await, whole, "a page past the end is the last");
    whole.retain(|row| row["name"] != "Bob");
    assert_eq!(rows("page=1&name=LEE").await, whole);
    whole.retain(|row| row["name"] == "Ann_Lee");
    assert_eq!(rows("page=1&name=+ann+lee+").await, whole);
    assert_eq!(rows("page=1&name=%25").await, [] as [Value; 0]);
}

/// The wall's figures for a tournament, once it has finished.
async fn final_wall(lab: &Lab, name: &str) -> Value {
    let wall = async || get(lab.web(), &format!("/live/tournament/{name}")).await.json();
    eventually(async || wall().await["state"] == "finished").await;
    wall().await
}

#[tokio::test]
async fn nobody_stands_on_a_podium_that_they_did_not_earn() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    let mut entrants = join_all(["ann", "bob", "cat", "dan"].map(|name| lab.bot(name))).await;
    for (name, options, players_of_round_one, on_podium) in [
        ("unplayed", "rounds=2", 0, 0),
        ("half", "format=knockout", 4, 0),
        ("absent", "rounds=2", 1, 1),
    ] {
        teacher.ok(&format!("tournament create {name} {options} games=pairs break=0s")).await;
        join_all(entrants.iter_mut().map(|entrant| entrant.ok("join"))).await;
        teacher.ok(&format!("tournament start {name}")).await;
        for entrant in &mut entrants[..players_of_round_one] {
            entrant.play_round().await;
        }
        if players_of_round_one > 0 {
            join_all(entrants[players_of_round_one..].iter_mut().map(async |entrant| {
                entrant.wait_for_prompt("begin").await;
                entrant.ok("leave").await
            }))
            .await;
            let api = async || get(lab.web(), &format!("/api/tournaments/{name}")).await.json();
            eventually(async || api().await["rounds_closed"] == 1).await;
        }
        teacher.ok(&format!("tournament end {name}")).await;
        let wall = final_wall(&lab, name).await;
        let rows = wall["rows"].as_array().unwrap();
        assert_eq!(rows.iter().filter(|row| row["on_podium"] == true).count(), on_podium, "{name}");
    }
}

#[tokio::test]
async fn the_debrief_counts_the_moves_that_were_made_and_names_nobody() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    teacher.ok("tournament create lab games=guess rounds=1 break=0s").await;
    let names = ["alice", "brian", "carol", "david", "erica"];
    let mut entrants = join_all(names.map(|name| lab.bot(name))).await;
    join_all(entrants.iter_mut().map(|entrant| entrant.ok("join"))).await;
    teacher.ok("tournament start lab").await;
    for (entrant, opening) in entrants.iter_mut().zip(["50", "100", "100", "21", "2"]) {
        entrant.wait_for_prompt("begin").await;
        entrant.ok("").await;
        if opening == "50" {
            let early = get(lab.web(), "/live/tournament/lab/debrief").await.json();
            assert_eq!((&early["is_finished"], &early["openings"]), (&json!(false), &json!([])));
        }
        entrant.ok(opening).await;
        if opening == "2" {
            teacher.ask("tournament remove lab erica").await;
        }
    }
    join_all(entrants[..4].iter_mut().map(|entrant| entrant.play_to_the_end())).await;
    let wall = final_wall(&lab, "lab").await;
    let response = async || get(lab.web(), "/live/tournament/lab/debrief").await;
    eventually(async || response().await.json()["is_finished"] == true).await;
    let response = response().await;
    assert!(names.iter().all(|name| !response.body.contains(name)));

    let debrief = response.json();
    assert_eq!(debrief["openings"][99], json!({ "guess": 100, "chance": 0.32, "times": 2 }));
    let mistakes = debrief["mistakes"].as_array().unwrap().iter();
    let mistakes: Vec<_> = mistakes.map(|one| json!([one["made"], one["times"]])).collect();
    assert_eq!(mistakes, [json!(["Guessed 100", 2]), json!(["Guessed 21", 1])]);
    let accuracies = [0, 1, 2, 3].map(|index| debrief["entrants"][index][0].clone());
    assert_eq!(accuracies, [507_937, 507_937, 825_397, 1_000_000]);

    let total = &debrief["totals"][0];
    let wins: u64 = (0..4).map(|row| wall["rows"][row]["wins"].as_u64().unwrap()).sum();
    assert_eq!((&total["games"], &total["wins"]), (&json!(4), &json!(wins)));
    for (field, value) in [("expected", 4.0 * 0.63), ("wins_given_away", 0.31 + 0.31 + 0.11)] {
        assert!((total[field].as_f64().unwrap() - value).abs() < 1e-9, "{field}");
    }
}

#[tokio::test]
async fn a_finished_tournament_follows_a_rename_an_erasure_and_its_deletion() {
    let lab = Lab::start().await;
    let mut entrants = [lab.bot("alice").await, lab.bot("brian").await];
    contest(&lab, "cup", "format=knockout games=guess", &mut entrants).await;
    let all_show = async |shown: &str, gone: &str| {
        for path in ["/live/tournament/cup", "/api/tournaments/cup"] {
            eventually(async || {
                let body = get(lab.web(), path).await.body;
                body.contains(shown) && !body.contains(gone)
            })
            .await;
        }
    };
    let debriefed = async || {
        let debrief = get(lab.web(), "/live/tournament/cup/debrief").await.json();
        debrief["entrants"].as_array().unwrap().len()
    };
    all_show("alice", "running").await;
    assert_eq!(debriefed().await, 2);
    lab.admin("rename alice carol").await;
    all_show("carol", "alice").await;

    lab.admin("erase carol confirm").await;
    all_show("(erased-", "carol").await;
    eventually(async || debriefed().await == 1).await;
    let the_final = final_wall(&lab, "cup").await["stages"][0]["matches"][0].clone();
    assert_eq!(the_final["winner"], 0);
    assert_eq!((&the_final["has_score"], &the_final["decided_by"]), (&json!(false), &Value::Null));

    lab.admin("tournament delete cup confirm").await;
    all_show("unknown_tournament", "brian").await;
    lab.admin("tournament create cup").await;
    all_show("\"open\"", "brian").await;
}

#[tokio::test]
async fn the_home_page_puts_this_season_before_earlier_ones() {
    let lab = Lab::start().await;
    let mut entrants = [lab.bot("alice").await];
    contest(&lab, "old", "games=pairs rounds=1", &mut entrants).await;
    lab.admin("season spring confirm").await;
    lab.admin("tournament create waiting").await;
    contest(&lab, "done", "games=pairs rounds=1", &mut entrants).await;
    let hall = get(lab.web(), "/live/hall").await.json();
    let names = [0, 1, 2].map(|index| hall["tournaments"][index]["name"].clone());
    assert_eq!(names, ["waiting", "done", "old"]);
}
