// Fits a list to its box. Text shrinks as far as the back row can read, and no further: after
// that a long name takes two lines, and a long list takes several pages.

/** More than any page has room for, so that a huge field costs no more to lay out than a class. */
const MOST_ON_A_PAGE = 160;

/** Room for 20 ordinary letters. One name of twenty Ws should not cost everyone a column. */
const WIDEST_RESERVED_EM = 13.5;

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/**
 * No name is ever smaller than one rem.
 * @returns {number}
 */
export function smallestNamePx() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/**
 * Tells the style sheet how wide the widest name is, so that every page has the same columns.
 * @param {HTMLElement} box
 * @param {string[]} names
 */
export function reserveWidth(box, names) {
  ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  const widest = names.reduce((most, name) => Math.max(most, ruler.measureText(name).width), 0);
  box.style.setProperty("--name-width", `${Math.min(widest / 100, WIDEST_RESERVED_EM)}em`);
}

/**
 * Whether a name with its tags, or something to type, has gone on to a second line.
 * @param {HTMLElement} box
 * @returns {boolean}
 */
export function breaksAName(box) {
  return [...box.querySelectorAll(".entrant, code")].some((name) => {
    const oneLine = parseFloat(getComputedStyle(name).lineHeight);
    return name.getBoundingClientRect().height > 1.6 * oneLine;
  });
}

/**
 * @param {HTMLElement} box
 * @returns {boolean}
 */
export function overflows(box) {
  // Browsers round these sizes, so one pixel over is no overflow.
  return box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
}

/**
 * Starts from the style sheet's size, and stops at `leastPx` even if the box is still too full.
 * @param {HTMLElement} box
 * @param {number} [leastPx]
 */
export function shrinkToFit(box, leastPx = smallestNamePx()) {
  shrinkWhile(box, leastPx, () => overflows(box) || breaksAName(box));
}

/**
 * An address that is too long even at the smallest size wraps.
 * @param {HTMLElement} line
 */
export function keepToOneLine(line) {
  shrinkWhile(line, smallestNamePx(), () => breaksAName(line));
}

/**
 * @param {HTMLElement} box
 * @param {number} leastPx
 * @param {() => boolean} isTooLarge
 */
function shrinkWhile(box, leastPx, isTooLarge) {
  box.style.fontSize = "";
  let size = parseFloat(getComputedStyle(box).fontSize);
  while (size > leastPx && isTooLarge()) {
    size = Math.max(leastPx, size * 0.94);
    box.style.fontSize = `${size}px`;
  }
}

/**
 * Removes the nodes at the end that do not lie wholly within the box.
 * @param {HTMLElement} box
 * @param {HTMLElement[]} nodes
 * @returns {number} How many are left. The first always stays, so that paging moves on.
 */
export function dropWhatSpills(box, nodes) {
  const room = box.getBoundingClientRect();
  const firstOutside = nodes.findIndex((node) => {
    const { right, bottom } = node.getBoundingClientRect();
    return right > room.right + 1 || bottom > room.bottom + 1;
  });
  const kept = firstOutside === -1 ? nodes.length : Math.max(1, firstOutside);
  for (const node of nodes.slice(kept)) node.remove();
  return kept;
}

/**
 * Puts as many items as fit in a box that is already on the page.
 * @template Item
 * @param {HTMLElement} box
 * @param {Item[]} items
 * @param {number} start The index of the first to show.
 * @param {(item: Item) => HTMLElement} toNode
 * @returns {number} The index after the last that is shown.
 */
export function fillPage(box, items, start, toNode) {
  const nodes = items.slice(start, start + MOST_ON_A_PAGE).map(toNode);
  box.replaceChildren(...nodes);
  if (nodes.length === items.length) shrinkToFit(box);
  else box.style.fontSize = `${smallestNamePx()}px`;
  return start + dropWhatSpills(box, nodes);
}
