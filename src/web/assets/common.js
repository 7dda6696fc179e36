// What every page uses. Text only ever becomes text nodes here, so nothing that a player typed can
// be markup.

const POLL_MS = 500;
const REQUEST_TIMEOUT_MS = 4000;

/**
 * What can go inside an element. An empty string shows nothing.
 * @typedef {Node | string} Content
 */

/**
 * Finds an element that the page's HTML must have.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`The page has no element with the id "${id}".`);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className Empty for no class.
 * @param {...Content} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * A `bdi` element isolates the name, so that a right-to-left one cannot reorder what is beside it.
 * @param {string} name
 * @param {string} [className]
 * @returns {HTMLElement}
 */
export function playerName(name, className = "") {
  return element("bdi", className, name);
}

/**
 * Gives "1 player" or "2 players".
 * @param {number} number
 * @param {string} noun
 * @returns {string}
 */
export function count(number, noun) {
  return number === 1 ? `${number} ${noun}` : `${number} ${noun}s`;
}

/**
 * @param {number} cents
 * @returns {string}
 */
export function money(cents) {
  return (cents / 100).toLocaleString("en-US", { style: "currency", currency: "USD" });
}

/**
 * Fetches `url` for as long as the page is open, and calls `show` whenever the answer changes. If
 * the request fails or `show` throws, the "Reconnecting" banner is up until the next success.
 *
 * The pages poll because that needs no reconnection logic, and because a browser allows only six
 * event streams per host.
 * @template Answer
 * @param {string} url
 * @param {(answer: Answer | null) => void} show Gets null when the server answers 404.
 * @returns {Promise<never>}
 */
export async function poll(url, show) {
  /** @type {string | null} */
  let shownBody = null;
  while (true) {
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
      const body = await response.text();
      if (body !== shownBody) show(response.status === 404 ? null : JSON.parse(body));
      shownBody = body;
      byId("offline").hidden = true;
    } catch {
      byId("offline").hidden = false;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
