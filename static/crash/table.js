// Puts the live table together.
import { drawSky, inMotion } from "./sky.js";
import { connect, table } from "./stream.js";
import { drawButton, drawChance, refreshIfBehind } from "./ticket.js";

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function playerRow(bet) {
  const seed = bet.seed ? [element("br"), element("small", {}, "seed counts: ", element("code", {}, bet.seed))] : [];
  const open = bet.round > table.round.number ? "next round" : "in play";
  const result = bet.cashed_at ? `x${bet.cashed_at}` : bet.status === "open" ? open : bet.status;
  return element(
    "tr",
    { className: bet.id === byId("ticket").dataset.bet ? "own" : "" },
    element("td", {}, bet.player, ...seed),
    ...[bet.stake, result].map((text) => element("td", { className: "number" }, text)),
  );
}

function drawPlayers() {
  const rows = [...table.bets.values()].map(playerRow);
  byId("players").replaceChildren(...(rows.length ? rows : [element("tr", {}, element("td", { colSpan: 3 }, "No bets."))]));
}

function drawPast() {
  const link = ({ number, crash_point }) => element("a", { className: "pill", href: `${number}/` }, `x${crash_point}`);
  byId("past").replaceChildren(...table.past.map((round) => element("li", {}, link(round))));
}

function drawPromises() {
  const { round, next } = table;
  byId("round-number").textContent = round.number;
  byId("shown-commitment").querySelector("code").textContent = round.commitment ?? round.terminating_hash;
  if (byId("shown-next")) byId("shown-next").querySelector("code").textContent = next.commitment;
  else byId("self-salted").hidden = round.salt_source !== "self";
}

document.addEventListener("fairhand:table", ({ detail: { event } }) => {
  if (event.round) drawPromises();
  if (event.past) drawPast();
  if (event.round || event.bets || event.gone) drawPlayers();
  drawSky();
  drawButton();
  refreshIfBehind(event);
});
document.addEventListener("input", drawChance);
document.addEventListener("htmx:afterSwap", () => {
  drawButton();
  drawChance();
});

const RESTING_MS = 80; // the countdown shows tenths of a second

function frame() {
  drawSky();
  drawButton();
  if (inMotion()) requestAnimationFrame(frame);
  else setTimeout(() => requestAnimationFrame(frame), RESTING_MS);
}

drawChance();
connect();
frame();
