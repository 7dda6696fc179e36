//! What a student does on the play page: real clicks and keys, on things found by their labels.

use fantoccini::Locator;
use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::key::Key;
use serde_json::{Value, json};

use crate::browser::chromium::Page;
use crate::support::{PASSWORD, eventually};

impl Page {
    /// Waits until the page would take a move.
    pub(super) async fn settle(&self) {
        self.becomes("document.querySelector('#stage').dataset.ready === 'true'").await;
    }

    pub(super) async fn becomes(&self, condition: &str) {
        eventually(async || self.eval(condition).await == true).await;
    }

    pub(super) async fn text_of(&self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({selector:?})?.innerText")).await;
        text.as_str().unwrap_or_default().to_owned()
    }

    pub(super) async fn number_of(&self, selector: &str) -> u64 {
        self.eval(&format!("document.querySelectorAll({selector:?}).length"))
            .await
            .as_u64()
            .unwrap()
    }

    /// Clicks the visible button with this label, or this title in its label, once there is one.
    pub(super) async fn click(&self, label: &str) {
        let path = format!(
            "//button[@aria-label='{label}' or normalize-space()='{label}' or *[text()='{label}' and not(@class)]]"
        );
        eventually(async || {
            for button in self.0.find_all(Locator::XPath(&path)).await.unwrap().iter().rev() {
                if button.is_displayed().await.unwrap_or(false) && button.click().await.is_ok() {
                    return true;
                }
            }
            false
        })
        .await;
    }

    /// Clicks a button of the game, and waits for the reply.
    pub(super) async fn tap(&self, label: &str) {
        self.settle().await;
        self.click(label).await;
        self.settle().await;
    }

    pub(super) async fn fill(&self, selector: &str, text: &str) {
        self.becomes(&format!("document.querySelector({selector:?})?.checkVisibility()")).await;
        let field = self.0.find(Locator::Css(selector)).await.unwrap();
        field.clear().await.unwrap();
        field.send_keys(text).await.unwrap();
    }

    /// Presses keys wherever the focus is. `\n` is Enter, and `\t` is Tab.
    pub(super) async fn press(&self, keys: &str) {
        let mut actions = KeyActions::new("keyboard".to_owned());
        for key in keys.chars() {
            let value = match key {
                '\n' => Key::Enter.into(),
                '\t' => Key::Tab.into(),
                other => other,
            };
            actions = actions.then(KeyAction::Down { value }).then(KeyAction::Up { value });
        }
        self.0.perform_actions(actions).await.unwrap();
    }

    pub(super) async fn submit_sign_up(&self, name: &str) {
        self.click("Sign up").await;
        self.fill("#sign-up [name=username]", name).await;
        self.fill("#sign-up [name=password]", PASSWORD).await;
        self.fill("#sign-up [name=repeat]", PASSWORD).await;
        self.press("\n").await;
    }

    pub(super) async fn sign_up(&self, name: &str) {
        self.submit_sign_up(name).await;
        self.shows("#own-name", name).await;
    }

    pub(super) async fn tap_digits(&self, number: u64) {
        for digit in number.to_string().chars() {
            self.click(&digit.to_string()).await;
        }
    }

    pub(super) async fn guess(&self, number: u64) {
        self.tap_digits(number).await;
        self.tap("Guess").await;
    }

    pub(super) async fn call_to_the_end(&self) {
        while self.number_of(".call").await > 0 {
            let number: u32 = self.text_of(".huge").await.parse().unwrap();
            self.tap(if number <= 500 { "Higher" } else { "Lower" }).await;
        }
    }

    pub(super) async fn type_in_text_menu(&self, line: &str) {
        self.settle().await;
        self.fill("#text-line", line).await;
        self.press("\n").await;
        self.settle().await;
    }

    /// Nothing is cut off at the side, and axe-core finds nothing serious.
    pub(super) async fn assert_is_usable(&self) {
        let too_wide = "[...document.querySelectorAll('html, #entrance, section, [role=log]:not(.unseen)')]\
            .filter(e => e.scrollWidth > e.clientWidth).map(e => e.id)";
        // Halfway through an animation, things are neither their size nor their colour.
        self.becomes("document.getAnimations().every(one => one instanceof CSSTransition)").await;
        assert_eq!(self.eval(too_wide).await, json!([]));

        if self.eval("window.axe === undefined").await == true {
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/node_modules/axe-core/axe.min.js");
            let axe = std::fs::read_to_string(path).expect(".ci/check-scripts installs axe-core");
            self.0.execute(&axe, Vec::new()).await.unwrap();
        }
        let serious = "axe.run().then(results => results.violations\
            .filter(one => ['serious', 'critical'].includes(one.impact))\
            .map(one => [one.id, one.nodes.map(node => node.html)]))";
        assert_eq!(self.eval(serious).await, Value::Array(Vec::new()));
    }
}
