// The projector's panels. Each exported function returns the nodes that show one panel.

/** @import { Content } from "./common.js" */
/** @import { ChartLine, Match, RoundState, Standing, Tournament } from "./shapes.js" */

import { count, element, money, playerName } from "./common.js";

const MOST_STAGES_SHOWN = 3;
const MOST_NAMES = 48;
const MOST_STRAGGLERS = 8;

/**
 * @param {string} text
 * @returns {HTMLElement}
 */
function heading(text) {
  return element("h2", "", text);
}

/**
 * A tick, a cross or three dots; empty for an entrant who has not begun a game.
 * @param {RoundState | null} state
 * @returns {string}
 */
function markFor(state) {
  if (state === "won") return "\u2713";
  if (state === "lost") return "\u2717";
  if (state === "playing") return "\u2026";
  return "";
}

/**
 * @param {Tournament["names"]} entrants
 * @returns {HTMLElement}
 */
function nameCloud(entrants) {
  const names = entrants.map(([name, state]) => playerName(name, state ?? ""));
  return element("div", "names fill", ...names);
}

/**
 * Who has joined, before the start.
 * @param {Tournament} tournament
 * @param {string[]} namesNewestFirst
 * @returns {Content[]}
 */
export function arrivals(tournament, namesNewestFirst) {
  if (tournament.entrants === 0) return [heading("Waiting for the first entrant")];
  const limit = namesNewestFirst.length > MOST_NAMES ? MOST_NAMES / 2 : MOST_NAMES;
  const shown = namesNewestFirst.slice(0, limit).map((name) => playerName(name));
  const unlisted = tournament.entrants - shown.length;
  // The style of a bye is dim and has no box, so this does not pass for a name.
  if (unlisted > 0) shown.push(element("bdi", "bye", `and ${unlisted} more`));
  return [
    element("p", "total", `${tournament.entrants} joined`),
    element("div", "names fill", ...shown),
  ];
}

/**
 * How far each entrant has got with the open round. When there are too many names to read, each
 * becomes a square, and only the last few to finish are named.
 * @param {Tournament} tournament
 * @param {string} title
 * @returns {Content[]}
 */
export function field(tournament, title) {
  const labels = ["waiting", "playing", "won", "lost"].map((state) =>
    element("span", state, state),
  );
  const legend = tournament.round_open ? element("div", "names legend", ...labels) : "";
  if (tournament.names.length <= MOST_NAMES)
    return [heading(title), nameCloud(tournament.names), legend];
  const squares = tournament.names.map(([, state]) => element("span", state ?? ""));
  const busy = tournament.names.filter(([, state]) => state === "waiting" || state === "playing");
  return [
    element("p", "total fit", title),
    element("div", "names squares fill", ...squares),
    busy.length > 0 && busy.length <= MOST_STRAGGLERS ? nameCloud(busy) : "",
    legend,
  ];
}

/**
 * @param {Tournament} tournament
 * @param {Standing} standing
 * @returns {HTMLElement}
 */
function standingRow(tournament, standing) {
  const place = tournament.rounds_closed > 0 ? String(standing.place) : "\u2013";
  const nameCell = element("td", "name", playerName(standing.name));
  if (standing.bot) nameCell.append(element("span", "tag", "bot"));
  if (standing.out) nameCell.append(element("span", "tag", standing.out.replace("knocked_", "")));

  const row = element("tr", standing.out ? "out" : "", element("td", "", place), nameCell);
  if (tournament.round_open) {
    row.append(element("td", `mark ${standing.this_round}`, markFor(standing.this_round)));
  }
  if (standing.chips !== null) {
    row.append(element("td", "", money(standing.chips)));
  } else {
    const percentGivenAway = standing.given_away / 10000;
    row.append(
      element("td", "", String(standing.wins)),
      element("td", "dim", `${percentGivenAway.toFixed(1)}%`),
      element("td", "dim", `${(standing.time_ms / 1000).toFixed(1)}s`),
    );
  }
  return row;
}

/**
 * @param {Tournament} tournament
 * @param {string} title
 * @returns {Content[]}
 */
export function standings(tournament, title) {
  const header = element("tr", "", element("th", ""), element("th", "name"));
  if (tournament.round_open) header.append(element("th", ""));
  const columnTitles =
    tournament.format === "bankroll" ? ["Chips"] : ["Wins", "Given away", "Time"];
  for (const text of columnTitles) header.append(element("th", "", text));
  const rows = tournament.standings.map((standing) => standingRow(tournament, standing));
  return [heading(title), element("div", "standings fill", element("table", "", header, ...rows))];
}

/**
 * @param {Tournament} tournament
 * @param {number} place
 * @returns {Content}
 */
function podiumStep(tournament, place) {
  const tied = tournament.standings.filter((row) => row.place === place && row.out !== "removed");
  if (tied.length === 0) return "";
  const shown = tied.length > 3 ? tied.slice(0, 2) : tied;
  const unlisted = tournament.sharing_places[place - 1] - shown.length;
  const notes = [];
  if (unlisted > 0) notes.push(`and ${unlisted} more`);
  if (tournament.format === "points") notes.push(count(tied[0].wins, "win"));
  if (tied[0].chips !== null) notes.push(money(tied[0].chips));
  return element(
    "div",
    `step place-${place}`,
    ...shown.map((standing) => element("p", "fit", playerName(standing.name))),
    element("p", "dim", notes.join(", ")),
    element("div", "block", String(place)),
  );
}

/**
 * @param {Tournament} tournament
 * @returns {Content[]}
 */
export function podium(tournament) {
  const steps = [1, 2, 3].map((place) => podiumStep(tournament, place));
  return [heading("Podium"), element("div", "podium", ...steps)];
}

/**
 * @param {Match | null} match Null in a stage that has not been reached.
 * @param {Map<string, RoundState | null>} statesByName
 * @returns {HTMLElement}
 */
function matchBox(match, statesByName) {
  if (!match) {
    // A no-break space gives an empty line its height.
    return element("div", "match", element("p", "bye", "\u00a0"), element("p", "bye", "\u00a0"));
  }
  const sides = [match.first, match.second].map((name) => {
    if (!name) return element("p", "bye", "bye");
    if (match.winner) return element("p", name === match.winner ? "won" : "lost", playerName(name));
    const state = statesByName.get(name) ?? null;
    const mark = markFor(state);
    return element(
      "p",
      "",
      mark ? element("span", `mark ${state}`, `${mark} `) : "",
      playerName(name),
    );
  });
  return element("div", match.winner ? "match" : "match open", ...sides);
}

/**
 * @param {Tournament} tournament A knockout whose bracket has at least one stage.
 * @param {string} title
 * @returns {Content[]}
 */
export function bracket(tournament, title) {
  const statesByName = new Map(tournament.names);
  /** @type {(Match | null)[][]} */
  const stages = [...tournament.bracket];
  // Add empty stages up to the final, each half the size of the one before.
  let matchCount = stages[stages.length - 1].length;
  while (matchCount > 1) {
    matchCount /= 2;
    stages.push(Array(matchCount).fill(null));
  }
  // Stages that are long decided give their room to the ones that matter now.
  const previousStage = tournament.bracket.length - 2;
  const first = Math.max(0, Math.min(previousStage, stages.length - MOST_STAGES_SHOWN));
  const columns = stages.slice(first, first + MOST_STAGES_SHOWN).map((stage) => {
    const boxes = stage.map((match) => matchBox(match, statesByName));
    return element("div", stage.length > 4 ? "stage wide" : "stage", ...boxes);
  });
  return [heading(title), element("div", "bracket fill", ...columns)];
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Content} children
 * @returns {SVGElement}
 */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

/**
 * The leaders' chips, round by round.
 * @param {ChartLine[]} leaders
 * @param {number} rounds
 * @param {string} title
 * @returns {Content[]}
 */
export function chart(leaders, rounds, title) {
  const isWideScreen = innerWidth > 1.5 * innerHeight;
  const width = isWideScreen ? 860 : 600;
  const height = 480;
  const leftMargin = 110;
  const margin = 36;
  // Four equal steps, each a round amount, reach the most that any leader has held.
  const mostChips = Math.max(20000, ...leaders.flatMap((leader) => leader.chips));
  const powerOfTen = 10 ** Math.floor(Math.log10(mostChips / 2));
  const step = powerOfTen * Math.ceil(mostChips / 4 / powerOfTen);
  /** @type {(round: number) => number} */
  const x = (round) => leftMargin + (round / rounds) * (width - leftMargin - margin);
  /** @type {(chips: number) => number} */
  const y = (chips) => height - margin - (chips / (4 * step)) * (height - 2 * margin);

  const grid = [];
  for (let chips = 0; chips <= 4 * step; chips += step) {
    const label = money(chips).replace(".00", "");
    grid.push(svg("line", { x1: leftMargin, x2: x(rounds), y1: y(chips), y2: y(chips) }));
    grid.push(svg("text", { x: leftMargin - 12, y: y(chips) + 8, "text-anchor": "end" }, label));
  }
  for (let round = 0; round <= rounds; round += Math.ceil(rounds / 10)) {
    const label = round === 0 ? "" : String(round);
    grid.push(svg("text", { x: x(round), y: height - 4, "text-anchor": "middle" }, label));
  }
  const lines = leaders.map(({ chips }, index) => {
    const points = chips.map((amount, round) => `${x(round)},${y(amount)}`).join(" ");
    const lastRound = chips.length - 1;
    const endDot = svg("circle", { cx: x(lastRound), cy: y(chips[lastRound]), r: 9 });
    return svg("g", { class: `line-${index}` }, svg("polyline", { points }), endDot);
  });
  // What is drawn last lies on top, and that should be the line of whoever is first.
  lines.reverse();
  const key = leaders.map((leader, index) => playerName(leader.name, `line-${index}`));
  return [
    heading(title),
    svg("svg", { class: "chart fill", viewBox: `0 0 ${width} ${height}` }, ...grid, ...lines),
    element("p", "key", ...key),
  ];
}
