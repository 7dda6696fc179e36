//! The HTTP routes, without a browser.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{Lab, Raw, assert_has, eventually, get};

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
        assert_has(&page.body, "nc lab.example.edu 23");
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
