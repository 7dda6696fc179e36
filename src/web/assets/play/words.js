// The server's words, made fit for a page.

/** @param {string} word */
export function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/**
 * The server's text without its line breaks, which are for 80 columns, or its colour codes.
 * @param {string} text
 */
export function unwrapped(text) {
  const [plain, ...coloured] = text.split("\x1b[");
  const withoutCodes = coloured.map((part) => part.slice(part.indexOf("m") + 1));
  return [plain, ...withoutCodes].join("").replace(/\s+/g, " ").trim();
}
