// A pad for typing a number. It takes the place of a phone's keyboard, which would cover the game.

import { element, withAttributes } from "../../shared/dom.js";
import { button } from "../dom.js";
import { icon } from "../drawings.js";
import { answer, canTap } from "../session.js";

/**
 * @param {string} verb On the key that sends the number.
 * @param {string} label
 * @param {(number: number, screen: Element) => void} [preview] Shows what has been typed so far.
 */
export function pad(verb, label, preview) {
  const input = withAttributes(element("input", "entry"), {
    "aria-label": label,
    placeholder: label,
    inputmode: "none",
    autocomplete: "off",
    "data-first": "",
  });

  /** @param {string} text */
  function type(text) {
    input.value = text;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {HTMLButtonElement} key */
  function asKey(key) {
    // The field keeps the focus, so that Enter still sends, and Tab need not cross the pad.
    key.addEventListener("click", () => input.focus({ preventScroll: true }));
    return withAttributes(key, { tabindex: -1 });
  }

  /** @param {string} digit */
  const digitKey = (digit) => asKey(button("", () => type(input.value + digit), digit));
  const erase = button("", () => type(input.value.slice(0, -1)), icon("erase"));
  const form = element(
    "form",
    "pad",
    input,
    ...[..."123456789"].map(digitKey),
    asKey(withAttributes(erase, { "aria-label": "Erase" })),
    digitKey("0"),
    element("button", "primary", verb),
  );

  input.addEventListener("input", () => {
    const screen = input.closest(".screen");
    if (screen) preview?.(Number(input.value), screen);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value;
    if (text.trim() === "" || !canTap()) return;
    // Emptied at once, so that whatever is typed from now on is the next move.
    type("");
    answer(text);
  });
  return form;
}
