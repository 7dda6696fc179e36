// Buttons to move through a list that comes a page at a time.

import { element, withAttributes } from "../shared/dom.js";
import { button } from "./dom.js";
import { icon } from "./drawings.js";

/**
 * @param {{page: number, pages: number, own: unknown}} list
 * @param {(page: number | "me") => unknown} turnTo
 */
export function pager({ page, pages, own }, turnTo) {
  if (pages <= 1) return null;
  const previous = button("", () => turnTo(page - 1), icon("back"));
  const next = button("", () => turnTo(page + 1), icon("forward"));
  previous.disabled = page <= 1;
  next.disabled = page >= pages;
  return element(
    "div",
    "row pager",
    withAttributes(previous, { "aria-label": "Previous page" }),
    element("span", "small grow", `Page ${page} of ${pages}`),
    own !== null && button("quiet", () => turnTo("me"), "Around me"),
    withAttributes(next, { "aria-label": "Next page" }),
  );
}

/** @param {() => unknown} load */
export function refreshButton(load) {
  return withAttributes(button("", load, icon("refresh")), { "aria-label": "Refresh" });
}
