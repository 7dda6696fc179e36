// Keeps a page up to date. The pages poll because that needs no reconnection logic, and because a
// browser allows only six event streams per host.

import { smallScreen } from "./screen.js";
import { byId } from "./shared/dom.js";

const REQUEST_TIMEOUT_MS = 4000;

/**
 * A whole class may have a page open on their phones, so those ask less often than a projector.
 * @returns {number}
 */
export function pollIntervalMs() {
  return smallScreen.matches ? 2000 : 500;
}

/**
 * Fetches `url` until `stop` is aborted, and calls `show` whenever the answer changes. If the
 * request fails or `show` throws, the "Reconnecting" banner is up until the next success.
 * @template Answer
 * @param {string} url
 * @param {(answer: Answer | null) => void} show Gets null when there is no such tournament.
 * @param {AbortSignal} [stop]
 */
export async function poll(url, show, stop) {
  /** @type {string | null} */
  let shownBody = null;
  while (!stop?.aborted) {
    // Phones older than iOS 16 have no `AbortSignal.timeout`.
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), REQUEST_TIMEOUT_MS);
    try {
      const response = await fetch(url, { signal: timeout.signal });
      const body = await response.text();
      if (stop?.aborted) return;
      if (isOfAnotherVersion(response)) return location.reload();
      if (body !== shownBody) show(readAnswer(response, body));
      shownBody = body;
      byId("offline").hidden = true;
    } catch {
      byId("offline").hidden = false;
    }
    await new Promise((resolve) => setTimeout(resolve, pollIntervalMs()));
  }
}

/**
 * Whether the server has come back with other addresses or other scripts than this page has.
 * @param {Response} response
 * @returns {boolean}
 */
function isOfAnotherVersion(response) {
  const version = response.headers.get("gamehall-page-version");
  return version !== null && version !== document.documentElement.dataset.pageVersion;
}

/**
 * @template Answer
 * @param {Response} response
 * @param {string} body
 * @returns {Answer | null}
 */
function readAnswer(response, body) {
  const answer = JSON.parse(body);
  if (response.ok) return answer;
  // Any other failure, such as a proxy's 404, says nothing about the tournament.
  if (answer.code === "unknown_tournament") return null;
  throw new Error(`The server answered ${response.status}.`);
}
