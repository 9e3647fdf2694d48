// The witness: notes what this browser saw and sent, and holds the house to it. Play never waits for it.
import { proofFile } from "../fair/judge.js";
import { phrase, wordingOf } from "../fair/words.js";
import { mayHaveActed, onFailure } from "../ui/requests.js";
import { alarm } from "./alarm.js";
import { download, draw, failuresLogged, unacknowledged } from "./badge.js";
import { check, contradictionsInLog, pairInForce, unchecked } from "./checks.js";
import { LOG_FORMAT, LOG_VERSION } from "./compare.js";
import * as games from "./games.js";
import { Log } from "./log.js";
import { ReceiptKeeper } from "./receipt-keeper.js";
import { pinOf } from "./receipts.js";
import { restored, surviving } from "./restores.js";
import { actsIn } from "./shelf.js";
import { slicesOf } from "./slices.js";
import { storage } from "./store.js";
import * as tables from "./tables.js";

const NO_CRYPTO = phrase("This browser cannot check rounds here: that needs HTTPS, or localhost");
const NO_STORAGE = phrase("This browser's storage is full or blocked, so new rounds are not seen here");
const NO_ED25519 = phrase("This browser cannot check the signatures on your receipts, but keeps them");
const MISSING = { type: "log_missing" };

const { account } = document.body.dataset;
const page = document.getElementById("table") ? tables : games;
const log = new Log(account, withoutStorage);
const keeper = new ReceiptKeeper(log, note);
const otherTabs = new BroadcastChannel(`fairhand-witness ${account}`);
const sending = new WeakMap();
let limitation = crypto.subtle ? "" : NO_CRYPTO;
let checking = Promise.resolve();
let keeping = Promise.resolve();
let persisting = null;
let proof = null;

const everything = () => keeper.events();
const events = () => surviving(everything());
const subjectsDue = () => Object.values(unchecked(events())).flat();
const isBet = ({ type }) => type === "bet" || type === "crash_bet";
const movesAlarm = ({ type, findings }) => type === "acknowledged" || findings?.length > 0;
const houseTime = () => games.facts()?.now ?? new Date().toISOString();

/** A verdict is logged in English, with what a later page needs to put it in another language. */
function withWording(event) {
  const { findings = [], cannot_tell = [] } = event;
  const wording = wordingOf([...findings.map(({ message }) => message), ...cannot_tell]);
  return wording.length ? { ...event, wording } : event;
}

function redraw() {
  draw(events(), { limitation, aside: keeper.lacksEd25519 ? NO_ED25519 : "", restores: restored(everything()), proof });
}

/** Stamps new facts with the house's own clock, which is what its exports are dated by. */
function note(seen, at = houseTime()) {
  const fresh = seen.filter((event) => !log.has(event)).map((event) => ({ ...withWording(event), at }));
  if (!fresh.length) return false;
  log.add(fresh);
  if (fresh.some(movesAlarm)) otherTabs.postMessage(fresh);
  // Otherwise a browser may evict the log by itself. Some ask the player, so not before a bet.
  if (fresh.some(isBet)) persisting ??= navigator.storage?.persist().catch(() => false);
  redraw();
  return true;
}

function withoutStorage() {
  limitation ||= NO_STORAGE;
  redraw();
}

/** Logs a move, cash-out or withdrawal before it leaves. The result gives the event for its answer. */
function noteRequest(sent) {
  const subject = page.actsOn(sent);
  if (sent.action === "start" || !subject.id) return () => [];
  const named = { ...subject, sent_at: new Date().toISOString() };
  note([{ type: "request", ...named, action: sent.action }]);
  return () => [{ type: "answer", ...named, accepted: Boolean(games.facts().acted) }];
}

function reload() {
  return inTurn(async () => {
    const isRead = await keeper.settle();
    // A pin shows that the log was here all along, even if no answer to a bet ever reached it.
    const isNew = isRead && !pinOf(log.events) && !actsIn(log.events);
    if (isNew && "played" in document.getElementById("alarm").dataset) note([MISSING]);
    redraw();
  });
}

/** Receipts have a queue of their own, so that a long walk along a chain does not hold them up. The log is only read in it. */
function inTurn(work) {
  const done = keeping.then(work);
  keeping = done.catch(() => {});
  return done;
}

function takeReceipts(always = false) {
  const facts = stillOurs() ? games.facts() : null;
  return inTurn(() => keeper.take(facts, always).finally(redraw));
}

/** Receipts can tell of a pair or bet that no answer has. */
async function followReceipts(always) {
  const before = new Set(subjectsDue());
  await takeReceipts(always);
  if (subjectsDue().some((subject) => !before.has(subject))) checkSoon();
  else await seekProof();
}

/** Once a check has failed, whether the house's own signatures show a stranger as much. */
async function seekProof() {
  const asked = document.querySelector("main [data-download-proof]") ? failuresLogged(events()) : unacknowledged(events());
  if (proof || !asked.length || !crypto.subtle) return;
  await inTurn(() => keeper.askAboutStrangePairs()).catch(() => {});
  const answer = await keeper.judgedWhole();
  if (answer.proven) proof = proofFile(answer.proof, keeper.keys);
  redraw();
}

async function checkAll() {
  await reload();
  const shown = games.facts()?.pair?.commitment;
  const isDue = subjectsDue().some((subject) => subject !== shown);
  // The house is asked first, since a restore would explain what looks like a cheat.
  await takeReceipts(isDue || contradictionsInLog(account, events()).length > 0);
  note(contradictionsInLog(account, events()));
  if (!crypto.subtle) return;
  const inForce = shown ?? pairInForce(events());
  for (const [kind, subjects] of Object.entries(unchecked(events()))) {
    for (const subject of subjects.filter((each) => each !== inForce)) {
      const verdicts = await check(log, kind, subject, events());
      // The request that it missed may have been sent, by any tab, while the house was being asked.
      const again = verdicts[0]?.cannot_tell.length && !verdicts[0].findings.length;
      if (again) await reload().then(() => takeReceipts(true));
      const final = again ? await check(log, kind, subject, events()) : verdicts;
      if (!final.length) continue;
      // A house that will not sign still gets its verdict.
      await inTurn(() => keeper.statements(kind, subject, final[0].findings.length > 0)).catch(() => {});
      note(final);
    }
  }
}

function checkSoon() {
  // A failure to ask is not a failure of the house; it is asked again on the next occasion.
  checking = checking.then(checkAll).catch(() => {}).then(seekProof).catch(() => {});
}

async function downloadLog() {
  const parts = [`{"format":"${LOG_FORMAT}","version":${LOG_VERSION},"account":${JSON.stringify(account)},"events":[\n`];
  for await (const some of slicesOf(await log.whole(), 1000)) {
    parts.push(new Blob([parts.length > 1 ? ",\n" : "", some.map((event) => JSON.stringify(event)).join(",\n")]));
  }
  download("fairhand-witness.json", [...parts, "\n]}\n"], "application/json");
}

/** A page can outlive its session, and then be answered for another account. */
const stillOurs = () => games.facts()?.account === account;

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post" || !stillOurs()) return;
  const sent = Object.fromEntries(requestConfig.formData);
  const answer = noteRequest(sent);
  const results = page.onSend(sent);
  sending.set(xhr, () => [...answer(), ...results()]);
});

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target.id === "balance" || !stillOurs()) return;
  const shown = page.onShow();
  const newPair = shown.some((event) => event.type === "pair" && !log.has(event));
  const noted = note([...(sending.get(detail.xhr)?.() ?? []), ...shown]);
  if (newPair || (noted && page === tables && shown.length)) checkSoon();
  followReceipts(false).catch(() => {});
  if (!noted) redraw();
});

onFailure(({ xhr, requestConfig }) => {
  if (!sending.has(xhr) || !mayHaveActed(xhr)) return;
  note([{ type: "unanswered", page: location.pathname, action: requestConfig.formData.get("action"), sent_at: new Date().toISOString() }]);
  followReceipts(true).catch(() => {});
});

document.addEventListener("fairhand:table", ({ detail: { table, event } }) => {
  if (!event.now || !stillOurs()) return;
  const noted = note(tables.onTable(table, games.facts().bet?.id), new Date(event.now).toISOString());
  const betOut = () => unchecked(events()).bet.length > 0;
  if (event.round && (noted || (event.round.stage === "crashed" && betOut()))) checkSoon();
});

otherTabs.addEventListener("message", ({ data }) => {
  log.remember(data);
  redraw();
  if (alarm.isUp) checkSoon();
});

storage.addEventListener("cleared", () => {
  log.cleared(MISSING);
  if (actsIn(events())) note([MISSING]);
});

document.addEventListener("submit", ({ target }) => target.id === "rotate" && games.onRotate(target));
document.addEventListener("visibilitychange", () => document.hidden || checkSoon());
document.addEventListener("click", async ({ target }) => {
  if (target.id === "alarm-close") document.getElementById("alarm").hidden = true;
  if (target.id === "alarm-acknowledge") note([{ type: "acknowledged", failures: unacknowledged(events()) }]);
  if (target.id === "restored-close") note([{ type: "acknowledged", failures: restored(everything()) }]);
  if (target.matches("[data-download-proof]")) download("fairhand-proof.txt", [proof], "text/plain;charset=utf-8");
  if (target.matches("[data-download-log]")) await downloadLog();
});

try {
  note(games.afterRotation());
} catch {
  withoutStorage();
}
note(page.onShow());
alarm.known = reload().catch(() => {}); // no key is pinned before the stored pin has been read
checkSoon();
