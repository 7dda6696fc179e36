//! Games that a teacher writes in Lua.

mod adding;
mod head_to_head;
mod marked_work;

use serde_json::Value;

use crate::support::Lab;

/// Take 1 or 2 from the pile. Whoever ends on exactly nothing, in the turns that they have, wins.
const PILE: &str = r#"title = "Pile"
players = 1
rules = "Empty the pile in time. Taking two works only half of the time."
fields = { "pile", "turns", "spare" }
function deal(draw) return { pile = 3 + draw(3), turns = 6, spare = { 7, 8 } } end
function moves(at) return { "one", "two" } end
local function after(at, taken)
  if taken == at.pile then return "win" end
  if taken > at.pile or at.turns == 1 then return "loss" end
  return { pile = at.pile - taken, turns = at.turns - 1, spare = at.spare }
end
function outcomes(at, move)
  if move == "one" then return { { to = after(at, 1), say = "One <b>gone</b>." } } end
  return { { to = after(at, 2) }, { to = "loss", say = "It fell over." } }
end
"#;

async fn add(lab: &Lab, name: &str, source: &str) -> Result<String, String> {
    std::fs::write(lab.data().join(name), source).unwrap();
    lab.command(&format!("game add {name}")).await
}

async fn export_and_verify(lab: &Lab, subject: &str) -> Value {
    lab.command(&format!("export {subject} --format json -o out.json")).await.unwrap();
    crate::support::assert_has(&lab.command("verify out.json").await.unwrap(), "Verified");
    serde_json::from_slice(&std::fs::read(lab.data().join("out.json")).unwrap()).unwrap()
}
