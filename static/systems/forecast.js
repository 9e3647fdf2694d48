// What the run in auto-play's panel would come to. The house works that out, in `games/odds/autoplay.py`.
import { say } from "../fair/words.js";
import { fixed } from "../ui/amounts.js";
import { byId } from "../ui/dom.js";

// One question at a time, and no more than two a second: a fifth of what an address may ask.
const QUIET_MS = 500;
const GIVE_UP_MS = 20_000;
const UNAVAILABLE = say("The chances cannot be worked out just now.");

let wanted = null; // the question whose answer belongs in the panel
let timer = null;
let asking = false;

function questionFor(bet, { system, stake, rounds, loss, goal, onWin, onLoss }) {
  const text = (amount, places) => (amount === null ? "" : fixed(amount, places));
  const amounts = { stake: text(stake, 6), loss: text(loss, 6), goal: text(goal, 6), on_win: text(onWin, 2), on_loss: text(onLoss, 2) };
  // The balance is no part of the address, but the answer changes with it.
  return { address: `${byId("auto-cost").dataset.from}?${new URLSearchParams({ ...bet, system, rounds, ...amounts })}`, balance: byId("balance").dataset.millionths };
}

const fill = (content) => void Object.assign(byId("auto-cost"), content, { ariaBusy: null });
const tell = (textContent) => fill({ textContent });

async function ask() {
  if (asking || !wanted) return;
  const question = wanted;
  asking = true;
  const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(GIVE_UP_MS) }; // so that an error is plain text
  const { html, why = "" } = await fetch(question.address, options).then(read).catch(() => ({}));
  asking = false;
  if (wanted !== question) return askSoon();
  if (html) return fill({ innerHTML: html });
  wanted = null; // so that it is asked again on the next occasion
  tell(`${UNAVAILABLE} ${why}`);
}

async function read(response) {
  if (response.ok) return { html: await response.text() };
  return response.headers.get("Content-Type")?.startsWith("text/plain") ? { why: await response.text() } : {};
}

function askSoon() {
  clearTimeout(timer);
  timer = setTimeout(ask, QUIET_MS);
}

/** Until the answer comes, the figures in view are marked as those of another bet. */
export function forecast(bet, plan) {
  if (plan.problem) {
    wanted = null;
    return tell(plan.problem);
  }
  const question = questionFor(bet, plan);
  if (question.address === wanted?.address && question.balance === wanted.balance) return;
  wanted = question;
  byId("auto-cost").ariaBusy = "true";
  askSoon();
}

/** For a run that has left the plan that was priced. */
export function dropForecast() {
  wanted = null;
  tell(say("The chances return when this run is over."));
}
