// Numbers as people read them, on every page. Halves round up, as in the text and the exports.

/** @import { Tally } from "../shapes.js" */

const DOLLARS = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} cents */
export function money(cents) {
  return DOLLARS.format(cents / 100);
}

/**
 * The same, but with no cents on a whole amount.
 * @param {number} cents
 */
export function dollars(cents) {
  return money(cents).replace(".00", "");
}

/**
 * @param {number} millionths
 * @param {number} [decimals]
 */
export function percent(millionths, decimals = 1) {
  // Rounded as a whole number first, because `toFixed` sees 99.85 as a little less.
  const rounded = Math.round(millionths / 10 ** (4 - decimals));
  // Only the whole reads as 100.
  const steps = millionths < 1_000_000 ? Math.min(rounded, 100 * 10 ** decimals - 1) : rounded;
  return `${(steps / 10 ** decimals).toFixed(decimals)}%`;
}

/**
 * @param {number} share From 0 to 1.
 * @param {number} [decimals]
 */
export function shareAsPercent(share, decimals = 1) {
  return percent(Math.round(1_000_000 * share), decimals);
}

/** @param {number | null} millionths */
export function accuracy(millionths) {
  return millionths === null ? "–" : percent(millionths);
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
 * Gives "1 player" or "2,000 players".
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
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

/**
 * Programs move in a millisecond or so, and are ranked by it.
 * @param {number} microseconds
 */
export function shortTime(microseconds) {
  const milliseconds = microseconds / 1000;
  return milliseconds < 100
    ? `${milliseconds.toFixed(milliseconds < 10 ? 2 : 1)}ms`
    : seconds(milliseconds);
}
