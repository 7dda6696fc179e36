// What the pages for spectators know about the screen, and about turning its pages.

/** Matches where a page scrolls instead of filling a screen. The style sheets have the same test. */
export const smallScreen = matchMedia("(max-width: 700px), (max-height: 480px)");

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
