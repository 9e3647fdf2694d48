// A one-draw game, as auto-play drives it.
import { autoPlay } from "../systems/run.js";
import { amountSent } from "../ui/amounts.js";
import { byId } from "../ui/dom.js";
import { quote } from "./quote.js";

const PAUSE_MS = 350;
const LOOK_AGAIN_MS = 2000;

let answeredAt = -Infinity;
let doubted = null; // the form as it stood when a bet got no answer

const upToDate = () => byId("game") !== doubted && !byId("game").matches(".htmx-request");
const button = () => performance.now() - answeredAt >= PAUSE_MS && byId("start");

function bet() {
  const fields = [...document.querySelectorAll("#game .controls [id^=id_]:not(#id_stake)")];
  const choices = fields.map(({ name, value }) => [name, amountSent(value) ?? value]);
  return quote() && { game: byId("autoplay").dataset.game, ...Object.fromEntries(choices) };
}

function latest() {
  const { id, stake = 0, payout = 0 } = byId("game").dataset;
  return { id, status: BigInt(payout) ? "won" : "lost", stake: BigInt(stake), payout: BigInt(payout) };
}

async function look() {
  if (byId("game") !== doubted) return;
  // With the form as its source, htmx would put the form's fields in the address. This one gives way to a bet.
  await htmx.ajax("GET", location.pathname, { source: "#autoplay", target: "#game", swap: "outerHTML" }).catch(() => {});
  setTimeout(look, LOOK_AGAIN_MS);
}

function findOut() {
  doubted = byId("game");
  setTimeout(look, PAUSE_MS);
}

if (byId("autoplay")) {
  document.addEventListener("htmx:afterSettle", () => (answeredAt = performance.now()));
  autoPlay({ bet, latest, upToDate, findOut, button });
}
