// Puts the live table together.
import { local } from "../fair/language.js";
import { say } from "../fair/words.js";
import { shown } from "../ui/amounts.js";
import { byId, element } from "../ui/dom.js";
import "./placed.js";
import { refreshIfBehind } from "./refresh.js";
import { drawBoard, inMotion } from "./board.js";
import { connect, table } from "./stream.js";
import { drawButton, drawChance, ownTarget } from "./ticket.js";

const STATUSES = { open: say("in play"), lost: say("lost"), void: say("void") };

/** No username has a space: those names are the house's own. */
function playerName(name) {
  const [first, tag] = name.split(" ");
  if (!tag) return name;
  return first === "Guest" ? say("Guest {tag}", { tag }) : say("A former player");
}

function playerRow(bet) {
  const seed = bet.seed ? [element("small", {}, `${say("seed counts:")} `, element("code", {}, bet.seed))] : [];
  const waiting = bet.round > (table.round?.number ?? 0);
  const result = bet.cashed_at ? `×${shown(bet.cashed_at)}` : waiting ? say("next round") : STATUSES[bet.status];
  return element(
    "tr",
    { className: `${bet.status} ${bet.player === byId("table").dataset.player ? "own" : ""}` },
    element("td", {}, playerName(bet.player), ...seed),
    ...[shown(bet.stake), result].map((text) => element("td", { className: "number" }, text)),
  );
}

function drawPlayers() {
  const rows = [...table.bets.values()].map(playerRow);
  byId("players").replaceChildren(...(rows.length ? rows : [element("tr", {}, element("td", { colSpan: 3 }, say("No bets yet.")))]));
}

function drawTotals() {
  const row = ({ round, bets, staked, cashed_out }) => {
    const cells = [shown(staked), `${cashed_out} / ${bets}`].map((text) => element("td", { className: "number" }, text));
    return element("tr", {}, element("th", { scope: "row" }, `${say("All of round")} ${round}`), ...cells);
  };
  byId("totals").replaceChildren(...table.totals.map(row));
}

function drawPast() {
  const link = ({ number, crash_point }) => element("a", { className: "pill", href: `${number}/` }, local(`×${crash_point}`));
  byId("past").replaceChildren(...table.past.map((round) => element("li", {}, link(round))));
}

function drawPromises() {
  const { round, next } = table;
  byId("round-number").textContent = round.number;
  byId("shown-commitment").querySelector("code").textContent = round.commitment ?? round.terminating_hash;
  if (byId("shown-next")) byId("shown-next").querySelector("code").textContent = next.commitment;
  else byId("self-salted").hidden = round.salt_source !== "self";
}

function draw() {
  drawButton();
  drawBoard(ownTarget());
}

document.addEventListener("fairhand:table", ({ detail: { event } }) => {
  if (event.round) drawPromises();
  if (event.past) drawPast();
  if (event.whole || event.round || event.bets || event.gone) drawPlayers();
  if (event.totals) drawTotals();
  draw();
  refreshIfBehind(event);
});
document.addEventListener("input", drawChance);
document.addEventListener("htmx:afterSwap", () => {
  drawButton();
  drawChance();
});

const RESTING_MS = 50; // the countdown shows tenths of a second

function frame() {
  draw();
  if (inMotion()) requestAnimationFrame(frame);
  else setTimeout(() => requestAnimationFrame(frame), RESTING_MS);
}

drawChance();
connect();
frame();
