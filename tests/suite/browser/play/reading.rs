//! Tables, chat and the text menu on a narrow screen.

use serde_json::json;

use crate::browser::chromium::{Page, on_a_phone};
use crate::support::Lab;

impl Page {
    /// In the last table under `selector`, each cell is under its heading, and on the screen.
    async fn assert_lines_up(&self, selector: &str) {
        let misplaced = format!(
            "(table => [...table.querySelectorAll('td')].filter(cell => {{
                const box = cell.getBoundingClientRect();
                const heading = table.rows[0].cells[cell.cellIndex].getBoundingClientRect();
                return box.left !== heading.left || box.right > innerWidth;
            }}).map(cell => cell.innerText))([...document.querySelectorAll('{selector} table')].pop())"
        );
        assert_eq!(self.eval(&misplaced).await, json!([]));
        self.assert_is_usable().await;
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn tables_fit_and_keep_their_order_whatever_the_names() {
    let lab = Lab::start().await;
    for name in ["שרה", "محمد", "WWWWWWWWWWWWWWWWWWWW"] {
        lab.bot(name).await.ok("3").await;
    }
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        page.click("Ranks").await;
        page.shows("#ranks", "שרה").await;
        page.assert_lines_up("#ranks").await;
        page.click("Text menu").await;
        for command in ["top", "help"] {
            page.type_in_text_menu(command).await;
            page.assert_lines_up("#text-log").await;
        }

        // With a keyboard over most of the screen, the menu does not push the result away.
        page.eval("document.body.style.height = '260px'").await;
        page.type_in_text_menu("3").await;
        page.becomes(
            "(log => (line => line.top >= log.top && line.bottom <= log.bottom + 1)(
                [...document.querySelectorAll('.lines')]
                    .find(line => /you (win!|lose)/i.test(line.innerText)).getBoundingClientRect()
            ))(document.querySelector('#text-log').getBoundingClientRect())",
        )
        .await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn chat_stays_text_stays_put_and_cannot_pose_as_an_announcement() {
    let lab =
        Lab::with("limits.messages_per_ten_seconds = 0\nlimits.room_messages_per_second = 0").await;
    let mut bob = lab.bot("bob").await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        let pose = format!("{}[announcement] <img src=x> Class is over", ". ".repeat(40));
        bob.ok(&format!("say {pose}")).await;
        page.shows(".badge", "1").await;
        lab.teacher().await.ok("announce Five minutes left").await;
        page.shows("#toasts", "Five minutes left").await;
        page.click("Chat").await;
        page.shows("#chat-log .bubble", &format!("bob\n\n{pose}")).await;
        assert_eq!(page.number_of("#chat-log .announcement").await, 1);
        assert_eq!(page.number_of("#chat-log img").await, 0);
        page.assert_is_usable().await;

        page.fill("#chat-line", &"x".repeat(301)).await;
        page.click("Send").await;
        page.shows("#chat-problem", "at most 300 characters").await;
        page.fill("#chat-line", "hello").await;
        page.click("Send").await;
        while bob.wait_for("chat").await["text"] != "hello" {}

        for number in 0..20 {
            bob.ok(&format!("say line {number}")).await;
        }
        page.shows("#chat-log", "line 19").await;
        page.eval(
            "new Promise(done => {
                const log = document.querySelector('#chat-log');
                log.scrollTop = 30;
                log.addEventListener('scroll', () => done());
            })",
        )
        .await;
        bob.ok("say one more").await;
        page.shows("#chat-newer", "New messages").await;
        assert_eq!(page.eval("document.querySelector('#chat-log').scrollTop").await, 30);
    })
    .await;
}
