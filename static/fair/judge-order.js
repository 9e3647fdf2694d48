// Holds signed records of one account and epoch against each other, in the order of their serials.
// A signed record is a receipt with its `note`. Each rule yields [code, message, ...the records that show it].
// Any receipt may have been left out, so only `neighbours` and `skips` may assume that nothing came between.
import { parseAmount, showAmount } from "./amounts.js";
import { fieldName } from "./names.js";
import { phrase } from "./words.js";

const AMOUNTS = ["stake", "target", "payout", "multiplier", "cashed_at", "crash_point", "amount"];
const FIXED = {
  grant: [],
  pair: ["client_seed", "next_commitment"],
  round: ["commitment", "nonce", "game", "stake", "params", "terms"],
  crash_bet: ["table", "round", "stake", "target", "seed", "terms"],
};
const FINAL = {
  pair: ["server_seed", "rounds"],
  round: ["moves", "outcomes", "status", "multiplier", "payout"],
  crash_bet: ["status", "cashed_at", "payout"],
};
const CODES = {
  ...Object.fromEntries(["client_seed", "terms", "nonce", "seed", "crash_point"].map((field) => [field, field])),
  next_commitment: "announced",
  server_seed: "commitment",
  rounds: "dropped",
  commitment: "commitment_rewritten",
  outcomes: "outcome",
};

const money = (text) => parseAmount(text ?? "0", 6);
const isOver = (record) => (record.type === "pair" ? Boolean(record.server_seed) : record.status !== "open");
const isBet = ({ type, moves, status }) => type === "round" && moves.length === 0 && status !== "void";

export function where({ serial, statement, inExport }) {
  if (inExport) return phrase("its export");
  return statement ? phrase("a statement as of receipt {serial}", { serial }) : phrase("receipt {serial}", { serial });
}

const places = (first, second) => ({ first: where(first), second: where(second) });

/** What stays the same as a record changes; nothing, for one that cannot be followed. */
export function identity(record) {
  if (!Object.hasOwn(FIXED, record.type)) return null;
  const name = { pair: record.commitment, grant: record.at && `${record.at} ${shown(record, "amount")}` }[record.type] ?? record.id;
  return name ? `${record.type} ${name}` : null;
}

function shown(record, field) {
  const value = record[field] ?? null;
  if (value === null) return phrase("none");
  if (AMOUNTS.includes(field)) return showAmount(money(value), 6);
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.join(", ")}]`;
  const given = Object.entries(value).filter(([, each]) => each !== null);
  const parts = given.sort().map((entry) => entry.join(" "));
  return `[${parts.join(", ")}]`;
}

/** The first field in which `after` cannot have come from `before`. */
function brokenField(before, after) {
  const fixed = [...FIXED[before.type], ...((isOver(before) && FINAL[before.type]) || [])];
  if (before.proof) fixed.push("crash_point", "proof");
  const changed = fixed.find((field) => shown(before, field) !== shown(after, field));
  if (changed) return changed;
  if (before.type === "pair" && after.rounds < before.rounds) return "rounds";
  if (before.type === "round") return ["moves", "outcomes"].find((field) => before[field].some((each, at) => each !== after[field][at]));
}

function* serials(signed) {
  const receipts = signed.filter(({ statement }) => !statement);
  for (const [at, after] of receipts.entries()) {
    const before = receipts[at - 1];
    if (before?.serial !== after.serial || before.note.split("\n")[1] === after.note.split("\n")[1]) continue;
    const message = phrase("the house signed two different receipts as number {serial}, and a number is used once.", { serial: after.serial });
    yield ["serial", message, before, after];
  }
}

function* continuations(signed) {
  const latest = new Map();
  for (const after of signed.filter(({ record }) => identity(record))) {
    const before = latest.get(identity(after.record));
    latest.set(identity(after.record), after);
    const field = before && brokenField(before.record, after.record);
    if (!field) continue;
    // Two statements as of one serial are in no order.
    if (before.statement && before.serial === after.serial && !brokenField(after.record, before.record)) continue;
    const values = { field: fieldName(field), was: shown(before.record, field), is: shown(after.record, field), ...places(before, after) };
    const message = phrase("the house signed its {field} as {was} in {first} and as {is} in {second}, and no play can turn one into the other.", values);
    yield [CODES[field] ?? "rewritten", message, before, after];
  }
}

function* nonces(signed) {
  const holders = new Map();
  const highest = new Map();
  const closed = new Map();
  const dropped = (round, pair) => {
    const values = { nonce: round.record.nonce, rounds: pair.record.rounds, ...places(round, pair) };
    const message = phrase("the house signed a round on nonce {nonce} in {first}, and that its seed pair has only {rounds} rounds in {second}, which leaves that round out.", values);
    return ["dropped", message, pair, round];
  };
  for (const each of signed) {
    const { type, commitment, nonce, id, rounds } = each.record;
    if (type === "pair") {
      if (highest.get(commitment)?.record.nonce >= rounds) yield dropped(highest.get(commitment), each);
      if (isOver(each.record)) closed.set(commitment, each);
    }
    if (type !== "round" || !commitment) continue;
    if (closed.get(commitment)?.record.rounds <= nonce) yield dropped(each, closed.get(commitment));
    if (!(highest.get(commitment)?.record.nonce >= nonce)) highest.set(commitment, each);
    const holder = holders.get(`${commitment} ${nonce}`) ?? each;
    holders.set(`${commitment} ${nonce}`, holder);
    if (holder.record.id === id) continue;
    const message = phrase("the house signed one round on this nonce in {first} and another in {second}, and a nonce serves one round.", places(holder, each));
    yield ["nonce", message, holder, each];
  }
}

/** What a receipt can do to the balance, given the record of the one before it. */
function changesOf(record, before) {
  if (record.type === "grant") return [money(record.amount)];
  if (record.type === "pair") return [0n];
  const stake = money(record.stake);
  const payout = money(record.payout);
  if (identity(record) && identity(record) === identity(before)) return [payout - money(before.payout)];
  if (isBet(record)) return [payout - stake];
  // A crash bet that was paid in flight gets its proof later, which moves nothing.
  return [payout, payout - stake, ...(record.proof ? [0n] : [])];
}

function* neighbours(signed) {
  const receipts = signed.filter(({ statement }) => !statement);
  for (const [at, after] of receipts.entries()) {
    const before = receipts[at - 1];
    const { record } = after;
    if (before?.serial !== after.serial - 1 || !Object.hasOwn(FIXED, record.type)) continue;
    if (!changesOf(record, before.record).includes(money(after.balance) - money(before.balance))) {
      const values = { was: before.balance, is: after.balance, ...places(before, after) };
      const message = phrase("the house signed a balance of {was} in {first} and of {is} in {second}, and the one change between them does not make that difference.", values);
      yield ["balance", message, before, after];
    }
    if (record.type !== "pair" || isOver(record)) continue;
    const announced = [before.next_commitment, before.record.next_commitment].find((each) => each && each !== record.commitment);
    if (!announced) continue;
    const message = phrase("the house announced the commitment {announced} in {first}, and opened another in {second}.", { announced, ...places(before, after) });
    yield ["announced", message, before, after];
  }
}

function* skips(signed) {
  let run = []; // unbroken, since a receipt that showed which nonce is due
  let commitment = null;
  let due = 0;
  for (const each of signed.filter(({ statement }) => !statement)) {
    const { record } = each;
    if (run.at(-1)?.serial === each.serial - 1 && Object.hasOwn(FIXED, record.type)) run.push(each);
    else run = [];
    if (record.type === "round" && run.length && record.commitment === commitment) {
      if (record.nonce > due) {
        yield ["nonce", phrase("by the house's own receipts nonce {due} was next, and it signed this one instead in {place}.", { due, place: where(each) }), ...run];
      }
      due = Math.max(due, record.nonce + 1);
    }
    if (record.type === "pair" || isBet(record)) {
      run = [each];
      commitment = record.commitment;
      due = record.type === "pair" ? record.rounds : record.nonce + 1;
    }
  }
}

function* omissions(signed) {
  const listed = new Set(signed.filter(({ inExport }) => inExport).map(({ record }) => identity(record)));
  const whole = signed.find(({ record, inExport }) => inExport && record.type === "export");
  for (const each of whole ? signed : []) {
    const { record } = each;
    if (!each.statement && each.serial === whole.serial && money(each.balance) !== money(whole.balance)) {
      const values = { was: each.balance, place: where(each), is: whole.balance };
      yield ["balance", phrase("the house signed a balance of {was} in {place}, and of {is} in its export.", values), each, whole];
    }
    // An export leaves out a withdrawn bet, and an open one may have been withdrawn since.
    if (record.type === "crash_bet" && ["open", "withdrawn"].includes(record.status)) continue;
    if (each.serial > whole.serial || !identity(record) || listed.has(identity(record))) continue;
    yield ["dropped", phrase("the house signed it in {place}, and then signed a whole export without it.", { place: where(each) }), whole, each];
  }
}

export const contradictions = (signed) => [serials, continuations, nonces, neighbours, skips, omissions].flatMap((rule) => [...rule(signed)]);
