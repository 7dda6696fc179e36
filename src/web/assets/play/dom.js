// The play page's buttons, and redrawing a part of it without losing a tap or the focus.

/** @import { Content } from "../shared/dom.js" */

import { byId, element, fill, playerName } from "../shared/dom.js";

/** A word in a script that is written from right to left. */
const RIGHT_TO_LEFT_WORD = /([\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc][\p{L}\p{M}\p{N}_-]*)/u;

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Hands numbers to the style sheet, as `--name`.
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} target
 * @param {Record<string, number>} variables
 */
export function withVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) {
    target.style.setProperty(`--${name}`, String(value));
  }
  return target;
}

/**
 * @param {string} className
 * @param {() => unknown} onPress
 * @param {...Content} label
 */
export function button(className, onPress, ...label) {
  const made = element("button", className, ...label);
  made.type = "button";
  made.addEventListener("click", onPress);
  return made;
}

/**
 * A button for what cannot be undone. The first press only asks.
 * @param {string} label
 * @param {string} question
 * @param {() => unknown} onConfirm
 */
export function carefulButton(label, question, onConfirm) {
  const made = button("quiet", press, label);
  /** @type {number | null} */
  let askedAt = null;
  function press() {
    if (askedAt === null) {
      askedAt = Date.now();
      made.textContent = question;
      made.className = "danger";
      setTimeout(forget, 4000);
    } else if (Date.now() - askedAt > 400) {
      // Any sooner and it was the second half of a double tap.
      onConfirm();
    }
  }
  function forget() {
    askedAt = null;
    made.textContent = label;
    made.className = "quiet";
  }
  return made;
}

/**
 * A sentence of the server's, in which a right-to-left name cannot reorder the words around it.
 * @param {string} text
 * @returns {Content[]}
 */
export function sentence(text) {
  const parts = text.split(RIGHT_TO_LEFT_WORD);
  return parts.map((part, index) => (index % 2 === 1 ? playerName(part) : part));
}

/**
 * Rebuilds a part of the page, but only if what it is made from has changed. Otherwise each line of
 * chat would swallow a tap, or a half-typed guess.
 * @param {HTMLElement} container
 * @param {unknown} inputs
 * @param {() => Content[]} build
 * @returns {boolean} Whether it was rebuilt.
 */
export function draw(container, inputs, build) {
  const key = JSON.stringify(inputs);
  if (drawnFrom.get(container) === key) return false;
  drawnFrom.set(container, key);
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  fill(container, ...build());
  if (focused && focused !== container) {
    const controls = [...container.querySelectorAll("button, select, input")];
    const twin = controls.find((control) => labelOf(control) === labelOf(focused));
    /** @type {HTMLElement} */ (twin ?? container).focus({ preventScroll: true });
  }
  return true;
}

/** @param {Element} control */
function labelOf(control) {
  return control.getAttribute("aria-label") ?? control.textContent;
}

/** Whether focusing a field is free. On a phone it brings up a keyboard over half of the page. */
export function hasRealKeyboard() {
  return matchMedia("(hover: hover)").matches;
}
