// One run of auto-play, at any game. It types each stake and presses the ordinary Bet button, so every bet is an
// ordinary one. Amounts are millionths of a chip.
import { local } from "../fair/language.js";
import { say } from "../fair/words.js";
import { chips, fixed } from "../ui/amounts.js";
import { byId } from "../ui/dom.js";
import { mayHaveActed, reasonIn } from "../ui/requests.js";
import { alarm } from "../witness/alarm.js";
import { dropForecast, forecast } from "./forecast.js";
import { IN_DOUBT, lockSystem, readPlan, showRun, showSystem, typedStake, watchRun } from "./panel.js";
import { after, ending, opening } from "./rules.js";
import { onAutoTab, watchTabs } from "./tabs.js";

const LOOK_EVERY_MS = 50;
// Nothing was staked, and the answer has brought the page up to date.
const WORTH_ANOTHER_TRY = ["moved_on", "commitment_unseen"];
const ALARM = say("Stopped: this house failed a fairness check. Auto-play stays off until you acknowledge the alarm.");
const stoppedBy = (why) => say("Stopped: {why}", { why });
const STOPPED = say("Stopped.");
const CHANGED = say("Stopped: the bet was changed.");
const SIGNED_OUT = stoppedBy(say("You are signed out."));
const PLAYED_ON = say("Stopped: another tab has played on, so the last bet is missing from this total.");
const ENDINGS = {
  reach: say("Stopped at your profit limit."),
  broke: say("Stopped: one more bet could pass your loss limit."),
  unfinished: say("Finished."),
};

/**
 * What a game gives:
 * - `bet()`: the game and every choice but the stake, plainly spelled, or null while it makes no sense;
 * - `latest()`: the player's latest bet as the page shows it, `{id, status, stake, payout}`;
 * - `upToDate()`: whether that can be relied on, and `findOut()`, if the page must be told that an answer was lost;
 * - `button()`: the Bet button when it may be pressed, and `whyClosed()`, if the game can close.
 */
let game = null;

// `sitting` is where the rule stands. `sent` is a bet that has left, and `open` the id of one placed but not settled.
// A run outlives the reason `why` it ends for as long as it has either to count.
let run = null;
let pressing = false;

function show() {
  showRun(run.sitting, { rounds: limitsNow(run).rounds, why: run.why, inDoubt: run.sent?.unanswered });
}

const planAsSet = () => readPlan(game.bet() && (run?.plan.stake ?? typedStake()));

function stop(why) {
  if (!run || run.why) return;
  run.why = why;
  show();
}

function typeStake(stake) {
  byId("id_stake").value = local(fixed(stake, 6));
}

function place(button) {
  typeStake(run.sitting.stake);
  pressing = true;
  button.click();
  pressing = false;
}

function readAnswer(xhr) {
  const { stake } = run.sent;
  if (mayHaveActed(xhr)) {
    run.sent.unanswered = true;
    game.findOut?.();
  } else run.sent = null;
  if (xhr.status !== 200) return stop(xhr.status ? stoppedBy(reasonIn(xhr)) : say("Stopped: the house did not answer."));
  const refusal = document.querySelector("#game .error");
  if (!refusal) run.open = game.latest().id;
  else if (!WORTH_ANOTHER_TRY.includes(document.querySelector("[data-refused]")?.dataset.refused)) {
    stop(say("Stopped: a bet of {stake} was refused. {why}", { stake: chips(stake), why: refusal.textContent }));
  }
}

/** Bet is out of view on the Auto tab, but Enter in a field and its own key would still press it. */
function barManualBet(event) {
  if (onAutoTab() && !pressing && event.target.closest("#game button[value=start]")) event.preventDefault();
}

function noteRequest({ detail: { xhr, requestConfig } }) {
  if (!pressing || requestConfig.verb !== "post") return;
  run.sent = { stake: run.sitting.stake, before: game.latest().id };
  // By then htmx has put the answer on the page.
  xhr.addEventListener("loadend", () => {
    readAnswer(xhr);
    show();
    step();
  });
}

function settleDoubt({ id, stake }) {
  if (id !== run.sent.before && stake === run.sent.stake) run.open = id;
  run.sent = null;
  show();
}

function count({ id, status, payout }) {
  if (id !== run.open) run.why = byId("guest") ? `${SIGNED_OUT} ${IN_DOUBT}` : PLAYED_ON;
  else if (status === "open") return;
  else if (status === "won" || status === "lost") run.sitting = after(run.plan, run.sitting, payout);
  else run.why ??= STOPPED;
  run.open = null;
  show();
}

/** A limit can be tightened during a run. It is never loosened, so that a field half typed is no gap in it. */
function limitsNow({ plan }) {
  const now = readPlan(plan.stake);
  const least = (name) => (now[name] && (!plan[name] || now[name] < plan[name]) ? now[name] : plan[name]);
  return { ...plan, rounds: least("rounds"), loss: least("loss"), goal: least("goal") };
}

function finish() {
  const { plan, stakeEdited } = run;
  run = null;
  lockSystem(false);
  // Or the next run would take the last stake of this one for its unit.
  if (!stakeEdited && typedStake() !== plan.stake) {
    typeStake(plan.stake);
    byId("error_stake")?.remove();
    byId("id_stake").ariaInvalid = null;
  }
  byId("id_stake").dispatchEvent(new Event("input", { bubbles: true }));
}

function whyNoBet() {
  const ended = ending(limitsNow(run), run.sitting);
  if (ended) return ENDINGS[ended];
  if (byId("guest")) return SIGNED_OUT;
  if (game.whyClosed?.()) return stoppedBy(game.whyClosed());
  // An answer can bring the target of another tab's bet.
  return JSON.stringify(game.bet()) === run.bet ? null : CHANGED;
}

function step() {
  if (alarm.isUp) stop(ALARM); // at once, even with a bet in flight
  if (!run || !game.upToDate()) return;
  if (run.sent?.unanswered) settleDoubt(game.latest());
  if (run.open) count(game.latest());
  if (run.sent || run.open) return;
  const why = whyNoBet();
  if (why) stop(why);
  if (run.why) finish();
  else if (game.button()) place(game.button());
}

async function start(event) {
  event.preventDefault();
  await alarm.known;
  if (!onAutoTab()) return;
  if (alarm.isUp) byId("alarm").hidden = false; // if it was hidden for now, so was the way to acknowledge it
  const plan = planAsSet();
  if (plan.problem) return void (byId("auto-status").textContent = plan.problem);
  // A stopped run that still has a bet to count goes on, so that the bet counts toward the limit.
  run ??= { sitting: opening(plan), sent: null, open: null };
  Object.assign(run, { plan, bet: JSON.stringify(game.bet()), why: null });
  lockSystem(true);
  watchRun();
  show();
  step();
}

function refresh() {
  showSystem();
  if (!run && onAutoTab()) forecast(game.bet(), planAsSet());
}

export function autoPlay(driven) {
  game = driven;
  byId("autoplay").addEventListener("submit", start);
  byId("auto-stop").addEventListener("click", () => stop(STOPPED));
  document.addEventListener("click", barManualBet, true);
  document.addEventListener("htmx:beforeSend", noteRequest);
  document.addEventListener("input", ({ target }) => {
    if (run && target.id === "id_stake") run.stakeEdited = true;
    if (target.closest("#game")) stop(CHANGED);
    if (run && target.closest("#autoplay")) dropForecast();
    refresh();
  });
  for (const change of ["htmx:afterSettle", "fairhand:quote"]) document.addEventListener(change, refresh);
  watchTabs(refresh);
  setInterval(step, LOOK_EVERY_MS);
}
