// Keeps a move whole while the screen changes under it. Without this, the first keys of a number
// would go with the old screen, and the rest would be sent by themselves.

/** Keys that were typed for a question whose field is not on the screen yet. */
let typedAhead = "";

/** @param {string} key */
export function typeAhead(key) {
  typedAhead += key;
}

/**
 * Marks a field's text as the player's own, unlike a suggestion or a move that has been sent.
 * @param {HTMLInputElement} field
 * @param {boolean} isUnsent
 */
export function setUnsent(field, isUnsent) {
  field.toggleAttribute("data-unsent", isUnsent);
}

/** @param {HTMLElement} stage */
export function unsentText(stage) {
  const field = /** @type {HTMLInputElement | null} */ (stage.querySelector("[data-unsent]"));
  return field?.value ?? "";
}

/**
 * Puts all that was typed into the stage's field. With no field, none of it is ever sent.
 * @param {HTMLElement} stage
 * @param {string} carriedOver From the field of the screen before.
 */
export function deliverTyping(stage, carriedOver) {
  const field = stage.querySelector("input");
  const text = carriedOver + typedAhead;
  typedAhead = "";
  if (!field || text === "") return;
  field.focus({ preventScroll: true });
  field.value = text;
  field.setSelectionRange(text.length, text.length);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
