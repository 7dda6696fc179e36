//! What a connection in clear from another machine may not do: be an admin, or carry their secrets.

use serde_json::json;

use super::page_socket::PageSocket;
use crate::support::{Bot, Lab, PASSWORD, assert_has};

fn temporary_password(reply: &str) -> &str {
    reply.lines().find_map(|line| line.strip_prefix("Temporary password for tess: ")).unwrap()
}

async fn tess_on_this_machine(lab: &Lab, password: &str) -> Bot {
    let mut tess = Bot::arrive(lab.address()).await;
    tess.ok(&format!("connect tess {password}")).await;
    tess
}

#[tokio::test]
async fn neither_the_key_nor_a_staff_password_is_asked_for() {
    // An untrusted proxy on this machine must not make its browsers count as being on it.
    for settings in ["", "server.trusted_proxies = ['127.0.0.1']"] {
        let lab = Lab::with(settings).await;
        let added = lab.admin("staff add tess").await;
        let ssh_command = format!("ssh -p {} 127.0.0.1", lab.address().port());
        let mut page = PageSocket::from_elsewhere(&lab).await;

        let name_first = page.request(json!({ "type": "name", "text": "TESS" })).await;
        assert_eq!(name_first.the("error")["code"], "not_encrypted");
        assert_has(
            page.answer("tess").await.the("error")["message"].as_str().unwrap(),
            &ssh_command,
        );
        assert_eq!(page.question["event"]["prompt"], "name");

        page.answer("").await.the("logged_in");
        assert_eq!(page.command("admin").await.the("error")["code"], "not_encrypted");
        assert_eq!(page.question["event"]["prompt"], "menu");
        tess_on_this_machine(&lab, temporary_password(&added)).await.ok("status").await;
    }
}

#[tokio::test]
async fn a_staff_password_that_arrives_in_clear_has_no_rights_until_the_teacher_resets_it() {
    let lab = Lab::start().await;
    let added = lab.admin("staff add tess").await;
    let password = temporary_password(&added);
    let mut page = PageSocket::from_elsewhere(&lab).await;
    assert_eq!(page.answer("connect tess a-guess").await.the("error")["code"], "wrong_password");
    let mut tess = tess_on_this_machine(&lab, password).await;
    tess.ok("status").await;

    let refused = page.answer(&format!("connect tess {password}")).await;
    assert_eq!(refused.the("error")["code"], "rights_suspended");
    assert_eq!(tess.ask("status").await.error(), "rights_suspended");
    // Whoever overheard it could change it too.
    for line in ["password", password, PASSWORD, PASSWORD] {
        tess.ok(line).await;
    }
    let lab = lab.restart().await;
    let mut tess = tess_on_this_machine(&lab, PASSWORD).await;
    assert_eq!(tess.ask("status").await.error(), "rights_suspended");

    let reset = lab.admin("reset-password tess").await;
    tess_on_this_machine(&lab, temporary_password(&reset)).await.ok("status").await;
}

#[tokio::test]
async fn a_student_who_has_played_in_clear_gets_a_new_password_on_becoming_staff() {
    let lab = Lab::start().await;
    let mut page = PageSocket::from_elsewhere(&lab).await;
    page.answer(&format!("create tess {PASSWORD}")).await.the("logged_in");
    let added = lab.admin("staff add tess").await;
    page.wait_for("closed").await;

    let mut eavesdropper = Bot::arrive(lab.address()).await;
    assert_eq!(
        eavesdropper.ask(&format!("connect tess {PASSWORD}")).await.error(),
        "wrong_password"
    );
    tess_on_this_machine(&lab, temporary_password(&added)).await.ok("status").await;
}
