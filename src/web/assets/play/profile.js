// The You section: the player's record and bank, and the account's settings.

import { byId, element } from "../shared/dom.js";
import { button, carefulButton, draw } from "./dom.js";
import { hall } from "./hall.js";
import { marksView, statsView } from "./reports.js";
import { command, logOut, lookUp } from "./session.js";
import { change, isCompeting, onChange, state } from "./state.js";
import { loadWhenInView } from "./tabs.js";

export function startProfile() {
  loadWhenInView("profile", load);
  onChange(() =>
    draw(
      byId("profile"),
      [state.player, state.stats, state.marks, state.overview?.quiet, isCompeting()],
      panel,
    ),
  );
}

async function load() {
  const stats = await lookUp("stats", "stats");
  if (stats) change({ stats });
  const marks = state.player?.isGuest ? null : await lookUp("marks", "marks");
  if (marks) change({ marks });
}

function panel() {
  const { player, stats } = state;
  if (!player) return [];
  const wantAccount = () => change({ wantsAccount: true });
  const account = player.isGuest
    ? button("primary", wantAccount, hall.takes_signups ? "Log in or sign up" : "Log in")
    : button("", () => command("password"), "Change password");
  const leave = isCompeting()
    ? carefulButton("Log out", "The clock runs on. Log out?", logOut)
    : button("", logOut, "Log out");
  return [
    element("div", "row even", account, leave),
    ...(state.marks ? marksView(state.marks) : []),
    ...(stats ? statsView(stats) : []),
    state.overview?.quiet
      ? button("quiet", () => command("quiet off"), "Show chat")
      : button("quiet", () => command("quiet on"), "Hide chat"),
  ];
}
