// A pad for typing a number. It takes the place of a phone's keyboard, which would cover the game.

import { element, withAttributes } from "../../shared/dom.js";
import { button } from "../dom.js";
import { icon } from "../drawings.js";
import { answer, canTap } from "../session.js";

/**
 * A field and the key that sends it.
 * @param {string} verb
 * @param {string} label
 */
export function numberField(verb, label) {
  const input = withAttributes(element("input", "entry"), {
    "aria-label": label,
    placeholder: label,
    inputmode: "none",
    autocomplete: "off",
    "data-first": "",
  });
  const form = element("form", "row number-field", input, element("button", "primary", verb));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value;
    if (text.trim() === "" || !canTap()) return;
    // Emptied at once, so that whatever is typed from now on is the next move.
    type(input, "");
    answer(text);
  });
  return form;
}

/**
 * The same, with a key for each digit.
 * @param {string} verb
 * @param {string} label
 * @param {(number: number, screen: Element) => void} [preview] Shows what has been typed so far.
 */
export function pad(verb, label, preview) {
  const form = numberField(verb, label);
  const input = /** @type {HTMLInputElement} */ (form.firstElementChild);

  /** @param {HTMLButtonElement} key */
  function asKey(key) {
    // The field keeps the focus, so that Enter still sends, and Tab need not cross the pad.
    key.addEventListener("click", () => input.focus({ preventScroll: true }));
    return withAttributes(key, { tabindex: -1 });
  }

  /** @param {string} digit */
  const digitKey = (digit) => asKey(button("", () => type(input, input.value + digit), digit));
  const erase = button("", () => type(input, input.value.slice(0, -1)), icon("erase"));
  input.after(
    ...[..."123456789"].map(digitKey),
    asKey(withAttributes(erase, { "aria-label": "Erase" })),
    digitKey("0"),
  );
  input.addEventListener("input", () => {
    const screen = input.closest(".screen");
    if (screen) preview?.(Number(input.value), screen);
  });
  form.className = "pad";
  return form;
}

/**
 * @param {HTMLInputElement} input
 * @param {string} text
 */
function type(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}
