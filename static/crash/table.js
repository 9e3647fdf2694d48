// Puts the live table together.
import { local } from "../fair/language.js";
import { shown } from "../ui/amounts.js";
import { refreshIfBehind } from "./refresh.js";
import { drawSky, inMotion } from "./sky.js";
import { connect, table } from "./stream.js";
import { drawButton, drawChance, ownTarget } from "./ticket.js";
import { byId, say } from "./words.js";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** No username has a space: those names are the house's own. */
function playerName(name) {
  const [first, tag] = name.split(" ");
  return tag ? say(first === "Guest" ? "guest" : "former", { tag }) : name;
}

function playerRow(bet) {
  const seed = bet.seed ? [element("small", {}, `${say("seedCounts")} `, element("code", {}, bet.seed))] : [];
  const waiting = bet.round > (table.round?.number ?? 0);
  const result = bet.cashed_at ? `×${shown(bet.cashed_at)}` : say(waiting ? "waiting" : bet.status);
  return element(
    "tr",
    { className: `${bet.status} ${bet.player === byId("table").dataset.player ? "own" : ""}` },
    element("td", {}, playerName(bet.player), ...seed),
    ...[shown(bet.stake), result].map((text) => element("td", { className: "number" }, text)),
  );
}

function drawPlayers() {
  const rows = [...table.bets.values()].map(playerRow);
  byId("players").replaceChildren(...(rows.length ? rows : [element("tr", {}, element("td", { colSpan: 3 }, say("noBets")))]));
}

function drawTotals() {
  const row = ({ round, bets, staked, cashed_out }) => {
    const cells = [shown(staked), `${cashed_out} / ${bets}`].map((text) => element("td", { className: "number" }, text));
    return element("tr", {}, element("th", { scope: "row" }, `${byId("totals").dataset.label} ${round}`), ...cells);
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
  drawSky(ownTarget());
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
