// Runs inside a page, and reports what a reader could not read.

/**
 * Every piece of text that is too small, or that lies partly outside the screen or its box.
 * @param {number} smallestText In pixels.
 * @param {number} smallestName
 * @returns {string[]}
 */
function faults(smallestText, smallestName) {
  const found = [];
  const scrolls = getComputedStyle(document.body).overflowY === "visible";
  const screen = new DOMRect(0, -scrollY, document.documentElement.clientWidth, innerHeight);
  if (scrolls) screen.height = document.documentElement.scrollHeight;

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode.data.trim();
    const holder = walker.currentNode.parentElement;
    if (text === "" || !holder.checkVisibility({ visibilityProperty: true })) continue;
    if (/undefined|NaN|null/.test(text)) found.push(`"${text}" is not for people`);

    const size = parseFloat(getComputedStyle(holder).fontSize);
    const smallest = holder.closest("bdi") ? smallestName : smallestText;
    if (size < smallest) found.push(`"${text}" is ${size} px`);

    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const ink = range.getBoundingClientRect();
    const boxes = [screen];
    for (let box = holder; box; box = box.parentElement) {
      if (box.matches("section, .fill, .row, .working, figure, li, td")) {
        boxes.push(box.getBoundingClientRect());
      }
    }
    // A font's line is taller than its letters.
    const slack = size / 4;
    const isInside = (box) =>
      ink.left >= box.left - 1 &&
      ink.right <= box.right + 1 &&
      ink.top >= box.top - slack &&
      ink.bottom <= box.bottom + slack;
    if (!boxes.every(isInside)) found.push(`"${text}" is cut`);
  }
  return found;
}

/**
 * Turns the wall's pages until the one on show comes round again.
 * @param {number} smallestText
 * @param {number} smallestName
 * @returns {{names: string[], faults: string[], fixedPanels: number}}
 */
function lap(smallestText, smallestName) {
  const turn = () => dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  const names = new Set();
  const found = new Set();
  const fixedPanels = new Set();
  const pages = new Set();
  // The browser may not yet have told the page of its new size.
  dispatchEvent(new Event("resize"));
  while (!pages.has(document.getElementById("turns").textContent)) {
    pages.add(document.getElementById("turns").textContent);
    fixedPanels.add(document.getElementById("fixed").textContent);
    for (const name of document.querySelectorAll("main bdi")) {
      if (name.checkVisibility()) names.add(name.textContent);
    }
    for (const fault of faults(smallestText, smallestName)) found.add(fault);
    turn();
  }
  return { names: [...names].sort(), faults: [...found], fixedPanels: fixedPanels.size };
}
