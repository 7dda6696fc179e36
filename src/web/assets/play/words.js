// Numbers as people read them.

/** @import { Cents, Millionths, Tally } from "./shapes.js" */

const DOLLARS = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {Cents} cents */
export function money(cents) {
  return DOLLARS.format(cents / 100);
}

/** @param {Millionths} chance */
export function percent(chance) {
  return `${(chance / 10_000).toFixed(1)}%`;
}

/**
 * Only flawless play reads 100.0%.
 * @param {Millionths} share
 */
export function accuracy(share) {
  return percent(share < 1_000_000 ? Math.min(share, 999_000) : share);
}

/** @param {Tally} tally */
export function percentWon({ wins, losses }) {
  return wins + losses === 0 ? "–" : percent((1_000_000 * wins) / (wins + losses));
}

/** @param {number} place */
export function ordinal(place) {
  return `${place}${ORDINAL_ENDINGS[ORDINALS.select(place)]}`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} milliseconds */
export function clockTime(milliseconds) {
  const whole = Math.max(0, Math.ceil(milliseconds / 1000));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {number} milliseconds */
export function seconds(milliseconds) {
  return `${(milliseconds / 1000).toFixed(milliseconds < 10_000 ? 2 : 1)}s`;
}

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
