// What the witness notes on the seed-pair games' pages and the seeds page.
import { amountSent } from "../ui/amounts.js";

const ROTATION = "fairhand.rotation";

export const facts = () => JSON.parse(document.getElementById("facts")?.dataset.facts ?? "null");

const roundNamed = ({ id, commitment, game, nonce }) => ({ id, commitment, game, nonce });

/** What the page shows now. */
export function onShow() {
  const { pair, round } = facts() ?? {};
  const events = [];
  if (pair?.client_seed) events.push({ type: "pair", ...pair });
  if (round) {
    // The picture is what the player saw, whatever the page says beside it.
    const drawn = document.querySelector("#drawn [data-outcome]")?.dataset.outcome;
    const outcomes = drawn ? round.outcomes.with(-1, drawn) : round.outcomes;
    const { status, multiplier, payout } = round;
    events.push({ type: "shown", ...roundNamed(round), outcomes, status, multiplier, payout });
  }
  return events;
}

/** The round that a form acts on, unless it starts one. */
export const actsOn = (sent) => ({ id: sent.round, commitment: facts().round?.commitment ?? null, step: Number(sent.step) });

/** Call as a form is sent. The result gives the events to note once the house has answered. */
export function onSend(sent) {
  const before = facts();
  // The house tidies what is typed, so only a number can be held against it. A choice stands as sent.
  function read({ type, inputMode }, text) {
    if (type !== "text") return text;
    return inputMode === "decimal" ? amountSent(text) : null;
  }
  const fieldNamed = (name) => document.getElementsByName(name)[0] ?? {};
  const meant = new Map(Object.entries(sent).map(([name, text]) => [name, read(fieldNamed(name), text)]));
  return () => {
    const { acted, round, pair } = facts() ?? {};
    if (!acted || !before?.pair) return [];
    if (sent.action !== "start") return [{ type: "move", id: sent.round, commitment: round.commitment, step: Number(sent.step), move: sent.action }];
    const params = Object.fromEntries(Object.keys(round.params).map((name) => [name, meant.get(name) ?? null]));
    const { commitment } = before.pair;
    const bet = { type: "bet", ...roundNamed(round), commitment, terms: before.terms, params, stake: amountSent(sent.stake), logs_requests: true };
    const played = sent.throw ? [bet, { type: "move", id: round.id, commitment, step: 0, move: sent.throw }] : [bet];
    if (before.pair.client_seed) return played;
    const opened = { commitment: pair.commitment, client_seed: sent.client_seed || null, closed: null };
    return [{ type: "opening", announced: commitment, ...opened }, ...played];
  };
}

/** Rotation loads a new page, so what was sent waits in this tab's session storage. */
export function onRotate(form) {
  const { pair } = facts();
  const closed = pair.client_seed ? pair.commitment : null;
  const sent = { announced: pair.next_commitment ?? pair.commitment, client_seed: form.client_seed.value || null, closed };
  sessionStorage.setItem(ROTATION, JSON.stringify(sent));
}

export function afterRotation() {
  const sent = JSON.parse(sessionStorage.getItem(ROTATION));
  sessionStorage.removeItem(ROTATION);
  const rotated = document.querySelector("[data-opened]")?.dataset.opened;
  // The cookie that carries "Rotated" can reach another tab first, which has sent nothing.
  return sent && rotated && facts() ? [{ type: "opening", ...sent, commitment: rotated }] : [];
}
