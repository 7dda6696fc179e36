// The projector's panels. Each takes the tournament and returns the nodes that show it.

import { count, element, money, name } from "./common.js";

const MARKS = { won: "\u2713", lost: "\u2717", playing: "\u2026" };
const MOST_STAGES_SHOWN = 3;
const MOST_NAMES = 48;
const MOST_STRAGGLERS = 8;

const heading = (text) => element("h2", "", text);
const percent = (millionths) => `${(millionths / 1e4).toFixed(1)}%`;

const cloud = (entries) => element("div", "names fill", ...entries.map(([who, state]) => name(who, state)));

// `newest` is the entrants' names, with the latest to arrive first.
export function arrivals(t, newest) {
  if (!t.entrants) return [heading("Waiting for the first entrant")];
  const shown = newest.slice(0, newest.length > MOST_NAMES ? MOST_NAMES / 2 : MOST_NAMES).map((who) => [who]);
  if (t.entrants > shown.length) shown.push([`and ${t.entrants - shown.length} more`, "bye"]);
  return [element("p", "total", `${t.entrants} joined`), cloud(shown)];
}

// Too many names to read become a square each, with names only for the last few to finish.
export function field(t, title) {
  const states = ["waiting", "playing", "won", "lost"];
  const legend = t.round_open ? element("div", "names legend", ...states.map((one) => element("span", one, one))) : "";
  if (t.names.length <= MOST_NAMES) return [heading(title), cloud(t.names), legend];
  const busy = t.names.filter(([, state]) => state === "waiting" || state === "playing");
  return [
    element("p", "total fit", title),
    element("div", "names squares fill", ...t.names.map(([, state]) => element("span", state))),
    busy.length && busy.length <= MOST_STRAGGLERS ? cloud(busy) : "",
    legend,
  ];
}

export function standings(t, title) {
  const isBankroll = t.format === "bankroll";
  const cells = (tag, ...all) => all.map(([className, ...content]) => element(tag, className, ...content));
  const row = (one) => {
    const tags = [one.bot && "bot", one.out?.replace("knocked_", "")].filter(Boolean);
    const figures = isBankroll
      ? [["", money(one.chips)]]
      : [["", one.wins], ["dim", percent(one.given_away)], ["dim", `${(one.time_ms / 1000).toFixed(1)}s`]];
    return element("tr", one.out ? "out" : "", ...cells(
      "td",
      ["", t.rounds_closed ? one.place : "\u2013"],
      ["name", name(one.name), ...tags.map((tag) => element("span", "tag", tag))],
      ...(t.round_open ? [[`mark ${one.this_round}`, MARKS[one.this_round] ?? ""]] : []),
      ...figures,
    ));
  };
  const titles = [...(t.round_open ? [""] : []), ...(isBankroll ? ["Chips"] : ["Wins", "Given away", "Time"])];
  const header = element("tr", "", ...cells("th", [""], ["name"], ...titles.map((text) => ["", text])));
  return [heading(title), element("div", "standings fill", element("table", "", header, ...t.standings.map(row)))];
}

export function podium(t) {
  const step = (place) => {
    const tied = t.standings.filter((one) => one.place === place && one.out !== "removed");
    if (!tied.length) return "";
    const shown = tied.length > 3 ? tied.slice(0, 2) : tied;
    const sharing = t.sharing_places[place - 1];
    const figure = { points: count(tied[0].wins, "win"), bankroll: money(tied[0].chips), knockout: "" }[t.format];
    const more = sharing > shown.length ? `and ${sharing - shown.length} more` : "";
    return element(
      "div", `step place-${place}`,
      ...shown.map((one) => element("p", "fit", name(one.name))),
      element("p", "dim", [more, figure].filter(Boolean).join(", ")),
      element("div", "block", place),
    );
  };
  return [heading("Podium"), element("div", "podium", ...[1, 2, 3].map(step))];
}

export function bracket(t, title) {
  const states = new Map(t.names);
  const stages = [...t.bracket];
  while (stages.at(-1).length > 1) stages.push(Array(stages.at(-1).length / 2).fill(null));
  const match = (one) => {
    const side = (who) => {
      if (!who) return element("p", "bye", one ? "bye" : "\u00a0");
      if (one.winner) return element("p", who === one.winner ? "won" : "lost", name(who));
      const state = states.get(who);
      return element("p", "", MARKS[state] ? element("span", `mark ${state}`, `${MARKS[state]} `) : "", name(who));
    };
    return element("div", one && !one.winner ? "match open" : "match", side(one?.first), side(one?.second));
  };
  // Stages that are long decided give their room to the ones that matter now.
  const first = Math.max(0, Math.min(t.bracket.length - 2, stages.length - MOST_STAGES_SHOWN));
  const column = (stage) => element("div", stage.length > 4 ? "stage wide" : "stage", ...stage.map(match));
  const columns = stages.slice(first, first + MOST_STAGES_SHOWN).map(column);
  return [heading(title), element("div", "bracket fill", ...columns)];
}

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

export function chart(t, title) {
  const [width, height, left, margin] = [innerWidth > 1.5 * innerHeight ? 860 : 600, 480, 110, 36];
  const most = Math.max(20000, ...t.chart.flatMap((line) => line.chips));
  const unit = 10 ** Math.floor(Math.log10(most / 2));
  const tick = unit * Math.ceil(most / 4 / unit);
  const x = (round) => left + (round / t.rounds) * (width - left - margin);
  const y = (chips) => height - margin - (chips / (4 * tick)) * (height - 2 * margin);

  const grid = [0, 1, 2, 3, 4].flatMap((n) => [
    svg("line", { x1: left, x2: x(t.rounds), y1: y(n * tick), y2: y(n * tick) }),
    svg("text", { x: left - 12, y: y(n * tick) + 8, "text-anchor": "end" }, money(n * tick).replace(".00", "")),
  ]);
  for (let round = 0; round <= t.rounds; round += Math.ceil(t.rounds / 10)) {
    grid.push(svg("text", { x: x(round), y: height - 4, "text-anchor": "middle" }, round || ""));
  }
  const lines = t.chart.map(({ chips }, index) => svg(
    "g", { class: `line-${index}` },
    svg("polyline", { points: chips.map((value, round) => `${x(round)},${y(value)}`).join(" ") }),
    svg("circle", { cx: x(chips.length - 1), cy: y(chips.at(-1)), r: 9 }),
  ));
  return [
    heading(title),
    svg("svg", { class: "chart fill", viewBox: `0 0 ${width} ${height}` }, ...grid, ...lines.reverse()),
    element("p", "key", ...t.chart.map((line, index) => name(line.name, `line-${index}`))),
  ];
}
