// The Players section: who is online, with a message or a duel one tap away.

import { byId, element, playerName, withAttributes } from "../shared/dom.js";
import { count } from "../shared/numbers.js";
import { button, draw } from "./dom.js";
import { icon } from "./drawings.js";
import { hall } from "./hall.js";
import { pager, refreshButton } from "./pager.js";
import { activity } from "./reports.js";
import { command, lookUp } from "./session.js";
import { change, onChange, state } from "./state.js";
import { loadWhenInView, openTab } from "./tabs.js";

/** @type {number | "me"} */
let page = 1;
/** The game of the next challenge. Empty is one round each of several. */
let duelGame = "";

export function startPeople() {
  loadWhenInView("people", () => turnTo(page));
  onChange(() => draw(byId("people"), state.who, panel));
}

/** @param {number | "me"} wanted */
async function turnTo(wanted) {
  page = wanted;
  const who = await lookUp(`who ${page}`, "who");
  if (who) change({ who });
  else if (page !== 1) turnTo(1);
}

function panel() {
  const { who } = state;
  if (!who) return [];
  const games = hall.games.map(({ word, title }) => new Option(title, word));
  const select = element("select", "grow", new Option("Mixed games", ""), ...games);
  select.value = duelGame;
  select.addEventListener("change", () => {
    duelGame = select.value;
  });
  const title = element("h2", "grow", `${count(who.total, "player")} online`);
  return [
    element(
      "div",
      "row",
      title,
      refreshButton(() => turnTo(page)),
    ),
    element("label", "row", "Duel at", withAttributes(select, { "aria-label": "Duel at" })),
    element("ul", "people", ...who.rows.map(person)),
    pager({ ...who, own: null }, turnTo),
  ];
}

/** @param {{name: string, activity: string}} presence */
function person({ name, activity: doing }) {
  const about = element(
    "p",
    "grow",
    element("b", "", playerName(name)),
    element("span", "small", activity(doing)),
  );
  if (name === state.player?.name)
    return element("li", "row", about, element("span", "tag", "you"));
  function write() {
    state.recipient = name;
    openTab("chat");
    byId("chat-line").focus();
  }
  const message = button("", write, icon("chat"));
  const duel = button("", () => command(`challenge ${name} ${duelGame}`), "Duel");
  withAttributes(message, { "aria-label": `Message ${name}` });
  withAttributes(duel, { "aria-label": `Duel ${name}` });
  return element("li", "row", about, message, duel);
}
