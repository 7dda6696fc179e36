// A number of wins, drawn over the spread that luck alone would give to best play.

/** @import { Luck } from "../shapes.js" */

import { block, dot, label, line, scale } from "../drawing.js";
import { key, picture } from "./deck.js";

/**
 * @param {string} whatCame
 * @returns {HTMLElement}
 */
export function luckKey(whatCame) {
  return key(
    ["likely", "where luck puts best play, at least 19 times in 20"],
    ["unlikely", "rarer"],
    ["seen", whatCame],
  );
}

/**
 * @param {Luck} luck
 * @returns {"below" | "within" | "above"}
 */
export function sideOfBand(luck) {
  if (luck.wins < luck.fewest) return "below";
  return luck.wins > luck.most ? "above" : "within";
}

/**
 * @param {Luck} luck Of at least one game.
 * @param {(wins: number) => string} format
 * @returns {HTMLElement}
 */
export function luckPicture(luck, format) {
  const band = `${format(luck.fewest)} to ${format(luck.most)}`;
  const description = `${format(luck.wins)} is ${sideOfBand(luck)} the band of ${band}.`;
  return picture(description, (width, height, em) => {
    const { bars } = luck;
    const winsInABar = bars.length > 1 ? bars[1][0] - bars[0][0] : 1;
    const least = Math.min(bars[0][0], luck.wins) - winsInABar / 2;
    const most = Math.max(bars[bars.length - 1][0], luck.wins) + winsInABar / 2;
    const x = scale(least, most, 1.5 * em, width - 1.5 * em);
    const floor = height - 1.3 * em;
    const y = scale(0, Math.max(...bars.map(([, chance]) => chance)), floor, 1.7 * em);

    const halfBar = 0.43 * (x(winsInABar) - x(0));
    const shapes = bars.map(([wins, chance]) => {
      const kind = wins >= luck.fewest && wins <= luck.most ? "likely" : "unlikely";
      return block(x(wins) - halfBar, y(chance), x(wins) + halfBar, floor, kind);
    });
    shapes.push(line(0, floor, width, floor));
    const labelY = height - 0.55 * em;
    if (x(luck.most) - x(luck.fewest) > 4.5 * em) {
      shapes.push(label(x(luck.fewest), labelY, format(luck.fewest), "likely"));
      shapes.push(label(x(luck.most), labelY, format(luck.most), "likely"));
      const room = Math.min(x(luck.most) - x(luck.expected), x(luck.expected) - x(luck.fewest));
      if (room > 4.5 * em) shapes.push(label(x(luck.expected), labelY, "expected"));
    } else {
      const middle = Math.max(4 * em, Math.min(x(luck.expected), width - 4 * em));
      shapes.push(label(middle, labelY, band, "likely"));
    }
    const seenX = x(luck.wins);
    shapes.push(line(seenX, 1.4 * em, seenX, floor, "seen"), dot(seenX, floor, 0.3 * em, "seen"));
    shapes.push(label(seenX, 0.6 * em, format(luck.wins), "seen strong"));
    return shapes;
  });
}
