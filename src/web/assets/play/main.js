// The play page. It is a client like any other: typed events in, lines out, and no rules of its own.
//
// link.js keeps the socket, and session.js the login. events.js folds each frame into state.js, and
// the parts started below draw themselves from that.

import { byId } from "../shared/dom.js";
import { startChat } from "./chat.js";
import { startCommentary } from "./commentary.js";
import { startContestBar } from "./contest-bar.js";
import { startLogin } from "./login.js";
import { startNotices } from "./notices.js";
import { startPeople } from "./people.js";
import { startProfile } from "./profile.js";
import { startRanks } from "./ranks.js";
import { start } from "./session.js";
import { startStage } from "./stage.js";
import { onChange, state } from "./state.js";
import { startTabs } from "./tabs.js";
import { startTextMenu } from "./text-menu.js";
import { startViewport } from "./viewport.js";

// A part can take the focus only once it is visible, so those that show and hide others come first.
startLogin();
startTabs();
startStage();
startTextMenu();
startContestBar();
startNotices();
startCommentary();
startRanks();
startChat();
startPeople();
startProfile();
startViewport();
onChange(() => {
  byId("own-name").textContent = state.player?.name ?? "";
});
start();
