//! The pages that a room watches, in Chromium.

mod home;
mod slides;
mod wall;

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::chromium::Page;
use crate::support::{Bot, Lab, eventually};

const PROJECTORS: [(u32, u32); 2] = [(1280, 720), (1024, 768)];

/// The sizes in pixels that the manual promises: of any text, and of a name.
const SMALLEST_ON_A_PROJECTOR: (u32, u32) = (16, 23);
const SMALLEST_ON_A_PHONE: (u32, u32) = (14, 16);

impl Page {
    /// Sizes the page itself, which is smaller than its window.
    async fn project_at(&self, (width, height): (u32, u32)) {
        eventually(async || {
            let inner = self.eval("[innerWidth, innerHeight]").await;
            let (outer_width, outer_height) = self.0.get_window_size().await.unwrap();
            let outer = |wanted: u32, outer: u64, inner: &Value| {
                (u64::from(wanted) + outer).saturating_sub(inner.as_u64().unwrap()) as u32
            };
            let width_needed = outer(width, outer_width, &inner[0]);
            let height_needed = outer(height, outer_height, &inner[1]);
            self.0.set_window_size(width_needed, height_needed).await.unwrap();
            inner == json!([width, height])
        })
        .await;
    }

    /// Calls one of the functions of `inspect.js`.
    async fn inspect(&self, function: &str, (text, name): (u32, u32)) -> Value {
        let script = format!("{}\nreturn {function}({text}, {name});", include_str!("inspect.js"));
        self.0.execute(&script, Vec::new()).await.unwrap()
    }

    async fn assert_is_readable(&self, smallest: (u32, u32)) {
        assert_eq!(self.inspect("faults", smallest).await, json!([]));
    }

    async fn visible_text(&self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({selector:?}).innerText")).await;
        text.as_str().unwrap().to_owned()
    }

    async fn count_of(&self, selector: &str) -> u64 {
        let count = self.eval(&format!("document.querySelectorAll({selector:?}).length")).await;
        count.as_u64().unwrap()
    }
}

/// Names of the greatest length that differ only at the end. Some are as wide as a name can be.
fn long_names(count: usize) -> Vec<String> {
    let name = |number: usize| match number % 20 {
        0 => format!("WWWWWWWWWWWWWWWWW{number:03}"),
        _ => format!("Wilhelmina_Montgo{number:03}"),
    };
    (0..count).map(name).collect()
}

async fn log_in(lab: &Lab, names: &[String]) -> Vec<Bot> {
    join_all(names.iter().map(|name| lab.bot(name))).await
}

/// Creates a tournament whose rounds wait for every entrant, and has them all join.
async fn gather(lab: &Lab, name_and_options: &str, entrants: &mut [Bot]) {
    let create = format!("admin tournament create {name_and_options} clock=1h break=0s");
    lab.command(&create).await.unwrap();
    join_all(entrants.iter_mut().map(|entrant| entrant.ok("join"))).await;
}

async fn play_to_the_end(entrants: &mut [Bot]) {
    join_all(entrants.iter_mut().map(Bot::play_to_the_end)).await;
}
