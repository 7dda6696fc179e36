// The play page's state machine with no browser. It reads a message of the server's on each line, and
// prints its state after each.

import { createInterface } from "node:readline";
import { applyFrame, applyNewConnection } from "../../../../src/web/assets/play/events.js";
import { sessionState, state } from "../../../../src/web/assets/play/state.js";

// Two pages that are given the same frames then hold the same times.
Date.now = () => 1;

for await (const line of createInterface({ input: process.stdin })) {
  const { frame, isComingBack } = JSON.parse(line);
  if (isComingBack) applyNewConnection();
  applyFrame(frame, isComingBack);
  const session = Object.fromEntries(Object.keys(sessionState()).map((key) => [key, state[key]]));
  console.log(JSON.stringify({ session, whileAway: state.whileAway }));
}
