import { byId, count, element, money, name, poll } from "./common.js";

const TITLES = {
  wins: "Wins", rate: "Win rate", bank: "Bank", guess: "Guess", highlow: "High Low", pairs: "Pairs", chance: "Chance",
};

let boards = [];
let chosen = "wins";

function showBoard() {
  const board = boards.find((one) => one.board === chosen);
  if (!board) return;
  const isBank = chosen === "bank";
  const figures = ({ wins, losses, profit }) =>
    isBank ? [money(profit)] : [wins, losses, `${(Math.round((1000 * wins) / (wins + losses)) / 10).toFixed(1)}%`];
  const row = (tag, rank, who, rest) =>
    element("tr", "", element(tag, "", rank), element(tag, "name", who), ...rest.map((cell) => element(tag, "", cell)));
  byId("board").replaceChildren(
    row("th", "Rank", "Name", isBank ? ["Profit"] : ["Wins", "Losses", "Won"]),
    ...board.rows.map((one) => row("td", one.rank, name(one.name), figures(one))),
  );
  byId("rule").textContent = `${board.total ? count(board.total, "player") : "Nobody is on this board yet"}. ${board.rule}`;
  for (const button of byId("boards").children) button.ariaPressed = button.value === chosen;
}

function tournament(one) {
  const link = element("a", "", one.name);
  link.href = `/tournament/${encodeURIComponent(one.name)}`;
  const state = one.paused ? "paused" : one.round ? `round ${one.round} of ${one.rounds}` : one.state;
  return element("li", "", link, element("span", "dim", `${one.format}, ${count(one.entrants, "entrant")}, ${state}`));
}

// Left alone when nothing in it has changed, so that a link does not vanish under a click.
function showList(id, items, whenEmpty) {
  const list = element("ul", "", ...(items.length ? items : [element("li", "dim", whenEmpty)]));
  if (list.textContent !== byId(id).textContent) byId(id).replaceChildren(...list.children);
}

for (const [value, title] of Object.entries(TITLES)) {
  const button = Object.assign(element("button", "", title), { value });
  button.addEventListener("click", () => {
    chosen = value;
    showBoard();
  });
  byId("boards").append(button);
}

poll("/live/hall", (hall) => {
  boards = hall.boards;
  showBoard();
  byId("season").textContent = `season: ${hall.season}`;
  byId("online").textContent = count(hall.online, "player");
  const players = hall.players.map(([who, doing]) => element("li", "", name(who), element("span", "dim", doing)));
  if (hall.online > players.length) players.push(element("li", "dim", `and ${hall.online - players.length} more`));
  showList("players", players, "Nobody yet. Be the first.");
  showList("tournaments", hall.tournaments.map(tournament), "None yet.");
});
