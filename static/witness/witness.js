// The witness: notes what this browser saw and sent, and holds the house to it. Play never waits for it.
import { proofFile } from "../fair/judge.js";
import { phrase, recall, wordingOf } from "../fair/words.js";
import { download, draw, failures, unacknowledged } from "./badge.js";
import { check, selfEvident, standing, unchecked } from "./checks.js";
import { LOG_FORMAT, LOG_VERSION } from "./compare.js";
import * as games from "./games.js";
import { Keeper } from "./keeper.js";
import { restored, surviving } from "./restores.js";
import { append, appendNow, factOf, readAll, storage } from "./store.js";
import * as tables from "./tables.js";

const NO_CRYPTO = phrase("This browser cannot check rounds here: that needs HTTPS, or localhost");
const NO_STORAGE = phrase("This browser's storage is full or blocked, so new rounds are not seen here");
const NO_ED25519 = phrase("This browser cannot check the signatures on your receipts, but keeps them");
const MISSING = { type: "log_missing" };

const { account } = document.body.dataset;
const page = document.getElementById("table") ? tables : games;
const known = new Map();
const sending = new WeakMap();
let handicap = crypto.subtle ? "" : NO_CRYPTO;
let checking = Promise.resolve();
let keeping = Promise.resolve();
let persisting = null;
let proof = null;

const everything = () => standing([...known.values()]);
const events = () => surviving(everything());
const keeper = new Keeper(account, everything, note);
const isBet = ({ type }) => type === "bet" || type === "crash_bet";
const houseTime = () => games.facts()?.now ?? new Date().toISOString();

function remember(event) {
  if (known.has(factOf(event))) return;
  known.set(factOf(event), event);
  recall(event.wording ?? []);
}

/** A verdict is logged in English, with what a later page needs to put it in another language. */
function withWording(event) {
  const { findings = [], cannot_tell = [] } = event;
  const wording = wordingOf([...findings.map(({ message }) => message), ...cannot_tell]);
  return wording.length ? { ...event, wording } : event;
}

function redraw() {
  draw(events(), { handicap, aside: keeper.lacksEd25519 ? NO_ED25519 : "", restores: restored(everything()), proof });
}

/** Stamps new facts with the house's own clock, which is what its exports are dated by. */
function note(seen, at = houseTime()) {
  const fresh = seen.filter((event) => !known.has(factOf(event))).map((event) => ({ ...withWording(event), at }));
  if (!fresh.length) return false;
  fresh.forEach(remember);
  append(account, fresh).catch(withoutStorage);
  // Otherwise a browser may evict the log by itself. Some ask the player, so not before a bet.
  if (fresh.some(isBet)) persisting ??= navigator.storage?.persist().catch(() => false);
  redraw();
  return true;
}

function withoutStorage() {
  handicap ||= NO_STORAGE;
  redraw();
}

/** Logs a move, cash-out or withdrawal before it leaves. The result gives the event for its answer. */
function noteRequest(sent) {
  const subject = page.actsOn(sent);
  if (sent.action === "start" || !subject.id) return () => [];
  const named = { ...subject, sent_at: new Date().toISOString() };
  const request = { type: "request", ...named, action: sent.action };
  try {
    appendNow(account, { ...request, at: houseTime() });
  } catch {
    withoutStorage();
  }
  note([request]);
  return () => [{ type: "answer", ...named, accepted: Boolean(games.facts().acted) }];
}

async function reload() {
  await readAll(account).then((stored) => {
    stored.forEach(remember);
    if ("played" in document.getElementById("alarm").dataset && !stored.some(isBet)) note([MISSING]);
  }, withoutStorage);
  redraw();
}

/** Receipts have a queue of their own, so that a long walk along a chain does not hold them up. */
function inTurn(work) {
  const done = keeping.then(work);
  keeping = done.catch(() => {});
  return done;
}

function takeReceipts(always = false) {
  const facts = stillOurs() ? games.facts() : null;
  return inTurn(() => keeper.take(facts, always).finally(redraw));
}

/** Once a check has failed, whether the house's own signatures show a stranger as much. */
async function seekProof() {
  const asked = document.getElementById("witness-remarks") ? failures(events()) : unacknowledged(events());
  if (proof || !asked.length || !crypto.subtle) return;
  await inTurn(() => keeper.askAboutStrangePairs()).catch(() => {});
  const answer = await keeper.judged();
  if (answer.proven) proof = proofFile(answer.proof, keeper.keys);
  redraw();
}

async function checkAll() {
  await reload();
  const inForce = games.facts()?.pair?.commitment;
  const isDue = Object.values(unchecked(events())).flat().some((subject) => subject !== inForce);
  // The house is asked first, since a restore would explain what looks like a cheat.
  await takeReceipts(isDue || selfEvident(account, events()).length > 0);
  note(selfEvident(account, events()));
  if (!crypto.subtle) return;
  for (const [kind, subjects] of Object.entries(unchecked(events()))) {
    for (const subject of subjects.filter((each) => each !== inForce)) {
      const verdicts = await check(account, kind, subject, events());
      // The request that it missed may have been sent, by any tab, while the house was being asked.
      const again = verdicts[0]?.cannot_tell.length && !verdicts[0].findings.length;
      if (again) await reload();
      const final = again ? await check(account, kind, subject, events()) : verdicts;
      // A house that will not sign still gets its verdict.
      if (final.length) note([...final, ...(await inTurn(() => keeper.statements(kind, subject)).catch(() => []))]);
    }
  }
}

function checkSoon() {
  // A failure to ask is not a failure of the house; it is asked again on the next occasion.
  checking = checking.then(checkAll).catch(() => {}).then(seekProof).catch(() => {});
}

/** A page can outlive its session, and then be answered for another account. */
const stillOurs = () => games.facts()?.account === account;

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post" || !stillOurs()) return;
  const sent = Object.fromEntries(requestConfig.formData);
  const [answer, results] = [noteRequest(sent), page.onSend(sent)];
  sending.set(xhr, () => [...answer(), ...results()]);
});

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target.id === "balance" || !stillOurs()) return;
  const shown = page.onShow();
  const newPair = shown.some((event) => event.type === "pair" && !known.has(factOf(event)));
  const noted = note([...(sending.get(detail.xhr)?.() ?? []), ...shown]);
  if (newPair || (noted && page === tables && shown.length)) checkSoon();
  takeReceipts().then(seekProof).catch(() => {});
  if (!noted) redraw();
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail: { xhr, requestConfig } }) => {
    if (!sending.has(xhr) || (xhr.status && xhr.status < 500)) return;
    note([{ type: "unanswered", page: location.pathname, action: requestConfig.formData.get("action"), sent_at: new Date().toISOString() }]);
  });
}

document.addEventListener("fairhand:table", ({ detail: { table, event } }) => {
  if (!event.now || !stillOurs()) return;
  const noted = note(tables.onTable(table, games.facts().bet?.id), new Date(event.now).toISOString());
  const betOut = () => unchecked(events()).bet.length > 0;
  if (event.round && (noted || (event.round.stage === "crashed" && betOut()))) checkSoon();
});

storage.addEventListener("cleared", () => {
  known.delete(factOf(MISSING));
  if (events().some(isBet)) note([MISSING]);
});

document.addEventListener("submit", ({ target }) => target.id === "rotate" && games.onRotate(target));
document.addEventListener("visibilitychange", () => document.hidden || checkSoon());
document.addEventListener("click", async ({ target }) => {
  if (target.id === "alarm-close") document.getElementById("alarm").hidden = true;
  if (target.id === "alarm-acknowledge") note([{ type: "acknowledged", failures: unacknowledged(events()) }]);
  if (target.id === "restored-close") note([{ type: "acknowledged", failures: restored(everything()) }]);
  if (target.matches("[data-download-proof]")) download("fairhand-proof.txt", proof, "text/plain;charset=utf-8");
  if (!target.matches("[data-download-log]")) return;
  await reload();
  const log = { format: LOG_FORMAT, version: LOG_VERSION, account, events: [...known.values()] };
  download("fairhand-witness.json", JSON.stringify(log, null, 1), "application/json");
});

try {
  note(games.afterRotation());
} catch {
  withoutStorage();
}
note(page.onShow());
inTurn(reload); // no key is pinned before the stored pin has been read
checkSoon();
