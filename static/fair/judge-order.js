// Holds signed records of one account and epoch against each other, in the order of their serials.
// A signed record is a receipt with its `note`. Each rule yields [code, message, ...the records that show it].
// Any receipt may have been left out, so only `neighbours` and `skips` may assume that nothing came between.
import { parseAmount, showAmount } from "./amounts.js";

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
  ...{ next_commitment: "announced", server_seed: "commitment", rounds: "dropped", commitment: "commitment_rewritten", outcomes: "outcome" },
};

const money = (text) => parseAmount(text ?? "0", 6);
const isOver = (record) => (record.type === "pair" ? Boolean(record.server_seed) : record.status !== "open");
const isBet = ({ type, moves, status }) => type === "round" && moves.length === 0 && status !== "void";

export const where = ({ serial, statement, inExport }) =>
  inExport ? "its export" : statement ? `a statement as of receipt ${serial}` : `receipt ${serial}`;

/** What stays the same as a record changes; nothing, for one that cannot be followed. */
export function identity(record) {
  if (!Object.hasOwn(FIXED, record.type)) return null;
  const name = { pair: record.commitment, grant: record.at && `${record.at} ${shown(record, "amount")}` }[record.type] ?? record.id;
  return name ? `${record.type} ${name}` : null;
}

function shown(record, field) {
  const value = record[field] ?? null;
  if (value === null) return "none";
  if (AMOUNTS.includes(field)) return showAmount(money(value), 6);
  if (typeof value !== "object") return JSON.stringify(value);
  const parts = Array.isArray(value) ? value : Object.entries(value).filter(([, each]) => each !== null).sort().map((entry) => entry.join(" "));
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
    yield ["serial", `the house signed two different receipts as number ${after.serial}, and a number is used once.`, before, after];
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
    const [was, is] = [before, after].map((each) => `${shown(each.record, field)} in ${where(each)}`);
    const message = `the house signed its ${field.replace("_", " ")} as ${was} and as ${is}, and no play can turn one into the other.`;
    yield [CODES[field] ?? "rewritten", message, before, after];
  }
}

function* nonces(signed) {
  const [holders, highest, closed] = [new Map(), new Map(), new Map()];
  const dropped = (round, pair) => {
    const [played, counted] = [`nonce ${round.record.nonce} in ${where(round)}`, `${pair.record.rounds} rounds in ${where(pair)}`];
    return ["dropped", `the house signed a round on ${played}, and that its seed pair has only ${counted}, which leaves that round out.`, pair, round];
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
    yield ["nonce", `the house signed one round on this nonce in ${where(holder)} and another in ${where(each)}, and a nonce serves one round.`, holder, each];
  }
}

/** What a receipt can do to the balance, given the record of the one before it. */
function changesOf(record, before) {
  if (record.type === "grant") return [money(record.amount)];
  if (record.type === "pair") return [0n];
  const [stake, payout] = [money(record.stake), money(record.payout)];
  if (identity(record) && identity(record) === identity(before)) return [payout - money(before.payout)];
  if (isBet(record)) return [payout - stake];
  // A crash bet that was paid in flight gets its proof later, which moves nothing.
  return [payout, payout - stake, ...(record.proof ? [0n] : [])];
}

function* neighbours(signed) {
  const receipts = signed.filter(({ statement }) => !statement);
  for (const [at, after] of receipts.entries()) {
    const [before, { record }] = [receipts[at - 1], after];
    if (before?.serial !== after.serial - 1 || !Object.hasOwn(FIXED, record.type)) continue;
    if (!changesOf(record, before.record).includes(money(after.balance) - money(before.balance))) {
      const balances = `${before.balance} in ${where(before)} and of ${after.balance} in ${where(after)}`;
      yield ["balance", `the house signed a balance of ${balances}, and the one change between them does not make that difference.`, before, after];
    }
    if (record.type !== "pair" || isOver(record)) continue;
    const announced = [before.next_commitment, before.record.next_commitment].find((each) => each && each !== record.commitment);
    if (announced) yield ["announced", `the house announced the commitment ${announced} in ${where(before)}, and opened another in ${where(after)}.`, before, after];
  }
}

function* skips(signed) {
  let [run, commitment, due] = [[], null, 0]; // unbroken, since a receipt that showed which nonce is due
  for (const each of signed.filter(({ statement }) => !statement)) {
    const { record } = each;
    if (run.at(-1)?.serial === each.serial - 1 && Object.hasOwn(FIXED, record.type)) run.push(each);
    else run = [];
    if (record.type === "round" && run.length && record.commitment === commitment) {
      if (record.nonce > due) yield ["nonce", `by the house's own receipts nonce ${due} was next, and it signed this one instead in ${where(each)}.`, ...run];
      due = Math.max(due, record.nonce + 1);
    }
    if (record.type === "pair" || isBet(record)) [run, commitment, due] = [[each], record.commitment, record.type === "pair" ? record.rounds : record.nonce + 1];
  }
}

function* omissions(signed) {
  const listed = new Set(signed.filter(({ inExport }) => inExport).map(({ record }) => identity(record)));
  const whole = signed.find(({ record, inExport }) => inExport && record.type === "export");
  for (const each of whole ? signed : []) {
    const { record } = each;
    if (!each.statement && each.serial === whole.serial && money(each.balance) !== money(whole.balance)) {
      yield ["balance", `the house signed a balance of ${each.balance} in ${where(each)}, and of ${whole.balance} in its export.`, each, whole];
    }
    // An export leaves out a withdrawn bet, and an open one may have been withdrawn since.
    if (record.type === "crash_bet" && ["open", "withdrawn"].includes(record.status)) continue;
    if (each.serial > whole.serial || !identity(record) || listed.has(identity(record))) continue;
    yield ["dropped", `the house signed it in ${where(each)}, and then signed a whole export without it.`, whole, each];
  }
}

export const contradictions = (signed) => [serials, continuations, nonces, neighbours, skips, omissions].flatMap((rule) => [...rule(signed)]);
