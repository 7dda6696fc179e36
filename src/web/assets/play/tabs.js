// The sections of the page. A phone shows one at a time, and a laptop the game beside one other.

/** @import { Tab } from "./state.js" */

import { byId, element } from "../shared/dom.js";
import { button } from "./dom.js";
import { icon } from "./drawings.js";
import { eventIn, listen } from "./session.js";
import { change, onChange, state } from "./state.js";

/** @type {[Tab, string][]} */
const TABS = [
  ["play", "Play"],
  ["ranks", "Ranks"],
  ["chat", "Chat"],
  ["people", "Players"],
  ["profile", "You"],
];

/** The same width as in page.css. */
const wideScreen = matchMedia("(min-width: 56rem)");
const unreadBadge = element("span", "badge");

export function startTabs() {
  for (const [tab, label] of TABS) {
    const made = button("", () => openTab(tab), icon(tab), element("span", "", label));
    made.id = `tab-${tab}`;
    byId("tabs").append(made);
  }
  byId("tab-chat").append(unreadBadge);
  wideScreen.addEventListener("change", () => change());
  addEventListener("popstate", () => change({ tab: "play" }));
  listen({
    onFrame(said) {
      // The clock is running, so the round comes before whatever was being read.
      if (eventIn(said, "round_opened") || eventIn(said, "tournament_starting")) openTab("play");
    },
  });
  onChange(drawTabs);
}

/** @param {Tab} tab */
export function openTab(tab) {
  // One step of history, so that a phone's Back goes to the game and not out of the page.
  if (tab !== "play" && !wideScreen.matches && history.state === null) history.pushState("tab", "");
  change({ tab, sideTab: tab === "play" ? state.sideTab : tab });
}

/** @param {Tab} tab */
export function isInView(tab) {
  if (!state.player || state.wantsAccount || state.question?.is_form) return false;
  return wideScreen.matches ? tab === "play" || tab === state.sideTab : tab === state.tab;
}

/**
 * Keeps a section fresh: when it comes into view, and when a game or a round ends while it is. There
 * is no timer, because each request counts as input and would keep an abandoned page logged in.
 * @param {Tab} tab
 * @param {() => unknown} load
 */
export function loadWhenInView(tab, load) {
  let wasInView = false;
  onChange(() => {
    const hasAppeared = isInView(tab) && !wasInView;
    wasInView = isInView(tab);
    if (hasAppeared) load();
  });
  listen({
    onFrame(said) {
      const types = /** @type {const} */ (["logged_in", "game_over", "round_closed", "new_season"]);
      if (isInView(tab) && types.some((type) => eventIn(said, type))) load();
    },
  });
}

function drawTabs() {
  for (const [tab] of TABS) {
    byId(tab).hidden = !isInView(tab);
    byId(`tab-${tab}`).setAttribute("aria-current", String(isInView(tab)));
  }
  byId("side").hidden = !isInView(state.sideTab);
  if (isInView("chat")) state.unread = 0;
  unreadBadge.hidden = state.unread === 0;
  unreadBadge.textContent = state.unread > 99 ? "99+" : String(state.unread);
}
