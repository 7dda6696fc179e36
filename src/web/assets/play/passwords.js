// Spots a password in a line of the text menu, so that it stays out of the field, log and history.

import { state } from "./state.js";

/** `create NAME PASSWORD`, and what people guess instead of it. Each match ends at the secret. */
const ONE_LINE_LOGIN =
  /^\s*\/?(?:create|connect|log ?(?:in|on)|sign ?(?:in|up)|register)\s+\S+\s+/i;
/** These ask for their secret in a form, but it gets typed after them too. */
const SECRET_COMMAND = /^\s*\/?(?:password|passwd|admin)\s+/i;
const TWO_WORDS = /^\s*\S+\s+\S+\s+/;
/** The commands of three or more words that a guest has a use for. */
const LONG_COMMAND = /^\s*\/?(?:say|tell|challenge|top|leaderboard|standings|tournaments?|help)\s/i;

/**
 * @param {string} line
 * @returns {number | null} Where the password begins, or would if the line went on.
 */
export function passwordStart(line) {
  const found = line.match(ONE_LINE_LOGIN) ?? line.match(SECRET_COMMAND);
  if (found) return found[0].length;
  // A guest is told to type a login, so any other long line may be one with a slip in it.
  const mayBeLogin = state.player?.isGuest && !state.isAdmin && !LONG_COMMAND.test(line);
  return mayBeLogin ? (line.match(TWO_WORDS)?.[0].length ?? null) : null;
}
