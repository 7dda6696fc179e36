// Builds elements, for every page. Text only ever becomes text nodes, so nothing that a player wrote
// is markup.

/** @typedef {Node | string | null | undefined | false} Content Anything empty is left out. */

/**
 * Finds an element that the page's HTML must have.
 * @param {string} id
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element with the id "${id}".`);
  return found;
}

/**
 * @param {Element} parent
 * @param {...Content} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className Empty for no class.
 * @param {...Content} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, ...children);
  return made;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Content} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  fill(made, ...children);
  return withAttributes(made, attributes);
}

/**
 * @template {Element} Target
 * @param {Target} target
 * @param {Record<string, string | number>} attributes
 */
export function withAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  return target;
}

/**
 * A `bdi` element isolates the name, so that a right-to-left one cannot reorder what is beside it.
 * @param {string} name
 * @param {string} [className]
 */
export function playerName(name, className = "") {
  return element("bdi", className, name);
}
