// What the pages for spectators share. Text only ever becomes text nodes here, so nothing that a
// player typed can be markup.

/**
 * What can go inside an element. An empty string shows nothing.
 * @typedef {Node | string} Content
 */

/** Matches where a page scrolls instead of filling a screen. The style sheets have the same test. */
export const smallScreen = matchMedia("(max-width: 700px), (max-height: 480px)");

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
 * Gives "1 player" or "2,000 players".
 * @param {number} number
 * @param {string} noun
 * @returns {string}
 */
export function count(number, noun) {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * @param {number} cents
 * @returns {string}
 */
export function money(cents) {
  return (cents / 100).toLocaleString("en-US", { style: "currency", currency: "USD" });
}

/**
 * The same, but with no cents on a whole amount.
 * @param {number} cents
 * @returns {string}
 */
export function dollars(cents) {
  return money(cents).replace(".00", "");
}

/**
 * @param {number} share From 0 to 1.
 * @param {number} [decimals]
 * @returns {string}
 */
export function percent(share, decimals = 1) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return share.toLocaleString("en-US", { style: "percent", ...digits });
}

/**
 * Whether a key was pressed to turn a page, and which way.
 * @param {KeyboardEvent} event
 * @returns {1 | -1 | 0}
 */
export function pageTurn(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || smallScreen.matches) return 0;
  // A presenter's clicker sends Page Up and Page Down.
  if (["ArrowRight", "ArrowDown", "PageDown"].includes(event.key)) return 1;
  if (["ArrowLeft", "ArrowUp", "PageUp"].includes(event.key)) return -1;
  return 0;
}
