// The sections of the page. A phone shows one at a time, and a laptop the game beside one other.

/** @import { Tab } from "./state.js" */

import { byId, element } from "../shared/dom.js";
import { button, hasRealKeyboard } from "./dom.js";
import { icon } from "./drawings.js";
import { eventIn, listen } from "./session.js";
import { change, isFormOpen, onChange, state } from "./state.js";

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
    const made = button("", () => openAndFocus(tab), icon(tab), element("span", "", label));
    made.id = `tab-${tab}`;
    byId("tabs").append(made);
  }
  byId("tab-chat").append(unreadBadge);
  wideScreen.addEventListener("change", () => change());
  addEventListener("popstate", () => change({ tab: "play" }));
  listen({
    onFrame(said) {
      // The clock is running, so the round comes before whatever was being read.
      if (
        eventIn(said, "round_opened") ||
        eventIn(said, "tournament_starting") ||
        eventIn(said, "paired")
      )
        openTab("play");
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

/**
 * The stage moves the focus by itself.
 * @param {Tab} tab
 */
function openAndFocus(tab) {
  openTab(tab);
  if (tab === "play" || !hasRealKeyboard()) return;
  byId(tab === "chat" ? "chat-line" : tab).focus({ preventScroll: true });
}

/** @param {Tab} tab */
export function isInView(tab) {
  if (!state.player || isFormOpen()) return false;
  return wideScreen.matches ? tab === "play" || tab === state.sideTab : tab === state.tab;
}

/**
 * Keeps a section fresh: when it comes into view, and when the overview changes or a round ends
 * while it is. There is no timer, because each request counts as input and would keep an abandoned
 * page logged in.
 * @param {Tab} tab
 * @param {() => unknown} load
 */
export function loadWhenInView(tab, load) {
  /** @type {typeof state.overview} What stood at the last load. */
  let loadedAt = null;
  onChange(() => {
    const wanted = isInView(tab) ? state.overview : null;
    const isStale = wanted !== null && wanted !== loadedAt;
    loadedAt = wanted;
    if (isStale) load();
  });
  listen({ onFrame: (said) => isInView(tab) && eventIn(said, "round_closed") && load() });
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
